// One triangle over the whole viewport: the least that a program's own draw can be.
#version 450

#ifdef FSK_VERTEX
void main() { gl_Position = vec4(4.0 * vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) - 1.0, 0.0, 1.0); }
#else
layout(location = 0) out vec4 color;
void main() { color = vec4(1.0, 0.5, 0.2, 1.0); }
#endif
