/* What the scene's files share. */
#ifndef FRISKET_SCENE_SCENE_H
#define FRISKET_SCENE_SCENE_H

#include "basics.h"
#include "canvas/canvas.h"
#include "scene/children.h"

/* The pixels that the next render has to draw. The boxes do not overlap. */
typedef struct fski_dirty_areas {
    fski_box boxes[FSK_MAX_REDRAWN_AREAS];
    size_t count;
    bool all;
} fski_dirty_areas;

/* A pattern's tile, drawn at one size. */
typedef struct fski_tile {
    const fsk_node *node; /* only compared, since it may have gone */
    uint64_t revision, last_use;
    uint64_t used_in; /* the canvas's frame */
    fsk_rect rect;
    int32_t width, height;
    fsk_texture texture;
    fsk_image *image;
} fski_tile;

/* About how much working memory, and room in its group, a node takes. */
enum { FSKI_NODE_COST = 64 };

struct fsk_scene {
    fski_tenant tenant; /* of `canvas` */
    fsk_host host;
    fsk_node *root;
    fsk_node *loose; /* the nodes that have no parent, the root included */
    fsk_scene_image *images;
    fsk_camera camera;
    uint64_t clock;              /* gives revisions, and orders the tiles' uses */
    float hairline_reach;        /* the furthest that any has gone from its line, in pixels */
    FSKI_ARRAY(fsk_node *) late; /* those with `redraw_every` */

    /* The last render. */
    fsk_canvas *canvas;
    uint64_t tenancy; /* counts the canvases, so that no cached picture is left from an earlier stay */
    fsk_canvas_frame frame;
    fski_box target;
    fsk_scene_stats stats;
    uint64_t renders;
    fski_dirty_areas damage;
    bool whole_frames, drawing;
    FSKI_ARRAY(fski_tile) tiles;

    /* Working memory. */
    size_t node_count;
    fski_gauge gauge;          /* of that */
    uint64_t reviewed_in;      /* the canvas's frame in which a node was last drawn by itself */
    FSKI_ARRAY(uint64_t) keys; /* as many as the largest group has children, so that sorting cannot fail */
    FSKI_ARRAY(uint64_t) candidates;
    FSKI_ARRAY(struct fski_update_frame) updates;
    FSKI_ARRAY(struct fski_task) tasks;
    FSKI_ARRAY(struct fski_fold_frame) folds;
    FSKI_ARRAY(struct fski_pick_frame) picks;
    FSKI_ARRAY(struct fski_placed_clip) cuts;
    fsk_path outline, placed_outline;
    fski_tracer tracer;
    fski_full_style *spare_style;
    struct fski_text *spare_text;
};

static inline fsk_result fski_scene_refuse(const fsk_scene *scene, const char *call, const char *problem) {
    fsk_host_fail(&scene->host, FSK_ERROR_INVALID_ARGUMENT, "%s: %s", call, problem);
    return FSK_ERROR_INVALID_ARGUMENT;
}

static inline fsk_result fski_scene_check_memory(const fsk_scene *scene, const char *call, bool had_enough) {
    if (had_enough) return FSK_OK;
    fsk_host_fail(&scene->host, FSK_ERROR_OUT_OF_MEMORY, "%s: out of memory", call);
    return FSK_ERROR_OUT_OF_MEMORY;
}

/* Refuses a call that comes from a node's draw callback. */
fsk_result fski_scene_check_idle(const fsk_scene *scene, const char *call);

/* From the world to the window, times a pixel ratio. */
static inline fsk_matrix fski_scene_view(const fsk_scene *scene, float ratio) {
    const fsk_camera *c = &scene->camera;
    return (fsk_matrix){c->zoom * ratio, 0, 0, c->zoom * ratio, c->pan.x * ratio, c->pan.y * ratio};
}

/* From the world to the pixels of the last render. */
static inline fsk_matrix fski_scene_to_pixels(const fsk_scene *scene) {
    return fski_scene_view(scene, scene->frame.pixel_ratio);
}

/* How many pixels past its box a node can paint: by hairlines, antialiasing, and resampling a cached picture. */
static inline fsk_point fski_scene_margin(const fsk_scene *scene) {
    return (fsk_point){scene->hairline_reach + 2, scene->hairline_reach + 2};
}

/* A cursor that makes no use of the index. */
static inline fski_cursor fski_cursor_over_all(const fsk_node *group, fski_bounds view) {
    return (fski_cursor){group, view, group->children.start, group->children.end, group->scene->candidates.count};
}

/* The lowest or the highest child that is left. NULL ends the cursor. */
static inline fsk_node *fski_cursor_next(fski_cursor *cursor, bool from_top) {
    fsk_scene *scene = cursor->group->scene;
    while (cursor->next < cursor->end) {
        size_t at = from_top ? --cursor->end : cursor->next++;
        fsk_node *child = cursor->group->children.order[cursor->listed ? scene->candidates.items[at] : at];
        if (child && !child->hidden && fski_extents_meet(child->box, cursor->view)) return child;
    }
    scene->candidates.count = cursor->floor;
    return NULL;
}

/* Brings the root up to date, and then `node`. */
fsk_result fski_scene_update(fsk_scene *scene, const char *call, const fsk_node *node);

/* Makes the scene's placed outline that of a stroke in pixels, as far as it matters within `view`. */
fsk_result fski_scene_place_stroke(fsk_scene *scene, const char *call, const fsk_path *path, const fsk_stroke *line,
                                   const fsk_matrix *matrix, fski_bounds view);

/* Has the next render draw these pixels. */
void fski_scene_damage(fsk_scene *scene, fski_bounds pixels);

/* Moves the scene to a canvas, or with NULL off its present one. */
void fski_scene_move_in(fsk_scene *scene, fsk_canvas *canvas);

/* ---- Working memory (memory.c) ---- */

void fski_scene_start_working(fsk_scene *scene);
void fski_scene_stop_working(fsk_scene *scene);

/* Counts a frame on its canvas, and gives back what has gone unused. */
void fski_scene_review_memory(fsk_scene *scene);

/* ---- Drawing. These fail the canvas's frame if they have to. ---- */

/* Draws an updated node. The canvas's transform is its parent's, and `world` is the world's. */
void fski_scene_draw(fsk_scene *scene, const char *call, const fsk_node *node, fsk_matrix world);

/* Draws a leaf that has no extra part, under the canvas's transform. */
void fski_paint_plain(const fsk_node *node, const char *call);

/* Draws any leaf's picture, or its fill or its stroke. `tile` is the brush's, if it needs one. */
void fski_paint_picture(const fsk_node *node, const char *call);
void fski_paint_part(const fsk_node *node, const char *call, fski_link_role part, const fski_tile *tile);

/* Narrows the canvas's clip to a leaf. */
void fski_clip_to_leaf(const fsk_node *node, const char *call, fsk_clip_flags flags);

/* The image as the scene's canvas has it, or NULL. */
fsk_image *fski_scene_image_upload(fsk_scene_image *image);

/* The tile that a pattern needs under the canvas's transform, with no image yet. It has no size if it is empty. */
fski_tile fski_tile_plan(const fsk_canvas *canvas, const fsk_scene_pattern *pattern);

/* The one that has been drawn to this plan, or NULL. */
fski_tile *fski_tile_find(fsk_scene *scene, const fski_tile *plan);

/* Ends the offscreen drawing of a tile, and keeps it. Valid until the next is kept. */
fski_tile *fski_tile_keep(fsk_scene *scene, const char *call, const fski_tile *plan);

void fski_tiles_drop_idle(fsk_scene *scene);

void fski_tiles_release(fsk_scene *scene);

#endif
