/*
 * Making nodes of elements. An element is built once for each place where it is drawn, as an item on the stack.
 *
 * Its content comes first, which gives a node and a bounding box. Filters, masks and clips may be measured in that box,
 * so they are added after. Markers, clips, masks and tiles are items too, whose children are built in the same way.
 */
#ifndef FRISKET_SVG_BUILD_H
#define FRISKET_SVG_BUILD_H

#include "style.h"

#include "geometry/matrix.h"

typedef struct svg_item {
    svg_loader *loader;
    svg_element *element;
    svg_style style;

    fsk_node *parent; /* Where its node goes. */
    fsk_node *node;
    fski_bounds bounds; /* SVG's bounding box, in its own coordinates. */
    fsk_matrix matrix;  /* From those to the document's, or the resource's that it is in. */
    fsk_point viewport; /* What percentages are of. */
    uint32_t depth;

    /* The <use> or the marked shape whose paints context-fill and context-stroke are. */
    struct svg_item *context;
    const struct svg_item *use; /* That refers to this very element. */
    bool copy;                  /* It is drawn by reference. */
    bool in_resource;
    bool clipping;  /* It is part of a clip, so only its outline counts. */
    bool measuring; /* It is built only to find its bounds. */
    bool boxed;     /* It is within something whose filter, mask or clip may be measured in these bounds. */
    bool measured;  /* `box` is set. */
    fsk_rect box;   /* Its bounds, which can be had before it is built. */
} svg_item;

/* ---- item.c ---- */

/* Starts an item that inherits from `parent`, and whose node goes in that one's. */
bool fski_svg_begin(svg_item *item, const svg_item *parent, svg_element *element);

/* Starts a resource, which inherits from where it stands, and whose node goes among the loader's resources. */
bool fski_svg_begin_resource(svg_item *item, const svg_item *user, svg_element *element);

/* These give NULL once the load has failed. */
fsk_node *fski_svg_add_node(svg_loader *loader, const fsk_node_desc *desc);
fsk_node *fski_svg_add_group(svg_loader *loader, fsk_node *parent, fsk_matrix transform);

/* Puts a new group in the place of the item's node, which must be the last of its siblings. */
bool fski_svg_wrap(svg_item *item);

/* Clips the item's node, on top of any clip that it has. */
void fski_svg_clip(svg_item *item, fsk_node *clip);
void fski_svg_clip_to_rect(svg_item *item, fsk_rect rect);

void fski_svg_add_bounds(svg_item *item, fski_bounds bounds, fsk_matrix matrix);

/* Those of a path or a text take time to find, and are left out unless this holds. */
static inline bool svg_needs_bounds(const svg_item *item) {
    return item->boxed || item->measuring || item->style.fill.server || item->style.stroke.server;
}

/* The bounds so far. */
fsk_rect fski_svg_box(const svg_item *item);

/* The box that a CSS keyword names, for an item that is built. */
fsk_rect fski_svg_reference_box(const svg_item *item, svg_box_kind kind);

/* An attribute as a length in user units, or `fallback` if it is missing or bad. */
float fski_svg_length(const svg_item *item, const char *name, svg_axis axis, float fallback);

/* The same for a size, where a negative one is bad. */
float fski_svg_size(const svg_item *item, const char *name, svg_axis axis, float fallback);

/* Reads a length in a resource. `by_box` leaves it as a part of a box; else percentages are of the viewport. */
float fski_svg_coordinate(const svg_item *item, const char *text, const char *fallback, svg_axis axis, bool by_box);

/* The same for x, y, width and height, placed in `box` if there is one. The defaults leave a margin of 10%, or are 0.
 */
fsk_rect fski_svg_region(const svg_item *item, const char *const texts[4], bool margin, const fsk_rect *box);

/* Whether an attribute such as clipPathUnits says objectBoundingBox. `text` may be NULL. */
bool fski_svg_is_by_box(const char *text, bool by_default);

/* The transform property about its origin, for a reference box. */
fsk_matrix fski_svg_transform(const svg_item *item, fsk_rect box);

static inline fski_bounds svg_bounds_of(fsk_rect rect) {
    return (fski_bounds){rect.x, rect.y, rect.x + rect.width, rect.y + rect.height};
}

static inline fsk_rect svg_view_of(const svg_item *item) {
    return (fsk_rect){0, 0, item->viewport.x, item->viewport.y};
}

/* ---- build.c ---- */

void fski_svg_build(svg_item *parent, svg_element *element);
void fski_svg_build_children(svg_item *parent, const svg_element *element);

/* Adds the item's filters, mask, clip, opacity and blend mode. `blend_count` is the loader's from before its content.
 */
void fski_svg_add_effects(svg_item *item, size_t blend_count);

/* The item's bounding box, even while it is being built. */
fsk_rect fski_svg_measure(svg_item *item);

/* ---- viewports.c ---- */

/* Builds a document into the item's node, which is not clipped. Gives its size. */
fsk_point fski_svg_build_document(svg_item *item, svg_document *document);

/* For <symbol> and a nested <svg>. */
void fski_svg_build_viewport(svg_item *item);

/* Makes the item's node: its element's children, with the view box fitted to `viewport`, and cut to it if they should.
 */
void fski_svg_fill_viewport(svg_item *item, fsk_rect viewport);

/* Cuts the item to a viewport, as its `overflow` and `clip` say. `spills` is false if nothing can be outside that. */
void fski_svg_clip_overflow(svg_item *item, fsk_rect viewport, bool spills);

/* ---- shapes.c, vertices.c, markers.c, text.c, images.c ---- */

void fski_svg_build_shape(svg_item *item);
void fski_svg_build_text(svg_item *item);
void fski_svg_build_image(svg_item *item);

/* Reads path data into the loader's path, and reports a fault in it. */
bool fski_svg_read_path(const svg_item *item, const char *data, void (*on_segment)(void *user), void *user);

typedef struct svg_vertex {
    fsk_point at;
    fsk_point in, out;   /* The directions in which the path arrives and leaves; zero where it does not. */
    bool starts, closes; /* Its subpath. */
} svg_vertex;

typedef FSKI_ARRAY(svg_vertex) svg_vertices;

bool fski_svg_has_markers(const svg_item *item);

/* Where the markers of a shape go. */
svg_vertices fski_svg_find_vertices(const svg_item *item);

/* Adds markers to the item's node, which is a group. */
void fski_svg_build_markers(svg_item *item, svg_vertices vertices);

void fski_svg_release_fonts(svg_loader *loader);

/* ---- paints.c, gradients.c, patterns.c, templates.c ---- */

/* A node's style, with what it points to. */
typedef struct svg_brush {
    fsk_gradient gradient;
    fsk_scene_pattern pattern;
} svg_brush;

typedef struct svg_paints {
    fsk_style style;
    svg_brush fill, stroke;
} svg_paints;

/* Works out how a shape or text is painted. Its bounds must be known. This may use the loader's path. */
void fski_svg_resolve_paints(const svg_item *item, svg_paints *paints);

/* For a shape with this box. They return false if the fallback should be used, and may also paint nothing. */
bool fski_svg_make_gradient(const svg_item *user, svg_element *element, fsk_rect box, fsk_brush *brush,
                            fsk_gradient *gradient);
bool fski_svg_make_pattern(const svg_item *user, svg_element *element, fsk_rect box, fsk_scene_pattern *pattern);

/* The attributes that a gradient, pattern or filter takes from the one that its href names. */
typedef enum svg_setting {
    SVG_SET_X,
    SVG_SET_Y,
    SVG_SET_WIDTH,
    SVG_SET_HEIGHT,
    SVG_SET_UNITS,
    SVG_SET_CONTENT_UNITS,
    SVG_SET_VIEW_BOX,
    SVG_SET_ASPECT,
    SVG_SET_SPREAD,
    SVG_SET_X1,
    SVG_SET_Y1,
    SVG_SET_X2,
    SVG_SET_Y2,
    SVG_SET_CX,
    SVG_SET_CY,
    SVG_SET_R,
    SVG_SET_FX,
    SVG_SET_FY,
    SVG_SET_FR,
    SVG_SETTING_COUNT
} svg_setting;

typedef struct svg_template {
    const char *settings[SVG_SETTING_COUNT];
    const svg_style *transformed; /* The style that has its transform, if any has. */
    svg_element *content;         /* The element that has its children, if any has. */
    FSKI_ARRAY(fsk_gradient_stop) stops;
} svg_template;

/* Starts a resource with its template's transform, and gives the template. */
const svg_template *fski_svg_begin_template(svg_item *item, const svg_item *user, svg_element *element);

/* ---- clips.c, clip_shapes.c, filters.c ---- */

void fski_svg_add_clip_path(svg_item *item);
void fski_svg_add_mask(svg_item *item);
void fski_svg_add_filters(svg_item *item);

/* A clip in one of the shapes of CSS, such as circle(). NULL if the text is not one. */
fsk_node *fski_svg_make_clip_shape(const svg_item *item, const char *text);

/* Makes a resource's node. */
typedef void svg_resource_builder(svg_item *resource, fsk_rect box);

/* The node of a clip, mask or tile, which is built again only for another box or viewport. NULL within itself. */
fsk_node *fski_svg_share(const svg_item *user, svg_element *element, fsk_rect box, svg_resource_builder *build);

#endif
