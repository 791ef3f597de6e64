// A layer filter: what lies under the water line is the picture above it, mirrored, rippled and dimmed.
#version 450
#include <frisket/filter.glsl>

vec4 fsk_filter(vec2 position) {
    float water_line = fsk_parameters[0].x, time = fsk_parameters[0].y;
    float depth = position.y - water_line;
    if (depth < 0.0) return fsk_source(position);

    float sway = 0.14 * depth * sin(8.0 * sqrt(depth) - 3.0 * time);
    vec4 mirrored = fsk_source(vec2(position.x + sway, water_line - depth));
    return mirrored * vec4(0.85, 0.7, 0.8, 1.0);
}
