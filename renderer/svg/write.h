/*
 * Writing a scene as SVG, through the scene's public API alone.
 *
 *   write_document.c  the entry points, the view, and the file's outer element
 *   write_nodes.c     the tree: what becomes an element, and what a picture
 *   write_effects.c   filters, shadows and masks
 *   write_clips.c     clips, as <clipPath> where every viewer agrees on one, and otherwise as <mask>
 *   write_shapes.c, write_text.c, write_paints.c, write_pictures.c   the leaves, and what they are painted with
 *   write_names.c     ids, and definitions
 *   write_xml.c       numbers, escapes and elements
 *
 * There is one pass. All text goes to the end of `body`. A definition is written there too, at the moment that it is
 * needed, even in the middle of a tag; then it is lifted out into `definitions`, unless an equal one is there already.
 *
 * The first failure is kept in `result`, and all that follows does nothing, so most functions return nothing.
 */
#ifndef FRISKET_SVG_WRITE_H
#define FRISKET_SVG_WRITE_H

#include "geometry/array.h"
#include "geometry/hash.h"
#include "geometry/matrix.h"

#include <frisket/svg_export.h>

/* The number in a definition's id. 0 is none. */
typedef unsigned fski_name;

#define FSKI_NAME "def-%u"

/* Where a space lies. */
typedef struct fski_place {
    fsk_matrix to_world;
    fsk_matrix to_file;  /* to its pixels */
    fski_bounds visible; /* the pixels that can reach the view, through any filters on the way */
} fski_place;

/* A <clipPath> or a <mask> that an element is cut to. */
typedef struct fski_cut {
    fski_name name;
    bool is_mask;
} fski_cut;

typedef struct fski_digest_entry {
    uint64_t key; /* 0 if the entry is free */
    unsigned value;
} fski_digest_entry;

typedef FSKI_ARRAY(char) fski_xml;

typedef struct fski_writer {
    const fsk_host *host;
    fsk_svg_export options; /* with its defaults filled in */
    fsk_result result;
    fski_xml body, definitions;
    FSKI_ARRAY(fski_digest_entry) digests; /* an open hash table */
    FSKI_ARRAY(fski_cut) cuts;             /* a stack of those that are yet to be written */
    fski_name last_name;
    uint64_t pixels;      /* that have been embedded */
    int depth, deepest;   /* the latter since the innermost open definition began */
    int defining, hidden; /* how many definitions and hidden nodes are open */
    bool used_place;      /* what is being defined would be different in another place */
    fsk_path *path, *outline;
} fski_writer;

/* ---- write_xml.c ---- */

/* Keeps the first error, whose message has been sent. Gives whether all is still well. */
bool fski_write_check(fski_writer *w, fsk_result result);
bool fski_write_check_memory(fski_writer *w, bool enough);

/* Notes that something reaches this many levels below the present one, and fails if that is past the limit. */
bool fski_write_descend(fski_writer *w, int levels);

/* Brackets each level of recursion, and of elements. If entering fails there is no need to leave. */
bool fski_write_enter(fski_writer *w);
static inline void fski_write_leave(fski_writer *w) { w->depth--; }

/* Takes only %s, %u, and %g: the shortest decimal that reads back as the same float, whatever the locale. */
void fski_write(fski_writer *w, const char *format, ...) FSK_PRINTF(2);
void fski_write_bytes(fski_writer *w, fski_xml *xml, const char *bytes, size_t size);
void fski_write_base64(fski_writer *w, fsk_data data);

/* For content or an attribute's value. What XML cannot hold becomes U+FFFD. */
void fski_write_escaped(fski_writer *w, const char *text, size_t length);

/* Attributes, each after a space. The identity writes nothing, and nor does the opacity of an opaque colour. */
void fski_write_matrix(fski_writer *w, const char *attribute, fsk_matrix matrix);
void fski_write_rect(fski_writer *w, fsk_rect rect);
void fski_write_color(fski_writer *w, const char *attribute, const char *opacity_attribute, fsk_color color);

/* What any element can carry. */
typedef struct fski_element {
    const char *id, *label;
    fsk_matrix matrix;
    float opacity;
    fsk_composite blend;
    bool isolate, hidden;
    fski_name clip, mask, filter;
} fski_element;

static inline fski_element fski_element_at(fsk_matrix matrix) { return (fski_element){.matrix = matrix, .opacity = 1}; }

/* Leaves the tag open for more attributes. */
void fski_write_tag(fski_writer *w, const char *tag, const fski_element *element);

void fski_write_open_group(fski_writer *w, const fski_element *element);
void fski_write_close_groups(fski_writer *w, size_t count);

/* Opens a group that takes over all that `element` carries but its id. */
void fski_write_wrap(fski_writer *w, fski_element *element);

/* Pops the cuts from `first` on, and gives them to `element`, wrapping it as often as that needs. Returns how often. */
size_t fski_write_cuts(fski_writer *w, size_t first, fski_element *element);
void fski_write_push_cut(fski_writer *w, fski_cut cut);

/* ---- write_names.c ---- */

/* Keeps digests of different kinds of thing apart. */
typedef enum fski_topic {
    FSKI_TOPIC_ID = 1,
    FSKI_TOPIC_CONTENT,
    FSKI_TOPIC_ESCAPES,
    FSKI_TOPIC_LEVELS,
    FSKI_TOPIC_WORLD,
    FSKI_TOPIC_PICTURES,
    FSKI_TOPIC_IMAGE,
    FSKI_TOPIC_TILE,
    FSKI_TOPIC_MASK,
    FSKI_TOPIC_CLIP,
    FSKI_TOPIC_STENCIL,
} fski_topic;

static inline uint64_t fski_digest_of(fski_topic topic, const void *object) {
    return fski_hash_word(fski_hash_word(0, topic), (uintptr_t)object);
}

bool fski_write_recall(const fski_writer *w, uint64_t key, unsigned *value);
void fski_write_remember(fski_writer *w, uint64_t key, unsigned value);

/* Keeps the ids of a tree from being given to anything else. */
void fski_write_reserve_ids(fski_writer *w, const fsk_node *node);

/* The attribute, with a number after an id that has been written before. */
void fski_write_id(fski_writer *w, const char *id);

/* Makes a definition of the body's end, which holds its content from `start`, and its attributes from `attributes`. */
fski_name fski_write_define(fski_writer *w, const char *tag, size_t start, size_t attributes);

typedef fski_name fski_definer(fski_writer *w, const fsk_node *node, const fski_place *place);

/* Calls `define` once for a key; or, if it turns out to use its place, once for each place. */
fski_name fski_write_define_once(fski_writer *w, uint64_t key, fski_definer *define, const fsk_node *node,
                                 const fski_place *place);

/* ---- write_nodes.c ---- */

/* The background, and the root. */
void fski_write_scene(fski_writer *w, const fsk_node *root, const fski_place *world);

/* A mask or a tile, which is drawn on transparency even if it is hidden. `place` stands for its parent's. */
void fski_write_alone(fski_writer *w, const fsk_node *node, const fski_place *place);

/* ---- write_effects.c ---- */

/* On a node, or on any that it is drawn with. NULL has none. */
bool fski_write_finds_world_clip(fski_writer *w, const fsk_node *node);

/* Whether there is a filter or a shadow. */
bool fski_effects_filter(const fsk_effects *effects);

/* Gives them to `element`, and widens what is visible in `place`, the node's own. Returns the groups that it opened. */
size_t fski_write_filter(fski_writer *w, const fsk_node *node, fski_element *element, fski_place *place);

void fski_write_push_mask(fski_writer *w, const fsk_node *node, const fski_place *place);

/* ---- write_clips.c ---- */

/* Pushes the cuts for a node's clip. `space` takes the node's coordinates to those of `place`. */
void fski_write_push_clip(fski_writer *w, const fsk_node *node, fsk_matrix space, const fski_place *place);

fski_name fski_write_define_rect_clip(fski_writer *w, fsk_rect rect, bool hard);

/* ---- write_shapes.c ---- */

/* An open tag with a leaf's geometry. Text gives its outlines. */
void fski_write_geometry(fski_writer *w, const fsk_node *node, const fski_element *element);

/* Path data with no attribute round it. */
void fski_write_path_data(fski_writer *w, const fsk_path *path, fsk_matrix matrix);

/* Fills `path` with a leaf's outline. */
bool fski_write_trace(fski_writer *w, const fsk_node *node);

/* Whether it is a rectangle, a circle or an ellipse with an area: these are convex, and run clockwise. */
bool fski_is_plain_shape(const fsk_shape *shape);

void fski_write_style(fski_writer *w, const fsk_style *style, const fski_place *place);
void fski_write_shape(fski_writer *w, const fsk_node *node, const fski_element *element, const fski_place *place);

/* ---- write_text.c ---- */

bool fski_text_node_has_color(const fsk_node *node);
void fski_write_text(fski_writer *w, const fsk_node *node, const fski_element *element, const fski_place *place);

/* ---- write_paints.c ---- */

bool fski_brush_paints(const fsk_brush *brush);

/* What about a brush SVG cannot express, or NULL. */
const char *fski_brush_obstacle(const fsk_brush *brush);

/* `attribute` is "fill" or "stroke". */
void fski_write_brush(fski_writer *w, const char *attribute, const fsk_brush *brush, fsk_image_filter filter,
                      const fski_place *place);

/* ---- write_pictures.c ---- */

fski_name fski_write_define_image(fski_writer *w, const fsk_scene_image *image);
void fski_write_use(fski_writer *w, fski_name name, const fski_element *element, fsk_image_filter filter);
void fski_write_image(fski_writer *w, const fsk_node *node, fski_element element);

/* What is drawn by the canvas, and embedded: a node, or its first few children. */
typedef struct fski_picture {
    const fsk_node *node;
    size_t child_count;  /* 0 for the node itself */
    bool with_transform; /* the children lie in the space of the node's parent, and not in its own */
    fsk_color background;
    const fsk_node *culprit; /* for the message if there is no canvas, */
    const char *obstacle;    /* which goes on to say this of it */
} fski_picture;

/* `place` is the space that the drawn nodes lie in, and `element` is the identity away from it. */
void fski_write_picture(fski_writer *w, const fski_picture *picture, fski_element element, const fski_place *place);

/* ---- Places ---- */

static inline fski_place fski_place_within(const fski_place *outer, fsk_matrix matrix) {
    return (fski_place){fski_multiply(&outer->to_world, &matrix), fski_multiply(&outer->to_file, &matrix),
                        outer->visible};
}

/* The bounds of a transformed rectangle. */
static inline fski_bounds fski_bounds_under(fsk_matrix matrix, fski_bounds bounds) {
    fski_bounds around = FSKI_NO_BOUNDS;
    for (int i = 0; i < 4; i++) {
        fsk_point corner = {i & 1 ? bounds.x1 : bounds.x0, i & 2 ? bounds.y1 : bounds.y0};
        around = fski_bounds_with(around, fski_apply(&matrix, corner));
    }
    return around;
}

static inline fski_bounds fski_corners_of(fsk_rect r) { return (fski_bounds){r.x, r.y, r.x + r.width, r.y + r.height}; }

/* The whole units round some bounds and a margin, with room to spare: a viewer smooths a region's edge too. */
fsk_rect fski_region_round(fski_bounds bounds, float margin);

/* A region that holds all of a space that can be seen. */
fsk_rect fski_write_visible_region(fski_writer *w, const fski_place *place);

/* The most pixels that a unit is stretched over. */
float fski_place_scale(const fski_place *place);

/* Bounds that are wider than this stand for everywhere. */
#define FSKI_BOUNDLESS 1e29f

#endif
