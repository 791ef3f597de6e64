// A vertex stage that fills the viewport: draw 3 vertices, with no buffer. `uv` runs from 0 at the top left to 1.

#ifdef FSK_VERTEX
layout(location = 0) out vec2 uv;

void main() {
    uv = 2.0 * vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    gl_Position = vec4(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0);
}
#else
layout(location = 0) in vec2 uv;
#endif
