/* Lengths and their units. */
#include "values.h"

#include <math.h>

/* Fonts are not consulted: ex, ch, cap and lh have the sizes that CSS gives them where they cannot be measured. */
static float take_unit(const char **text, const svg_units *units) {
    if (**text < 'A') return 1;
    int unit = fski_svg_take_choice(text, "px pt mm cm in pc q em ex ch ic cap lh rem rlh vw vh vi vb vmin vmax");
    float inch = 96, em = units->em, rem = units->rem, vw = units->window.x / 100, vh = units->window.y / 100;
    const float sizes[] = {1,          inch / 72, inch / 25.4f, inch / 2.54f, inch,      inch / 6,      inch / 101.6f,
                           em,         em / 2,    em / 2,       em,           em * 0.7f, em * 1.2f,     rem,
                           rem * 1.2f, vw,        vh,           vw,           vh,        fminf(vw, vh), fmaxf(vw, vh)};
    return unit < 0 ? NAN : sizes[unit];
}

bool fski_svg_take_length(const char **text, const svg_units *units, svg_length *length) {
    const char *at = *text;
    svg_length read = {0};
    if (!fski_svg_take_fraction(&at, &read.value)) return false;
    read.relative = at[-1] == '%';
    if (!read.relative) read.value *= take_unit(&at, units);
    if (!isfinite(read.value)) return false;
    *length = read;
    *text = at;
    return true;
}

bool fski_svg_read_length(const char *text, const svg_units *units, svg_length *length) {
    svg_length read;
    if (!text || !fski_svg_take_length(&text, units, &read) || !svg_at_end(text)) return false;
    *length = read;
    return true;
}

float fski_svg_resolve(svg_length length, fsk_point whole, svg_axis axis) {
    if (!length.relative) return length.value;
    if (axis == SVG_DIAGONAL) return length.value * hypotf(whole.x, whole.y) / sqrtf(2);
    return length.value * (axis == SVG_ACROSS ? whole.x : whole.y);
}

bool fski_svg_take_position(const char **text, const svg_units *units, svg_length position[2]) {
    enum { LENGTH = -1, LEFT, RIGHT, TOP, BOTTOM, CENTER };
    static const float PLACES[] = {0, 1, 0, 1, 0.5f};
    svg_length parts[2] = {{0.5f, true}, {0.5f, true}};
    int words[2] = {CENTER, CENTER};
    const char *at = *text;
    for (int i = 0; i < 2; i++) {
        int word = fski_svg_take_choice(&at, "left right top bottom center");
        if (word != LENGTH) parts[i].value = PLACES[word];
        else if (!fski_svg_take_length(&at, units, &parts[i])) break;
        words[i] = word;
    }
    bool swapped = words[0] == TOP || words[0] == BOTTOM || words[1] == LEFT || words[1] == RIGHT;
    int x = words[swapped], y = words[!swapped];
    if (at == *text || x == TOP || x == BOTTOM || y == LEFT || y == RIGHT) return false;
    if (swapped && (x == LENGTH || y == LENGTH)) return false;
    position[0] = parts[swapped];
    position[1] = parts[!swapped];
    *text = at;
    return true;
}
