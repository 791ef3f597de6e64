/*
 * The scene: a tree of shapes that is kept between frames, and redrawn only where it has changed.
 *
 *     fsk_scene_create(NULL, &scene);
 *     fsk_node_create(scene, &(fsk_node_desc){.parent = fsk_scene_get_root(scene),
 *                                             .shape = fsk_shape_circle(50, 50, 40),
 *                                             .style.fill.color = red}, &ball);
 *     fsk_node_translate(ball, 10, 0);
 *     if (fsk_scene_render(scene, canvas, &(fsk_canvas_frame){.target = target}) == FSK_OK) present();
 *
 * A node is drawn in this order: its shape or children, filters, shadow, mask, clip, and then opacity and operator.
 * Styles are not inherited. A node with a NaN or an infinity in its shape or transform is empty.
 *
 * Only drawing needs a device. Whatever a node is given is copied or counted. What a getter points to lasts until that
 * property is next set, and may be handed back to a setter. A call that fails changes nothing.
 * One thread at a time uses a scene, even to read it. <frisket/scene_text.h> adds text.
 */
#ifndef FRISKET_SCENE_H
#define FRISKET_SCENE_H

#include <frisket/layers.h>

FSK_BEGIN_DECLS

typedef struct fsk_scene fsk_scene;
typedef struct fsk_node fsk_node;

/** Creates a scene with an empty root. `host` is copied, and may be NULL. */
FSK_API fsk_result fsk_scene_create(const fsk_host *host, fsk_scene **scene);

/** Destroys a scene with all of its nodes and images, before or after the canvas that drew it. NULL is ignored. */
FSK_API void fsk_scene_destroy(fsk_scene *scene);

/** The scene's copy of its host. */
FSK_API const fsk_host *fsk_scene_get_host(const fsk_scene *scene);

/** The group that is drawn. It lasts as long as the scene. */
FSK_API fsk_node *fsk_scene_get_root(const fsk_scene *scene);

/**
 * Frees working memory, pattern tiles, and the room of children that have gone. A scene that goes on being drawn does
 * that by itself, 120 frames after a spike.
 */
FSK_API fsk_result fsk_scene_trim(fsk_scene *scene);

/* ---- Images ---- */

/** Pixels that the scene keeps, and uploads to whichever canvas draws them. */
typedef struct fsk_scene_image fsk_scene_image;

/** Copies the pixels, and ignores `borrow_pixels` and `restore`. A texture needs its size given too. */
FSK_API fsk_result fsk_scene_image_create(fsk_scene *scene, const fsk_image_desc *desc, fsk_scene_image **image);

/** Replaces the pixels with others of the same size and kind. For a texture, NULL says that it has changed. */
FSK_API fsk_result fsk_scene_image_update(fsk_scene_image *image, const void *pixels, size_t row_stride);

/** Gives an image that was made from a texture another of the same size, as it needs on another device. */
FSK_API fsk_result fsk_scene_image_set_texture(fsk_scene_image *image, fsk_texture texture);

/** Gives up the creator's hold. The image lasts for as long as a node uses it. NULL is ignored. */
FSK_API void fsk_scene_image_release(fsk_scene_image *image);

/** The size and the pixels, in tight rows. It has no label. */
FSK_API fsk_image_desc fsk_scene_image_describe(const fsk_scene_image *image);

/* ---- Shapes ---- */

typedef enum fsk_node_kind {
    FSK_NODE_GROUP,    /**< The only kind that has children. */
    FSK_NODE_RECT,     /**< `rect`, with corners of `radius`. They shrink to fit, and round ones stay round. */
    FSK_NODE_CIRCLE,   /**< `center` and `radius.x`. */
    FSK_NODE_ELLIPSE,  /**< `center` and `radius`. */
    FSK_NODE_LINE,     /**< From `from` to `to`. */
    FSK_NODE_POLYLINE, /**< `points`. */
    FSK_NODE_POLYGON,  /**< `points`, closed. */
    FSK_NODE_PATH,     /**< `path`. */
    FSK_NODE_TEXT,     /**< `text`, drawn at `from`. Make it with fsk_shape_text(). */
    FSK_NODE_IMAGE,    /**< The texels `source` of `image`, or with none all of them, stretched over `rect`. */
    FSK_NODE_CUSTOM,   /**< What `draw` draws, in the node's coordinates. It is cut to `rect`. */
    FSK_NODE_HOSTED,   /**< The caller's own device passes: `hosted`. */
} fsk_node_kind;

/** A node's geometry, in its own coordinates. Only the fields that its kind names count. */
typedef struct fsk_shape {
    fsk_node_kind kind;
    fsk_rect rect;
    fsk_point center, radius;
    fsk_point from, to;
    const fsk_point *points;
    size_t point_count;
    const fsk_path *path;
    const char *text;
    const struct fsk_text_style *text_style;
    const struct fsk_text_engine *text_engine;
    fsk_scene_image *image;
    fsk_rect source;
    /** Is called once for each redrawn area that it lies in. Of the scene it may only use getters and invalidate. */
    void (*draw)(void *user, fsk_canvas *canvas);
    void *user;
    fsk_hosted_layer hosted;
} fsk_shape;

/** A rectangle whose corners may be round. */
FSK_API fsk_shape fsk_shape_rect(fsk_rect rect, float radius);

/** A circle. */
FSK_API fsk_shape fsk_shape_circle(float center_x, float center_y, float radius);

/** An ellipse. */
FSK_API fsk_shape fsk_shape_ellipse(float center_x, float center_y, float radius_x, float radius_y);

/** A straight line, which has a stroke but no fill. */
FSK_API fsk_shape fsk_shape_line(float x0, float y0, float x1, float y1);

/** Lines through `count` points. */
FSK_API fsk_shape fsk_shape_polyline(const fsk_point *points, size_t count);

/** The same, back to the first point. */
FSK_API fsk_shape fsk_shape_polygon(const fsk_point *points, size_t count);

/** A path. */
FSK_API fsk_shape fsk_shape_path(const fsk_path *path);

/** A whole image, stretched over `rect`. */
FSK_API fsk_shape fsk_shape_image(fsk_scene_image *image, fsk_rect rect);

/** Whatever `draw` draws within `rect`. */
FSK_API fsk_shape fsk_shape_custom(fsk_rect rect, void (*draw)(void *user, fsk_canvas *canvas), void *user);

/* ---- Styles ---- */

/** Give an image, or a node as the tile. */
typedef struct fsk_scene_pattern {
    fsk_scene_image *image; /**< With its top left corner at the origin, and a texel to the unit. */
    fsk_node *tile;         /**< The part of it within `rect` repeats, at the resolution at which it is seen. */
    fsk_rect rect;
    fsk_matrix transform; /**< From there to the painted node's coordinates. All zero means none. */
    fsk_extend extend_x, extend_y;
} fsk_scene_pattern;

/** A gradient or a pattern if one is given, and otherwise the colour. All zero paints nothing. */
typedef struct fsk_brush {
    fsk_color color;
    const fsk_gradient *gradient; /**< In the node's coordinates. */
    const fsk_scene_pattern *pattern;
    float transparency; /**< 1 less the opacity, for any of the three. */
} fsk_brush;

/** How a shape is painted. Images heed only the image filter and crisp edges; groups have no style. */
typedef struct fsk_style {
    fsk_brush fill, stroke;
    fsk_stroke line;         /**< The stroke's width, caps, joins and dashes. */
    fsk_fill_rule fill_rule; /**< Also the rule by which it clips. */
    bool stroke_first;       /**< The fill goes over the stroke. */
    bool crisp_edges;        /**< No antialiasing, as a clip too. */
    fsk_image_filter image_filter;
} fsk_style;

/** What is done to a node's picture as a whole. Lengths are in the node's coordinates. */
typedef struct fsk_effects {
    fsk_composite composite;
    bool isolate; /**< Is a layer even if nothing else needs one, so that operators inside see only its content. */
    const fsk_layer_filter *filters;
    size_t filter_count;
    fsk_shadow shadow;     /**< Unlike the canvas's, it follows the transform: it acts as one last drop shadow. */
    bool cached;           /**< Keeps its picture until something in it changes, as a canvas's cached layer does. */
    uint32_t redraw_every; /**< For a cached node: shows changes inside it at most once in this many renders. */
} fsk_effects;

/** FSK_NODE_CLIP_ bits. 0 is a smooth clip to the inside, placed in the clipped node's coordinates. */
typedef uint32_t fsk_node_clip_flags;

enum {
    FSK_NODE_CLIP_WORLD = 1 << 0, /**< Places it in world coordinates. Within a pattern, those are the tile's. */
    FSK_NODE_CLIP_HARD = 1 << 1,
    FSK_NODE_CLIP_INVERSE = 1 << 2,
};

typedef enum fsk_picking {
    /** By its fill and stroke, if they have paint. Text goes by the box round its lines; images by their rectangle. */
    FSK_PICKING_PAINTED,
    FSK_PICKING_OUTLINE, /**< By its inside, painted or not, and its stroke. Text goes by its glyphs. */
    FSK_PICKING_NEVER,   /**< Neither it nor its descendants. */
} fsk_picking;

/* ---- Nodes, and the tree ---- */

/** All zero is an empty group that is not in the tree. */
typedef struct fsk_node_desc {
    fsk_node *parent; /**< It becomes the last child. With none, it can still be a clip, a mask or a tile. */
    fsk_shape shape;
    fsk_style style;
    fsk_matrix transform; /**< All zero means none. */
    fsk_point origin;
    fsk_node *clip;
    fsk_node_clip_flags clip_flags;
    fsk_effects effects;
    int32_t z_index;
    bool hidden;
    fsk_picking picking;
    const char *id;
    void *user;
} fsk_node_desc;

/** Creates a node, which belongs to the scene. `desc` may be NULL, and so may `node` if it is not wanted. */
FSK_API fsk_result fsk_node_create(fsk_scene *scene, const fsk_node_desc *desc, fsk_node **node);

/**
 * Destroys a node and its descendants. What they clipped or masked no longer is, and a pattern whose tile they were
 * paints nothing. The root is only emptied. NULL is ignored.
 */
FSK_API void fsk_node_destroy(fsk_node *node);

/**
 * Moves a node to just before `before` among `parent`'s children, or with NULL to the end, which is on top. With no
 * parent it leaves the tree, and lives on. Here and wherever one node is given to another, a cycle is refused.
 */
FSK_API fsk_result fsk_node_set_parent(fsk_node *node, fsk_node *parent, fsk_node *before);

/** The scene that a node belongs to. */
FSK_API fsk_scene *fsk_node_get_scene(const fsk_node *node);

/** Its parent, or NULL. */
FSK_API fsk_node *fsk_node_get_parent(const fsk_node *node);

/** How many children it has. */
FSK_API size_t fsk_node_get_child_count(const fsk_node *node);

/**
 * A child, counted in the order of drawing: by z-index, and then as they were put. NULL past the last. The first call
 * after children in the middle have come, gone or changed places goes through them all.
 */
FSK_API fsk_node *fsk_node_get_child(const fsk_node *node, size_t index);

/** The first of a node and its descendants to have this id, or NULL. It looks at each in turn. */
FSK_API fsk_node *fsk_node_find(const fsk_node *node, const char *id);

/* ---- Properties ---- */

/** Replaces the shape, with one of any kind, except that a group stays a group and no other becomes one. */
FSK_API fsk_result fsk_node_set_shape(fsk_node *node, fsk_shape shape);

/** The shape, as it was given. */
FSK_API fsk_shape fsk_node_get_shape(const fsk_node *node);

/** The shape's kind. */
FSK_API fsk_node_kind fsk_node_get_kind(const fsk_node *node);

/** A text node's layout, for carets and lines, or NULL. It is drawn at the shape's `from`. */
FSK_API const struct fsk_text_layout *fsk_node_get_text_layout(const fsk_node *node);

/** Adds the shape's outline to a path, in the node's coordinates: glyphs for text, and nothing for a group. */
FSK_API fsk_result fsk_path_add_node(fsk_path *path, const fsk_node *node);

/** Replaces the style. NULL is all zero. */
FSK_API fsk_result fsk_node_set_style(fsk_node *node, const fsk_style *style);

/** The style, as it was given. */
FSK_API fsk_style fsk_node_get_style(const fsk_node *node);

/** Replaces the effects. NULL is all zero. */
FSK_API fsk_result fsk_node_set_effects(fsk_node *node, const fsk_effects *effects);

/** The effects, as they were given. */
FSK_API fsk_effects fsk_node_get_effects(const fsk_node *node);

/** Fades the node as one picture. It starts at 1, and is clamped to 0..1. */
FSK_API void fsk_node_set_opacity(fsk_node *node, float opacity);

/** The opacity. */
FSK_API float fsk_node_get_opacity(const fsk_node *node);

/**
 * Clips a node and its descendants to another node's inside, or with NULL removes its clip. A group
 * clips to the union of its visible children, and the clips of all these apply too. Paints and effects do not.
 *
 * A clip, mask or tile can be shared, and may be in the tree. Its own transform counts; its ancestors do not, and
 * nor does whether it is itself hidden.
 */
FSK_API fsk_result fsk_node_set_clip(fsk_node *node, fsk_node *clip, fsk_node_clip_flags flags);

/** The clip, or NULL. `flags` may be NULL. */
FSK_API fsk_node *fsk_node_get_clip(const fsk_node *node, fsk_node_clip_flags *flags);

/** Masks a node with the picture of another, which is placed in its coordinates. NULL removes the mask. */
FSK_API fsk_result fsk_node_set_mask(fsk_node *node, fsk_node *mask, fsk_mask_kind kind);

/** The mask, or NULL. `kind` may be NULL. */
FSK_API fsk_node *fsk_node_get_mask(const fsk_node *node, fsk_mask_kind *kind);

/** Shows or hides a node with its descendants. What is hidden is not picked, and adds to no group's bounds. */
FSK_API void fsk_node_set_visible(fsk_node *node, bool visible);

/** Whether the node itself is visible, whatever its ancestors are. */
FSK_API bool fsk_node_is_visible(const fsk_node *node);

/** Puts a node over those of its siblings whose z-index is lower. It starts at 0. */
FSK_API void fsk_node_set_z_index(fsk_node *node, int32_t z_index);

/** The z-index. */
FSK_API int32_t fsk_node_get_z_index(const fsk_node *node);

/** Chooses how a node is picked. */
FSK_API fsk_result fsk_node_set_picking(fsk_node *node, fsk_picking picking);

/** How it is picked. */
FSK_API fsk_picking fsk_node_get_picking(const fsk_node *node);

/** Names a node, or with NULL takes its name away. Ids need not be unique. */
FSK_API fsk_result fsk_node_set_id(fsk_node *node, const char *id);

/** The id, or NULL. */
FSK_API const char *fsk_node_get_id(const fsk_node *node);

/** Keeps a pointer for the caller. */
FSK_API void fsk_node_set_user(fsk_node *node, void *user);

/** That pointer. */
FSK_API void *fsk_node_get_user(const fsk_node *node);

/** Says that a custom or hosted node would now draw something else. */
FSK_API void fsk_node_invalidate(fsk_node *node);

/* ---- Transforms, and the camera ---- */

/** Replaces the transform, which acts about the node's origin. */
FSK_API void fsk_node_set_transform(fsk_node *node, fsk_matrix transform);

/** The transform. */
FSK_API fsk_matrix fsk_node_get_transform(const fsk_node *node);

/** Chooses the point, in the node's coordinates, about which it is turned and scaled. It starts as (0, 0). */
FSK_API fsk_result fsk_node_set_origin(fsk_node *node, fsk_point origin);

/** The origin. */
FSK_API fsk_point fsk_node_get_origin(const fsk_node *node);

/** Moves a node further, in its parent's coordinates. */
FSK_API void fsk_node_translate(fsk_node *node, float x, float y);

/** Turns a node further clockwise, about its origin. */
FSK_API void fsk_node_rotate(fsk_node *node, float radians);

/** Scales a node further, along its own axes and about its origin. */
FSK_API void fsk_node_scale(fsk_node *node, float x, float y);

/** Shows the world's point p at p * zoom + pan in the window. */
typedef struct fsk_camera {
    fsk_point pan;
    float zoom; /**< Default: 1. */
} fsk_camera;

/** Moves the camera. It is refused if a number is not finite, or the zoom is negative. */
FSK_API fsk_result fsk_scene_set_camera(fsk_scene *scene, fsk_camera camera);

/** The camera. */
FSK_API fsk_camera fsk_scene_get_camera(const fsk_scene *scene);

/** Multiplies the zoom by a positive factor, and keeps what is at this point of the window in place. */
FSK_API fsk_result fsk_scene_zoom_at(fsk_scene *scene, fsk_point point, float factor);

typedef enum fsk_space {
    FSK_SPACE_LOCAL,  /**< The node's own, in which its shape and its children lie. */
    FSK_SPACE_PARENT, /**< After its transform and origin. */
    FSK_SPACE_WORLD,  /**< After those of all its ancestors, the root's included. */
    FSK_SPACE_WINDOW, /**< After the camera. These are the canvas's units, before the pixel ratio. */
} fsk_space;

/** The matrix from a node's own coordinates to `space`. */
FSK_API fsk_matrix fsk_node_get_matrix(const fsk_node *node, fsk_space space);

/** Takes a point from one of a node's spaces to another. False if a transform on the way cannot be undone. */
FSK_API bool fsk_node_convert_point(const fsk_node *node, fsk_space from, fsk_space to, fsk_point *point);

/* ---- Bounds and picking ---- */

typedef enum fsk_bounds_kind {
    FSK_BOUNDS_PAINTED,  /**< All that it may paint: with strokes, shadows and filters, within its clips. */
    FSK_BOUNDS_SHAPE,    /**< The same without effects, as for a selection box. */
    FSK_BOUNDS_GEOMETRY, /**< Without strokes and clips either, and text by its lines: SVG's bounding box. */
} fsk_bounds_kind;

/**
 * Gives the upright rectangle in `space` round a node and its visible descendants, cut to that round each clip.
 * The ancestors' clips count in the world and the window. It is all zero if nothing is left, and reaches 1e30 each
 * way for an operator or filter that acts everywhere.
 */
FSK_API fsk_result fsk_node_get_bounds(const fsk_node *node, fsk_bounds_kind kind, fsk_space space, fsk_rect *bounds);

/** Where to look for nodes, in the window. */
typedef struct fsk_pick {
    fsk_rect area;          /**< With no size it is a point: {.area = {x, y}}. */
    float tolerance;        /**< A stroke is also hit this far from its centre line. Clips are never widened. */
    const fsk_node *except; /**< Is left out with its descendants, as the node that is being dragged might be. */
} fsk_pick;

/**
 * Gives the top node that reaches into the area within all of its clips, or NULL. It is never a group.
 * Opacity, masks and effects play no part.
 */
FSK_API fsk_result fsk_scene_pick(fsk_scene *scene, const fsk_pick *pick, fsk_node **node);

/** Finds all such nodes, from the top down. It stores at most `capacity`, and gives how many there are. */
FSK_API fsk_result fsk_scene_pick_all(fsk_scene *scene, const fsk_pick *pick, fsk_node **nodes, size_t capacity,
                                      size_t *count);

/* ---- Drawing ---- */

/**
 * Begins a frame of the canvas, draws what has changed since the last render, and ends the frame. If nothing that can
 * be seen has changed it draws nothing, and returns FSK_NOT_READY: the program can sleep until its next event.
 *
 * The target must still hold the last render. Another target, canvas, pixel ratio, clear colour or camera redraws all
 * of it, as does the render after an error. With FSK_LOAD_KEEP the whole scene is drawn over what is there, each time.
 */
FSK_API fsk_result fsk_scene_render(fsk_scene *scene, fsk_canvas *canvas, const fsk_canvas_frame *frame);

/** With `partial` false, any change redraws the whole target. It starts as true. */
FSK_API void fsk_scene_set_partial_redraw(fsk_scene *scene, bool partial);

/** Has the next render redraw part of the window, or with NULL all of it: after drawing over it, for example. */
FSK_API void fsk_scene_invalidate(fsk_scene *scene, const fsk_rect *area);

enum { FSK_MAX_REDRAWN_AREAS = 8 };

/** What the last render did. */
typedef struct fsk_scene_stats {
    fsk_irect areas[FSK_MAX_REDRAWN_AREAS]; /**< The pixels that were redrawn. They do not overlap. */
    size_t area_count;
    size_t shapes_drawn;
    bool waiting; /**< A node with `redraw_every` has changes yet to show, so render again even if nothing was drawn. */
} fsk_scene_stats;

/** Describes the last render. */
FSK_API fsk_scene_stats fsk_scene_get_stats(const fsk_scene *scene);

/**
 * Draws one node with its descendants, clip, mask and effects in an open frame, even if it is hidden. The canvas's
 * present units stand for its parent's coordinates, and the canvas's clip and global alpha apply. An error fails the
 * frame. The camera plays no part, and what the next render has to redraw is not forgotten.
 */
FSK_API void fsk_canvas_draw_node(fsk_canvas *canvas, const fsk_node *node);

FSK_END_DECLS
#endif
