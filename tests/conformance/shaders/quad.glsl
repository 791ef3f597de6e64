// A rectangle from the draw uniforms alone (see `quad` in kit/draw.h), and the ways to shade it.
#version 450

layout(push_constant) uniform Quad {
    vec4 edges; // left, top, right, bottom
    vec4 color;
    vec4 depth; // at the left, the rise to the right, and whether to wind clockwise
    vec4 from, across, down;
} quad;

#ifdef FSK_VERTEX
layout(location = 0) out vec4 coordinate;

#if defined(BLOCKS)
layout(binding = 5) uniform Shift { vec4 shift; };
#elif defined(VERTEX_TEXTURE)
layout(binding = 0) uniform sampler2D source;
#endif

void main() {
    // Each bit of these two numbers is the x or the y of one of the six vertices.
    int vertex = quad.depth.z > 0.0 ? 5 - gl_VertexIndex : gl_VertexIndex;
    vec2 corner = vec2((0x2C >> vertex) & 1, (0x32 >> vertex) & 1);
    gl_Position = vec4(mix(quad.edges.xy, quad.edges.zw, corner), quad.depth.x + quad.depth.y * corner.x, 1.0);
    coordinate = quad.from + corner.x * quad.across + corner.y * quad.down;
#if defined(BLOCKS)
    gl_Position += shift;
#elif defined(VERTEX_TEXTURE)
    coordinate = textureLod(source, quad.from.xy, 0.0);
#endif
}
#endif

#ifdef FSK_FRAGMENT
layout(location = 0) in vec4 coordinate;

#if defined(SOLID) // SOLID is the type of the output.
layout(location = 0) out SOLID result;
void main() { result = SOLID(quad.color); }

#elif defined(COLOR) // An expression for the colour.
layout(location = 0) out vec4 result;
void main() { result = COLOR; }

#elif defined(NO_OUTPUT)
void main() {}

#elif defined(FOUR_OUTPUTS)
layout(location = 0) out vec4 first;
layout(location = 1) out vec4 second;
layout(location = 2) out vec4 third;
layout(location = 3) out vec4 fourth;
void main() {
    first = quad.color;
    second = quad.color.brga;
    third = quad.color.gbra;
    fourth = vec4(1.0 - quad.color.rgb, quad.color.a);
}

#elif defined(OWN_DEPTH) // Discards where x is negative, and takes its depth from y.
layout(location = 0) out vec4 result;
void main() {
    if (coordinate.x < 0.0) discard;
    gl_FragDepth = coordinate.y;
    result = quad.color;
}

#elif defined(FRAGMENT_POSITION)
layout(location = 0) out uvec4 bits;
void main() { bits = floatBitsToUint(vec4(gl_FragCoord.xyz, gl_FrontFacing ? 1.0 : 0.0)); }

#elif defined(DERIVATIVES)
layout(location = 0) out uvec4 bits;
void main() { bits = floatBitsToUint(vec4(dFdx(coordinate.x), dFdy(coordinate.y), dFdy(gl_FragCoord.y), coordinate.z)); }

#elif defined(FETCH) // FETCH is the type of the sampler, and BITS turns what it gives into bits.
layout(binding = 0) uniform FETCH source;
layout(location = 0) out uvec4 bits;
void main() { bits = BITS(texelFetch(source, ivec2(gl_FragCoord.xy), int(quad.from.x))); }

#elif defined(FILTERED_BITS)
layout(binding = 0) uniform sampler2D source;
layout(location = 0) out uvec4 bits;
void main() { bits = floatBitsToUint(textureLod(source, quad.from.xy, 0.0)); }

#elif defined(SAMPLE) // SAMPLE is the type of the sampler, and AXES its coordinates. The level comes from w.
layout(binding = 0) uniform SAMPLE source;
layout(location = 0) out vec4 result;
void main() { result = textureLod(source, coordinate.AXES, coordinate.w); }

#elif defined(SAMPLE_BY_SLOPE) // Likewise, but the driver chooses the level, or compares.
layout(binding = 0) uniform SAMPLE_BY_SLOPE source;
layout(location = 0) out vec4 result;
void main() { result = vec4(texture(source, coordinate.AXES)); }

#elif defined(BLOCKS) // Declared out of order, with gaps between the bindings.
layout(binding = 2) uniform Tint { vec4 tint; };
layout(location = 0) out vec4 result;
void main() { result = tint; }

#elif defined(HUGE_BLOCK)
layout(binding = 0) uniform Huge { vec4 colors[8192]; };
layout(location = 0) out vec4 result;
void main() { result = colors[int(coordinate.x)]; }

#elif defined(EVERY_SLOT) // Column N shows texture N in the upper half, and block N / 2 in the lower.
#define TEXTURE(n) layout(binding = n) uniform sampler2D source##n;
#define BLOCK(n) layout(binding = 16 + n) uniform Block##n { vec4 color##n; };
#define TEXEL(n) texelFetch(source##n, ivec2(0), 0)
TEXTURE(0) TEXTURE(1) TEXTURE(2) TEXTURE(3) TEXTURE(4) TEXTURE(5) TEXTURE(6) TEXTURE(7)
TEXTURE(8) TEXTURE(9) TEXTURE(10) TEXTURE(11) TEXTURE(12) TEXTURE(13) TEXTURE(14) TEXTURE(15)
BLOCK(0) BLOCK(1) BLOCK(2) BLOCK(3) BLOCK(4) BLOCK(5) BLOCK(6) BLOCK(7)
layout(location = 0) out vec4 result;
void main() {
    vec4 texels[16] = vec4[](TEXEL(0), TEXEL(1), TEXEL(2), TEXEL(3), TEXEL(4), TEXEL(5), TEXEL(6), TEXEL(7),
                             TEXEL(8), TEXEL(9), TEXEL(10), TEXEL(11), TEXEL(12), TEXEL(13), TEXEL(14), TEXEL(15));
    vec4 colors[8] = vec4[](color0, color1, color2, color3, color4, color5, color6, color7);
    int column = int(gl_FragCoord.x);
    result = gl_FragCoord.y < 8.0 ? texels[column] : colors[column / 2];
}
#endif
#endif
