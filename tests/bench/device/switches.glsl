#version 450

#ifdef FSK_VERTEX
layout(location = 0) in vec2 position;

void main() { gl_Position = vec4(position, 0.0, 1.0); }
#endif

#ifdef FSK_FRAGMENT
layout(binding = 0) uniform sampler2D image;
layout(location = 0) out vec4 pixel;

void main() {
    vec4 texel = texture(image, vec2(0.5));
    pixel = SWAP == 1 ? texel.bgra : texel;
}
#endif
