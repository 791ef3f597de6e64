/*
 * Clipping to any path: a gallery (gallery.c), or with --path a photo cut out along an outline.
 *
 * Whatever is drawn between a clip and the next restore shows only inside it. That is all there is to use;
 * docs/clipping.md says what the canvas does with the stencil, and --show-stencil shows it.
 */
#include "clip.h"

#include <math.h>
#include <string.h>

/* Every device can draw this much at once. A cut-out is put together from such tiles, so it can be any size. */
enum { TILE_SIDE = 2048 };

typedef struct scene {
    const char *photo_file, *path_data, *fill_rule;
    bool show_stencil;

    fsk_canvas *canvas;
    fsk_path *path;
    fsk_image *photo;
    fsk_clip_flags flags;
} scene;

static int32_t smaller(int32_t a, int32_t b) { return a < b ? a : b; }

static void read_outline(sample *app, scene *self) {
    if (self->fill_rule && !self->path_data) sample_fail_usage(app, "--fill-rule needs --path");
    if (self->fill_rule && strcmp(self->fill_rule, "evenodd") == 0) self->flags = FSK_CLIP_EVEN_ODD;
    else if (self->fill_rule && strcmp(self->fill_rule, "nonzero") != 0)
        sample_fail_usage(app, "--fill-rule takes nonzero or evenodd, not \"%s\"", self->fill_rule);
    if (!self->path_data) return;
    if (!self->path_data[strspn(self->path_data, " \t\r\n")]) sample_fail(app, "the path data is empty");
    fsk_path_add_svg(self->path, self->path_data);
}

static void init(sample *app) {
    scene *self = app->state;
    fsk_path_create(&app->host, &self->path);
    read_outline(app, self);

    fsk_bitmap photo = self->photo_file ? sample_load_picture(app, self->photo_file) : paint_landscape(app);
    bool cut_out = self->path_data && app->headless && !app->size_given && !self->show_stencil;
    fsk_image_desc image = {"photo", photo.width, photo.height, photo.pixels, .no_mipmaps = cut_out};
    fsk_canvas_create(app->device, &self->canvas);
    fsk_image_create(self->canvas, &image, &self->photo);

    if (cut_out) {
        app->picture = photo;
        sample_set_default_size(app, smaller(photo.width, TILE_SIDE), smaller(photo.height, TILE_SIDE));
        return;
    }
    if (self->path_data) sample_set_default_size(app, photo.width, photo.height);
    sample_free_picture(app, &photo);
}

static void draw_clipped_photo(const scene *self) {
    fsk_canvas_clip_path(self->canvas, self->path, self->flags);
    fsk_canvas_draw_image(self->canvas, self->photo, fsk_image_get_rect(self->photo));
}

static void end_canvas(const scene *self, sample_frame *frame) {
    fsk_canvas_end(self->canvas);
    fsk_canvas_stats stats = fsk_canvas_get_stats(self->canvas);
    frame->stencil_refs += stats.stencil_refs;
    frame->clip_stamps += stats.clip_stamps;
}

/* What is drawn is premultiplied, which rounds translucent colours. So the photo keeps its own, and takes the alpha. */
static void take_alpha(fsk_bitmap *photo, int32_t left, int32_t top, const fsk_bitmap *tile) {
    for (int32_t y = 0; y < smaller(tile->height, photo->height - top); y++) {
        const uint8_t *from = tile->pixels + (size_t)y * (size_t)tile->width * 4;
        uint8_t *to = photo->pixels + ((size_t)(top + y) * (size_t)photo->width + (size_t)left) * 4;
        for (int32_t x = 0; x < smaller(tile->width, photo->width - left); x++, from += 4, to += 4) {
            to[3] = from[3];
            if (to[3] == 0) memset(to, 0, 3); /* Nothing that was cut away can be brought back from the file. */
        }
    }
}

static void cut_out(sample *app, sample_frame *frame) {
    const scene *self = app->state;
    size_t size = (size_t)frame->width * (size_t)frame->height * 4;
    fsk_bitmap tile = {frame->width, frame->height, sample_allocate(app, size, 1)};
    fsk_render_target_desc target;
    fsk_render_target_describe(app->device, frame->target, &target);
    for (int32_t top = 0; top < app->picture.height; top += tile.height) {
        for (int32_t left = 0; left < app->picture.width; left += tile.width) {
            fsk_canvas_begin(self->canvas, &(fsk_canvas_frame){.target = frame->target});
            fsk_canvas_translate(self->canvas, (float)-left, (float)-top);
            draw_clipped_photo(self);
            end_canvas(self, frame);
            fsk_texture_read(app->device, target.color[0].texture, NULL, tile.pixels, size);
            take_alpha(&app->picture, left, top, &tile);
        }
    }
    sample_free_picture(app, &tile);
}

/* Centres `content` in the frame, as large as it fits. */
static void fit(fsk_canvas *canvas, const sample_frame *frame, fsk_rect content) {
    float width = (float)frame->width, height = (float)frame->height;
    float scale = fminf(width / content.width, height / content.height);
    fsk_canvas_translate(canvas, (width - scale * content.width) / 2, (height - scale * content.height) / 2);
    fsk_canvas_scale(canvas, scale, scale);
}

static void draw(sample *app, sample_frame *frame) {
    scene *self = app->state;
    if (app->picture.pixels) {
        cut_out(app, frame);
        return;
    }
    if (sample_key_pressed(app, 'S')) self->show_stencil = !self->show_stencil;
    fsk_canvas_frame start = {.target = frame->target};
    if (!self->path_data || !app->headless) start.clear = SAMPLE_BACKGROUND;

    fsk_canvas_begin(self->canvas, &start);
    if (self->path_data) {
        fit(self->canvas, frame, fsk_image_get_rect(self->photo));
        draw_clipped_photo(self);
    } else {
        fit(self->canvas, frame, (fsk_rect){0, 0, GALLERY_WIDTH, GALLERY_HEIGHT});
        draw_gallery(self->canvas, self->path, self->photo, frame->time);
    }
    if (self->show_stencil) fsk_canvas_show_stencil(self->canvas, 0.9f);
    end_canvas(self, frame);
}

static void shut_down(sample *app) {
    scene *self = app->state;
    fsk_canvas_destroy(self->canvas);
    fsk_path_destroy(self->path);
}

int main(int argc, char **argv) {
    scene state = {0};
    sample_desc desc = {
        .name = "clip",
        .help = "Shows a photo through many kinds of clip, or cuts it out along a path.",
        .arguments = {{"PHOTO", "a PNG or JPEG file (default: a generated picture)", &state.photo_file}},
        .options = {{"path", "DATA", "cut the photo out along this SVG path data, in the upright photo's pixels",
                     .value = &state.path_data},
                    {"fill-rule", "RULE", "for --path: nonzero (the default) or evenodd", .value = &state.fill_rule},
                    {"show-stencil", NULL, "colour each pixel by its stencil ref (key: S)",
                     .flag = &state.show_stencil}},
        .width = GALLERY_WIDTH,
        .height = GALLERY_HEIGHT,
        .depth_stencil = FSK_FORMAT_D24_S8,
        .state = &state,
        .init = init,
        .frame = draw,
        .shutdown = shut_down,
    };
    return sample_run(&desc, argc, argv);
}
