/* Any sequence of calls on a canvas, its images and a path. */
#include "values.h"

#include <frisket/glyphs.h>

enum { IMAGES = 3 };

typedef struct session {
    fuzz_input *in;
    fuzz_host host;
    fuzz_easel easel;
    fsk_path *path;
    fsk_image *images[IMAGES];
    value_store store;
    fsk_pattern pattern;
} session;

static fsk_paint take_paint(session *self) {
    fuzz_input *in = self->in;
    uint32_t kind = take_below(in, 4);
    if (kind < 2) return fsk_paint_color(take_color(in));
    fsk_image *image = TAKE_ONE(in, self->images);
    if (kind == 2 || !image) return fsk_paint_gradient(take_gradient(in, &self->store));
    self->pattern = (fsk_pattern){image, take_matrix(in), (fsk_extend)take_enum(in, FSK_EXTEND_NONE + 1),
                                  (fsk_extend)take_enum(in, FSK_EXTEND_NONE + 1)};
    return fsk_paint_pattern(&self->pattern);
}

static void change_state(session *self) {
    fuzz_input *in = self->in;
    fsk_canvas *canvas = self->easel.canvas;
    switch (take_below(in, 11)) {
    case 0: fsk_canvas_save(canvas); break;
    case 1: fsk_canvas_restore(canvas); break;
    case 2: fsk_canvas_translate(canvas, take_float(in), take_float(in)); break;
    case 3: fsk_canvas_scale(canvas, take_float(in), take_float(in)); break;
    case 4: fsk_canvas_rotate(canvas, take_float(in)); break;
    case 5: fsk_canvas_transform(canvas, take_matrix(in)); break;
    case 6: fsk_canvas_set_transform(canvas, take_matrix(in)); break;
    case 7: fsk_canvas_set_global_alpha(canvas, take_fraction(in)); break;
    case 8: fsk_canvas_set_composite(canvas, (fsk_composite)take_enum(in, FSK_COMPOSITE_COUNT)); break;
    case 9: fsk_canvas_set_shadow(canvas, take_shadow(in)); break;
    default: fsk_canvas_set_image_filter(canvas, (fsk_image_filter)take_enum(in, FSK_IMAGE_FILTER_NEAREST + 1));
    }
}

static void fill(session *self) {
    fuzz_input *in = self->in;
    fsk_canvas *canvas = self->easel.canvas;
    uint32_t call = take_below(in, 6);
    fsk_rect r = take_rect(in);
    fsk_paint paint = take_paint(self);
    switch (call) {
    case 0: fsk_canvas_fill_path(canvas, self->path, (fsk_fill_rule)take_enum(in, 2), paint); break;
    case 1: fsk_canvas_fill_rect(canvas, r, paint); break;
    case 2: fsk_canvas_fill_rounded_rect(canvas, r, take_float(in), paint); break;
    case 3: fsk_canvas_fill_circle(canvas, r.x, r.y, r.width, paint); break;
    case 4: fsk_canvas_fill_ellipse(canvas, r.x, r.y, r.width, r.height, paint); break;
    default: fsk_canvas_clear_rect(canvas, r);
    }
}

static void stroke(session *self) {
    fuzz_input *in = self->in;
    fsk_canvas *canvas = self->easel.canvas;
    uint32_t call = take_below(in, 5);
    fsk_rect r = take_rect(in);
    fsk_stroke line = take_stroke(in, &self->store);
    fsk_paint paint = take_paint(self);
    switch (call) {
    case 0: fsk_canvas_stroke_path(canvas, self->path, &line, paint); break;
    case 1: fsk_canvas_stroke_line(canvas, r.x, r.y, r.width, r.height, &line, paint); break;
    case 2: fsk_canvas_stroke_rect(canvas, r, &line, paint); break;
    case 3: fsk_canvas_stroke_rounded_rect(canvas, r, take_float(in), &line, paint); break;
    default: fsk_canvas_stroke_circle(canvas, r.x, r.y, r.width, &line, paint);
    }
}

static void clip(session *self) {
    fuzz_input *in = self->in;
    fsk_canvas *canvas = self->easel.canvas;
    fsk_clip_flags flags = (fsk_clip_flags)take_enum(in, 2 * FSK_CLIP_INVERSE);
    switch (take_below(in, 5)) {
    case 0: fsk_canvas_clip_path(canvas, self->path, flags); break;
    case 1: fsk_canvas_clip_rect(canvas, take_rect(in), flags); break;
    case 2: fsk_canvas_clip_rounded_rect(canvas, take_rect(in), take_float(in), flags); break;
    case 3: fsk_canvas_clip_circle(canvas, take_float(in), take_float(in), take_float(in), flags); break;
    default: fsk_canvas_show_stencil(canvas, take_fraction(in));
    }
}

static void use_image(session *self) {
    fuzz_input *in = self->in;
    fsk_canvas *canvas = self->easel.canvas;
    fsk_image **image = &TAKE_ONE(in, self->images);
    fsk_image_desc desc = take_image(in);
    switch (*image ? take_below(in, 4) : 0) {
    case 0:
        fsk_image_destroy(*image);
        fsk_image_create(canvas, &desc, image);
        break;
    case 1: fsk_image_update(*image, desc.pixels, desc.row_stride); break;
    case 2: fsk_canvas_draw_image(canvas, *image, take_rect(in)); break;
    default: fsk_canvas_draw_image_part(canvas, *image, take_rect(in), take_rect(in));
    }
}

static void draw_hosted(void *user, const fsk_hosted_target *target) {
    (void)user;
    REQUIRE(target->width > 0 && target->height > 0);
}

static void draw_in_pass(void *user, const fsk_canvas_pass *pass) {
    (void)user;
    REQUIRE(pass->stencil_reference <= UINT8_MAX);
}

static void use_layer(session *self) {
    fuzz_input *in = self->in;
    fsk_canvas *canvas = self->easel.canvas;
    switch (take_below(in, 6)) {
    case 0: fsk_canvas_begin_layer(canvas, NULL); break;
    case 1:
        fsk_canvas_begin_layer(canvas, &(fsk_layer){take_rect(in), self->store.filters, take_filters(in, &self->store),
                                                    take_below(in, 3), take_bool(in), take_below(in, 3)});
        break;
    case 2: fsk_canvas_begin_mask(canvas, (fsk_mask_kind)take_enum(in, 2)); break;
    case 3: fsk_canvas_end_layer(canvas); break;
    case 4: fsk_canvas_draw_hosted(canvas, &(fsk_hosted_layer){take_rect(in), take_int(in), draw_hosted}); break;
    default: fsk_canvas_draw_in_pass(canvas, draw_in_pass, NULL);
    }
}

static bool outline_glyph(void *user, uint32_t glyph, const fsk_matrix *matrix, fsk_path *path) {
    (void)glyph;
    fsk_path_add_path(path, user, matrix);
    return true;
}

static bool picture_glyph(void *user, uint32_t glyph, int32_t pixels_per_em, fsk_glyph_picture *picture) {
    static const uint8_t pixels[MOST_ITEMS * MOST_ITEMS * 4];
    (void)user, (void)pixels_per_em;
    *picture = (fsk_glyph_picture){pixels, (int32_t)glyph, (int32_t)glyph, {0, -1, 1, 1}};
    return true;
}

/* Every outline is the session's path, so a face may well reach further than it says. */
static void draw_glyphs(session *self) {
    fuzz_input *in = self->in;
    fsk_glyph_face face = {take_below(in, 3), take_float(in), outline_glyph, picture_glyph, self->path};
    fsk_glyph glyphs[MOST_ITEMS];
    fsk_glyph_run run = {glyphs, take_below(in, MOST_ITEMS), take_matrix(in), take_bool(in)};
    for (size_t i = 0; i < run.count; i++)
        glyphs[i] = (fsk_glyph){&face, take_below(in, MOST_ITEMS), take_float(in), take_float(in)};
    switch (take_below(in, 3)) {
    case 0: fsk_canvas_fill_glyphs(self->easel.canvas, &run, take_paint(self)); break;
    case 1: fsk_canvas_draw_glyph_pictures(self->easel.canvas, &run, take_fraction(in)); break;
    default: fsk_canvas_set_glyph_cache_size(self->easel.canvas, take_size(in));
    }
}

static void build_path(session *self) { take_path_call(self->in, self->path); }

static void measure_path(session *self) {
    fuzz_input *in = self->in;
    fsk_matrix matrix = take_matrix(in);
    fsk_stroke line = take_stroke(in, &self->store);
    fsk_point point = take_point(in);
    fsk_path *outline;
    switch (take_below(in, 5)) {
    case 0: fsk_path_get_point_at(self->path, point.x, &point, NULL); break;
    case 1: fsk_path_get_stroke_bounds(self->path, &line, &matrix); break;
    case 2: fsk_path_contains(self->path, FSK_FILL_EVEN_ODD, &matrix, point); break;
    case 3: fsk_path_stroke_contains(self->path, &line, &matrix, point); break;
    default:
        if (fsk_path_create(&self->host.host, &outline) != FSK_OK) break;
        fsk_path_add_stroke(outline, self->path, &line, &matrix, point.x);
        fsk_path_destroy(outline);
    }
}

static void next_frame(session *self) {
    fsk_canvas_end(self->easel.canvas);
    self->host.errors = self->host.allocations = 0;
    /* Whatever the frame did, it has left no pass open. */
    REQUIRE(fsk_device_end_frame(self->easel.device) == FSK_OK);
    fsk_canvas_frame frame = take_frame(self->in, &self->easel);
    CHECKED(&self->host, fsk_canvas_begin(self->easel.canvas, &frame));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static void (*const calls[])(session *) = {build_path, build_path,  build_path,   change_state, change_state,
                                               fill,       stroke,      clip,         use_image,    use_layer,
                                               use_layer,  draw_glyphs, measure_path, next_frame};
    fuzz_input in = {bytes, size};
    session self = {&in};
    REQUIRE(fsk_path_create(fuzz_host_begin(&self.host), &self.path) == FSK_OK);
    self.easel = fuzz_easel_open(&self.host);
    fsk_canvas_frame plain = {.texture = self.easel.texture};
    fsk_canvas_begin(self.easel.canvas, &plain);
    while (in.left) TAKE_ONE(&in, calls)(&self);
    fsk_canvas_end(self.easel.canvas);

    /* The next frame starts afresh. */
    self.host.allocations = 0;
    REQUIRE(fsk_canvas_begin(self.easel.canvas, &plain) == FSK_OK);
    fsk_canvas_fill_circle(self.easel.canvas, 9, 9, 5, fsk_paint_rgb(0, 1));
    REQUIRE(fsk_canvas_end(self.easel.canvas) == FSK_OK);

    fuzz_easel_close(&self.easel);
    fsk_path_destroy(self.path);
    fuzz_host_end(&self.host);
    return 0;
}
