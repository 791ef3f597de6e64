/* How an image gets back onto a device: from its own copy of its pixels, unless the caller has offered a source. */
#include "canvas/image.h"

#include "basics.h"

static size_t row_bytes(const fsk_image *image) { return (size_t)image->pyramid.levels[0].width * 4; }

static size_t copy_bytes(const fsk_image *image) { return row_bytes(image) * (size_t)image->pyramid.levels[0].height; }

static void replace_spare_copy(fsk_canvas *canvas, uint8_t *bytes, size_t size) {
    fsk_host_free(canvas->host, canvas->spare_copy);
    canvas->spare_copy = bytes;
    canvas->spare_copy_size = size;
}

void fski_image_drop_backup(fsk_image *image) {
    if (image->backup.copy) replace_spare_copy(image->canvas, image->backup.copy, copy_bytes(image));
}

void fski_images_drop_spares(fsk_canvas *canvas) {
    replace_spare_copy(canvas, NULL, 0);
    fski_pages_drop_spare(&canvas->pages);
}

/* Not zeroed, since all of it is about to be written. False if memory ran out. */
static bool allocate_copy(fsk_image *image) {
    fsk_canvas *canvas = image->canvas;
    if (canvas->spare_copy_size == copy_bytes(image)) {
        image->backup.copy = canvas->spare_copy;
        canvas->spare_copy = NULL;
    }
    replace_spare_copy(canvas, NULL, 0);
    size_t capacity = 0;
    return image->backup.copy || fsk_host_reserve(canvas->host, &image->backup.copy, &capacity, copy_bytes(image), 1);
}

fsk_result fski_image_back_up(fsk_image *image, const char *call, fski_pixels pixels) {
    fski_backup *backup = &image->backup;
    const fski_level *size = image->pyramid.levels;
    if (backup->borrows) backup->pixels = pixels;
    if (backup->borrows || backup->restore) return FSK_OK;
    if (!backup->copy && !allocate_copy(image))
        return fsk_host_fail(image->canvas->host, FSK_ERROR_OUT_OF_MEMORY,
                             "%s: out of memory for a copy of %d x %d pixels", call, size->width, size->height);
    fski_pack_rows(backup->copy, pixels.bytes, (size_t)size->height, row_bytes(image), pixels.stride);
    backup->pixels = (fski_pixels){backup->copy, row_bytes(image), pixels.premultiplied};
    return FSK_OK;
}

static bool is_sparse(const fski_page *page) {
    int taken = 0;
    for (int y = 0; y < FSKI_PAGE_CELLS; y++) taken += __builtin_popcountll(page->taken[y]);
    return page->cell && taken < FSKI_PAGE_CELLS * FSKI_PAGE_CELLS / 4;
}

void fski_images_leave_sparse_pages(fsk_canvas *canvas) {
    for (fsk_image *image = canvas->images; image; image = image->next)
        if (image->backup.pixels.bytes && image->pyramid.shared.page && is_sparse(image->pyramid.shared.page))
            fski_image_evict(image);
}

bool fski_image_bring_back(fsk_image *image, const char *call) {
    fsk_canvas *canvas = image->canvas;
    const fski_backup *backup = &image->backup;
    fsk_result result = FSK_OK;
    if (backup->pixels.bytes) result = fski_image_upload(image, NULL, backup->pixels);
    else if (backup->restore) result = backup->restore(backup->user, image);
    if (!fski_canvas_note(canvas, result)) return false;

    if (image->absent)
        fski_canvas_note(
            canvas, fsk_host_fail(canvas->host, FSK_ERROR_INVALID_STATE, "%s: a %d x %d image %s", call,
                                  image->pyramid.levels[0].width, image->pyramid.levels[0].height,
                                  image->wrapped ? "lost its texture with the last device: call fsk_image_set_texture()"
                                                 : "was not updated by its `restore`"));
    return canvas->drawing;
}
