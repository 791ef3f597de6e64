// What surrounds an effect. It goes in place of the word in capitals near the end, with each `uniform TYPE NAME;`
// turned into `TYPE NAME = TYPE(fsk_values[SLOT]);`. draw.c fills in the uniforms.

layout(push_constant) uniform fsk_Frame {
    vec4 fsk_pixels_to_uv; // A 2 by 2 matrix...
    vec2 fsk_corner;       // ...from here.
    vec2 fsk_size;         // Pixels between the rectangle's opposite sides.
    vec4 fsk_from_place, fsk_from_limits, fsk_to_place, fsk_to_limits;
    float fsk_progress, fsk_ratio, fsk_alpha, fsk_zero;
};

#ifdef FSK_VERTEX

void main() { gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2.0 - 1.0, 0.0, 1.0); }

#else

// Effects are written for WebGL, where variables start as zero and precision is stated.
#pragma fsk_zero_variables
precision highp float;
precision highp int;

layout(binding = 0) uniform fsk_Values { vec4 fsk_values[256]; };
layout(binding = 1) uniform sampler2D fsk_from;
layout(binding = 2) uniform sampler2D fsk_to;
layout(location = 0) out vec4 fsk_color;

// Not a varying, whose last bits differ between backends: an effect's hash would turn those into other pictures.
vec2 fsk_uv = mat2(fsk_pixels_to_uv) * (gl_FragCoord.xy - fsk_corner);
float progress = fsk_progress, ratio = fsk_ratio;

#ifdef FSK_ALIGNED

// For a built-in effect that reads only at its own uv, while each pixel is a texel of both pictures.
vec4 getFromColor(vec2 uv) { return texelFetch(fsk_from, ivec2(gl_FragCoord.xy + fsk_from_place.zw), 0); }
vec4 getToColor(vec2 uv) { return texelFetch(fsk_to, ivec2(gl_FragCoord.xy + fsk_to_place.zw), 0); }
void fsk_finish(vec4 color) { fsk_color = color * fsk_alpha; }

#else

vec4 getFromColor(vec2 uv) {
    return textureLod(fsk_from, clamp(uv * fsk_from_place.xy + fsk_from_place.zw, fsk_from_limits.xy, fsk_from_limits.zw), 0.0);
}

vec4 getToColor(vec2 uv) {
    return textureLod(fsk_to, clamp(uv * fsk_to_place.xy + fsk_to_place.zw, fsk_to_limits.xy, fsk_to_limits.zw), 0.0);
}

vec4 fsk_read(sampler2D picture, vec2 uv) { return textureLod(picture, vec2(uv.x, 1.0 - uv.y), 0.0); }
vec4 fsk_read(sampler2D picture, vec2 uv, float bias) { return fsk_read(picture, uv); }

// A hash makes another picture of a difference in the last bit. One backend works out the sine of a constant while it
// compiles, and more exactly, and each has its own formula for normalize(). These leave them no such choice.
#define fsk_sin(angle) sin((angle) + fsk_zero)
float fsk_normalize(float v) { return sign(v); }
vec2 fsk_normalize(vec2 v) { return v * inversesqrt(dot(v, v)); }
vec3 fsk_normalize(vec3 v) { return v * inversesqrt(dot(v, v)); }
vec4 fsk_normalize(vec4 v) { return v * inversesqrt(dot(v, v)); }

void fsk_finish(vec4 color) {
    // Light that an effect adds over transparency needs alpha to carry it, or the colour would not be premultiplied.
    color = clamp(color, 0.0, 1.0);
    color.a = max(max(color.r, color.g), max(color.b, color.a));
    vec2 inside = clamp((0.5 - abs(fsk_uv - 0.5)) * fsk_size + 0.5, vec2(0.0), min(fsk_size, 1.0));
    fsk_color = color * (inside.x * inside.y * fsk_alpha);
}

#endif

// Effects count y upward.
#define texture2D fsk_read
#define gl_FragCoord vec4(fsk_uv * fsk_size, 0.5, 1.0)
#define dFdy(value) (-dFdy(value))

EFFECT

void main() { fsk_finish(transition(fsk_uv)); }

#endif
