#version 450

// Fills the target with a uniform colour, read in the fragment stage if LATE, and times a texel if TEXTURED.

#if (defined(FSK_FRAGMENT) && LATE) || (defined(FSK_VERTEX) && !LATE)
layout(push_constant) uniform Draw { vec4 color; } draw;
#define COLOR draw.color
#else
#define COLOR vec4(1.0)
#endif

#ifdef FSK_VERTEX
layout(location = 0) in vec2 position;
layout(location = 0) flat out vec4 early;

void main() {
    gl_Position = vec4(position, 0.0, 1.0);
    early = COLOR;
}
#endif

#ifdef FSK_FRAGMENT
layout(location = 0) flat in vec4 early;
layout(location = 0) out vec4 pixel;

#if TEXTURED
layout(binding = 3) uniform sampler2D image;
#define TEXEL texture(image, vec2(0.5))
#else
#define TEXEL vec4(1.0)
#endif

void main() { pixel = early * COLOR * TEXEL; }
#endif
