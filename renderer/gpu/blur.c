/* Gaussian blurs, and the shadows that are made from them. */
#include "basics.h"
#include "gpu/filter_step.h"

#include <math.h>

/* Enlarged bilinearly, a Gaussian at least this many texels wide is within about two levels of the true one. */
static const float LEAST_DEVIATION = 1.75f;

enum { SHORT_TAPS = 3, LONG_TAPS = 5 };

/* What is left for the Gaussian, in texels, once shrinking by `scale` and enlarging again have done their blurring. */
static float deviation_in_texels(float deviation, int32_t scale) {
    float side = (float)scale, already = scale > 1 ? (side * side - 1) / 12 + side * side / 6 : 0;
    return sqrtf(fski_maxf(deviation * deviation - already, 0)) / side;
}

static int32_t radius_for(float deviation) {
    return deviation < 0.2f ? 0 : fski_min(fski_ceil(3 * deviation), 2 * LONG_TAPS);
}

/*
 * A sampler may round to 1/256 of a texel. A read between two such steps would go either way with the size of the
 * texture and the picture's place in it, and so with how much of the picture was wanted.
 */
static float on_sampler_step(float texels) { return roundf(texels * 256) / 256; }

/* The centre's weight, and for each pair of texels the place between them to read, and their weight together. */
static void set_gaussian(float deviation, float *center, float *taps) {
    float weights[2 * LONG_TAPS + 1] = {1}, sum = 1;
    for (int32_t i = 1; i <= radius_for(deviation); i++) {
        weights[i] = expf(-(float)(i * i) / (2 * deviation * deviation));
        sum += 2 * weights[i];
    }
    *center = 1 / sum;
    for (int32_t i = 1; i < 2 * LONG_TAPS && weights[i] > 0; i += 2) {
        float pair = weights[i] + weights[i + 1];
        *taps++ = (float)i + on_sampler_step(weights[i + 1] / pair);
        *taps++ = pair / sum;
    }
}

/* A blur in progress. Until its first pass, the picture is still the caller's. */
typedef struct blur {
    fski_filters *filters;
    fski_picture picture;
    bool borrowed;
} blur;

static fsk_result advance(blur *b, const fski_step *s, int32_t scale_x, int32_t scale_y, fski_box box) {
    fski_picture source = b->picture;
    fski_step from_source = *s;
    from_source.source = &source;
    fsk_result result = fski_step_make(b->filters, &from_source, scale_x, scale_y, box, &b->picture);
    if (!b->borrowed) fski_picture_drop(b->filters->pool, &source);
    b->borrowed = false;
    return result;
}

static fsk_result shrink(blur *b, fsk_point deviation) {
    for (const fski_picture *p = &b->picture; p->pooled;) {
        int32_t x = deviation.x >= 2 * LEAST_DEVIATION * (float)p->scale_x ? 2 : 1;
        int32_t y = deviation.y >= 2 * LEAST_DEVIATION * (float)p->scale_y ? 2 : 1;
        if (x * y == 1) break;
        fski_step s;
        FSKI_TRY(fski_step_built_in(b->filters, FSKI_STEP_COPY, p, &s));
        FSKI_TRY(advance(b, &s, p->scale_x * x, p->scale_y * y, fski_box_in_grid(p->box, x, y)));
    }
    return FSK_OK;
}

/* Blurs along one axis. `tint`, if not NULL, replaces the colours. */
static fsk_result blur_along(blur *b, bool down, float deviation, const fsk_color *tint, fski_box wanted) {
    const fski_picture *p = &b->picture;
    int32_t radius = radius_for(deviation);
    if (radius == 0 && !tint) return FSK_OK;
    fski_step s;
    FSKI_TRY(
        fski_step_built_in(b->filters, radius > 2 * SHORT_TAPS ? FSKI_STEP_LONG_BLUR : FSKI_STEP_SHORT_BLUR, p, &s));
    s.parameters[down] = (float)(down ? p->scale_y : p->scale_x);
    set_gaussian(deviation, &s.parameters[2], &s.parameters[8]);
    if (tint) {
        float channels[4] = {tint->r, tint->g, tint->b, 1};
        s.parameters[3] = 1;
        for (int i = 0; i < 4; i++) s.parameters[4 + i] = fski_clampf(channels[i], 0, 1) * fski_clampf(tint->a, 0, 1);
    }
    fski_box box = fski_box_grown(p->box, down ? 0 : radius, down ? radius : 0);
    return advance(b, &s, p->scale_x, p->scale_y, fski_box_intersect(box, wanted));
}

static fsk_result run_blur(blur *b, fsk_point deviation, const fsk_color *tint, fski_box wanted) {
    FSKI_TRY(shrink(b, deviation));
    const fski_picture *p = &b->picture;
    if (!p->pooled) return FSK_OK;
    float across = deviation_in_texels(deviation.x, p->scale_x), down = deviation_in_texels(deviation.y, p->scale_y);
    wanted = fski_box_grown(fski_box_in_grid(wanted, p->scale_x, p->scale_y), 1, 1);
    FSKI_TRY(blur_along(b, false, across, NULL, fski_box_grown(wanted, 0, radius_for(down))));
    return blur_along(b, true, down, tint, wanted);
}

static fsk_result blur_in_place(fski_filters *filters, fski_picture *picture, fsk_point deviation,
                                const fsk_color *tint, fski_box wanted) {
    blur b = {filters, *picture};
    fsk_result result = run_blur(&b, deviation, tint, wanted);
    *picture = b.picture;
    return result;
}

fsk_result fski_filter_blur(fski_filters *filters, fski_picture *picture, fsk_point deviation, fski_box wanted) {
    return blur_in_place(filters, picture, deviation, NULL, wanted);
}

fsk_result fski_filter_shadow(fski_filters *filters, fski_picture *picture, fsk_point deviation, fsk_color color,
                              fski_box wanted) {
    return blur_in_place(filters, picture, deviation, &color, wanted);
}

static fsk_result put_over_shadow(blur *shadow, const fski_picture *picture, fsk_point offset, fski_box wanted) {
    fski_box box = fski_box_union(fski_box_moved(fski_picture_pixels(&shadow->picture), offset.x, offset.y),
                                  fski_picture_pixels(picture));
    fski_step s;
    FSKI_TRY(fski_step_built_in(shadow->filters, FSKI_STEP_COPY, picture, &s));
    fsk_point texel = {(float)shadow->picture.scale_x, (float)shadow->picture.scale_y};
    s.shift = (fsk_point){on_sampler_step(offset.x / texel.x) * texel.x, on_sampler_step(offset.y / texel.y) * texel.y};
    FSKI_TRY(advance(shadow, &s, 1, 1, fski_box_intersect(box, wanted)));
    s.shift = (fsk_point){0, 0};
    s.composite = FSK_COMPOSITE_SOURCE_OVER;
    return shadow->picture.pooled ? fski_step_run(shadow->filters, &s, &shadow->picture, FSK_LOAD_KEEP) : FSK_OK;
}

fsk_result fski_filter_drop_shadow(fski_filters *filters, fski_picture *picture, fsk_point deviation, fsk_point offset,
                                   fsk_color color, fski_box wanted) {
    blur shadow = {filters, *picture, .borrowed = true};
    fsk_result result = run_blur(&shadow, deviation, &color, fski_box_moved(wanted, -offset.x, -offset.y));
    if (shadow.borrowed || !shadow.picture.pooled) return result;
    if (result == FSK_OK) result = put_over_shadow(&shadow, picture, offset, wanted);
    fski_picture_drop(filters->pool, picture);
    *picture = shadow.picture;
    return result;
}
