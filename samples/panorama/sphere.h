/* A panorama on the GPU, seen from its centre. */
#ifndef FRISKET_PANORAMA_SPHERE_H
#define FRISKET_PANORAMA_SPHERE_H

#include "camera.h"
#include "sheet.h"

typedef struct book {
    fsk_texture pages;
    fsk_bindings bindings;
} book;

typedef struct sphere {
    book *books;
    int32_t book_count;
    fsk_buffer layout;
    fsk_program program;
    fsk_pipeline pipeline;
} sphere;

/* Uploads a finished sheet, which is not needed afterwards. */
sphere sphere_create(const sample *app, const sheet *source);

void sphere_destroy(const sample *app, const sphere *self);

/* Fills the frame, in a pass of its own. */
void sphere_draw(fsk_device *device, const sphere *self, const sample_frame *frame, const camera *eye);

#endif
