// A straight edge sweeps across.

uniform vec2 direction; // = vec2(1, 0); where the edge goes, with y up
uniform float softness; // = 0.1; the edge's width, as a share of its way

vec4 transition(vec2 uv) {
    vec2 way = direction == vec2(0) ? vec2(1, 0) : direction * vec2(ratio, 1);
    float along = dot(uv - 0.5, way / (abs(way.x) + abs(way.y))) + 0.5;
    float width = max(softness, 1e-5);
    return mix(getFromColor(uv), getToColor(uv), clamp((progress * (1.0 + width) - along) * (1.0 / width), 0.0, 1.0));
}
