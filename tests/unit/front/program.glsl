// A program with ROWS of draw uniforms; and, if TEXTURED, a texture, a uniform buffer and a vertex input.
#version 450

#if ROWS > 0
layout(push_constant) uniform Draw { vec4 rows[ROWS]; };
#else
const vec4 rows[1] = vec4[](vec4(1));
#endif

#ifdef FSK_VERTEX
#if TEXTURED
layout(location = 0) in vec4 position;
#else
const vec4 position = vec4(1);
#endif
void main() { gl_Position = position * rows[0]; }
#endif

#ifdef FSK_FRAGMENT
layout(location = 0) out vec4 color;
#if TEXTURED
layout(binding = 0) uniform sampler2D picture;
layout(binding = 1) uniform Tint { vec4 tint; };
void main() { color = tint * texture(picture, vec2(0)); }
#else
void main() { color = vec4(1); }
#endif
#endif
