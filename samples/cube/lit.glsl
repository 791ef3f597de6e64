#version 450

#ifdef FSK_VERTEX
layout(binding = 0) uniform Camera { mat4 view_projection; };

layout(location = 0) in vec3 position; // These two advance with each vertex,
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 center;   // and these with each instance.
layout(location = 3) in vec3 paint;
layout(location = 0) flat out vec3 shade;

void main() {
    const vec3 TO_LIGHT = normalize(vec3(1.0, 3.0, 2.0));
    shade = paint * (0.6 + 0.5 * dot(normal, TO_LIGHT));
    gl_Position = view_projection * vec4(center + 0.4 * position, 1.0);
}
#endif

#ifdef FSK_FRAGMENT
layout(location = 0) flat in vec3 shade;
layout(location = 0) out vec4 color;

void main() { color = vec4(shade, 1.0); }
#endif
