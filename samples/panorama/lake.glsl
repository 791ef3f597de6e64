// A mountain lake at dusk, from the end of a jetty. Each colour depends on the direction alone, so the faces meet.
#version 450
#include <panel.glsl>

#ifdef FSK_FRAGMENT
layout(push_constant) uniform Face {
    vec3 ahead, right, down; // As east, north and up.
};

layout(location = 0) out vec4 color;

const float TURN = 6.2831853, EYE_HEIGHT = 1.7;
const float TEXEL = 0.0018; // About the angle that one takes up.
const vec3 SUN = vec3(0.352, 0.924, 0.148), MOON = vec3(-0.60, -0.64, 0.48);

float random(vec2 cell) {
    uvec2 at = uvec2(ivec2(cell) + 65536);
    uint bits = at.x * 0x9E3779B1u ^ at.y * 0x85EBCA77u;
    bits = (bits ^ bits >> 15) * 0xC2B2AE3Du;
    return float(int(bits >> 8)) / 16777216.0;
}

float noise(vec2 at) {
    vec2 cell = floor(at), t = smoothstep(0.0, 1.0, at - cell);
    return mix(mix(random(cell), random(cell + vec2(1, 0)), t.x),
               mix(random(cell + vec2(0, 1)), random(cell + vec2(1, 1)), t.x), t.y);
}

vec2 next_octave(vec2 at) { return mat2(1.7, 1.2, -1.2, 1.7) * at + 5.0; }

float billows(vec2 at) {
    float sum = 0.0;
    for (float weight = 0.5; weight > 0.012; weight *= 0.56, at = next_octave(at)) sum += weight * noise(at);
    return sum;
}

float crags(vec2 at) {
    float sum = 0.0;
    for (float weight = 0.5; weight > 0.01; weight *= 0.47, at = next_octave(at))
        sum += weight * (1.0 - abs(2.0 * noise(at) - 1.0));
    return sum * sum;
}

// How much of this texel lies below an edge, which is `depth` above its centre.
float cover(float depth, float texel) { return clamp(0.5 + depth / texel, 0.0, 1.0); }

vec3 air(vec3 ray) {
    float sunward = 0.5 + 0.5 * dot(ray, SUN);
    vec3 low = mix(vec3(0.80, 0.60, 0.68), vec3(1.0, 0.70, 0.40), sunward * sunward);
    vec3 middle = mix(vec3(0.30, 0.36, 0.62), vec3(0.50, 0.50, 0.72), sunward);
    vec3 tone = mix(vec3(0.06, 0.11, 0.30), middle, exp(-ray.z * (1.0 + 2.2 * ray.z)));
    tone = mix(tone, low, exp(-ray.z * (1.5 + 9.0 * ray.z)));
    return tone + vec3(0.45, 0.28, 0.10) * exp(-5.0 * distance(ray, SUN));
}

vec3 sky(vec3 ray) {
    vec3 tone = air(ray);
    vec2 dome = 45.0 * ray.xy / (1.0 + ray.z), cell = floor(dome);
    float star = distance(dome - cell, 0.2 + 0.6 * vec2(random(cell + 99.0), random(cell - 99.0)));
    tone += pow(random(cell), 9.0) * exp(-300.0 * star * star) * smoothstep(0.5, 0.9, ray.z);
    float moon = min(0.03 - distance(ray, MOON), distance(ray, MOON - vec3(0.012, 0.0, -0.006)) - 0.028);
    tone = mix(tone, vec3(0.95, 0.93, 0.88), cover(moon, TEXEL));
    tone = mix(tone, vec3(1.35, 1.2, 0.95), cover(0.03 - distance(ray, SUN), 5.0 * TEXEL));

    // Clouds lie on a shallow dome. They are lit where they thin out towards the sun.
    vec2 at = vec2(1.2, 2.2) * ray.xy / (ray.z + 0.13) + 3.0;
    float cloud = billows(at), glow = exp(-1.3 * distance(ray, SUN));
    float light = smoothstep(-0.14, 0.10, cloud - billows(at + 0.16 * SUN.xy)) * (1.0 - 0.6 * ray.z);
    vec3 lit = mix(vec3(0.90, 0.58, 0.64), vec3(1.25, 0.90, 0.55), glow);
    vec3 shade = vec3(0.27, 0.27, 0.48) + 0.5 * glow * lit;
    return mix(tone, mix(shade, lit, light), 0.9 * smoothstep(0.55, 0.76, cloud) * smoothstep(0.03, 0.25, ray.z));
}

// Four ranges, from the far and hazy to the near and dark, and then firs along the shore.
vec3 land(vec3 ray, vec3 tone) {
    float level = length(ray.xy), height = ray.z / level;
    vec2 bearing = ray.xy / level;
    vec3 haze = air(vec3(bearing, 0.0));
    float valley = 0.35 + 0.65 * smoothstep(0.0, 0.75, distance(bearing, normalize(SUN.xy)));
    for (float range = 0.0; range < 4.0; range++) {
        float ridge = crags((2.2 + 0.3 * range) * bearing + 17.0 * range + 4.0);
        float top = valley * (0.38 - 0.088 * range) * (0.3 + ridge);
        vec3 rock = mix(mix(haze, vec3(0.33, 0.33, 0.58), 0.62), vec3(0.07, 0.10, 0.20), 0.29 * range);
        rock = mix(rock, haze, (0.42 - 0.09 * range) * (1.0 - smoothstep(0.0, 0.3 - 0.07 * range, height)));
        tone = mix(tone, rock, cover(top - height, 1.5 * TEXEL));
    }
    float around = 420.0 * (0.5 + atan(ray.x, ray.y) / TURN);
    float grove = smoothstep(0.25, 0.7, noise(5.0 * bearing)), firs = 0.004;
    for (float i = -1.0; i <= 1.0; i++) {
        float tree = floor(around) + i, luck = random(vec2(mod(tree, 420.0), 0.0));
        firs = max(firs, grove * valley * (0.02 + 0.035 * luck) - 0.05 * abs(around - tree - fract(9.0 * luck)));
    }
    return mix(tone, vec3(0.05, 0.08, 0.13), cover(firs - height, 2.5 * TEXEL));
}

// A round platform, with a walk that leads south. `at` and `texel` are in metres.
vec3 jetty(vec2 at, float texel, vec3 water) {
    float inside = max(1.55 - length(at), min(0.6 - abs(at.x), -at.y)), plank = floor(at.y / 0.16);
    float grain = noise(vec2(3.0 * at.x + 9.0 * plank, 70.0 * at.y)), sharp = 1.0 - smoothstep(0.02, 0.12, texel);
    float gap = cover(abs(fract(at.y / 0.16) - 0.5) * 0.16 - 0.074, texel);
    float detail = 0.3 * random(vec2(plank, 1.0)) + 0.2 * grain - 0.25 - 0.7 * gap;
    vec3 wood = vec3(0.44, 0.30, 0.24) * (1.0 + sharp * detail);
    wood = mix(wood, vec3(0.27, 0.18, 0.16), cover(0.07 - inside, texel));
    water *= 1.0 - 0.45 * exp(6.0 * min(inside, 0.0));
    return mix(water, wood, cover(inside, texel));
}

void main() {
    vec3 ray = normalize(ahead + (2.0 * uv.x - 1.0) * right + (2.0 * uv.y - 1.0) * down);

    float dip = max(-ray.z, 1e-3);
    vec2 ground = EYE_HEIGHT * ray.xy / dip;
    vec3 seen = ray;
    if (ray.z < 0.0) { // The lake is a mirror, with ripples that are lost in the distance.
        float ripple = noise(vec2(0.5, 1.6) * ground) + 0.5 * noise(vec2(2.1, 4.3) * ground) - 0.75;
        seen = normalize(vec3(ray.xy + 0.02 * ripple * dip, dip * (1.0 + 0.22 * ripple * smoothstep(0.02, 0.2, dip))));
    }
    vec3 tone = sky(seen);
    if (seen.z < 0.46) tone = land(seen, tone);
    if (ray.z < 0.0) {
        tone = mix(vec3(0.03, 0.11, 0.17), tone, 0.4 + 0.5 * (1.0 - dip) * (1.0 - dip));
        vec3 decked = jetty(ground, EYE_HEIGHT * TEXEL / pow(dip, 1.6), tone);
        tone = mix(tone, decked, smoothstep(0.002, 0.01, dip));
    }
    color = vec4(tone + (random(gl_FragCoord.xy) - 0.5) / 255.0, 1.0);
}
#endif
