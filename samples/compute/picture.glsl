#version 450
#include <panel.glsl>

#ifdef FSK_FRAGMENT
layout(binding = 0) uniform sampler2D picture;
layout(location = 0) out vec4 color;

void main() { color = texture(picture, uv); }
#endif
