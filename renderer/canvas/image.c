/* Creating, updating and destroying images. */
#include "canvas/image.h"

#include "basics.h"

static fsk_result refuse(const fsk_canvas *canvas, const char *call, const char *label, const char *problem) {
    return fsk_host_fail(canvas->host, FSK_ERROR_INVALID_ARGUMENT, "%s: %s%s%s%s", call, label ? "image \"" : "",
                         label ? label : "", label ? "\": " : "", problem);
}

const char *fski_pixels_problem(int32_t width, const void *pixels, size_t row_stride) {
    if (!pixels) return "`pixels` is NULL";
    if (row_stride % 4 || (row_stride && row_stride < (size_t)width * 4))
        return "`row_stride` must be a multiple of 4, and hold a whole row";
    return NULL;
}

static size_t bytes_of(const fsk_image *image) {
    return image->wrapped ? 0 : 4 * (size_t)image->pyramid.levels[0].width * (size_t)image->pyramid.levels[0].height;
}

void fski_image_evict(fsk_image *image) {
    if (image->absent) return;
    fsk_canvas *canvas = image->canvas;
    fski_level size = {image->pyramid.levels[0].width, image->pyramid.levels[0].height};
    if (image->wrapped) image->whole.source.texture = (fsk_texture){0};
    else fski_pyramid_release(&image->pyramid, &canvas->pages);
    fski_source_destroy(&image->whole.source, canvas->device);
    image->pyramid = (fski_pyramid){.levels[0] = size};
    image->absent = true;
    canvas->image_bytes -= bytes_of(image);
}

fsk_result fski_image_upload(fsk_image *image, const char *label, fski_pixels pixels) {
    fsk_canvas *canvas = image->canvas;
    fsk_result result = FSK_OK;
    if (image->absent) {
        image->absent = false;
        canvas->image_bytes += bytes_of(image);
        result = fski_pyramid_create(&image->pyramid, &canvas->pages, label ? label : "canvas image",
                                     image->pyramid.levels[0].width, image->pyramid.levels[0].height, image->mipmaps);
    }
    image->whole_stale = true;
    if (result == FSK_OK) result = fski_pyramid_fill(&image->pyramid, canvas->device, pixels, &image->opaque);
    /* One that is half filled is better brought back whole. */
    if (result < FSK_OK) fski_image_evict(image);
    return result;
}

static fsk_result fill(fsk_image *image, const char *call, const char *label, const void *bytes, size_t row_stride) {
    fski_pixels pixels = {bytes, row_stride ? row_stride : (size_t)image->pyramid.levels[0].width * 4,
                          image->premultiplied};
    FSKI_TRY(fski_image_back_up(image, call, pixels));
    image->version = ++image->canvas->last_image_version;
    return image->canvas->device ? fski_image_upload(image, label, pixels) : FSK_OK;
}

static fsk_result from_pixels(fsk_image *image, const fsk_image_desc *desc) {
    fsk_canvas *canvas = image->canvas;
    const char *problem = desc->width <= 0 || desc->height <= 0
                              ? "its width and height must be above 0"
                              : fski_pixels_problem(desc->width, desc->pixels, desc->row_stride);
    if (problem) return refuse(canvas, "fsk_image_create", desc->label, problem);
    if (desc->width > FSKI_MAX_IMAGE_SIDE || desc->height > FSKI_MAX_IMAGE_SIDE)
        return fsk_host_fail(canvas->host, FSK_ERROR_LIMIT, "fsk_image_create: %d x %d has a side of over %d pixels",
                             desc->width, desc->height, FSKI_MAX_IMAGE_SIDE);
    image->premultiplied = desc->premultiplied;
    image->mipmaps = !desc->no_mipmaps;
    image->pyramid.levels[0] = (fski_level){desc->width, desc->height};
    return fill(image, "fsk_image_create", desc->label, desc->pixels, desc->row_stride);
}

void fski_image_borrow(fsk_image *image, fski_page *page) {
    image->pyramid = (fski_pyramid){.levels[0] = {page->width, page->height}, .level_count = 1, .shared.page = page};
}

static fsk_result from_texture(fsk_image *image, const char *call, const fsk_image_desc *desc) {
    fsk_canvas *canvas = image->canvas;
    FSKI_TRY(fski_canvas_check_device(canvas, call));
    fsk_texture_desc texture;
    FSKI_TRY(fsk_texture_describe(canvas->device, desc->texture, &texture));
    const fsk_format_info *format = fsk_format_describe(texture.format);
    const char *problem = NULL;
    if (desc->pixels) problem = "give pixels or a texture, not both";
    else if (texture.kind != FSK_TEXTURE_2D || !(texture.usage & FSK_TEXTURE_SAMPLED))
        problem = "its texture must be 2D, with the sampled usage";
    else if (format->depth || format->srgb || format->type >= FSK_CHANNEL_TYPE_UINT)
        problem = "its texture has a depth, integer or sRGB format: use one that reads as it is stored, such as RGBA8";
    if (problem) return refuse(canvas, call, desc->label, problem);

    fski_image_evict(image);
    image->absent = false;
    image->whole = (fski_page){.source.texture = desc->texture, .width = texture.width, .height = texture.height};
    image->wrapped = true;
    image->whole_mipmaps = texture.levels > 1;
    image->only_nearest = !(fsk_device_get_info(canvas->device)->formats[texture.format] & FSK_FORMAT_CAN_FILTER);
    fski_image_borrow(image, &image->whole);
    return FSK_OK;
}

fsk_result fsk_image_create(fsk_canvas *canvas, const fsk_image_desc *desc, fsk_image **image) {
    if (image) *image = NULL;
    if (!desc || !image) return refuse(canvas, __func__, NULL, "`desc` or `image` is NULL");
    fsk_image *made = fsk_host_allocate(canvas->host, 1, sizeof *made);
    if (!made) return fsk_host_fail(canvas->host, FSK_ERROR_OUT_OF_MEMORY, "fsk_image_create: out of memory");
    made->canvas = canvas;
    made->absent = true;
    made->backup = (fski_backup){.borrows = desc->borrow_pixels, .restore = desc->restore, .user = desc->user};
    made->link = &canvas->images;
    made->next = canvas->images;
    if (made->next) made->next->link = &made->next;
    canvas->images = made;

    fsk_result result = desc->texture.id ? from_texture(made, __func__, desc) : from_pixels(made, desc);
    if (result == FSK_OK) *image = made;
    else fsk_image_destroy(made);
    return result;
}

/* Lets the draws that are waiting use the image as it is now. */
static void finish_draws(const fsk_image *image) {
    if (image->drawn_in == image->canvas->epoch) fski_canvas_flush(image->canvas);
}

fsk_result fsk_image_update(fsk_image *image, const void *pixels, size_t row_stride) {
    const char *problem = image->wrapped ? "this image is the caller's texture: update that instead"
                                         : fski_pixels_problem(image->pyramid.levels[0].width, pixels, row_stride);
    if (problem) return refuse(image->canvas, __func__, NULL, problem);
    finish_draws(image);
    return fill(image, __func__, NULL, pixels, row_stride);
}

fsk_result fsk_image_set_texture(fsk_image *image, fsk_texture texture) {
    if (!image->wrapped) return refuse(image->canvas, __func__, NULL, "this image was made from pixels: update it");
    finish_draws(image);
    return from_texture(image, __func__, &(fsk_image_desc){.texture = texture});
}

void fsk_image_destroy(fsk_image *image) {
    if (!image) return;
    fsk_canvas *canvas = image->canvas;
    finish_draws(image);
    fski_image_evict(image);
    fski_image_drop_backup(image);
    *image->link = image->next;
    if (image->next) image->next->link = image->link;
    fsk_host_free(canvas->host, image);
}

fsk_rect fsk_image_get_rect(const fsk_image *image) {
    return (fsk_rect){0, 0, (float)image->pyramid.levels[0].width, (float)image->pyramid.levels[0].height};
}

fsk_result fski_image_prepare_pattern(fsk_image *image) {
    if (!image->whole_stale) return FSK_OK;
    fsk_device *device = image->canvas->device;
    const fski_pyramid *pyramid = &image->pyramid;
    const fski_level *level = pyramid->levels;
    int32_t limit = fsk_device_get_info(device)->limits.texture_size;
    while (level < pyramid->levels + pyramid->level_count && fski_max(level->width, level->height) > limit) level++;
    if (level == pyramid->levels + pyramid->level_count)
        return fsk_host_fail(image->canvas->host, FSK_ERROR_LIMIT,
                             "a pattern's image with no mipmaps can have no side over %d pixels", limit);

    fsk_texture *texture = &image->whole.source.texture;
    fsk_texture_desc desc = {.label = "canvas pattern",
                             .width = level->width,
                             .height = level->height,
                             .levels = pyramid->level_count > 1 ? FSK_ALL_LEVELS : 1};
    if (!texture->id) FSKI_TRY(fsk_texture_create(device, &desc, texture));
    FSKI_TRY(fski_pyramid_copy_level(pyramid, device, level, *texture));
    if (pyramid->level_count > 1) FSKI_TRY(fsk_texture_generate_mipmaps(device, *texture));
    image->whole_stale = false;
    return FSK_OK;
}
