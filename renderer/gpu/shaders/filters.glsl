// The built-in filters, of which FILTER chooses one. filters.c and blur.c fill in their parameters.
#version 450
#include <frisket/filter.glsl>

#define COPY 0
#define MATRIX 1
#define LUMINANCE 2
#define BLUR 3

vec4 fsk_filter(vec2 position) {
    vec4 color = fsk_source(position);
#if FILTER == MATRIX
    vec4 straight = vec4(color.rgb / max(color.a, 1e-6), color.a);
    mat4 matrix = mat4(fsk_parameters[0], fsk_parameters[1], fsk_parameters[2], fsk_parameters[3]);
    color = clamp(matrix * straight + fsk_parameters[4], 0.0, 1.0);
    color.rgb *= color.a;
#elif FILTER == LUMINANCE
    color = vec4(dot(color.rgb, vec3(0.2125, 0.7154, 0.0721)));
#elif FILTER == BLUR
    // One axis of a Gaussian. Each read falls between two texels, and so takes both in their proper shares.
    color *= fsk_parameters[0].z;
    vec2 texel = fsk_parameters[0].xy;
#define TAP(tap) color += tap.y * (fsk_source(position + tap.x * texel) + fsk_source(position - tap.x * texel))
    TAP(fsk_parameters[2].xy);
    TAP(fsk_parameters[2].zw);
    TAP(fsk_parameters[3].xy);
#if TAPS > 3
    TAP(fsk_parameters[3].zw);
    TAP(fsk_parameters[4].xy);
#endif
    color = mix(color, color.a * fsk_parameters[1], fsk_parameters[0].w);
#endif
    return color;
}
