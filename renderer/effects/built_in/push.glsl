// The second picture pushes the first out, gathering speed and then slowing.

uniform vec2 direction; // = vec2(-1, 0); where both go, along whichever axis is the larger, with y up

vec4 transition(vec2 uv) {
    vec2 way = abs(direction.y) > abs(direction.x) ? vec2(0, sign(direction.y)) : vec2(direction.x > 0.0 ? 1 : -1, 0);
    vec2 place = uv - way * smoothstep(0.0, 1.0, progress);
    return dot(place - 0.5, way) >= -0.5 ? getFromColor(place) : getToColor(place + way);
}
