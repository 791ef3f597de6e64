/* Passes, rectangles, and ways to see what cannot be read back: stencil, depth and sampled values. */
#ifndef CONFORMANCE_DRAW_H
#define CONFORMANCE_DRAW_H

#include "image.h"
#include "numbers.h"
#include "objects.h"

/** The side of the usual target. */
enum { SIDE = 16 };

#define LEFT RECT(0, 0, SIDE / 2, SIDE)
#define RIGHT RECT(SIDE / 2, 0, SIDE / 2, SIDE)
#define TOP RECT(0, 0, SIDE, SIDE / 2)
#define BOTTOM RECT(0, SIDE / 2, SIDE, SIDE / 2)
#define WHOLE RECT(0, 0, 0, 0)

/** The `index`th of four full-height stripes. */
#define STRIPE(index) RECT((int32_t)(index) * (SIDE / 4), 0, SIDE / 4, SIDE)

/** An RGBA8 target of the usual size. Its depth, if it has any, can be sampled where the format allows. */
fsk_render_target new_target(test *t, fsk_format depth_stencil);

/** A 2D RGBA8 texture with one texel for each letter; see art_image(). */
fsk_texture art_texture(test *t, const char *art);

fsk_sampler nearest_sampler(test *t);

/** Skips unless the device has all these FSK_FORMAT_CAN_ bits for the format. */
void need_format(test *t, fsk_format format, uint32_t capabilities);

#define BEGIN(...) begin_pass(t, &(fsk_pass_desc){.target = __VA_ARGS__})
#define END() OK(fsk_pass_end(t->device))
#define STATE(flags, ...) OK(fsk_pass_set_megastate(t->device, flags, &(fsk_megastate){__VA_ARGS__}))

/** For BEGIN: loads the first colour attachment, the depth and the stencil. */
#define KEEP_ALL .color[0].load = FSK_LOAD_KEEP, .depth.load = FSK_LOAD_KEEP, .stencil.load = FSK_LOAD_KEEP

/** For STATE: the same stencil face on both sides. */
#define BOTH_FACES(...) .stencil_front = {__VA_ARGS__}, .stencil_back = {__VA_ARGS__}
#define STENCIL_FLAGS (FSK_MEGASTATE_STENCIL_FACES | FSK_MEGASTATE_STENCIL_WRITE)
#define DEPTH_FLAGS (FSK_MEGASTATE_DEPTH_COMPARE | FSK_MEGASTATE_DEPTH_WRITE)

void begin_pass(test *t, const fsk_pass_desc *desc);
void begin_bundle(test *t, fsk_render_target target);

/** A rectangle for the programs of shaders/quad.glsl. */
typedef struct quad {
    fsk_irect rect; /**< Default: the whole target. */
    rgba color;
    float z;
    float z_rise; /**< Added to `z` at the right edge. */
    float shift;  /**< Pixels to the right. */
    bool clockwise;
    float from[4], across[4], down[4]; /**< The texture coordinate at the top left, and its change to each side. */
} quad;

#define QUAD(...) draw_quad(t, (quad){__VA_ARGS__})

/** For QUAD: the whole of a texture, the right way up. */
#define UPRIGHT .across = {1}, .down = {0, 1}

void set_quad(test *t, quad shape);
void draw_quad(test *t, quad shape);

/** Sets the "solid" pipeline and draws. */
void fill(test *t, fsk_irect rect, rgba color);

/** Sets a shader's pipeline, and binds the texture that it names "source". */
void use_texture(test *t, const char *shader, fsk_texture texture, fsk_sampler sampler);

/** Draws `shape` with a texture into a new target of the usual size, and reads that. */
image sample(test *t, const char *shader, fsk_texture texture, fsk_sampler sampler, quad shape);

/** Draws the whole of a 2D texture, unfiltered, into the open pass. */
void show(test *t, fsk_texture texture, fsk_irect rect);

/** A uniform buffer that holds each letter's colour as a vec4, one to each multiple of the device's alignment. */
fsk_buffer art_uniforms(test *t, const char *art);
uint32_t uniform_stride(test *t);

/** Bindings for the "blocks" shader, which then draws in the colour at `offset` in `colors`. */
fsk_bindings tint_bindings(test *t, fsk_buffer colors, size_t offset);

/** A target for the shaders that write the bits of their results. */
fsk_render_target new_value_target(test *t, int32_t width, int32_t height);
image read_values(test *t, fsk_render_target target, fsk_scalar scalar);

/** The texels of one level of a 2D texture, as a shader sees them. */
image fetch_level(test *t, fsk_texture texture, int32_t level);

/** A target's depth, in the first channel. */
image read_depth(test *t, fsk_render_target target);

/** A target's stencil, in the first channel. This overwrites the target's colour. */
image read_stencil(test *t, fsk_render_target target);

#define GREY(value) RGBA(value, ANY, ANY, ANY)

/** Two steps of a 16-bit buffer: one for the conversion, and one for the viewport's arithmetic. */
#define DEPTH_TOLERANCE (2.0 / 65535)

#endif
