// All of a layer filter but its one function. Positions are in the units of the transform at which the layer began,
// and colours are premultiplied.
//
//     #version 450
//     #include <frisket/filter.glsl>
//
//     vec4 fsk_filter(vec2 position) {
//         return fsk_source(position + vec2(4.0 * sin(0.1 * position.y + fsk_parameters[0].x), 0.0));
//     }

layout(push_constant) uniform Filter {
    vec4 fsk_to_position, fsk_to_source, fsk_origins;
    vec4 fsk_parameters[5]; // fsk_layer_filter::parameters
};

layout(binding = 0) uniform sampler2D fsk_picture;

// The picture so far, filtered bilinearly. It is transparent beyond what was drawn.
vec4 fsk_source(vec2 position) { return textureLod(fsk_picture, mat2(fsk_to_source) * position + fsk_origins.zw, 0.0); }

// Gives the new colour of the pixel whose centre is at `position`.
vec4 fsk_filter(vec2 position);

#ifdef FSK_VERTEX

#pragma fsk_affine
layout(location = 0) noperspective out vec2 fsk_position;

void main() {
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    fsk_position = mat2(fsk_to_position) * corner + fsk_origins.xy;
    gl_Position = vec4(2.0 * corner.x - 1.0, 1.0 - 2.0 * corner.y, 0.0, 1.0);
}

#else

layout(location = 0) noperspective in vec2 fsk_position;
layout(location = 0) out vec4 fsk_color;

void main() { fsk_color = fsk_filter(fsk_position); }

#endif
