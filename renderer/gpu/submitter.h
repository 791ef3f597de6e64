/* Uploads a draw list and draws it, and owns the device objects that this takes. */
#ifndef FRISKET_GPU_SUBMITTER_H
#define FRISKET_GPU_SUBMITTER_H

#include "gpu/draw_list.h"
#include "gpu/programs.h"

typedef enum fski_filter {
    FSKI_FILTER_NEAREST,
    FSKI_FILTER_LINEAR,
    FSKI_FILTER_TRILINEAR,
    FSKI_FILTER_COUNT
} fski_filter;

/* A texture that quads sample. Its bindings also hold the coverage atlas, and are made again when that is. */
struct fski_source {
    fsk_texture texture, bound_atlas;
    fsk_bindings bindings[FSKI_FILTER_COUNT];
};

typedef struct fski_submitter {
    fsk_device *device;
    fski_programs programs;
    fsk_sampler samplers[FSKI_FILTER_COUNT];
    fsk_buffer records;
    size_t records_size;
    fsk_texture atlas;
    int32_t atlas_rows;
    fski_source no_image;
} fski_submitter;

/* Draws the list in one pass, on a target of this size. It leaves the list as it is. */
fsk_result fski_submit(fski_submitter *submitter, fski_draw_list *list, const fsk_pass_desc *pass, fski_box target);

void fski_submitter_release(fski_submitter *submitter);

/* Destroys a source's bindings, and not its texture. */
void fski_source_unbind(fski_source *source, fsk_device *device);

#endif
