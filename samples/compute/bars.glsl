#version 450
#include "palette.inc"

#ifdef FSK_VERTEX
layout(location = 0) in uint count; // One for each instance, straight from the histogram.
layout(location = 0) flat out vec3 paint;

// A bar is a strip of 4 vertices. The full height stands for 2 to the 17 pixels, on a log scale.
void main() {
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    vec2 at = vec2((float(gl_InstanceIndex) + 0.8 * corner.x) / float(STEPS), corner.y * log2(float(count + 1u)) / 17.0);
    paint = palette(float(gl_InstanceIndex));
    gl_Position = vec4(2.0 * at - 1.0, 0.0, 1.0);
}
#endif

#ifdef FSK_FRAGMENT
layout(location = 0) flat in vec3 paint;
layout(location = 0) out vec4 color;

void main() { color = vec4(paint, 1.0); }
#endif
