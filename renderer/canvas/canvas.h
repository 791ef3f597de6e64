/* What the canvas's files share. */
#ifndef FRISKET_CANVAS_CANVAS_H
#define FRISKET_CANVAS_CANVAS_H

#include "canvas/glyphs.h"
#include "gpu/pages.h"
#include "gpu/painter.h"
#include "gpu/surface.h"

#include <frisket/canvas.h>

/* What save and restore keep. */
typedef struct fski_state {
    fsk_matrix matrix; /* to pixels, so with the pixel ratio */
    float alpha;
    fsk_image_filter image_filter;
    size_t clip_count;
} fski_state;

struct fsk_canvas {
    fsk_device *device;
    const fsk_host *host;
    fski_painter painter;
    fski_submitter submitter;
    fski_surface surface;
    fski_pages pages;
    fski_glyph_cache glyphs;
    fsk_image *images; /* a list */
    fsk_path outline;  /* of a shape that has to be drawn as a path */

    /* The frame. */
    bool open;
    bool drawing; /* it is open, and nothing has failed */
    fsk_result result;
    float pixel_ratio;
    fsk_pass_desc pass; /* the next one */
    fski_state state;
    FSKI_ARRAY(fski_state) saved;
};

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

/* Hands the draws so far to the device. */
void fski_canvas_flush(fsk_canvas *canvas);

/* Ends a call that painted, or ran out of memory. */
static inline void fski_canvas_painted(fsk_canvas *canvas, const char *call, bool had_enough_memory) {
    fski_canvas_check_memory(canvas, call, had_enough_memory);
    if (fski_draw_list_is_full(&canvas->painter.list)) fski_canvas_flush(canvas);
}

/* Whether `call` can go ahead with this path. */
bool fski_canvas_accept_path(fsk_canvas *canvas, const char *call, const fsk_path *path);

/* A rectangle whose corners may be round, in the canvas's units. */
typedef struct fski_figure {
    fsk_rect rect; /* normalized */
    fsk_point radius;
} fski_figure;

/* These give a figure of no size for one that is empty. */
fski_figure fski_figure_rounded_rect(fsk_rect rect, float radius);
fski_figure fski_figure_ellipse(float center_x, float center_y, float radius_x, float radius_y);

/* The figure as a path under the present transform, which is valid until the next such call. */
fski_region fski_canvas_outline(fsk_canvas *canvas, fski_figure figure);

void fski_canvas_fill_figure(fsk_canvas *canvas, const char *call, fski_figure figure, const fski_ink *ink);

/* One whole draw of a ready canvas: the producer's shape in this paint, under all of the present state. */
void fski_canvas_paint(fsk_canvas *canvas, const char *call, fski_producer producer, const fsk_paint *paint);

/* Starts an ink with a colour, times the global alpha. False if that is invisible. */
bool fski_canvas_mix_ink(const fsk_canvas *canvas, fsk_color color, fski_ink *ink);

#endif
