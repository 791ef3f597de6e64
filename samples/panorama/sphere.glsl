// Each pixel looks up its own ray, so there is no mesh to bend lines or to gather at the poles.
//
// The filtering is done here and not by the sampler, which would go wrong twice. It takes differences between pixels,
// which leap where the photo's sides meet and draw a line there. And next to a pole, where a pixel covers many columns
// but few rows, it would blur the rows too, into a star. So the slopes are worked out exactly; the short side of the
// pixel's footprint chooses the mipmap, and several taps are spread along the long side.
#version 450
#include <panel.glsl>

#ifdef FSK_FRAGMENT
layout(binding = 0) uniform sampler2DArray pages;

layout(binding = 1) uniform Layout {
    vec4 levels[24]; // The first face of each, in the sheet: x, y, width and height.
    vec2 page_step;
    float page_columns, last_level;
    int is_cube;
};

// Rays are east, north and up: that at the top left corner, and its change for each pixel. The pages are this book's.
layout(push_constant) uniform View {
    vec3 first_ray;
    float first_page;
    vec3 step_right;
    float page_count;
    vec3 step_down;
};

layout(location = 0) out vec4 color;

const float PI = 3.14159265, MAX_TAPS = 32.0;

// The face that a ray meets. The columns of `axes` lead to its right, to its bottom and to its middle.
float find_face(vec3 ray, out mat3 axes) {
    vec3 size = abs(ray), way = 2.0 * step(0.0, ray) - 1.0;
    if (size.x >= max(size.y, size.z)) {
        axes = mat3(0, -way.x, 0, 0, 0, -1, way.x, 0, 0);
        return 0.5 - 0.5 * way.x;
    }
    if (size.z >= size.y) {
        axes = mat3(1, 0, 0, 0, way.z, 0, 0, 0, way.z);
        return 2.5 - 0.5 * way.z;
    }
    axes = mat3(way.y, 0, 0, 0, 0, -1, 0, way.y, 0);
    return 4.5 - 0.5 * way.y;
}

// Where a ray lands: across and down, from 0 to 1, and on which face.
vec3 locate(vec3 ray) {
    if (is_cube != 0) {
        mat3 axes;
        float face = find_face(ray, axes);
        vec3 own = ray * axes;
        return vec3(0.5 + 0.5 * own.xy / own.z, face);
    }
    float level = length(ray.xy);
    return vec3(0.5 + (level > 0.0 ? atan(ray.x, ray.y) : 0.0) / (2.0 * PI), atan(level, ray.z) / PI, 0.0);
}

// How far that place moves, in full-size texels, when the ray moves by a small `change`.
vec2 slope(vec3 ray, vec3 change) {
    if (is_cube != 0) {
        mat3 axes;
        find_face(ray, axes);
        vec3 own = ray * axes, moved = change * axes;
        return levels[0].zw * 0.5 * (moved.xy - own.xy * moved.z / own.z) / own.z;
    }
    float level = max(length(ray.xy), 1e-7);
    vec2 outward = ray.xy / level;
    return levels[0].zw * vec2((outward.y * change.x - outward.x * change.y) / (2.0 * PI * level),
                               (ray.z * dot(outward, change.xy) - level * change.z) / (PI * dot(ray, ray)));
}

vec4 fetch(vec3 place, float level) {
    vec4 face = levels[int(level)];
    vec2 at = clamp(place.xy, 0.0, 1.0) * face.zw;
    // A pole lies half a texel beyond the nearest row. Going twice as fast there arrives at the border's one colour.
    if (is_cube == 0) at.y += at.y - clamp(at.y, 0.5, face.w - 0.5);
    at += face.xy + vec2(place.z * (face.z + 2.0), 0.0);
    vec2 page = floor(max(at - 0.5001, 0.0) / page_step);
    float layer = page.y * page_columns + page.x - first_page;
    vec4 texel = textureLod(pages, vec3((at - page * page_step) / (page_step + 1.0), layer), 0.0);
    return layer >= 0.0 && layer < page_count ? texel : vec4(0.0);
}

void main() {
    vec3 ray = first_ray + gl_FragCoord.x * step_right + gl_FragCoord.y * step_down;

    // A round pixel covers an ellipse of texels. `way` is the direction on the screen of its long axis.
    mat2 texels = mat2(slope(ray, step_right), slope(ray, step_down));
    float a = dot(texels[0], texels[0]), b = dot(texels[0], texels[1]), c = dot(texels[1], texels[1]);
    float spread = length(vec2(0.5 * (a - c), b));
    vec2 way = a > c ? vec2(spread + 0.5 * (a - c), b) : vec2(b, spread + 0.5 * (c - a) + 1e-9);
    float long_side = max(sqrt(0.5 * (a + c) + spread), 1e-9);
    float short_side = max(abs(texels[0].x * texels[1].y - texels[0].y * texels[1].x) / long_side, 1.0);

    float level = min(log2(short_side), last_level), lower = floor(level);
    float taps = clamp(ceil(long_side / short_side - 0.2), 1.0, MAX_TAPS);
    vec3 stride = mat2x3(step_right, step_down) * normalize(way) * (1.0 - short_side / max(long_side, short_side)) /
                  max(taps - 1.0, 1.0);
    vec4 sum = vec4(0.0);
    for (float tap = 0.0; tap < taps; tap++) {
        vec3 place = locate(ray + (tap - 0.5 * (taps - 1.0)) * stride);
        vec4 texel = fetch(place, lower);
        sum += level > lower ? mix(texel, fetch(place, lower + 1.0), level - lower) : texel;
    }
    color = sum / taps;
}
#endif
