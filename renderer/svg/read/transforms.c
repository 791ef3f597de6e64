/* Transform lists, and fitting a view box to a viewport. */
#include "values.h"

#include <math.h>

enum { MATRIX, TRANSLATE, TRANSLATE_X, TRANSLATE_Y, SCALE, SCALE_X, SCALE_Y, ROTATE, SKEW, SKEW_X, SKEW_Y };
#define FUNCTION_NAMES "matrix translate translateX translateY scale scaleX scaleY rotate skew skewX skewY"

/* An argument is a number, an angle, or a length along x or y. There may be `fewest` of them, or all. */
static const struct {
    const char *arguments;
    size_t fewest;
} FUNCTIONS[] = {{"nnnnnn", 6}, {"xy", 1},  {"x", 1},  {"y", 1}, {"nn", 1}, {"n", 1},
                 {"n", 1},      {"axy", 1}, {"aa", 1}, {"a", 1}, {"a", 1}};

/* A float's right angle is a little off. Exact zeros keep upright things upright. */
static float without_noise(float value) { return fabsf(value) < 5e-7f ? 0 : value; }

fsk_matrix fski_svg_rotation(float radians) {
    float cosine = without_noise(cosf(radians)), sine = without_noise(sinf(radians));
    return (fsk_matrix){cosine, sine, -sine, cosine, 0, 0};
}

bool fski_svg_is_identity(fsk_matrix m) { return m.a == 1 && m.b == 0 && m.c == 0 && m.d == 1 && m.e == 0 && m.f == 0; }

bool fski_svg_is_invertible(fsk_matrix matrix) { return fsk_matrix_invert(matrix, &matrix); }

static bool take_argument(const char **text, char kind, const svg_units *units, fsk_point whole, float *value) {
    if (kind == 'n') return fski_svg_take_fraction(text, value);
    if (kind == 'a') return fski_svg_take_angle(text, value);
    svg_length length;
    if (!fski_svg_take_length(text, units, &length)) return false;
    *value = fski_svg_resolve(length, whole, kind == 'x' ? SVG_ACROSS : SVG_DOWN);
    return true;
}

static fsk_matrix matrix_of(int function, const float *v, size_t count) {
    switch (function) {
    case MATRIX: return (fsk_matrix){v[0], v[1], v[2], v[3], v[4], v[5]};
    case TRANSLATE:
    case TRANSLATE_X: return svg_translation(v[0], v[1]);
    case TRANSLATE_Y: return svg_translation(0, v[0]);
    case SCALE: return (fsk_matrix){.a = v[0], .d = v[count - 1]};
    case SCALE_X: return (fsk_matrix){.a = v[0], .d = 1};
    case SCALE_Y: return (fsk_matrix){.a = 1, .d = v[0]};
    case ROTATE:
        return fsk_matrix_multiply(fsk_matrix_multiply(svg_translation(v[1], v[2]), fski_svg_rotation(v[0])),
                                   svg_translation(-v[1], -v[2]));
    case SKEW_Y: return (fsk_matrix){1, tanf(v[0]), 0, 1, 0, 0};
    default: return (fsk_matrix){1, tanf(v[1]), tanf(v[0]), 1, 0, 0};
    }
}

bool fski_svg_read_transform(const char *text, const svg_units *units, fsk_point whole, fsk_matrix *matrix) {
    fsk_matrix product = fsk_matrix_identity();
    if (fski_svg_choice(text, "none") == 0) text = "";
    while (!svg_at_end(text)) {
        int function = fski_svg_take_choice(&text, FUNCTION_NAMES);
        if (function < 0 || !fski_svg_take(&text, "(")) return false;
        const char *kinds = FUNCTIONS[function].arguments;
        float values[6] = {0};
        size_t count = 0;
        for (; kinds[count] && take_argument(&text, kinds[count], units, whole, &values[count]); count++)
            fski_svg_take(&text, ",");
        if ((kinds[count] && count != FUNCTIONS[function].fewest) || !fski_svg_take(&text, ")")) return false;
        product = fsk_matrix_multiply(product, matrix_of(function, values, count));
        fski_svg_take(&text, ",");
    }
    *matrix = product;
    return true;
}

bool fski_svg_read_view_box(const char *text, fsk_rect *box) {
    float v[4];
    for (int i = 0; i < 4; i++)
        if (!text || !fski_svg_take_listed_number(&text, &v[i])) return false;
    if (!svg_at_end(text) || v[2] < 0 || v[3] < 0) return false;
    *box = (fsk_rect){v[0], v[1], v[2], v[3]};
    return true;
}

fsk_matrix fski_svg_fit(fsk_rect box, fsk_rect viewport, const char *aspect) {
    enum { MIDDLE = 4, NONE = 9 };
    if (!aspect) aspect = "";
    fski_svg_take_choice(&aspect, "defer");
    int align = fski_svg_take_choice(
        &aspect, "xMinYMin xMidYMin xMaxYMin xMinYMid xMidYMid xMaxYMid xMinYMax xMidYMax xMaxYMax none");
    bool slice = fski_svg_take_choice(&aspect, "meet slice") == 1;
    if (align < 0 || !svg_at_end(aspect)) {
        align = MIDDLE;
        slice = false;
    }
    float across = viewport.width / box.width, down = viewport.height / box.height;
    if (align != NONE) across = down = slice ? fmaxf(across, down) : fminf(across, down);
    int column = align % 3, row = align / 3 % 3;
    return (fsk_matrix){.a = across,
                        .d = down,
                        .e = viewport.x - box.x * across + (viewport.width - box.width * across) * (float)column / 2,
                        .f = viewport.y - box.y * down + (viewport.height - box.height * down) * (float)row / 2};
}
