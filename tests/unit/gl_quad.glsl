#version 450
/* Fills the viewport with a texture, times a tint and a gain: it needs one of each kind of resource. */

#ifdef FSK_VERTEX
layout(location = 0) in vec2 corner;
layout(location = 0) out vec2 uv;
void main() {
    uv = corner;
    gl_Position = vec4(2.0 * corner.x - 1.0, 1.0 - 2.0 * corner.y, 0.25, 1.0);
}
#endif

#ifdef FSK_FRAGMENT
layout(push_constant) uniform Draw { vec4 tint; };
layout(binding = 0) uniform Gain { vec4 gain; };
layout(binding = 1) uniform sampler2D picture;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void main() { color = texture(picture, uv) * tint * gain; }
#endif
