// Rings spread as from a drop of water, and leave the second picture behind them.

uniform vec2 center; // = vec2(0.5); from the bottom left
uniform float rings; // = 4
uniform float strength; // = 0.03; how far they move the pictures, as a share of the height

vec4 transition(vec2 uv) {
    const float WIDTH = 0.6;
    vec2 shape = vec2(ratio, 1), away = (uv - center) * shape;
    float along = length(away) / length(max(center, 1.0 - center) * shape);
    float passed = clamp((progress * (1.0 + WIDTH) - along) / WIDTH, 0.0, 1.0);
    float wave = sin(6.2831853 * rings * passed) * 4.0 * passed * (1.0 - passed);
    vec2 place = uv + strength * wave * away / (length(away) + 0.05) / shape;
    vec4 color = mix(getFromColor(place), getToColor(place), smoothstep(0.2, 0.8, passed));
    return vec4(min(color.rgb * (1.0 + 3.0 * strength * wave), color.a), color.a);
}
