/* What the canvas's files share. */
#ifndef FRISKET_CANVAS_CANVAS_H
#define FRISKET_CANVAS_CANVAS_H

#include "canvas/glyphs.h"
#include "canvas/layer.h"
#include "geometry/blurrer.h"
#include "gpu/blending.h"
#include "gpu/gauge.h"
#include "gpu/surface.h"

#include <frisket/canvas.h>

/* What save and restore keep. */
typedef struct fski_state {
    fsk_matrix matrix; /* to pixels, so with the pixel ratio */
    float alpha;
    fsk_image_filter image_filter;
    fsk_composite composite;
    fsk_shadow shadow; /* its alpha is 0 if there is none */
    size_t clip_count;
} fski_state;

/* Something that keeps images in a canvas, and may outlive it. */
typedef struct fski_tenant {
    struct fski_tenant *next;
    void (*leave)(struct fski_tenant *tenant); /* destroys those, and takes itself off the canvas's list */
} fski_tenant;

/* What working memory grows with. */
enum {
    FSKI_GAUGE_DRAWS,
    FSKI_GAUGE_PATH,
    FSKI_GAUGE_SAVES,
    FSKI_GAUGE_LAYERS,
    FSKI_GAUGE_TARGET,
    FSKI_GAUGE_BLENDING,
    FSKI_GAUGE_IMAGES,
    FSKI_GAUGE_COUNT
};

/* About how much of it a path's point, a saved state with its clip, and a layer take. */
enum { FSKI_POINT_COST = 64, FSKI_SAVE_COST = 512, FSKI_LAYER_COST = 128 << 10 };

/* life.c sets up and lets go of all that it holds. */
struct fsk_canvas {
    fsk_device *device; /* NULL between two */
    const fsk_host *host;
    fsk_host own_host; /* the device's, which `host` points to */
    fski_gauge gauges[FSKI_GAUGE_COUNT];
    size_t image_bytes; /* of their first levels, on the device */
    uint64_t last_image_version;
    fski_tracer tracer;
    fski_blurrer blurrer;
    fski_submitter submitter;
    fski_surface surface;
    fski_pages pages;
    uint8_t *spare_copy; /* of the last image destroyed */
    size_t spare_copy_size;
    fski_pool pool;
    fski_filters filters;
    FSKI_ARRAY(fski_layer *) layers; /* as many as were ever open at once */
    FSKI_ARRAY(fski_kept_layer) kept;
    size_t kept_bytes;
    size_t deepest_sheet; /* that has draws waiting */
    size_t small_layers;  /* in this frame */
    size_t full_sheets;   /* in this epoch */
    uint64_t epoch;       /* changes whenever no layer has draws waiting */
    fski_glyph_cache glyphs;
    fski_tenant *tenants;
    fsk_image *images; /* a list */
    fsk_path outline;  /* of a shape that has to be drawn as a path */
    fsk_path hairline; /* at full size, in a layer that is drawn small */

    /* The frame. */
    bool open;
    bool starts_early; /* a software driver shades one part of it while the next is recorded and set up */
    bool drawing;      /* it is open, and nothing has failed */
    fsk_result result;
    float pixel_ratio;
    size_t depth;
    fski_layer *layer;     /* the one at that depth */
    fski_painter *painter; /* its own */
    fski_clip_counts clip_counts;
    fski_state state;
    FSKI_ARRAY(fski_state) saved;
};

fsk_result fski_canvas_check_device(const fsk_canvas *canvas, const char *call);

/* Counts a frame, and gives back working memory if a spike is over. No draws may be waiting. */
void fski_canvas_review_memory(fsk_canvas *canvas);

/* Says that `call` came outside a frame, unless that is because the frame has failed. */
void fski_canvas_refuse(fsk_canvas *canvas, const char *call);

/* Whether `call` can go ahead. */
static inline bool fski_canvas_ready(fsk_canvas *canvas, const char *call) {
    if (canvas->drawing) return true;
    fski_canvas_refuse(canvas, call);
    return false;
}

/* Fails the frame, with the message "CALL: PROBLEM". */
void fski_canvas_fail(fsk_canvas *canvas, const char *call, fsk_result result, const char *problem);

static inline void fski_canvas_check_memory(fsk_canvas *canvas, const char *call, bool had_enough) {
    if (!had_enough) fski_canvas_fail(canvas, call, FSK_ERROR_OUT_OF_MEMORY, "out of memory");
}

/* Takes a result whose message, if it is an error, has been sent. Returns whether the frame goes on. */
bool fski_canvas_note(fsk_canvas *canvas, fsk_result result);

/* Hands every layer's draws so far to the device. */
void fski_canvas_flush(fsk_canvas *canvas);

/* Makes one more layer, for use when the stack gets that deep. False if memory ran out. */
bool fski_canvas_add_layer(fsk_canvas *canvas);

/* Ends the innermost layer. If the frame has failed, that only gives back what it holds. */
void fski_canvas_close_layer(fsk_canvas *canvas, const char *call);

/* Goes back to the state last saved, which there must be. */
static inline void fski_canvas_pop_state(fsk_canvas *canvas) {
    canvas->state = canvas->saved.items[--canvas->saved.count];
    canvas->painter->clips.clips.count = canvas->state.clip_count;
    canvas->painter->composite = canvas->state.composite;
}

/* Hands the current layer's draws so far to the device. */
void fski_canvas_send(fsk_canvas *canvas);

/* Ends a call that painted, or ran out of memory. */
static inline void fski_canvas_painted(fsk_canvas *canvas, const char *call, bool had_enough_memory) {
    fski_canvas_check_memory(canvas, call, had_enough_memory);
    const fski_draw_list *list = &canvas->painter->list;
    if (fski_draw_list_is_full(list) || (canvas->starts_early && fski_draw_list_is_ripe(list) && canvas->depth == 0))
        fski_canvas_send(canvas);
}

/* Whether `call` can go ahead with this path. */
bool fski_canvas_accept_path(fsk_canvas *canvas, const char *call, const fsk_path *path);

/* A rectangle whose corners may be round, in the canvas's units. */
typedef struct fski_figure {
    fsk_rect rect; /* normalized */
    fsk_point radius;
    bool not_finite; /* it was given a NaN or an infinity, and so has no size */
} fski_figure;

/* These give a figure of no size for one that is empty. */
fski_figure fski_figure_rounded_rect(fsk_rect rect, float radius);
fski_figure fski_figure_ellipse(float center_x, float center_y, float radius_x, float radius_y);

/* The figure as a path under the present transform, which is valid until the next such call. */
fski_region fski_canvas_outline(fsk_canvas *canvas, fski_figure figure);

void fski_canvas_fill_figure(fsk_canvas *canvas, const char *call, fski_figure figure, const fski_ink *ink);

/* One whole draw. */
void fski_canvas_fill(fsk_canvas *canvas, const char *call, fski_figure figure, const fsk_paint *paint);

/* One whole draw of a ready canvas, if the path is one straight line whose stroke is a rectangle. Otherwise false. */
bool fski_canvas_stroke_as_bar(fsk_canvas *canvas, const char *call, const fsk_path *path, const fsk_stroke *stroke,
                               const fsk_paint *paint);

/* Something to draw under the present transform, perhaps twice: once for its shadow. */
typedef struct fski_drawing {
    void (*draw)(fsk_canvas *canvas, const char *call, const struct fski_drawing *drawing);
    const void *subject;
    const fsk_paint *paint;    /* NULL for an image */
    const fski_figure *figure; /* with a paint, its shape is this figure or else this producer's */
    const fski_producer *producer;
} fski_drawing;

/* The drawing of a producer's shape. Both must outlive it. */
fski_drawing fski_drawing_of(const fski_producer *producer, const fsk_paint *paint);

void fski_canvas_compose_fully(fsk_canvas *canvas, const char *call, const fski_drawing *drawing);

/* One whole draw of a ready canvas, with its shadow and its operator. */
static inline void fski_canvas_compose(fsk_canvas *canvas, const char *call, const fski_drawing *drawing) {
    if (canvas->state.shadow.color.a > 0 || fski_is_unbounded(canvas->state.composite))
        fski_canvas_compose_fully(canvas, call, drawing);
    else drawing->draw(canvas, call, drawing);
}

typedef struct fski_shadow_in_pixels {
    fsk_point offset, deviation;
} fski_shadow_in_pixels;

/* False if there is none. */
bool fski_canvas_shadow(const fsk_canvas *canvas, fski_shadow_in_pixels *shadow);

/* Round the pixels that show, and those that cast a shadow on them. */
fski_box fski_canvas_box_that_matters(const fsk_canvas *canvas);

/* One whole draw of a ready canvas: the producer's shape in this paint, under all of the present state.
 * A shadow moves canvas->state.matrix and asks again, so the producer must read that when it is called. */
void fski_canvas_paint(fsk_canvas *canvas, const char *call, fski_producer producer, const fsk_paint *paint);

/* Starts an ink with a colour, times the global alpha. False if that is invisible. */
bool fski_canvas_mix_ink(const fsk_canvas *canvas, fsk_color color, fski_ink *ink);

/* What is wrong with a gradient, or NULL. */
const char *fski_gradient_problem(const fsk_gradient *gradient);

/* As fski_canvas_mix_ink(), for any paint. The ink is good for one draw, straight away. */
bool fski_canvas_mix_paint(fsk_canvas *canvas, const char *call, const fsk_paint *paint, fski_ink *ink);

#endif
