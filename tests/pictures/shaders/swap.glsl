// A caller's filter: moves the picture by the first two parameters, and swaps red with blue.
#version 450
#include <frisket/filter.glsl>

vec4 fsk_filter(vec2 position) { return fsk_source(position - fsk_parameters[0].xy).bgra; }
