// The second picture drops from above and bounces to rest, with a shadow under its edge.

uniform int bounces; // = 3; up to 8
uniform float spring; // = 0.5; the share of its speed that a bounce keeps
uniform vec4 shadow; // = vec4(0, 0, 0, 0.6); its colour, with straight alpha
uniform float reach; // = 0.12; the shadow's, as a share of the height

// The fall takes one unit of time. A hop that starts at `speed` times the fall's last then takes twice `speed`.
float height() {
    float keep = clamp(spring, 0.0, 1.0), total = 1.0, speed = 1.0;
    for (int i = 0; i < 8; i++) {
        speed *= i < bounces ? keep : 0.0;
        total += 2.0 * speed;
    }
    float time = progress * total; // From the top of a hop.
    speed = 1.0;
    for (int i = 0; i < 8; i++) {
        bool landed = time > speed;
        time -= landed ? speed * (1.0 + keep) : 0.0;
        speed *= landed ? keep : 1.0;
    }
    return max(speed * speed - time * time, 0.0);
}

vec4 transition(vec2 uv) {
    float above = uv.y - height();
    float near = clamp(1.0 + above / max(reach, 1e-5), 0.0, 1.0);
    float shade = shadow.a * near * near * min(10.0 * progress, 1.0);
    vec4 below = getFromColor(uv);
    below.rgb = mix(below.rgb, shadow.rgb * below.a, shade);
    return above >= 0.0 ? getToColor(vec2(uv.x, above)) : below;
}
