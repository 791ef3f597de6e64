#version 450
#include <panel.glsl>

#ifdef FSK_FRAGMENT
layout(binding = 0) uniform sampler2D letter;
layout(binding = 1) uniform sampler2D glow;

layout(push_constant) uniform View {
    vec2 scale;  // About the panel's centre.
    float tilt;  // At 1 the top edge is the horizon.
    float blend; // From all `letter` to all `glow`.
};

layout(location = 0) out vec4 color;

void main() {
    vec2 at = 0.5 + scale * (uv - 0.5) / mix(1.0, uv.y, tilt);
    color = mix(texture(letter, at), texture(glow, uv), blend);
}
#endif
