// Covers the top of a card, in the canvas's own units. It knows nothing of the clip.
#version 450

layout(push_constant) uniform Plasma {
    vec4 linear; // fsk_canvas_pass::to_clip_space: a, b, c and d,
    vec2 offset; // then e and f.
    vec2 size;
    vec4 time; // In x.
};

#ifdef FSK_VERTEX
layout(location = 0) out vec2 position;

void main() {
    position = size * vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    gl_Position = vec4(mat2(linear) * position + offset, 0.0, 1.0);
}
#endif

#ifdef FSK_FRAGMENT
layout(location = 0) in vec2 position;
layout(location = 0) out vec4 color;

void main() {
    vec2 p = position / 28.0;
    float wave = sin(p.x + sin(p.y + time.x)) + sin(p.y + sin(p.x - time.x));
    color = vec4(vec3(0.65, 0.62, 0.8) + vec3(0.35, 0.25, 0.2) * cos(1.5 * wave + vec3(0.0, 2.2, 3.6)), 1.0);
}
#endif
