#version 450

layout(push_constant) uniform Shape {
    vec4 top, bottom; // A gradient's colours.
    vec2 center;
    float radius;
    float dent;       // How far in every other corner lies: more than 0 makes a star.
    float turn;
    int corners;
};

#ifdef FSK_VERTEX
layout(location = 0) out vec2 position;

// A regular polygon from 3 * corners vertices, and no buffer: a triangle from the centre to each side.
void main() {
    int vertex = gl_VertexIndex % 3, corner = gl_VertexIndex / 3 + vertex / 2;
    float angle = turn + radians(360.0) * float(corner % corners) / float(corners);
    float reach = vertex == 0 ? 0.0 : radius * (1.0 - dent * float(corner % 2));
    position = center + reach * vec2(sin(angle), cos(angle));
    gl_Position = vec4(position, 0.0, 1.0);
}
#endif

#ifdef FSK_FRAGMENT
layout(location = 0) in vec2 position;
layout(location = 0) out vec4 color;

void main() { color = mix(bottom, top, 0.5 + 0.5 * position.y); }
#endif
