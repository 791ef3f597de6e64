// Positions in clip space and colours, from vertex buffers. With POINT_SIZE, points show their own coordinates.
// With SHOW_STRAYS, a vertex that reads as zero, as one past the buffer's end may, is white and at the centre.
#version 450

#ifdef FSK_VERTEX
layout(location = 0) in vec4 position;
layout(location = 1) in vec4 color;
layout(location = 0) out vec4 shade;

void main() {
    gl_Position = position;
    shade = color;
#ifdef SHOW_STRAYS
    gl_Position.w = 1.0;
    shade = vec4(1.0);
#endif
#ifdef POINT_SIZE
    gl_PointSize = POINT_SIZE;
#endif
}
#endif

#ifdef FSK_FRAGMENT
layout(location = 0) in vec4 shade;
layout(location = 0) out vec4 result;

void main() {
#ifdef POINT_SIZE
    result = vec4(gl_PointCoord, shade.ba);
#else
    result = shade;
#endif
}
#endif
