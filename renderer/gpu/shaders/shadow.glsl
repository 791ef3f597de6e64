// The share of a Gaussian that falls on a rectangle, or on one with round corners. Lengths are in standard
// deviations, `place` is from the centre and not negative, and `extent` is half the size.

// The normal distribution's integral from 0, to within 0.0003 (Abramowitz and Stegun, 26.2.18).
vec4 normal_integral(vec4 x) {
    vec4 a = min(abs(x), 8.0);
    vec4 p = 1.0 + a * (0.196854 + a * (0.115194 + a * (0.000344 + a * 0.019527)));
    p *= p;
    return sign(x) * (0.5 - 0.5 / (p * p));
}

float box_shadow(vec2 place, vec2 extent) {
    vec4 sides = normal_integral(vec4(extent - place, extent + place));
    return (sides.x + sides.z) * (sides.y + sides.w);
}

// The shape is cut into eight slabs, each a box. They lie across the axis along which the nearest edge is steep, so
// that their steps do not show.
float round_shadow(vec2 place, vec2 extent, float radius) {
    vec2 past_corner = place - extent;
    if (past_corner.y > past_corner.x) {
        place = place.yx;
        extent = extent.yx;
    }
    float first = clamp(place.y - 3.0, -extent.y, extent.y), last = min(place.y + 3.0, extent.y), sum = 0.0;
    float thickness = (last - first) / 8.0;
    for (int i = 0; i < 2; i++) {
        vec4 starts = first + thickness * (vec4(0, 1, 2, 3) + 4.0 * float(i));
        vec4 into_corner = max(abs(starts + 0.5 * thickness) - extent.y + radius, 0.0);
        vec4 reach = extent.x - radius + sqrt(max(radius * radius - into_corner * into_corner, 0.0));
        sum += dot(normal_integral(starts + thickness - place.y) - normal_integral(starts - place.y),
                   normal_integral(reach - place.x) + normal_integral(reach + place.x));
    }
    // What lies beyond three deviations counts as much as what lies within.
    return sum / 0.9973;
}
