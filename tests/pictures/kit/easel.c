#include "kit/easel.h"

#include <math.h>

/* The share of a pixel by which coverage may differ from Cairo's, on or beside an edge. */
static const double EDGE_DOUBT = 0.1;

/* In pixels: a ramp has two texels for each, and samplers place a point to 1/256 of a texel. */
static const double GRADIENT_DRIFT = 0.3, PATTERN_DRIFT = 1.0 / 32;

enum { ROWS_PER_PIXEL = 4, MAX_DEPTH = 64 };

typedef struct state {
    sheet clip, target;
    bool owns_clip;
    float alpha;
    fsk_composite composite;
    fsk_shadow shadow;
    picture texels;
    bool nearest;

    /* For the first state of a layer. */
    const fsk_layer *layer;
    sheet children; /* once its mask has begun */
    fsk_mask_kind mask_kind;
} state;

struct easel {
    rig *rig;
    int32_t width, height, margin; /* the size is the sheets' */
    double ratio;
    state states[MAX_DEPTH], *top;
};

/* ---- Frames and state ---- */

easel *easel_begin(rig *r, rig_frame frame, int32_t margin) {
    rig_begin_frame(r, frame);
    easel *e = test_memory(1, sizeof *e);
    *e = (easel){r, frame.width + 2 * margin, frame.height + 2 * margin, margin,
                 frame.pixel_ratio > 0 ? frame.pixel_ratio : 1};
    e->top = e->states;
    *e->top = (state){.target = sheet_new(e->width, e->height), .alpha = 1};
    sample clear = {premultiply(frame.clear), {{STEP / 2, STEP / 2, STEP / 2, frame.clear.a < 1 ? STEP / 2 : 0}}};
    for (int32_t y = 0; y < frame.height && frame.clear.a > 0; y++)
        for (int32_t x = 0; x < frame.width; x++) e->top->target.samples[(y + margin) * e->width + x + margin] = clear;
    return e;
}

double easel_expect(easel *e, picture got) {
    assert_ptr_equal(e->top, e->states);
    picture want = picture_new(got.width, got.height);
    int32_t count = got.width * got.height, strict = 0;
    uint8_t *slack = test_memory((size_t)count, 1);
    for (int32_t p = 0; p < count; p++) {
        sample s = e->top->target.samples[(p / got.width + e->margin) * e->width + p % got.width + e->margin];
        for (int i = 0; i < 4; i++) {
            want.pixels[4 * p + i] = (uint8_t)lround(255 * s.value.c[i]);
            slack[p] = (uint8_t)fmax(slack[p], fmin(255 * s.doubt.c[i], 255));
        }
        strict += slack[p] < 20;
    }
    free(e->top->target.samples);
    free(e->top->clip.samples);
    expect_like(got, want, (tolerance){.worst = 1, .slack = slack});
    return (double)strict / count;
}

picture easel_end(easel *e) {
    picture got = rig_end(e->rig);
    if (easel_expect(e, got) < 0.1) fail_msg("the model is unsure of nearly all of this picture");
    return got;
}

static void push(easel *e) {
    assert_true(e->top + 1 < e->states + MAX_DEPTH);
    cairo_save(e->rig->cairo);
    e->top[1] = e->top[0];
    (++e->top)->owns_clip = false;
    e->top->layer = NULL;
}

static void pop(easel *e) {
    cairo_restore(e->rig->cairo);
    if (e->top->owns_clip) free(e->top->clip.samples);
    e->top--;
}

void easel_save(easel *e) {
    fsk_canvas_save(e->rig->canvas);
    push(e);
}

void easel_restore(easel *e) {
    fsk_canvas_restore(e->rig->canvas);
    pop(e);
}

void easel_set_alpha(easel *e, float alpha) { fsk_canvas_set_global_alpha(e->rig->canvas, e->top->alpha = alpha); }

void easel_set_composite(easel *e, fsk_composite composite) {
    fsk_canvas_set_composite(e->rig->canvas, e->top->composite = composite);
}

void easel_set_shadow(easel *e, fsk_shadow shadow) { fsk_canvas_set_shadow(e->rig->canvas, e->top->shadow = shadow); }

void easel_set_texels(easel *e, picture texels, fsk_image_filter filter) {
    fsk_canvas_set_image_filter(e->rig->canvas, filter);
    e->top->texels = texels;
    e->top->nearest = filter == FSK_IMAGE_FILTER_NEAREST;
}

/* ---- Coverage ---- */

/* From the present units to the sheets' pixels. */
static cairo_matrix_t to_sheet(const easel *e) {
    cairo_matrix_t m;
    cairo_get_matrix(e->rig->cairo, &m);
    m.x0 += e->margin;
    m.y0 += e->margin;
    return m;
}

static void doubt_edges(sheet s) {
    for (int32_t p = 0; p < s.width * s.height; p++) {
        if (s.samples[p].value.c[3] == 0 || s.samples[p].value.c[3] == 1) continue;
        for (int32_t near = 0; near < 9; near++) {
            int32_t x = p % s.width + near % 3 - 1, y = p / s.width + near / 3 - 1;
            if (x >= 0 && x < s.width && y >= 0 && y < s.height) s.samples[y * s.width + x].doubt.c[3] = EDGE_DOUBT;
        }
    }
}

/* Cairo's coverage of the path, or with a width of its round stroke. The path is then emptied. */
static sheet trace(const easel *e, fsk_fill_rule rule, double width) {
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, e->width, e->height * ROWS_PER_PIXEL);
    cairo_t *cairo = cairo_create(surface);
    cairo_path_t *path = cairo_copy_path(e->rig->cairo);
    cairo_matrix_t m = to_sheet(e);
    cairo_scale(cairo, 1, ROWS_PER_PIXEL);
    cairo_transform(cairo, &m);
    cairo_set_tolerance(cairo, 0.01);
    cairo_append_path(cairo, path);
    cairo_set_fill_rule(cairo, rule == FSK_FILL_EVEN_ODD ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING);
    cairo_set_line_width(cairo, width);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    if (width > 0) cairo_stroke(cairo);
    else cairo_fill(cairo);
    cairo_destroy(cairo);
    cairo_path_destroy(path);
    both_new_path(e->rig);

    sheet s = sheet_new(e->width, e->height);
    const uint8_t *rows = cairo_image_surface_get_data(surface);
    int32_t stride = cairo_image_surface_get_stride(surface);
    for (int32_t p = 0; p < s.width * s.height; p++) {
        int32_t sum = 0;
        for (int32_t row = 0; row < ROWS_PER_PIXEL; row++)
            sum += rows[(p / s.width * ROWS_PER_PIXEL + row) * stride + p % s.width];
        s.samples[p].value.c[3] = sum / (255.0 * ROWS_PER_PIXEL);
    }
    cairo_surface_destroy(surface);
    doubt_edges(s);
    return s;
}

void easel_clip(easel *e, shape outline, fsk_clip_flags flags) {
    shape_clip(e->rig, outline, flags);
    sheet own = trace(e, outline.rule, 0), *clip = &e->top->clip;
    for (size_t p = 0; p < sheet_size(own); p++) {
        double *value = &own.samples[p].value.c[3], *doubt = &own.samples[p].doubt.c[3];
        if (flags & FSK_CLIP_HARD) {
            *doubt = fabs(*value - 0.5) <= *doubt;
            *value = round(*value);
        }
        if (flags & FSK_CLIP_INVERSE) *value = 1 - *value;
        if (clip->samples) sample_scale(&own.samples[p], clip->samples[p].value.c[3], clip->samples[p].doubt.c[3]);
    }
    if (e->top->owns_clip) free(clip->samples);
    *clip = own;
    e->top->owns_clip = true;
}

/* ---- Drawing ---- */

static sheet shadow_of(sheet source, fsk_color color, double x, double y, double deviation_x, double deviation_y) {
    assert_true(fabs(x - round(x)) + fabs(y - round(y)) < 1e-3);
    sheet shadow = sheet_moved(source, (int32_t)lround(x), (int32_t)lround(y));
    sheet_blur(shadow, deviation_x, deviation_y);
    sheet_tint(shadow, color);
    return shadow;
}

/* Draws a source under all of the present state, and frees it. */
static void compose(easel *e, sheet source) {
    const state *s = e->top;
    for (size_t p = 0; p < sheet_size(source) && s->alpha < 1; p++)
        sample_scale(&source.samples[p], s->alpha, STEP / 2);
    if (s->shadow.color.a > 0) {
        double deviation = s->shadow.blur / 2 * e->ratio;
        sheet shadow = shadow_of(source, s->shadow.color, s->shadow.offset.x * e->ratio, s->shadow.offset.y * e->ratio,
                                 deviation, deviation);
        sheet_composite(s->target, shadow, s->composite, s->clip);
        free(shadow.samples);
    }
    sheet_composite(s->target, source, s->composite, s->clip);
    free(source.samples);
}

static rgba paint_at(const easel *e, fsk_paint paint, const cairo_matrix_t *to_paint, double x, double y) {
    cairo_matrix_transform_point(to_paint, &x, &y);
    if (paint.gradient) return gradient_formula(paint.gradient, x, y);
    picture texels = e->top->texels;
    rgba color = pattern_formula(paint.pattern, texels, e->top->nearest, x, y);
    /* A side with nothing beyond it fades over one pixel. */
    double shown = 1;
    if (paint.pattern->extend_x == FSK_EXTEND_NONE)
        shown *= fmin(fmax(0.5 + fmin(x, texels.width - x) / hypot(to_paint->xx, to_paint->xy), 0), 1);
    if (paint.pattern->extend_y == FSK_EXTEND_NONE)
        shown *= fmin(fmax(0.5 + fmin(y, texels.height - y) / hypot(to_paint->yx, to_paint->yy), 0), 1);
    for (int i = 0; i < 4; i++) color.c[i] *= shown;
    return color;
}

static sample sample_paint(const easel *e, fsk_paint paint, const cairo_matrix_t *to_paint, double x, double y) {
    if (!paint.gradient && !paint.pattern)
        return (sample){premultiply(paint.color), {{STEP / 2, STEP / 2, STEP / 2, STEP / 2}}};
    sample s = {paint_at(e, paint, to_paint, x, y)};
    double drift = paint.gradient ? GRADIENT_DRIFT : PATTERN_DRIFT;
    /* The tenth more is for a paint that peaks between the samples, as at a sharp stop. */
    for (int corner = 0; corner < (paint.gradient ? 8 : 4); corner++) {
        if (corner == 4) drift /= 4;
        rgba near = paint_at(e, paint, to_paint, x + (corner & 1 ? drift : -drift), y + (corner & 2 ? drift : -drift));
        for (int i = 0; i < 4; i++) s.doubt.c[i] = fmax(s.doubt.c[i], 1.1 * fabs(near.c[i] - s.value.c[i]) + STEP);
    }
    return s;
}

static void paint_coverage(easel *e, sheet source, fsk_paint paint) {
    cairo_matrix_t to_paint = to_sheet(e);
    fsk_matrix m = paint.gradient  ? paint.gradient->transform
                   : paint.pattern ? paint.pattern->transform
                                   : (fsk_matrix){0};
    if (m.a != 0 || m.b != 0)
        cairo_matrix_multiply(&to_paint, &(cairo_matrix_t){m.a, m.b, m.c, m.d, m.e, m.f}, &to_paint);
    cairo_matrix_invert(&to_paint);
    for (int32_t y = 0; y < source.height; y++) {
        for (int32_t x = 0; x < source.width; x++) {
            sample *s = &source.samples[y * source.width + x];
            double covered = s->value.c[3], doubt = s->doubt.c[3];
            if (covered + doubt == 0) continue;
            *s = sample_paint(e, paint, &to_paint, x + 0.5, y + 0.5);
            sample_scale(s, covered, doubt);
        }
    }
    compose(e, source);
}

void easel_fill(easel *e, shape outline, fsk_paint paint) {
    shape_fill(e->rig, outline, paint);
    paint_coverage(e, trace(e, outline.rule, 0), paint);
}

void easel_stroke(easel *e, float width, fsk_paint paint) {
    fsk_canvas_stroke_path(e->rig->canvas, e->rig->path, &(fsk_stroke){width, FSK_CAP_ROUND, FSK_JOIN_ROUND}, paint);
    paint_coverage(e, trace(e, FSK_FILL_NONZERO, width), paint);
}

void easel_draw_image(easel *e, fsk_image *image, fsk_rect to) {
    fsk_canvas_draw_image(e->rig->canvas, image, to);
    fsk_rect from = fsk_image_get_rect(image);
    fsk_pattern pattern = {image, placement(to.x, to.y, 0, to.width / from.width, to.height / from.height),
                           FSK_EXTEND_PAD, FSK_EXTEND_PAD};
    both_add_rounded_rect(e->rig, to, 0);
    paint_coverage(e, trace(e, FSK_FILL_NONZERO, 0), fsk_paint_pattern(&pattern));
}

void easel_clear_rect(easel *e, fsk_rect rect) {
    fsk_canvas_clear_rect(e->rig->canvas, rect);
    both_add_rounded_rect(e->rig, rect, 0);
    sheet eraser = trace(e, FSK_FILL_NONZERO, 0);
    sheet_composite(e->top->target, eraser, FSK_COMPOSITE_DESTINATION_OUT, e->top->clip);
    free(eraser.samples);
}

/* ---- Layers ---- */

static void enter_layer(easel *e, const fsk_layer *layer) {
    push(e);
    *e->top = (state){.target = sheet_new(e->width, e->height),
                      .alpha = 1,
                      .texels = e->top->texels,
                      .nearest = e->top->nearest,
                      .layer = layer};
}

void easel_begin_layer(easel *e, const fsk_layer *layer) {
    static const fsk_layer plain = {0};
    fsk_canvas_begin_layer(e->rig->canvas, layer);
    enter_layer(e, layer ? layer : &plain);
}

static void cut_to_bounds(const easel *e, sheet s, fsk_rect bounds) {
    cairo_matrix_t m = to_sheet(e);
    double x0 = INFINITY, y0 = INFINITY, x1 = -INFINITY, y1 = -INFINITY;
    for (int corner = 0; corner < 4; corner++) {
        double x = bounds.x + (corner & 1 ? bounds.width : 0), y = bounds.y + (corner & 2 ? bounds.height : 0);
        cairo_matrix_transform_point(&m, &x, &y);
        x0 = fmin(x0, x), y0 = fmin(y0, y), x1 = fmax(x1, x), y1 = fmax(y1, y);
    }
    for (int32_t y = 0; y < s.height; y++)
        for (int32_t x = 0; x < s.width; x++)
            if (x + 1 <= x0 || x >= x1 || y + 1 <= y0 || y >= y1) s.samples[y * s.width + x] = (sample){0};
}

/* Takes a sheet, and gives the filtered one. */
static sheet run_filter(const easel *e, sheet s, const fsk_layer_filter *f) {
    cairo_matrix_t m = to_sheet(e);
    bool shader = f->kind == FSK_LAYER_FILTER_SHADER;
    double x = shader ? f->parameters[0] : f->offset.x, y = shader ? f->parameters[1] : f->offset.y;
    cairo_matrix_transform_distance(&m, &x, &y);
    double across = hypot(m.xx * f->deviation.x, m.xy * f->deviation.y);
    double down = hypot(m.yx * f->deviation.x, m.yy * f->deviation.y);
    sheet out = s;
    if (f->kind == FSK_LAYER_FILTER_BLUR) {
        sheet_blur(s, across, down);
    } else if (f->kind == FSK_LAYER_FILTER_COLOR_MATRIX) {
        sheet_color_matrix(s, f->parameters);
    } else if (shader) {
        out = sheet_moved(s, (int32_t)lround(x), (int32_t)lround(y));
        sheet_color_matrix(out, (const float[20]){[2] = 1, [6] = 1, [10] = 1, [18] = 1});
    } else {
        out = shadow_of(s, f->color, x, y, across, down);
        sheet_composite(out, s, FSK_COMPOSITE_SOURCE_OVER, (sheet){0});
    }
    if (out.samples != s.samples) free(s.samples);
    return out;
}

/* Leaves the innermost layer, and gives its first state. Its target is filtered, unless that is a mask. */
static state leave_layer(easel *e) {
    while (!e->top->layer) pop(e);
    state left = *e->top;
    pop(e);
    if (left.children.samples) return left;
    if (left.layer->bounds.width != 0) cut_to_bounds(e, left.target, left.layer->bounds);
    for (size_t i = 0; i < left.layer->filter_count; i++)
        left.target = run_filter(e, left.target, &left.layer->filters[i]);
    return left;
}

void easel_begin_mask(easel *e, fsk_mask_kind kind) {
    fsk_canvas_begin_mask(e->rig->canvas, kind);
    state left = leave_layer(e);
    enter_layer(e, left.layer);
    e->top->children = left.target;
    e->top->mask_kind = kind;
}

void easel_end_layer(easel *e) {
    fsk_canvas_end_layer(e->rig->canvas);
    state left = leave_layer(e);
    if (left.children.samples) {
        sheet_mask(left.children, left.target, left.mask_kind == FSK_MASK_LUMINANCE);
        free(left.target.samples);
    }
    compose(e, left.children.samples ? left.children : left.target);
}
