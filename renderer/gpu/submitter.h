/* Draws a draw list, and owns the device objects that this takes. */
#ifndef FRISKET_GPU_SUBMITTER_H
#define FRISKET_GPU_SUBMITTER_H

#include "gpu/programs.h"
#include "gpu/uploads.h"

/* The two copies of the target that FSKI_PAINT_COMBINE reads. */
typedef struct fski_combiner {
    fski_source source;
    fsk_format format;
    int32_t width, height;
} fski_combiner;

typedef struct fski_submitter {
    fsk_device *device;
    fski_programs programs;
    fski_samplers samplers;
    fski_uploads uploads;
    fski_source no_image;
    fski_combiner combiners[2]; /* for RGBA8, which layers have, and for any other format */
    size_t bytes_for_blending;  /* the most of those that a pass has needed, since the canvas last looked */
} fski_submitter;

typedef struct fski_destination {
    fsk_pass_desc pass;
    fsk_attachment color; /* what the pass draws into */
    fski_box box;         /* where all of that lies, in the list's pixels */
    fski_box scissor;     /* the part that may be drawn on */
} fski_destination;

static inline fsk_irect fski_on_target(const fski_destination *destination, fski_box box) {
    return (fsk_irect){box.x0 - destination->box.x0, box.y0 - destination->box.y0, box.x1 - box.x0, box.y1 - box.y0};
}

/* Runs in the pass after the list's own draws. */
typedef struct fski_pass_guest {
    fsk_result (*run)(void *user);
    void *user;
} fski_pass_guest;

/* Draws the list in one pass, and leaves it as it is. `guest` may be NULL. */
fsk_result fski_submit(fski_submitter *submitter, fski_draw_list *list, const fski_destination *destination,
                       const fski_pass_guest *guest);

/* Frees what has grown to fit the lists so far. */
void fski_submitter_trim(fski_submitter *submitter);

void fski_submitter_release(fski_submitter *submitter);

#endif
