// The operators and blend modes that fixed-function blending cannot do, on premultiplied colours.
// The numbers are fsk_composite's.

vec3 hard_light(vec3 top, vec3 bottom) {
    return mix(2.0 * top * bottom, 1.0 - 2.0 * (1.0 - top) * (1.0 - bottom), step(0.5, top));
}

vec3 soft_light(vec3 top, vec3 bottom) {
    vec3 lifted = mix(((16.0 * bottom - 12.0) * bottom + 4.0) * bottom, sqrt(bottom), step(0.25, bottom));
    return bottom + (2.0 * top - 1.0) * mix(bottom * (1.0 - bottom), lifted - bottom, step(0.5, top));
}

// A quotient that is 0 for no light at all, and otherwise stops at 1.
vec3 dodge(vec3 light, vec3 room) { return min(light / max(room, 1e-6), 1.0) * step(1e-4, light); }

float luminosity(vec3 color) { return dot(color, vec3(0.3, 0.59, 0.11)); }
float lowest(vec3 color) { return min(min(color.r, color.g), color.b); }
float highest(vec3 color) { return max(max(color.r, color.g), color.b); }
float saturation(vec3 color) { return highest(color) - lowest(color); }

// Moves a colour to that luminosity, and then towards grey until it is within range.
vec3 with_luminosity(vec3 color, float level) {
    vec3 chroma = color - luminosity(color);
    float fit = min(level / max(-lowest(chroma), 1e-6), (1.0 - level) / max(highest(chroma), 1e-6));
    return level + chroma * min(fit, 1.0);
}

vec3 blend(int mode, vec3 top, vec3 bottom) {
    if (mode >= 24) {
        vec3 hue = mode == 24 || mode == 26 ? top : bottom;
        float range = saturation(mode == 25 || mode == 26 ? top : bottom);
        hue = (hue - lowest(hue)) * range / max(saturation(hue), 1e-4);
        return with_luminosity(hue, luminosity(mode == 27 ? top : bottom));
    }
    return mode == 13   ? top * bottom
           : mode == 15 ? hard_light(bottom, top)
           : mode == 16 ? min(top, bottom)
           : mode == 17 ? max(top, bottom)
           : mode == 18 ? dodge(bottom, 1.0 - top)
           : mode == 19 ? 1.0 - dodge(1.0 - bottom, top)
           : mode == 20 ? hard_light(top, bottom)
           : mode == 21 ? soft_light(top, bottom)
           : mode == 22 ? abs(top - bottom)
                        : top + bottom - 2.0 * top * bottom;
}

vec4 combine(int mode, vec4 source, vec4 destination) {
    if (mode < 13) {
        float source_share = mode == 8 ? 1.0 : mode == 9 ? destination.a : mode == 10 || mode == 12 ? 1.0 - destination.a : 0.0;
        return source_share * source + (mode == 6 ? 1.0 : mode >= 11 ? source.a : 0.0) * destination;
    }
    vec3 top = min(source.rgb / max(source.a, 1e-6), 1.0), bottom = min(destination.rgb / max(destination.a, 1e-6), 1.0);
    return (1.0 - destination.a) * source + (1.0 - source.a) * destination +
           source.a * destination.a * vec4(blend(mode, top, bottom), 1.0);
}
