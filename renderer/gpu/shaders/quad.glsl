// The canvas's one shader. SHAPE, PAINT and CLIPPED choose a variant; quad.h describes each one's record.
// Variants are kept apart because a shader that branches between them costs several times as much a pixel.
#version 450
#pragma fsk_affine

#define FLAT 0
#define BOX 1
#define ROUND 2
#define ELLIPSE 3
#define LINE 4
#define BOX_SHADOW 5
#define ROUND_SHADOW 6
#define MASK 7
#define STAMP 8

#define COLOR 0
#define IMAGE 1
#define MIPMAPS 2
#define TILE 3
#define PATTERN 4
#define LINEAR 5
#define RADIAL 6
#define CONIC 7
#define FADE 8
#define COMBINE 9

#define ANALYTIC (SHAPE >= BOX && SHAPE <= ROUND_SHADOW)
#define SHADOW (SHAPE == BOX_SHADOW || SHAPE == ROUND_SHADOW)
#define GRADIENT (PAINT >= LINEAR && PAINT <= CONIC)
#define MAPPED (PAINT != COLOR && PAINT != COMBINE)
#define STEPPED (PAINT == TILE || PAINT == PATTERN)
#define LOOKED_UP (SHAPE == MASK || SHAPE == STAMP)

#ifdef FSK_VERTEX
#define VARYING(n) layout(location = n) out
#else
#define VARYING(n) layout(location = n) in
#endif

VARYING(0) flat vec4 v_color;
#if SHAPE != FLAT || (MAPPED && !STEPPED)
VARYING(1) noperspective vec4 v_place; // from the shape's centre along its axes, or in its mask; and in the paint
#endif
#if ANALYTIC
VARYING(2) flat vec4 v_size; // half the size plus half a pixel, and what the corners need
#elif LOOKED_UP
VARYING(2) flat vec3 v_mask;
#endif
#if MAPPED || SHAPE == LINE
VARYING(3) flat vec4 v_limits;
#endif
#if PAINT == MIPMAPS || PAINT == TILE || GRADIENT || PAINT == FADE || SHAPE == LINE
VARYING(4) flat vec4 v_paint0;
#endif
#if PAINT == MIPMAPS || PAINT == TILE
VARYING(5) flat vec4 v_paint1;
#endif
#if STEPPED
VARYING(6) flat vec4 v_linear;
VARYING(8) flat vec4 v_origins; // the target's among the pixels, and the pixels' in the paint
#endif
#if CLIPPED
VARYING(7) flat vec3 v_clip;
VARYING(9) noperspective vec2 v_clip_place;
#endif

#ifdef FSK_VERTEX

layout(push_constant) uniform Target {
    vec2 to_clip_space;
    vec2 origin; // of the target, which for a layer is only as large as what was drawn
    int first_byte, first_texel; // of the list in the atlas and the ramps, which it may share
    float per_atlas_row;
};

layout(location = 0) in uvec4 a_box;
layout(location = 1) in vec4 a_color;
#if ANALYTIC
layout(location = 2) in vec4 a_center_axis;
layout(location = 3) in vec4 a_half_radius;
#elif LOOKED_UP
layout(location = 2) in ivec2 a_mask;
#endif
#if MAPPED
layout(location = 4) in vec4 a_linear;
layout(location = 5) in vec2 a_origin;
layout(location = 6) in vec4 a_limits;
#endif
#if PAINT == MIPMAPS
layout(location = 7) in vec4 a_coarse_limits;
layout(location = 8) in vec4 a_coarse_offset_share;
#elif PAINT == TILE
layout(location = 7) in vec4 a_own_limits;
layout(location = 8) in vec2 a_offset;
#elif GRADIENT
layout(location = 7) in vec4 a_ramp;
#elif PAINT == FADE
layout(location = 7) in vec4 a_change;
#endif
#if CLIPPED
layout(location = 9) in ivec2 a_clip;
#endif

// To the coarsest grid that a rasterizer may use, so that no driver moves a corner from under its varyings.
vec2 snapped(vec2 position) { return round(16.0 * position) / 16.0; }

// Within a band, an address is linear in the position, so it is interpolated: in rows of the atlas, and from the row
// where the quad starts, which keeps it small enough to be exact. `place` has that, and the band.
vec3 unpack_lookup(ivec2 lookup, vec2 position, out vec2 place) {
    int stride = lookup.y & ~15, row = int(a_box.y) + (lookup.y & 15);
    int address = first_byte + lookup.x + (row >> 4) * stride + 16 * int(a_box.x);
    vec2 within = position - vec2(a_box.xy) + vec2(-0.5, row & 15);
    place = vec2((float(address & 2047) + 16.0 * within.x + within.y) / 2048.0, within.y / 16.0);
    return vec3(float(stride - 16) / 2048.0, per_atlas_row, (float(address >> 11) + 0.5) * per_atlas_row);
}

void main() {
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    vec2 position = mix(vec2(a_box.xy), vec2(a_box.zw), corner);
    vec4 place = vec4(0);
    v_color = a_color;

#if ANALYTIC
    vec2 center = a_center_axis.xy, along = a_center_axis.zw, across = vec2(-along.y, along.x);
#if SHAPE == LINE
    // A pixel reaches this far from its centre, across the line.
    vec2 slope = abs(along), reach = a_half_radius.xy + 0.5 * (slope.x + slope.y) + 0.0625;
    vec2 middle = (0.5 * vec2(a_box.xy + a_box.zw) - center) / along;
    vec2 span = (0.5 * vec2(a_box.zw - a_box.xy) + reach.y) / slope, enters = middle - span, leaves = middle + span;
    float first = clamp(max(enters.x, enters.y), -reach.x, reach.x), last = clamp(min(leaves.x, leaves.y), first, reach.x);
    position = snapped(center + mix(first, last, corner.x) * along + (2.0 * corner.y - 1.0) * reach.y * across);
    v_limits = vec4(a_box) - origin.xyxy;
    float steep = max(slope.x, slope.y), gentle = min(slope.x, slope.y);
    v_paint0 = vec4(0.5 * steep, 0.5 * gentle, 1.0 / steep, 0.5 / (steep * gentle));
#else
    if (a_box.z == 0u) {
        vec2 reach = (2.0 * corner - 1.0) * (a_half_radius.xy + 0.5625);
        position = snapped(center + reach.x * along + reach.y * across);
    }
#endif
    place.xy = vec2(dot(position - center, along), dot(position - center, across));
    v_size = vec4(a_half_radius.xy + 0.5, a_half_radius.zw);
#if SHAPE == ROUND
    // Square corners have a circle so far out that it takes nothing away.
    v_size.zw = a_half_radius.z > 0.0 ? vec2(a_half_radius.z + 0.5) : vec2(0.0, 1.0);
#elif SHADOW
    place.xy /= a_half_radius.w;
    v_size = a_half_radius / a_half_radius.w;
#endif
#elif LOOKED_UP
    v_mask = unpack_lookup(a_mask, position, place.xy);
#endif

#if MAPPED
    place.zw = mat2(a_linear) * position + a_origin;
    v_limits = a_limits;
#endif
#if STEPPED
    v_linear = a_linear;
    v_origins = vec4(origin, a_origin);
#endif
#if PAINT == MIPMAPS
    v_paint0 = a_coarse_limits;
    v_paint1 = a_coarse_offset_share;
#elif PAINT == TILE
    v_paint0 = a_own_limits;
    v_paint1 = vec4(a_offset, 0, 0);
#elif GRADIENT
    v_paint0 = a_ramp + vec4(first_texel, 0, 0, 0);
#elif PAINT == FADE
    v_paint0 = a_change;
#endif
#if SHAPE != FLAT || (MAPPED && !STEPPED)
    v_place = place;
#endif
#if CLIPPED
    v_clip = unpack_lookup(a_clip, position, v_clip_place);
#endif
    gl_Position = vec4((position - origin) * to_clip_space + vec2(-1, 1), 0, 1);
}

#else

// Every variant declares all three, so that one set of bindings suits them all.
layout(binding = 0) uniform sampler2D coverage_atlas;
layout(binding = 1) uniform sampler2D image;
layout(binding = 2) uniform sampler2D backdrop;

layout(location = 0) out vec4 o_color;

#if SHADOW
#include "shadow.glsl"
#elif PAINT == COMBINE
#include "combine.glsl"
#endif

float look_up(vec3 lookup, vec2 place) {
    float address = place.x + floor(place.y) * lookup.x, row = floor(address);
    return textureLod(coverage_atlas, vec2(address - row, row * lookup.y + lookup.z), 0.0).r;
}

float shape_coverage() {
#if SHAPE == BOX_SHADOW
    return box_shadow(abs(v_place.xy), v_size.xy);
#elif SHAPE == ROUND_SHADOW
    return round_shadow(abs(v_place.xy), v_size.xy, v_size.z);
#elif SHAPE == LINE
    // Seen along a side, a pixel is a trapezoid: a box as wide as the steep slope, blurred by one of the gentle.
    vec4 sides = vec4(v_size.xy - 0.5, 0.5 - v_size.xy) - abs(v_place.xyxy);
    vec4 bend = max(v_paint0.y - abs(abs(sides) - v_paint0.x), 0.0);
    vec4 within = clamp(0.5 + v_paint0.z * sides, 0.0, 1.0) - sign(sides) * bend * bend * v_paint0.w;
    bool boxed = all(lessThan(vec4(v_limits.xy, gl_FragCoord.xy), vec4(gl_FragCoord.xy, v_limits.zw)));
    return boxed ? (within.x - within.z) * (within.y - within.w) : 0.0;
#elif ANALYTIC
    // Along each axis, the pixel's overlap with the shape; one thinner than a pixel never gives more than its width.
    vec2 depth = v_size.xy - abs(v_place.xy);
    vec2 overlap = clamp(depth, vec2(0), min(2.0 * v_size.xy - 1.0, 1.0));
    float coverage = overlap.x * overlap.y;
#if SHAPE == ROUND
    vec2 into_corner = max(v_size.z - depth, 0.0);
    coverage = clamp(v_size.w - length(into_corner), 0.0, coverage);
#elif SHAPE == ELLIPSE
    // The ellipse's equation over its gradient is close to the distance, where the distance is small.
    vec2 on_circle = max(v_size.zw + 0.5 - depth, 1e-3) / v_size.zw;
    float level = length(on_circle);
    coverage = clamp(0.5 - level * (level - 1.0) / length(on_circle / v_size.zw), 0.0, coverage);
#endif
    return coverage;
#elif LOOKED_UP
    return look_up(v_mask, v_place.xy);
#else
    return 1.0;
#endif
}

#if GRADIENT
// How far along the gradient this pixel is, and whether it is painted at all.
vec2 along_gradient(vec2 place) {
#if PAINT == LINEAR
    return vec2(place.x, 1);
#elif PAINT == CONIC
    return vec2(fract(atan(place.y, place.x + 1e-20) / 6.2831853), 1);
#else
    // The last of the circles, round (t * span, 0) with radius + t * growth, that is real and passes through here.
    float span = v_limits.x, radius = v_limits.y, growth = v_limits.z, a = v_limits.w;
    float b = place.x * span + radius * growth, c = dot(place, place) - radius * radius, discriminant = b * b - a * c;
    float q = b + (b < 0.0 ? -1.0 : 1.0) * (sqrt(max(discriminant, 0.0)) + 1e-12);
    float near = c / q, far = a == 0.0 ? near : q / a, last = max(near, far);
    float t = radius + last * growth >= 0.0 && (last <= 1.0 || v_paint0.w > 0.0) ? last : min(near, far);
    return vec2(t, discriminant >= 0.0 && radius + t * growth >= 0.0);
#endif
}
#endif

vec4 paint() {
#if STEPPED
    // Not a varying, which rounds with the quad's corners: however it is cut, a pixel must fall in one tile and texel.
    vec2 place = mat2(v_linear) * (gl_FragCoord.xy + v_origins.xy) + v_origins.zw;
#endif
#if PAINT == IMAGE
    // The slopes are from before the clamp, or a texture with its own mipmaps would alias along its border.
    vec2 at = clamp(v_place.zw, v_limits.xy, v_limits.zw);
    return v_color.a * textureGrad(image, at, dFdx(v_place.zw), dFdy(v_place.zw));
#elif PAINT == MIPMAPS
    vec4 fine = texture(image, clamp(v_place.zw, v_limits.xy, v_limits.zw));
    vec4 coarse = texture(image, clamp(0.5 * v_place.zw + v_paint1.xy, v_paint0.xy, v_paint0.zw));
    return v_color.a * mix(fine, coarse, v_paint1.z);
#elif PAINT == TILE
    vec2 texel = clamp(place, v_limits.xy, v_limits.zw);
    vec2 own = step(v_paint0.xy, texel) - step(v_paint0.zw, texel);
    if (fract(v_paint1.x) > 0.0) texel = floor(texel);
    return v_color.a * own.x * own.y * texture(image, (texel + v_paint1.xy) / vec2(textureSize(image, 0)));
#elif PAINT == PATTERN
    vec2 inside = clamp(min(place, 1.0 - place) * v_limits.xy + 0.5, v_limits.zw, vec2(1));
    return v_color.a * inside.x * inside.y * texture(image, place);
#elif PAINT == FADE
    vec4 straight = v_limits + clamp(v_place.z, 0.0, 1.0) * v_paint0;
    return v_color.a * straight.a * vec4(straight.rgb, 1);
#elif GRADIENT
    // The ramp has one more texel at each end, for what lies beyond.
    vec2 along = along_gradient(v_place.zw);
    float t = along.x, period = v_paint0.z;
    t = period > 0.0 ? abs(t - period * floor(t * v_paint0.w + 0.5 * (period - 1.0))) : t;
    int address = int(v_paint0.x + clamp(floor(t * v_paint0.y) + 1.0, 0.0, v_paint0.y + 1.0));
    return v_color.a * along.y * texelFetch(image, ivec2(address & 2047, address >> 11), 0);
#else
    return v_color;
#endif
}

void main() {
    float coverage = shape_coverage();
#if SHAPE == STAMP
    if (coverage < v_color.a - 0.002) discard;
#elif CLIPPED
    coverage *= look_up(v_clip, v_clip_place);
#endif
#if PAINT == COMBINE
    vec4 source = texelFetch(image, ivec2(gl_FragCoord.xy), 0), destination = texelFetch(backdrop, ivec2(gl_FragCoord.xy), 0);
    o_color = mix(destination, combine(int(255.0 * v_color.r + 0.5), source, destination), coverage);
#else
    o_color = coverage * paint();
#endif
}

#endif
