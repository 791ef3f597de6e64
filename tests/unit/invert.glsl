#version 450

// Copies a texture to the target, with its colours inverted.

#ifdef FSK_VERTEX
void main() { gl_Position = vec4((gl_VertexIndex & 1) * 4 - 1, (gl_VertexIndex & 2) * 2 - 1, 0.0, 1.0); }
#endif

#ifdef FSK_FRAGMENT
layout(binding = 0) uniform sampler2D image;
layout(location = 0) out vec4 pixel;

void main() { pixel = 1.0 - texelFetch(image, ivec2(gl_FragCoord.xy), 0); }
#endif
