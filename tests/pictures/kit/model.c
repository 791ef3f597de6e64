#include "kit/model.h"

#include <math.h>

/* Chords stray 0.05 pixels from a curve, which is 0.07 of a pixel's area along its diagonal. The rest is sampling. */
static const float EDGE_ALLOWANCE = 0.1f;

/* In steps of 1/255: half each for rounding the colour, its product with the coverage, and the blend. */
static const float ROUNDING = 1.5f;

/* Samplers place a point to 1/256 of a texel, and a float in a page of 2,048 texels is no better than 1/4096. */
static const double TEXEL_ALLOWANCE = 1.0 / 128;

enum { ROWS_PER_PIXEL = 4, MAX_DEPTH = 2048 };

typedef struct coverage {
    float least, exact, most;
} coverage;

typedef struct mask {
    int32_t x0, y0, x1, y1;
    coverage *pixels; /* NULL if all of the box is covered */
} mask;

typedef struct state {
    mask clip;
    bool owns_clip;
    float alpha;
} state;

typedef struct color {
    float channels[4], allowance; /* premultiplied, from 0 to 255 */
} color;

struct model {
    rig *rig;
    int32_t width, height;
    color *pixels;
    state states[MAX_DEPTH], *top;
};

/* ---- Coverage ---- */

static int32_t clamp(double value, int32_t low, int32_t high) { return (int32_t)fmax(fmin(value, high), low); }

static coverage *mask_entry(const mask *from, int32_t x, int32_t y) {
    return &from->pixels[(y - from->y0) * (from->x1 - from->x0) + x - from->x0];
}

static coverage mask_at(const mask *from, int32_t x, int32_t y) {
    if (x < from->x0 || x >= from->x1 || y < from->y0 || y >= from->y1) return (coverage){0};
    return from->pixels ? *mask_entry(from, x, y) : (coverage){1, 1, 1};
}

static void *allocate(size_t count, size_t item_size) {
    void *block = calloc(count + 1, item_size);
    if (!block) abort();
    return block;
}

static mask new_mask(mask box) {
    box.pixels = allocate((size_t)(box.x1 - box.x0) * (size_t)(box.y1 - box.y0), sizeof(coverage));
    return box;
}

/* Cairo's coverage of the box, with a border of one pixel. */
static uint8_t *rasterize(const cairo_path_t *path, fsk_fill_rule rule, mask box) {
    int32_t width = box.x1 - box.x0 + 2, height = box.y1 - box.y0 + 2;
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, width, height * ROWS_PER_PIXEL);
    cairo_t *cairo = cairo_create(surface);
    cairo_scale(cairo, 1, ROWS_PER_PIXEL);
    cairo_translate(cairo, 1 - box.x0, 1 - box.y0);
    cairo_append_path(cairo, path);
    cairo_set_fill_rule(cairo, rule == FSK_FILL_EVEN_ODD ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING);
    cairo_fill(cairo);
    cairo_destroy(cairo);

    const uint8_t *rows = cairo_image_surface_get_data(surface);
    int32_t stride = cairo_image_surface_get_stride(surface);
    uint8_t *areas = allocate((size_t)width, (size_t)height);
    for (int32_t y = 0; y < height; y++, rows += ROWS_PER_PIXEL * stride) {
        for (int32_t x = 0; x < width; x++) {
            int32_t sum = ROWS_PER_PIXEL / 2;
            for (int32_t row = 0; row < ROWS_PER_PIXEL; row++) sum += rows[row * stride + x];
            areas[y * width + x] = (uint8_t)(sum / ROWS_PER_PIXEL);
        }
    }
    cairo_surface_destroy(surface);
    return areas;
}

static coverage with_allowance(const uint8_t *area, int32_t stride) {
    bool uniform = *area == 0 || *area == 255;
    for (int32_t y = -1; y <= 1; y++)
        for (int32_t x = -1; x <= 1; x++) uniform &= area[y * stride + x] == *area;
    float exact = (float)*area / 255;
    if (uniform) return (coverage){exact, exact, exact};
    return (coverage){fmaxf(exact - EDGE_ALLOWANCE, 0), exact, fminf(exact + EDGE_ALLOWANCE, 1)};
}

/* The coverage of Cairo's path, within the clip's box. It empties the path. */
static mask trace(model *m, fsk_fill_rule rule) {
    cairo_t *cairo = m->rig->cairo;
    double x0, y0, x1, y1;
    cairo_save(cairo);
    cairo_identity_matrix(cairo);
    cairo_path_extents(cairo, &x0, &y0, &x1, &y1);
    cairo_path_t *path = cairo_copy_path_flat(cairo);
    cairo_restore(cairo);
    both_new_path(m->rig);

    const mask *clip = &m->top->clip;
    mask traced = new_mask((mask){clamp(x0 - 1, clip->x0, clip->x1), clamp(y0 - 1, clip->y0, clip->y1),
                                  clamp(x1 + 2, clip->x0, clip->x1), clamp(y1 + 2, clip->y0, clip->y1)});
    uint8_t *areas = rasterize(path, rule, traced);
    int32_t stride = traced.x1 - traced.x0 + 2;
    for (int32_t y = traced.y0; y < traced.y1; y++)
        for (int32_t x = traced.x0; x < traced.x1; x++)
            *mask_entry(&traced, x, y) =
                with_allowance(&areas[(y - traced.y0 + 1) * stride + x - traced.x0 + 1], stride);
    free(areas);
    cairo_path_destroy(path);
    return traced;
}

static coverage multiply(coverage a, coverage b) {
    return (coverage){a.least * b.least, a.exact * b.exact, a.most * b.most};
}

/* ---- Shapes and state ---- */

shape star(rig *r, float x, float y, float radius) {
    both_add_star(r, x, y, radius, 5, 2);
    return the_path(FSK_FILL_NONZERO);
}

static fsk_point center_of(fsk_rect rect) { return (fsk_point){rect.x + rect.width / 2, rect.y + rect.height / 2}; }

static void add_to_path(rig *r, shape s) {
    if (s.kind == SHAPE_RECT || s.kind == SHAPE_ROUNDED) both_add_rounded_rect(r, s.rect, s.radius);
    else if (s.kind != SHAPE_PATH)
        both_add_ellipse(r, center_of(s.rect).x, center_of(s.rect).y, s.rect.width / 2, s.rect.height / 2);
}

static color premultiplied(fsk_color c, float alpha) {
    float scale = 255 * c.a * alpha;
    return (color){{c.r * scale, c.g * scale, c.b * scale, scale}};
}

model *model_begin(rig *r, rig_frame frame) {
    static model m;
    for (; m.top && m.top > m.states; m.top--)
        if (m.top->owns_clip) free(m.top->clip.pixels);
    free(m.states[0].clip.pixels);
    free(m.pixels);

    rig_begin_frame(r, frame);
    size_t count = (size_t)frame.width * (size_t)frame.height;
    m.rig = r;
    m.width = frame.width;
    m.height = frame.height;
    m.pixels = allocate(count, sizeof(color));
    for (size_t i = 0; i < count; i++) m.pixels[i] = premultiplied(frame.clear, 1);
    m.top = m.states;
    *m.top = (state){{0, 0, m.width, m.height}, .alpha = 1};
    return &m;
}

void model_save(model *m) {
    assert_true(m->top + 1 < m->states + MAX_DEPTH);
    both_save(m->rig);
    m->top[1] = m->top[0];
    (++m->top)->owns_clip = false;
}

void model_restore(model *m) {
    both_restore(m->rig);
    if (m->top->owns_clip) free(m->top->clip.pixels);
    m->top--;
}

void model_set_alpha(model *m, float alpha) {
    fsk_canvas_set_global_alpha(m->rig->canvas, alpha);
    m->top->alpha = alpha;
}

void shape_clip(rig *r, shape outline, fsk_clip_flags flags) {
    fsk_canvas *canvas = r->canvas;
    fsk_rect rect = outline.rect;
    add_to_path(r, outline);
    if (outline.rule == FSK_FILL_EVEN_ODD) flags |= FSK_CLIP_EVEN_ODD;
    switch (outline.kind) {
    case SHAPE_RECT: fsk_canvas_clip_rect(canvas, rect, flags); break;
    case SHAPE_ROUNDED: fsk_canvas_clip_rounded_rect(canvas, rect, outline.radius, flags); break;
    case SHAPE_CIRCLE:
        fsk_canvas_clip_circle(canvas, center_of(rect).x, center_of(rect).y, rect.width / 2, flags);
        break;
    default: fsk_canvas_clip_path(canvas, r->path, flags); break;
    }
}

void model_clip(model *m, shape outline, fsk_clip_flags flags) {
    shape_clip(m->rig, outline, flags);
    mask own = trace(m, outline.rule), *parent = &m->top->clip;
    mask product = new_mask(flags & FSK_CLIP_INVERSE ? *parent : own);
    for (int32_t y = product.y0; y < product.y1; y++) {
        for (int32_t x = product.x0; x < product.x1; x++) {
            coverage c = mask_at(&own, x, y);
            if (flags & FSK_CLIP_HARD) c = (coverage){roundf(c.least), roundf(c.exact), roundf(c.most)};
            if (flags & FSK_CLIP_INVERSE) c = (coverage){1 - c.most, 1 - c.exact, 1 - c.least};
            *mask_entry(&product, x, y) = multiply(c, mask_at(parent, x, y));
        }
    }
    free(own.pixels);
    if (m->top->owns_clip) free(parent->pixels);
    *parent = product;
    m->top->owns_clip = true;
}

/* ---- Painting ---- */

typedef color source_fn(const void *subject, int32_t x, int32_t y);

static void blend(color *to, color from, coverage c) {
    float alpha = from.channels[3] / 255, contrast = 0;
    for (int i = 0; i < 4; i++) {
        float change = from.channels[i] - alpha * to->channels[i];
        if (fabsf(change) > contrast) contrast = fabsf(change);
        to->channels[i] += c.exact * change;
    }
    float doubt = c.most - c.exact > c.exact - c.least ? c.most - c.exact : c.exact - c.least;
    to->allowance = to->allowance * (1 - alpha * c.least) + doubt * contrast + from.allowance + ROUNDING;
}

static void paint_path(model *m, fsk_fill_rule rule, source_fn *source, const void *subject) {
    mask own = trace(m, rule);
    for (int32_t y = own.y0; y < own.y1; y++) {
        for (int32_t x = own.x0; x < own.x1; x++) {
            coverage c = multiply(*mask_entry(&own, x, y), mask_at(&m->top->clip, x, y));
            if (c.most > 0) blend(&m->pixels[y * m->width + x], source(subject, x, y), c);
        }
    }
    free(own.pixels);
}

static color flat_source(const void *subject, int32_t x, int32_t y) {
    (void)x, (void)y;
    return *(const color *)subject;
}

void shape_fill(rig *r, shape outline, fsk_paint paint) {
    fsk_canvas *canvas = r->canvas;
    fsk_rect rect = outline.rect;
    fsk_point at = center_of(rect);
    add_to_path(r, outline);
    switch (outline.kind) {
    case SHAPE_PATH: fsk_canvas_fill_path(canvas, r->path, outline.rule, paint); break;
    case SHAPE_RECT: fsk_canvas_fill_rect(canvas, rect, paint); break;
    case SHAPE_ROUNDED: fsk_canvas_fill_rounded_rect(canvas, rect, outline.radius, paint); break;
    case SHAPE_CIRCLE: fsk_canvas_fill_circle(canvas, at.x, at.y, rect.width / 2, paint); break;
    case SHAPE_ELLIPSE: fsk_canvas_fill_ellipse(canvas, at.x, at.y, rect.width / 2, rect.height / 2, paint); break;
    }
}

void model_fill(model *m, shape outline, fsk_color fill) {
    shape_fill(m->rig, outline, fsk_paint_color(fill));
    color source = premultiplied(fill, m->top->alpha);
    paint_path(m, outline.rule, flat_source, &source);
}

void model_flood(model *m, fsk_color fill) { model_fill(m, rectangle(-4000, -4000, 8000, 8000), fill); }

typedef struct sampler {
    picture pixels;
    cairo_matrix_t to_texels;
    mask texels; /* that may be read */
    bool nearest;
    float alpha;
} sampler;

static color sample(const sampler *s, double u, double v) {
    u = s->nearest ? floor(u) : u - 0.5;
    v = s->nearest ? floor(v) : v - 0.5;
    double left = floor(u), top = floor(v);
    color sum = {0};
    for (int down = 0; down < 2; down++) {
        for (int across = 0; across < 2; across++) {
            const uint8_t *texel = pixel_at(s->pixels, clamp(left + across, s->texels.x0, s->texels.x1 - 1),
                                            clamp(top + down, s->texels.y0, s->texels.y1 - 1));
            double weight = (across ? u - left : 1 - u + left) * (down ? v - top : 1 - v + top);
            for (int i = 0; i < 4; i++) sum.channels[i] += (float)weight * s->alpha * (float)texel[i];
        }
    }
    return sum;
}

static color image_source(const void *subject, int32_t x, int32_t y) {
    const sampler *s = subject;
    double u = x + 0.5, v = y + 0.5;
    cairo_matrix_transform_point(&s->to_texels, &u, &v);
    color found = sample(s, u, v);
    for (int corner = 0; corner < 4; corner++) {
        color near =
            sample(s, u + (corner & 1 ? 1 : -1) * TEXEL_ALLOWANCE, v + (corner & 2 ? 1 : -1) * TEXEL_ALLOWANCE);
        /* Over white, a change of alpha counts against a change of colour. */
        float more_alpha = near.channels[3] - found.channels[3];
        for (int i = 0; i < 4; i++) {
            float more = near.channels[i] - found.channels[i];
            found.allowance = fmaxf(found.allowance, fmaxf(fabsf(more), fabsf(more - more_alpha)));
        }
    }
    found.allowance += !s->nearest; /* the filter rounds too */
    return found;
}

void model_draw_image(model *m, model_image image, fsk_image_filter filter, fsk_rect from, fsk_rect to) {
    fsk_canvas_set_image_filter(m->rig->canvas, filter);
    fsk_canvas_draw_image_part(m->rig->canvas, image.image, from, to);

    sampler s = {image.pixels, .nearest = filter == FSK_IMAGE_FILTER_NEAREST, .alpha = m->top->alpha,
                 .texels = {(int32_t)from.x, (int32_t)from.y, (int32_t)ceilf(from.x + from.width),
                            (int32_t)ceilf(from.y + from.height)}};
    cairo_get_matrix(m->rig->cairo, &s.to_texels);
    cairo_matrix_translate(&s.to_texels, to.x, to.y);
    cairo_matrix_scale(&s.to_texels, (double)to.width / from.width, (double)to.height / from.height);
    cairo_matrix_translate(&s.to_texels, -from.x, -from.y);
    cairo_matrix_invert(&s.to_texels);
    both_add_rounded_rect(m->rig, to, 0);
    paint_path(m, FSK_FILL_NONZERO, image_source, &s);
}

/* ---- Comparing ---- */

static picture wanted(const model *m, tolerance *allowed) {
    picture want = picture_new(m->width, m->height);
    uint8_t *slack = test_memory((size_t)m->width, (size_t)m->height);
    for (int32_t i = 0; i < m->width * m->height; i++) {
        for (int c = 0; c < 4; c++) want.pixels[4 * i + c] = (uint8_t)(m->pixels[i].channels[c] + 0.5f);
        slack[i] = (uint8_t)clamp(m->pixels[i].allowance, 0, 255);
    }
    /* One step is for rounding the model's own picture. */
    *allowed = (tolerance){.worst = 1, .slack = slack};
    return want;
}

difference model_difference(const model *m, picture got) {
    tolerance allowed;
    picture want = wanted(m, &allowed);
    return picture_difference(got, want, allowed.slack);
}

void model_expect(const model *m, picture got) {
    tolerance allowed;
    picture want = wanted(m, &allowed);
    expect_like(got, want, allowed);
}

picture model_end(model *m) {
    picture got = rig_end(m->rig);
    model_expect(m, got);
    return got;
}
