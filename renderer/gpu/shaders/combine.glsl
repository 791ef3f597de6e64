// The operators and blend modes that fixed-function blending cannot do, on premultiplied colours.

#define COMPOSITE(name, number) const int name = number;
#include "composites.inc"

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
    if (mode >= FSK_COMPOSITE_HUE) {
        vec3 hue = mode == FSK_COMPOSITE_HUE || mode == FSK_COMPOSITE_COLOR ? top : bottom;
        float range = saturation(mode == FSK_COMPOSITE_SATURATION || mode == FSK_COMPOSITE_COLOR ? top : bottom);
        hue = (hue - lowest(hue)) * range / max(saturation(hue), 1e-4);
        return with_luminosity(hue, luminosity(mode == FSK_COMPOSITE_LUMINOSITY ? top : bottom));
    }
    return mode == FSK_COMPOSITE_MULTIPLY ? top * bottom
           : mode == FSK_COMPOSITE_OVERLAY ? hard_light(bottom, top)
           : mode == FSK_COMPOSITE_DARKEN ? min(top, bottom)
           : mode == FSK_COMPOSITE_LIGHTEN ? max(top, bottom)
           : mode == FSK_COMPOSITE_COLOR_DODGE ? dodge(bottom, 1.0 - top)
           : mode == FSK_COMPOSITE_COLOR_BURN ? 1.0 - dodge(1.0 - bottom, top)
           : mode == FSK_COMPOSITE_HARD_LIGHT ? hard_light(top, bottom)
           : mode == FSK_COMPOSITE_SOFT_LIGHT ? soft_light(top, bottom)
           : mode == FSK_COMPOSITE_DIFFERENCE ? abs(top - bottom)
           : top + bottom - 2.0 * top * bottom;
}

vec4 combine(int mode, vec4 source, vec4 destination) {
    if (mode < FSK_COMPOSITE_MULTIPLY) {
        bool outside = mode == FSK_COMPOSITE_SOURCE_OUT || mode == FSK_COMPOSITE_DESTINATION_ATOP;
        bool masks = mode == FSK_COMPOSITE_DESTINATION_IN || mode == FSK_COMPOSITE_DESTINATION_ATOP;
        float source_share = mode == FSK_COMPOSITE_COPY ? 1.0
                             : mode == FSK_COMPOSITE_SOURCE_IN ? destination.a
                             : outside ? 1.0 - destination.a : 0.0;
        return source_share * source + (mode == FSK_COMPOSITE_DESTINATION ? 1.0 : masks ? source.a : 0.0) * destination;
    }
    vec3 top = min(source.rgb / max(source.a, 1e-6), 1.0), bottom = min(destination.rgb / max(destination.a, 1e-6), 1.0);
    return (1.0 - destination.a) * source + (1.0 - source.a) * destination +
           source.a * destination.a * vec4(blend(mode, top, bottom), 1.0);
}
