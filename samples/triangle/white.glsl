#version 450

#ifdef FSK_VERTEX
layout(push_constant) uniform Matrices { mat4 projection, model_view; };
layout(location = 0) in vec3 position;
void main() { gl_Position = projection * model_view * vec4(position, 1.0); }
#endif

#ifdef FSK_FRAGMENT
layout(location = 0) out vec4 color;
void main() { color = vec4(1.0); }
#endif
