/* The scene's images: pixels of its own, and their upload to the canvas that draws them. */
#include "scene/scene.h"

#include "canvas/image.h"

static void copy_pixels(fsk_scene_image *image, const uint8_t *pixels, size_t row_stride) {
    size_t row = (size_t)image->desc.width * 4;
    fski_pack_rows(image->pixels, pixels, (size_t)image->desc.height, row, row_stride ? row_stride : row);
}

fsk_result fsk_scene_image_create(fsk_scene *scene, const fsk_image_desc *desc, fsk_scene_image **image) {
    if (image) *image = NULL;
    if (!desc || !image) return fski_scene_refuse(scene, __func__, "`desc` or `image` is NULL");
    const char *problem = NULL;
    if (desc->width <= 0 || desc->height <= 0) problem = "its width and height must be above 0";
    else if (!desc->texture.id) problem = fski_pixels_problem(desc->width, desc->pixels, desc->row_stride);
    else if (desc->pixels) problem = "give pixels or a texture, not both";
    if (problem) return fski_scene_refuse(scene, __func__, problem);
    uint64_t bytes = desc->pixels ? (uint64_t)desc->width * (uint64_t)desc->height * 4 : 0;
    if (desc->width > FSKI_MAX_IMAGE_SIDE || desc->height > FSKI_MAX_IMAGE_SIDE || bytes > SIZE_MAX / 2)
        return fsk_host_fail(&scene->host, FSK_ERROR_LIMIT, "%s: %d x %d is too large: a side can have %d pixels",
                             __func__, desc->width, desc->height, FSKI_MAX_IMAGE_SIDE);

    fsk_scene_image *made = fsk_host_allocate(&scene->host, 1, sizeof *made + (size_t)bytes);
    if (!made) return fski_scene_check_memory(scene, __func__, false);
    *made = (fsk_scene_image){scene, scene->images, &scene->images, .references = 1, .desc = *desc};
    if (made->next) made->next->place = &made->next;
    scene->images = *image = made;
    made->desc.label = NULL;
    made->desc.row_stride = 0;
    made->desc.borrow_pixels = false;
    made->desc.restore = NULL;
    if (!desc->pixels) return FSK_OK;
    made->desc.pixels = made->pixels;
    copy_pixels(made, desc->pixels, desc->row_stride);
    return FSK_OK;
}

fsk_result fsk_scene_image_update(fsk_scene_image *image, const void *pixels, size_t row_stride) {
    const char *problem = NULL;
    if (image->desc.pixels) problem = fski_pixels_problem(image->desc.width, pixels, row_stride);
    else if (pixels) problem = "this image is the caller's texture: update that, and give NULL here";
    if (problem) return fski_scene_refuse(image->scene, __func__, problem);
    if (pixels) copy_pixels(image, pixels, row_stride);
    image->outdated = pixels != NULL;
    for (const fski_link *link = image->users; link; link = link->next) fski_node_altered(link->owner);
    return FSK_OK;
}

fsk_result fsk_scene_image_set_texture(fsk_scene_image *image, fsk_texture texture) {
    if (image->desc.pixels) return fski_scene_refuse(image->scene, __func__, "this image was made from pixels");
    if (!texture.id) return fski_scene_refuse(image->scene, __func__, "the texture's handle is zero");
    FSKI_TRY(fski_scene_check_idle(image->scene, __func__));
    fsk_image_destroy(image->uploaded);
    image->uploaded = NULL;
    image->desc.texture = texture;
    return fsk_scene_image_update(image, NULL, 0);
}

void fsk_scene_image_release(fsk_scene_image *image) {
    if (!image || --image->references > 0) return;
    fsk_image_destroy(image->uploaded);
    *image->place = image->next;
    if (image->next) image->next->place = image->place;
    fsk_host_free(&image->scene->host, image);
}

fsk_image_desc fsk_scene_image_describe(const fsk_scene_image *image) { return image->desc; }

fsk_image *fski_scene_image_upload(fsk_scene_image *image) {
    fsk_canvas *canvas = image->scene->canvas;
    if (!canvas->drawing) return NULL;
    fsk_result result = FSK_OK;
    fsk_image_desc desc = image->desc;
    desc.borrow_pixels = true;
    if (!image->uploaded) result = fsk_image_create(canvas, &desc, &image->uploaded);
    else if (image->outdated) result = fsk_image_update(image->uploaded, image->pixels, 0);
    image->outdated &= result != FSK_OK;
    return fski_canvas_note(canvas, result) ? image->uploaded : NULL;
}
