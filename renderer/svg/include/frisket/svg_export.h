/*
 * Saving a scene as SVG.
 *
 *     fsk_scene_save_svg(scene, "drawing.svg", &(fsk_svg_export){.canvas = canvas});
 *
 * The file stands alone: images are embedded, and it has no scripts or links. Memory and messages are the scene's
 * host's. The camera plays no part.
 */
#ifndef FRISKET_SVG_EXPORT_H
#define FRISKET_SVG_EXPORT_H

#include <frisket/scene.h>

FSK_BEGIN_DECLS

enum {
    /** Of groups and clips; a mask or tile takes 4. More is FSK_ERROR_LIMIT, since readers stop at about 256. */
    FSK_SVG_MAX_EXPORT_DEPTH = 240,
    /** Of a picture that stands in for a node. One that would be longer gets fewer pixels to the unit. */
    FSK_SVG_MAX_PICTURE_SIDE = 4096,
};

/** All zero saves all that the scene paints, at a pixel to the unit. */
typedef struct fsk_svg_export {
    fsk_rect view;        /**< The part of the world that the file shows. Default: the whole units round its paint. */
    float width, height;  /**< The file's size in pixels. Give neither for the view's, or one to keep its shape. */
    fsk_color background; /**< Default: transparent. */
    float picture_scale;  /**< Of what `canvas` draws: its pixels to each of the file's. Default: 2. */
    /** Writes all text as paths, which look the same on a machine that lacks the fonts, but cannot be searched. */
    bool text_as_outlines;
    /**
     * Draws what SVG cannot express, which is then embedded as a picture. It must have no frame open. With no canvas,
     * a scene that needs one is FSK_ERROR_UNSUPPORTED, and the message names the node and the cause.
     */
    fsk_canvas *canvas;
} fsk_svg_export;

/** Writes an SVG file whole or not at all: after a failure an existing one is as it was. `options` may be NULL. */
FSK_API fsk_result fsk_scene_save_svg(const fsk_scene *scene, const char *path, const fsk_svg_export *options);

/** Gives the UTF-8 that would be saved, and a zero byte after it, in a block for fsk_host_free(). `size` may be NULL.
 */
FSK_API fsk_result fsk_scene_encode_svg(const fsk_scene *scene, const fsk_svg_export *options, char **text,
                                        size_t *size);

FSK_END_DECLS
#endif
