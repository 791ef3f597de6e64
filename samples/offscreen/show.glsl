#version 450
#include <panel.glsl>

#ifdef FSK_FRAGMENT
layout(binding = 0) uniform sampler2D colors;
layout(binding = 1) uniform sampler2D normals;

layout(push_constant) uniform Show {
    vec4 picked;
    int panel;
};

layout(location = 0) out vec4 color;

void main() {
    const vec3 TO_LIGHT = normalize(vec3(-1.0, 2.0, 2.0));
    vec4 paint = texture(colors, uv), normal = texture(normals, uv);
    float light = max(dot(normalize(2.0 * normal.xyz - 1.0), TO_LIGHT), 0.0);
    vec4 lit = vec4(paint.rgb * (0.25 + 0.75 * light) + 0.4 * pow(light, 40.0), 1.0);
    color = panel == 0 ? paint : panel == 1 ? normal : lit;

    // A frame in the colour that was read back.
    if (panel == 2 && max(abs(uv.x - 0.5), abs(uv.y - 0.5)) > 0.475) color = picked;
}
#endif
