/*
 * Text. It is written as <text>, a line at a time, if a viewer that has the font will shape those lines as they were
 * shaped here. Otherwise it is a path, with the words as its label. The text library is reached through the node's own
 * table, so it need not be linked.
 */
#include "write.h"

#include <frisket/scene_text.h>

enum { DEFAULT_SIZE = 16, REGULAR = 400 };

bool fski_text_node_has_color(const fsk_node *node) {
    const fsk_text_layout *layout = fsk_node_get_text_layout(node);
    return layout && fsk_node_get_shape(node).text_engine->get_source(layout) == FSK_TEXT_SOURCE_COLOR;
}

/* A line's bytes, less the blanks and the break at its end. */
static size_t length_of(const char *text, fsk_text_line line) {
    while (line.end > line.start && strchr(" \r\n", text[line.end - 1])) line.end--;
    return line.end - line.start;
}

/* The characters that layout acts on, and a viewer would not: controls, tabs, soft hyphens and the rarer breaks. */
static bool has_controls(const char *text, size_t length) {
    const uint8_t *bytes = (const uint8_t *)text;
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] < ' ' || bytes[i] == 0x7F) return true;
        if (i >= 1 && bytes[i - 1] == 0xC2 && (bytes[i] < 0xA0 || bytes[i] == 0xAD)) return true;
        if (i >= 2 && bytes[i - 2] == 0xE2 && bytes[i - 1] == 0x80 && (bytes[i] | 1) == 0xA9) return true;
    }
    return false;
}

static bool is_plainly_set(const fsk_text_style *style) {
    return style->align != FSK_TEXT_ALIGN_JUSTIFY && style->letter_spacing == 0 && !style->no_kerning &&
           !style->no_ligatures && !style->language && !style->features && style->size >= 0;
}

static bool viewer_can_set(const fsk_shape *shape, const fsk_text_layout *layout) {
    const fsk_text_engine *engine = shape->text_engine;
    const char *family = engine->get_font_info(shape->text_style->font)->family;
    fsk_text_metrics metrics = engine->get_metrics(layout);
    if (!is_plainly_set(shape->text_style) || engine->get_source(layout) != FSK_TEXT_SOURCE_INSTALLED ||
        metrics.truncated || metrics.ink.width <= 0 || !fski_finite2(shape->from.x, shape->from.y) || !*family ||
        strpbrk(family, "'\\,") || has_controls(family, strlen(family)))
        return false;
    for (int32_t i = 0; i < metrics.line_count; i++) {
        fsk_text_line line = engine->get_line(layout, i);
        if (line.right_to_left || has_controls(shape->text + line.start, length_of(shape->text, line))) return false;
    }
    return true;
}

static void write_font(fski_writer *w, const fsk_shape *shape) {
    const fsk_text_style *style = shape->text_style;
    const fsk_font_info *font = shape->text_engine->get_font_info(style->font);
    fski_write(w, " font-family=\"'");
    fski_write_escaped(w, font->family, strlen(font->family));
    fski_write(w, "'\" font-size=\"%g\"", style->size > 0 ? style->size : DEFAULT_SIZE);
    if (font->weight != REGULAR) fski_write(w, " font-weight=\"%u\"", (unsigned)font->weight);
    if (font->italic) fski_write(w, " font-style=\"italic\"");
}

static void write_lines(fski_writer *w, const fsk_shape *shape, const fsk_text_layout *layout) {
    int32_t count = shape->text_engine->get_metrics(layout).line_count;
    if (count > 1) fski_write(w, ">");
    for (int32_t i = 0; i < count; i++) {
        fsk_text_line line = shape->text_engine->get_line(layout, i);
        fski_write(w, "%s x=\"%g\" y=\"%g\">", count > 1 ? "<tspan" : "", shape->from.x + line.box.x,
                   shape->from.y + line.baseline);
        fski_write_escaped(w, shape->text + line.start, length_of(shape->text, line));
        if (count > 1) fski_write(w, "</tspan>");
    }
}

void fski_write_text(fski_writer *w, const fsk_node *node, const fski_element *element, const fski_place *place) {
    fsk_shape shape = fsk_node_get_shape(node);
    fsk_style style = fsk_node_get_style(node);
    const fsk_text_layout *layout = fsk_node_get_text_layout(node);
    /* Viewers differ over where a glyph's dashes start, and heed no shape-rendering in text. */
    bool plainly_painted =
        !style.crisp_edges && !(fski_brush_paints(&style.stroke) && (style.line.hairline || style.line.dash_count > 0));
    if (w->options.text_as_outlines || !layout || !plainly_painted || !viewer_can_set(&shape, layout)) {
        fski_element labelled = *element;
        labelled.label = shape.text;
        fski_write_shape(w, node, &labelled, place);
        return;
    }
    style.fill_rule = FSK_FILL_NONZERO;
    fski_write_tag(w, "text", element);
    write_font(w, &shape);
    fski_write_style(w, &style, place);
    fski_write(w, " text-rendering=\"geometricPrecision\" xml:space=\"preserve\"");
    write_lines(w, &shape, layout);
    fski_write(w, "</text>\n");
}
