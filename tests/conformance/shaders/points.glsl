// Points on a 16x16 target, each of which writes the bits of what its vertex was given.
#version 450

#ifdef FSK_VERTEX
layout(location = 0) flat out uvec4 value;

void put(vec2 pixel, uvec4 bits) {
    gl_Position = vec4((pixel + 0.5) / vec2(8.0, -8.0) + vec2(-1.0, 1.0), 0.0, 1.0);
    value = bits;
}

#if defined(ATTRIBUTE) // ATTRIBUTE is the type of the input, and BITS turns it into bits.
layout(location = 0) in ATTRIBUTE given;
void main() { put(vec2(gl_VertexIndex, 0), BITS(given)); }

#elif defined(INDICES) // The attributes choose the pixel, which gets the built-in indices.
layout(location = 0) in uint column;
layout(location = 1) in uint row;
void main() { put(vec2(column, row), uvec4(gl_VertexIndex, gl_InstanceIndex, 0, 1)); }

#elif defined(EVERY_LOCATION) // Instance N shows attribute N.
#define INPUT(n) layout(location = n) in uint a##n;
INPUT(0) INPUT(1) INPUT(2) INPUT(3) INPUT(4) INPUT(5) INPUT(6) INPUT(7)
INPUT(8) INPUT(9) INPUT(10) INPUT(11) INPUT(12) INPUT(13) INPUT(14) INPUT(15)
void main() {
    uint inputs[16] = uint[](a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, a15);
    put(vec2(gl_VertexIndex, gl_InstanceIndex), uvec4(inputs[gl_InstanceIndex], 0, 0, 1));
}

#elif defined(EVERY_UNIFORM) // Vertex N shows the Nth sixteen bytes of the draw uniforms.
layout(push_constant) uniform Words { uvec4 words[8]; } draw;
void main() { put(vec2(gl_VertexIndex, gl_InstanceIndex), draw.words[gl_VertexIndex]); }
#endif
#endif

#ifdef FSK_FRAGMENT
layout(location = 0) flat in uvec4 value;
layout(location = 0) out uvec4 bits;
void main() { bits = value; }
#endif
