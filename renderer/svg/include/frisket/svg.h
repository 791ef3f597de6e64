/*
 * Reading static SVG into a scene, where it can be drawn, picked, changed and saved like any other nodes.
 *
 *     fsk_svg logo;
 *     if (fsk_scene_load_svg(scene, "logo.svg", NULL, &logo) == FSK_OK) fsk_node_translate(logo.node, 20, 20);
 *
 * Memory and messages are the scene's host's. What cannot be drawn is left out, with one warning for each kind of thing
 * that gives its name and line. A call that fails adds nothing. Nothing is fetched from the network, and no external
 * entity is read.
 */
#ifndef FRISKET_SVG_H
#define FRISKET_SVG_H

#include <frisket/scene.h>

FSK_BEGIN_DECLS

/** Past one of these a document is FSK_ERROR_LIMIT. Each counts the SVG images in it too. */
enum {
    FSK_SVG_MAX_BYTES = 128 << 20,       /**< Of XML, once decompressed. */
    FSK_SVG_MAX_ENTITY_BYTES = 16 << 20, /**< That entities and default attributes add to it. */
    FSK_SVG_MAX_NESTING_ENTITIES = 256,  /**< Entities that refer to others. */
    FSK_SVG_MAX_ELEMENTS = 1 << 20,
    FSK_SVG_MAX_DEPTH = 256,          /**< Of elements within elements, where a reference is a level too. */
    FSK_SVG_MAX_COPIES = 1 << 21,     /**< Elements drawn by reference. A long one, or a marker, counts as several. */
    FSK_SVG_MAX_CSS_STEPS = 1 << 25,  /**< Tests of a selector against an element. A declaration applied is 4. */
    FSK_SVG_MAX_PIXELS = 1 << 27,     /**< In all of its PNG and JPEG images. */
    FSK_SVG_MAX_FONTS = 512,          /**< Combinations of family list, weight and slant. */
    FSK_SVG_MAX_TEXT_BYTES = 8 << 20, /**< That are laid out. Each piece with its own place or style adds 32. */
};

/** All zero is the defaults. */
typedef struct fsk_svg_options {
    fsk_node *parent; /**< The document becomes its last child. Default: the scene's root. */
    /** Linked images load only from within this folder. Default: a file's own folder, and none for bytes. */
    const char *folder;
    bool no_linked_images; /**< Opens no other file at all. */
    /** Where text finds its fonts. Sharing one saves reading the list of installed fonts for each document. */
    struct fsk_fonts *fonts;
    /** What a document fills if it has a view box but no size of its own, and so 100vw. Default: its view box's width.
     */
    float width;
    const char *languages; /**< What `systemLanguage` is matched against, as in "de, en-GB". Default: "en". */
    fsk_color color;       /**< The first value of `color`, which tints icons that use currentColor. Default: black. */
    const char *name;      /**< What messages call the document. Default: its path, or "SVG". */
} fsk_svg_options;

typedef struct fsk_svg {
    /**
     * A group with no transform, which shows the document from (0, 0) to its size, and is cut to that. Elements' nodes
     * have their ids, except in the copies that references make. Destroying it destroys all that was loaded.
     */
    fsk_node *node;
    float width, height; /**< In CSS pixels, 96 to the inch. A document can have a size of 0, and is then empty. */
    size_t warning_count;
} fsk_svg;

/** Reads an SVG file, which may be gzipped. `options` and `svg` may be NULL. After an error `svg` is all zero. */
FSK_API fsk_result fsk_scene_load_svg(fsk_scene *scene, const char *path, const fsk_svg_options *options, fsk_svg *svg);

/** Like fsk_scene_load_svg(), from a file's bytes. */
FSK_API fsk_result fsk_scene_decode_svg(fsk_scene *scene, fsk_data data, const fsk_svg_options *options, fsk_svg *svg);

FSK_END_DECLS
#endif
