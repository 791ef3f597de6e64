/*
 * How an image gets back onto a device.
 *
 * A small one keeps a copy of its pixels. For a large one that would take as long as all the rest of creating it, so
 * it is read back as the canvas leaves a device. Only if that device is lost does it need the caller's help.
 */
#include "canvas/image.h"

#include "gpu/result.h"

static size_t row_bytes(const fsk_image *image) { return (size_t)image->pyramid.levels[0].width * 4; }

static bool is_small(const fsk_image *image) {
    return (int64_t)image->pyramid.levels[0].width * image->pyramid.levels[0].height <= FSK_MAX_COPIED_IMAGE_PIXELS;
}

static void drop_copy(fsk_image *image) {
    fsk_host_free(image->canvas->host, image->backup.copy);
    image->backup.copy = NULL;
    image->backup.pixels = (fski_pixels){0};
}

/* Not zeroed, since all of it is about to be written. NULL if memory ran out, which has then been reported. */
static uint8_t *allocate_rows(const fsk_image *image, const char *call, int32_t width, int32_t height) {
    uint8_t *rows = NULL;
    size_t capacity = 0;
    if (!fsk_host_reserve(image->canvas->host, &rows, &capacity, (size_t)height * (size_t)width, 4))
        fsk_host_fail(image->canvas->host, FSK_ERROR_OUT_OF_MEMORY, "%s: out of memory for a copy of %d x %d pixels",
                      call, width, height);
    return rows;
}

fsk_result fski_image_back_up(fsk_image *image, const char *call, fski_pixels pixels) {
    fski_backup *backup = &image->backup;
    const fski_level *size = image->pyramid.levels;
    if (backup->borrows) {
        backup->pixels = pixels;
    } else if (backup->restore || (!is_small(image) && image->canvas->device)) {
        drop_copy(image);
    } else {
        if (!backup->copy) backup->copy = allocate_rows(image, call, size->width, size->height);
        if (!backup->copy) return FSK_ERROR_OUT_OF_MEMORY;
        fski_copy_rows(backup->copy, row_bytes(image), pixels, size->width, size->height);
        backup->pixels = (fski_pixels){backup->copy, row_bytes(image), pixels.premultiplied};
    }
    return FSK_OK;
}

/* ---- Leaving a device ---- */

static fsk_result read_texels(const fsk_image *image, const fski_page *page, fski_box box, uint8_t *rows) {
    fsk_texture_region region = {.x = box.x0, .y = box.y0, .width = box.x1 - box.x0, .height = box.y1 - box.y0};
    return fsk_texture_read(image->canvas->device, page->source.texture, &region, rows, 4 * (size_t)fski_box_area(box));
}

static fsk_result read_first_level(const fsk_image *image, const char *call, uint8_t *copy) {
    const fski_pyramid *pyramid = &image->pyramid;
    const fski_level *level = pyramid->levels;
    if (level->columns == 0)
        return read_texels(image, pyramid->shared.page,
                           (fski_box){level->x, level->y, level->x + level->width, level->y + level->height}, copy);
    fsk_result result = FSK_OK;
    for (int32_t i = 0; i < level->columns * level->rows && result == FSK_OK; i++) {
        fski_box box = fski_pyramid_tile_box(pyramid, level, i, true);
        int32_t width = box.x1 - box.x0, height = box.y1 - box.y0;
        uint8_t *tile = allocate_rows(image, call, width, height);
        result =
            tile ? read_texels(image, pyramid->tiles[i].page, pyramid->tiles[i].box, tile) : FSK_ERROR_OUT_OF_MEMORY;
        if (result == FSK_OK)
            fski_copy_rows(copy + (size_t)box.y0 * row_bytes(image) + (size_t)box.x0 * 4, row_bytes(image),
                           (fski_pixels){tile, (size_t)width * 4}, width, height);
        fsk_host_free(image->canvas->host, tile);
    }
    return result;
}

static fsk_result read_back(fsk_image *image, const char *call) {
    const fski_level *size = image->pyramid.levels;
    /* Finds out that the device is lost before any memory is spent. */
    FSKI_TRY(fsk_device_wait(image->canvas->device));
    uint8_t *copy = image->backup.copy = allocate_rows(image, call, size->width, size->height);
    fsk_result result = copy ? read_first_level(image, call, copy) : FSK_ERROR_OUT_OF_MEMORY;
    if (result == FSK_OK) image->backup.pixels = (fski_pixels){copy, row_bytes(image), .premultiplied = true};
    else drop_copy(image);
    return result;
}

fsk_result fski_images_read_back(fsk_canvas *canvas) {
    fsk_result result = FSK_OK;
    for (fsk_image *image = canvas->images; image && result == FSK_OK; image = image->next)
        if (!image->absent && !image->wrapped && !image->backup.pixels.bytes && !image->backup.restore)
            result = read_back(image, "fsk_canvas_set_device");
    return result == FSK_ERROR_DEVICE_LOST ? FSK_OK : result;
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

/* ---- Coming back ---- */

bool fski_image_bring_back(fsk_image *image, const char *call) {
    fsk_canvas *canvas = image->canvas;
    const fski_backup *backup = &image->backup;
    fsk_result result = FSK_OK;
    if (backup->pixels.bytes) result = fski_image_upload(image, NULL, backup->pixels);
    else if (backup->restore) result = backup->restore(backup->user, image);
    if (!fski_canvas_note(canvas, result)) return false;

    if (image->absent)
        fski_canvas_note(canvas, fsk_host_fail(canvas->host, FSK_ERROR_INVALID_STATE, "%s: a %d x %d image lost its %s",
                                               call, image->pyramid.levels[0].width, image->pyramid.levels[0].height,
                                               image->wrapped
                                                   ? "texture with the last device: call fsk_image_set_texture()"
                                                   : "pixels with the last device: call fsk_image_update(), or create "
                                                     "it with `borrow_pixels` or `restore`"));
    else if (backup->copy && !is_small(image)) drop_copy(image);
    return canvas->drawing;
}
