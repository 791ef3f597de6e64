/* Room for images in textures. Small ones share pages, so that draws of different images still form one batch. */
#ifndef FRISKET_GPU_PAGES_H
#define FRISKET_GPU_PAGES_H

#include "geometry/box.h"
#include "gpu/source.h"

enum { FSKI_PAGE_CELLS = 64 };

typedef struct fski_page {
    struct fski_page *next;
    fski_source source;
    int32_t width, height;
    int32_t cell;                    /* texels along a cell's side; 0 if the page is one image's own */
    uint64_t taken[FSKI_PAGE_CELLS]; /* a bit for each cell, by row */
} fski_page;

typedef struct fski_pages {
    fsk_device *device;
    fski_page *first;
    fski_page *spare; /* the last that was one image's own */
} fski_pages;

typedef struct fski_slot {
    fski_page *page;
    fski_box box;
} fski_slot;

/* Finds room for this many RGBA8 texels, which a texture must be able to hold. */
fsk_result fski_pages_take(fski_pages *pages, const char *label, int32_t width, int32_t height, fski_slot *slot);

/*
 * Frees the room, and a shared page with it if that is now empty. An image's own page becomes the spare, since the next
 * photo or video frame is often as large, and fresh memory costs several times the upload. The slot may have no page.
 */
void fski_pages_give_back(fski_pages *pages, const fski_slot *slot);

void fski_pages_drop_spare(fski_pages *pages);

#endif
