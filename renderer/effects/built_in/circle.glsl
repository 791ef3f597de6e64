// A circle opens until it has passed the farthest corner.

uniform vec2 center; // = vec2(0.5); from the bottom left
uniform float softness; // = 0.05; the edge's width, as a share of its way
uniform bool closing; // = false; it closes on the first picture instead

vec4 transition(vec2 uv) {
    vec2 shape = vec2(ratio, 1);
    float along = length((uv - center) * shape) / length(max(center, 1.0 - center) * shape);
    float width = max(softness, 1e-5);
    float shown = (progress * (1.0 + width) - (closing ? 1.0 - along : along)) / width;
    return mix(getFromColor(uv), getToColor(uv), clamp(shown, 0.0, 1.0));
}
