// A caller's filter that never reads the picture: red and green are the position, and blue the last parameter.
#version 450
#include <frisket/filter.glsl>

vec4 fsk_filter(vec2 position) { return vec4(position / 64.0, fsk_parameters[4].w, 1.0); }
