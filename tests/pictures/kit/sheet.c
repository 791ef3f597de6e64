#include "kit/sheet.h"

#include <math.h>
#include <stdlib.h>

/* For a blur's shrinking and enlarging, its cut at three deviations, and the rounding in each of its passes. */
static const double BLUR_DOUBT = 3.5 * STEP;

sheet sheet_new(int32_t width, int32_t height) {
    sheet made = {width, height, calloc((size_t)width * (size_t)height, sizeof(sample))};
    if (!made.samples) abort();
    return made;
}

sheet sheet_moved(sheet from, int32_t x, int32_t y) {
    sheet to = sheet_new(from.width, from.height);
    for (int32_t row = 0; row < to.height; row++)
        for (int32_t column = 0; column < to.width; column++)
            if (column >= x && column - x < to.width && row >= y && row - y < to.height)
                to.samples[row * to.width + column] = from.samples[(row - y) * to.width + column - x];
    return to;
}

static bool is_blank(const sample *s) { return s->value.c[3] == 0 && s->doubt.c[3] == 0; }

static double within_range(double value) { return value < 0 ? 0 : value > 1 ? 1 : value; }

void sample_scale(sample *s, double factor, double doubt) {
    for (int i = 0; i < 4; i++) {
        s->doubt.c[i] = within_range(s->doubt.c[i] * (factor + doubt) + s->value.c[i] * doubt);
        s->value.c[i] *= factor;
    }
}

static void add_doubt(sample *s, double doubt) {
    for (int i = 0; i < 4; i++) s->doubt.c[i] += doubt;
}

typedef rgba formula_fn(const void *subject, const rgba *inputs);

/* Applies a formula, and adds up how far each channel of each input can move its result. */
static sample evaluate(formula_fn *formula, const void *subject, const sample *inputs, int count) {
    rgba values[2] = {inputs[0].value, inputs[count - 1].value};
    sample out = {formula(subject, values)};
    for (int k = 0; k < 4 * count; k++) {
        double *channel = &values[k / 4].c[k % 4], exact = *channel, doubt = inputs[k / 4].doubt.c[k % 4];
        if (doubt == 0) continue;
        *channel = within_range(exact - doubt);
        rgba low = formula(subject, values);
        *channel = within_range(exact + doubt);
        rgba high = formula(subject, values);
        *channel = exact;
        for (int i = 0; i < 4; i++) {
            double down = fabs(low.c[i] - out.value.c[i]), up = fabs(high.c[i] - out.value.c[i]);
            out.doubt.c[i] += down > up ? down : up;
        }
    }
    return out;
}

static rgba composite_inputs(const void *composite, const rgba *inputs) {
    return composite_formula(*(const fsk_composite *)composite, inputs[0], inputs[1]);
}

void sheet_composite(sheet destination, sheet source, fsk_composite composite, sheet clip) {
    bool unbounded = composite_formula(composite, (rgba){0}, premultiply(WHITE)).c[3] != 1;
    for (size_t p = 0; p < sheet_size(destination); p++) {
        sample *to = &destination.samples[p], inputs[2] = {source.samples[p], *to};
        double shown = clip.samples ? clip.samples[p].value.c[3] : 1;
        double unsure = clip.samples ? clip.samples[p].doubt.c[3] : 0;
        if (shown + unsure == 0 || (is_blank(inputs) && (!unbounded || is_blank(to)))) continue;
        /* The source may be rounded to 8 bits after its clip has dimmed it. */
        if (!is_blank(inputs)) add_doubt(inputs, STEP / 2 / fmax(shown, 0.05));
        sample full = evaluate(composite_inputs, &composite, inputs, 2);
        for (int i = 0; i < 4; i++) {
            double change = full.value.c[i] - to->value.c[i];
            to->doubt.c[i] = within_range((shown + unsure) * full.doubt.c[i] + (1 - shown + unsure) * to->doubt.c[i] +
                                          unsure * fabs(change) + 0.75 * STEP);
            to->value.c[i] = within_range(to->value.c[i] + shown * change);
        }
    }
}

static void blur_lines(sheet s, double deviation, int32_t lines, int32_t line_step, int32_t length, int32_t step) {
    if (deviation == 0) return;
    int32_t radius = (int32_t)ceil(4 * deviation);
    double *weights = calloc((size_t)radius + 1, sizeof *weights), sum = 0;
    if (!weights) abort();
    for (int32_t i = -radius; i <= radius; i++) sum += weights[abs(i)] = exp(-i * i / (2 * deviation * deviation));
    sheet from = sheet_moved(s, 0, 0);
    for (size_t p = 0; p < sheet_size(s); p++) s.samples[p] = (sample){0};
    for (int32_t line = 0; line < lines; line++) {
        for (int32_t at = 0; at < length; at++) {
            sample in = from.samples[line * line_step + at * step];
            if (is_blank(&in)) continue;
            for (int32_t to = at > radius ? at - radius : 0; to <= at + radius && to < length; to++) {
                sample *out = &s.samples[line * line_step + to * step];
                double weight = weights[abs(to - at)] / sum;
                for (int i = 0; i < 4; i++) {
                    out->value.c[i] += weight * in.value.c[i];
                    out->doubt.c[i] += weight * in.doubt.c[i];
                }
            }
        }
    }
    free(from.samples);
    free(weights);
}

void sheet_blur(sheet s, double deviation_x, double deviation_y) {
    blur_lines(s, deviation_x, s.height, s.width, s.width, 1);
    blur_lines(s, deviation_y, s.width, 1, s.height, s.width);
    for (size_t p = 0; p < sheet_size(s) && deviation_x + deviation_y > 0; p++)
        if (!is_blank(&s.samples[p])) add_doubt(&s.samples[p], BLUR_DOUBT);
}

void sheet_tint(sheet s, fsk_color color) {
    for (sample *p = s.samples; p < s.samples + sheet_size(s); p++) {
        sample tinted = {premultiply(color), {{STEP / 2, STEP / 2, STEP / 2, STEP / 2}}};
        sample_scale(&tinted, p->value.c[3], p->doubt.c[3]);
        *p = tinted;
    }
}

static rgba apply_matrix(const void *subject, const rgba *in) {
    const float *row = subject;
    double alpha = in->c[3];
    rgba out;
    for (int i = 0; i < 4; i++, row += 5) {
        double sum = row[3] * alpha + row[4];
        for (int k = 0; k < 3 && alpha > 0; k++) sum += row[k] * within_range(in->c[k] / alpha);
        out.c[i] = within_range(sum);
    }
    for (int i = 0; i < 3; i++) out.c[i] *= out.c[3];
    return out;
}

void sheet_color_matrix(sheet s, const float *rows) {
    for (sample *p = s.samples; p < s.samples + sheet_size(s); p++) {
        *p = evaluate(apply_matrix, rows, p, 1);
        if (!is_blank(p)) add_doubt(p, STEP / 2);
    }
}

static double strength(rgba v, bool luminance) {
    return luminance ? 0.2125 * v.c[0] + 0.7154 * v.c[1] + 0.0721 * v.c[2] : v.c[3];
}

void sheet_mask(sheet s, sheet mask, bool luminance) {
    for (size_t p = 0; p < sheet_size(s); p++) {
        sample_scale(&s.samples[p], strength(mask.samples[p].value, luminance),
                     strength(mask.samples[p].doubt, luminance));
        if (!is_blank(&s.samples[p])) add_doubt(&s.samples[p], STEP);
    }
}
