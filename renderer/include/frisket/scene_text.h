/*
 * Text nodes. A program that makes them links frisket::text.
 *
 * The scene reaches the text library only through the table that fsk_shape_text() gives each text node. So a program
 * with no text nodes links no FreeType, and nor need an exporter, which can use the same table.
 */
#ifndef FRISKET_SCENE_TEXT_H
#define FRISKET_SCENE_TEXT_H

#include <frisket/scene.h>
#include <frisket/text.h>

FSK_BEGIN_DECLS

/** Text, placed as fsk_canvas_fill_text() places it. The node keeps the style's font alive. */
static inline fsk_shape fsk_shape_text(const char *text, float x, float y, const fsk_text_style *style) {
    fsk_shape shape = fsk_shape_line(x, y, 0, 0);
    shape.kind = FSK_NODE_TEXT;
    shape.text = text;
    shape.text_style = style;
    shape.text_engine = fsk_text_get_engine();
    return shape;
}

FSK_END_DECLS
#endif
