#version 450

#ifdef FSK_VERTEX
layout(push_constant) uniform Draw {
    vec4 origin, size, color, tint;
} draw;
layout(location = 0) flat out vec4 color;

void main() {
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    gl_Position = draw.origin + draw.size * vec4(corner, 0.0, 0.0);
    color = draw.color * draw.tint;
}
#endif

#ifdef FSK_FRAGMENT
layout(location = 0) flat in vec4 color;
layout(location = 0) out vec4 pixel;

void main() { pixel = color; }
#endif
