// The view rushes into the first picture, and comes to rest on the second.

uniform vec2 center; // = vec2(0.5); from the bottom left
uniform float strength; // = 2; how much larger the pictures get, less one

vec4 transition(vec2 uv) {
    float left = 1.0 - progress, grown = max(strength, 0.0);
    vec4 from = getFromColor(center + (uv - center) / (1.0 + grown * progress * progress));
    vec4 to = getToColor(center + (uv - center) / (1.0 + grown * left * left));
    return mix(from, to, smoothstep(0.3, 0.7, progress));
}
