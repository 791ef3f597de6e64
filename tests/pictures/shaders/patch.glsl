// A caller's own draw: a parallelogram in one colour, at one depth.
#version 450

layout(push_constant) uniform Patch {
    vec4 linear;       // from the unit square to clip space
    vec4 origin_depth;
    vec4 color;
};

#ifdef FSK_VERTEX

void main() {
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    gl_Position = vec4(mat2(linear) * corner + origin_depth.xy, origin_depth.z, 1.0);
}

#else

layout(location = 0) out vec4 o_color;

void main() { o_color = color; }

#endif
