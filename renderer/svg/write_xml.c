/* The text of the file: numbers, escapes and elements. */
#include "write.h"

#include <math.h>
#include <stdarg.h>

bool fski_write_check(fski_writer *w, fsk_result result) {
    if (result < FSK_OK && w->result == FSK_OK) w->result = result;
    return w->result == FSK_OK;
}

bool fski_write_check_memory(fski_writer *w, bool enough) {
    if (!enough && w->result == FSK_OK)
        w->result = fsk_host_fail(w->host, FSK_ERROR_OUT_OF_MEMORY, "saving SVG: out of memory");
    return w->result == FSK_OK;
}

bool fski_write_descend(fski_writer *w, int levels) {
    w->deepest = fski_max(w->deepest, w->depth + levels);
    if (w->deepest > FSK_SVG_MAX_EXPORT_DEPTH && w->result == FSK_OK)
        w->result = fsk_host_fail(w->host, FSK_ERROR_LIMIT,
                                  "saving SVG: groups, clips, masks and tiles nest more than %d deep, "
                                  "which is FSK_SVG_MAX_EXPORT_DEPTH",
                                  FSK_SVG_MAX_EXPORT_DEPTH);
    return w->result == FSK_OK;
}

bool fski_write_enter(fski_writer *w) {
    w->depth++;
    return fski_write_descend(w, 0);
}

static char *extend(fski_writer *w, fski_xml *xml, size_t size) {
    if (w->result != FSK_OK || size == 0 || !fski_write_check_memory(w, FSKI_ARRAY_ROOM(w->host, *xml, size)))
        return NULL;
    xml->count += size;
    return xml->items + xml->count - size;
}

void fski_write_bytes(fski_writer *w, fski_xml *xml, const char *bytes, size_t size) {
    char *to = extend(w, xml, size);
    if (to) memcpy(to, bytes, size);
}

void fski_write_base64(fski_writer *w, fsk_data data) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    const uint8_t *from = data.bytes;
    char *to = extend(w, &w->body, (data.size + 2) / 3 * 4);
    for (size_t i = 0; to && i < data.size; i += 3) {
        size_t left = data.size - i;
        uint32_t bits = (uint32_t)(from[i] << 16 | (left > 1 ? from[i + 1] << 8 : 0) | (left > 2 ? from[i + 2] : 0));
        for (size_t k = 0; k < 4; k++) *to++ = DIGITS[k > left ? 64 : bits >> (18 - 6 * k) & 63];
    }
}

/* ---- Numbers ---- */

static void write_digits(fski_writer *w, uint64_t digits, int decimals) {
    char text[32], *end = text + sizeof text, *first = end;
    for (int i = 0; digits > 0 || i <= decimals; i++, digits /= 10) {
        if (i == decimals && i > 0) *--first = '.';
        *--first = (char)('0' + digits % 10);
    }
    fski_write_bytes(w, &w->body, first, (size_t)(end - first));
}

/* With room for the rounding here, and for that of a reader which goes through a double. */
static bool reads_back(double decimal, float value) {
    return (float)(decimal * (1 - 1e-14)) == value && (float)(decimal * (1 + 1e-14)) == value;
}

static void write_number(fski_writer *w, float value) {
    if (value < 0) fski_write_bytes(w, &w->body, "-", 1);
    value = isnan(value) ? 0 : fminf(fabsf(value), FLT_MAX);
    int exponent = value == 0 || (value >= 1e-4f && value < 1e9f) ? 0 : (int)floor(log10((double)value));
    double unit = exponent ? pow(10, exponent) : 1, power = 1, digits = 0;
    int decimals = 0;
    for (;; decimals++, power *= 10) { /* Nine significant digits always end it. */
        digits = floor(value / unit * power + 0.5);
        if (reads_back(digits / power * unit, value)) break;
    }
    write_digits(w, (uint64_t)digits, decimals);
    if (exponent == 0) return;
    fski_write_bytes(w, &w->body, "e-", exponent < 0 ? 2 : 1);
    write_digits(w, (uint64_t)(exponent < 0 ? -exponent : exponent), 0);
}

void fski_write(fski_writer *w, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    for (const char *mark; (mark = strchr(format, '%')); format = mark + 2) {
        fski_write_bytes(w, &w->body, format, (size_t)(mark - format));
        if (mark[1] == 'g') {
            write_number(w, (float)va_arg(arguments, double));
        } else if (mark[1] == 'u') {
            write_digits(w, va_arg(arguments, unsigned), 0);
        } else {
            const char *text = va_arg(arguments, const char *);
            fski_write_bytes(w, &w->body, text, strlen(text));
        }
    }
    fski_write_bytes(w, &w->body, format, strlen(format));
    va_end(arguments);
}

/* ---- Escapes ---- */

#define REPLACEMENT "\xEF\xBF\xBD"

/* Gives the length of a UTF-8 sequence that XML allows; or else, as Unicode advises, of as much of one as is sound. */
static size_t measure_sequence(const uint8_t *text, size_t left, bool *allowed) {
    uint8_t lead = text[0];
    size_t length = lead < 0xC2 || lead > 0xF4 ? 0 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4, count = 1;
    uint8_t low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    uint8_t high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    for (; count < length && count < left && text[count] >= low && text[count] <= high; count++) {
        low = 0x80;
        high = 0xBF;
    }
    *allowed = count == length && !(lead == 0xEF && text[1] == 0xBF && text[2] >= 0xBE);
    return count;
}

/* White space is written as references, which a parser does not turn into plain spaces. */
static const char *escape_for(char c) {
    switch (c) {
    case '&': return "&amp;";
    case '<': return "&lt;";
    case '>': return "&gt;";
    case '"': return "&quot;";
    case '\t': return "&#9;";
    case '\n': return "&#10;";
    case '\r': return "&#13;";
    default: return c < ' ' ? REPLACEMENT : NULL;
    }
}

void fski_write_escaped(fski_writer *w, const char *text, size_t length) {
    for (size_t i = 0, step; i < length; i += step) {
        bool ascii = (uint8_t)text[i] < 0x80, allowed = true;
        step = ascii ? 1 : measure_sequence((const uint8_t *)text + i, length - i, &allowed);
        const char *escape = ascii ? escape_for(text[i]) : allowed ? NULL : REPLACEMENT;
        fski_write_bytes(w, &w->body, escape ? escape : text + i, escape ? strlen(escape) : step);
    }
}

/* ---- Attributes ---- */

void fski_write_matrix(fski_writer *w, const char *attribute, fsk_matrix m) {
    if (m.a != 1 || m.b != 0 || m.c != 0 || m.d != 1)
        fski_write(w, " %s=\"matrix(%g %g %g %g %g %g)\"", attribute, m.a, m.b, m.c, m.d, m.e, m.f);
    else if (m.e != 0 || m.f != 0) fski_write(w, " %s=\"translate(%g %g)\"", attribute, m.e, m.f);
}

void fski_write_rect(fski_writer *w, fsk_rect rect) {
    fski_write(w, " x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\"", rect.x, rect.y, rect.width, rect.height);
}

void fski_write_color(fski_writer *w, const char *attribute, const char *opacity_attribute, fsk_color color) {
    const float channels[] = {color.r, color.g, color.b};
    char hex[7] = {0};
    for (size_t i = 0; i < 6; i++) {
        int byte = (int)(fski_clampf(channels[i / 2], 0, 1) * 255 + 0.5f);
        hex[i] = "0123456789abcdef"[i % 2 ? byte % 16 : byte / 16];
    }
    fski_write(w, " %s=\"#%s\"", attribute, hex);
    if (!(color.a >= 1)) fski_write(w, " %s=\"%g\"", opacity_attribute, fski_maxf(color.a, 0));
}

/* ---- Elements ---- */

void fski_write_tag(fski_writer *w, const char *tag, const fski_element *element) {
    static const char BLEND_MODES[][12] = {"multiply",    "screen",     "overlay",    "darken",     "lighten",
                                           "color-dodge", "color-burn", "hard-light", "soft-light", "difference",
                                           "exclusion",   "hue",        "saturation", "color",      "luminosity"};
    _Static_assert(sizeof BLEND_MODES / sizeof *BLEND_MODES == FSK_COMPOSITE_COUNT - FSK_COMPOSITE_MULTIPLY, "names");

    fski_write(w, "<%s", tag);
    if (element->id && *element->id) fski_write_id(w, element->id);
    if (element->label) {
        fski_write(w, " aria-label=\"");
        fski_write_escaped(w, element->label, strlen(element->label));
        fski_write(w, "\"");
    }
    fski_write_matrix(w, "transform", element->matrix);
    if (element->hidden) fski_write(w, " display=\"none\"");
    if (element->opacity < 1) fski_write(w, " opacity=\"%g\"", element->opacity);
    if (element->clip) fski_write(w, " clip-path=\"url(#" FSKI_NAME ")\"", element->clip);
    if (element->mask) fski_write(w, " mask=\"url(#" FSKI_NAME ")\"", element->mask);
    if (element->filter) fski_write(w, " filter=\"url(#" FSKI_NAME ")\"", element->filter);
    /* These two have no attribute of their own. */
    if (element->blend >= FSK_COMPOSITE_MULTIPLY)
        fski_write(w, " style=\"mix-blend-mode:%s\"", BLEND_MODES[element->blend - FSK_COMPOSITE_MULTIPLY]);
    else if (element->isolate) fski_write(w, " style=\"isolation:isolate\"");
}

void fski_write_open_group(fski_writer *w, const fski_element *element) {
    fski_write_enter(w);
    fski_write_tag(w, "g", element);
    fski_write(w, ">\n");
}

void fski_write_close_groups(fski_writer *w, size_t count) {
    for (; count > 0; count--) {
        fski_write(w, "</g>\n");
        fski_write_leave(w);
    }
}

void fski_write_wrap(fski_writer *w, fski_element *element) {
    fski_element outer = *element;
    *element = fski_element_at(fsk_matrix_identity());
    element->id = outer.id;
    outer.id = NULL;
    fski_write_open_group(w, &outer);
}

void fski_write_push_cut(fski_writer *w, fski_cut cut) {
    if (w->result == FSK_OK && fski_write_check_memory(w, FSKI_ARRAY_ROOM(w->host, w->cuts, 1)))
        w->cuts.items[w->cuts.count++] = cut;
}

size_t fski_write_cuts(fski_writer *w, size_t first, fski_element *element) {
    size_t groups = 0;
    for (size_t i = first; i < w->cuts.count; i++) {
        fski_name *slot = w->cuts.items[i].is_mask ? &element->mask : &element->clip;
        if (*slot) {
            fski_write_wrap(w, element);
            groups++;
        }
        *slot = w->cuts.items[i].name;
    }
    w->cuts.count = first;
    return groups;
}
