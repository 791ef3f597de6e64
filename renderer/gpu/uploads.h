/* Where a draw list's records, coverage and ramps go on the GPU. Each grows to fit. */
#ifndef FRISKET_GPU_UPLOADS_H
#define FRISKET_GPU_UPLOADS_H

#include "gpu/draw_list.h"
#include "gpu/source.h"

/* A long array of texels, wrapped into rows. */
typedef struct fski_tape {
    fski_source source;
    int32_t rows;
} fski_tape;

typedef struct fski_uploads {
    fsk_buffer records;
    size_t records_size;
    fski_tape atlas, ramps;
} fski_uploads;

/* Uploads the list, and gives its records as they now lie in the buffer. */
fsk_result fski_upload(fski_uploads *uploads, fsk_device *device, fski_draw_list *list, fsk_data *records);

void fski_uploads_release(fski_uploads *uploads, fsk_device *device);

#endif
