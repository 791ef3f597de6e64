// Upright slats open one after another, each from its middle.

uniform int slats; // = 10
uniform float stagger; // = 0.5; the share of the time that passes between the first one's start and the last one's

vec4 transition(vec2 uv) {
    float count = float(max(slats, 1)), slat = floor(uv.x * count), wait = clamp(stagger, 0.0, 0.99);
    float turned = clamp((progress - wait * slat / max(count - 1.0, 1.0)) / (1.0 - wait), 0.0, 1.0);
    float across = abs(2.0 * (uv.x * count - slat) - 1.0);
    return mix(getFromColor(uv), getToColor(uv), clamp((turned * 1.05 - across) * 20.0, 0.0, 1.0));
}
