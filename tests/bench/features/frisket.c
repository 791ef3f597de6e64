/* The workloads through Frisket's public headers. The variant is a backend's name. */
#include "cover.pack.h"
#include "workloads.h"

#include <frisket/backends.h>
#include <frisket/layers.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const float OPACITY = ALPHA / 255.0F;

static fsk_device *device;
static fsk_canvas *canvas;
static fsk_texture picture;
static fsk_pipeline cover;
static fsk_path *star;
static fsk_image *tile, *photos[2];
static const uint8_t *photo_pixels;

static void stop_at_fault(void *user, const fsk_message *message) {
    if (message->severity == FSK_SEVERITY_INFO) return;
    fprintf(stderr, "%s\n", message->text);
    _Exit(1);
}

bool library_start(const char *variant, const uint8_t *pixels) {
    photo_pixels = pixels;
    fsk_host host = {.on_message = stop_at_fault};
    fsk_device_create(&(fsk_device_desc){variant, .host = host}, &device);
    fsk_canvas_create(device, &canvas);
    fsk_path_create(&host, &star);
    fsk_render_target target;
    fsk_render_target_desc desc = {.width = FRAME_WIDTH, .height = FRAME_HEIGHT, .color[0].format = FSK_FORMAT_RGBA8};
    fsk_render_target_create(device, &desc, &target);
    fsk_render_target_describe(device, target, &desc);
    picture = desc.color[0].texture;

    fsk_program program;
    fsk_program_create(device, &(fsk_program_desc){.pack = FSK_DATA(cover_pack)}, &program);
    fsk_pipeline_create(device, &(fsk_pipeline_desc){.program = program}, &cover);
    fsk_image_desc corner = {"tile", TILE_SIDE, TILE_SIDE, pixels, 4 * (size_t)PHOTO_WIDTH};
    return fsk_image_create(canvas, &corner, &tile) == FSK_OK;
}

static fsk_rect rect_of(item it) { return (fsk_rect){it.x, it.y, it.side, it.side}; }

static void fill(item it, fsk_paint paint) { fsk_canvas_fill_rounded_rect(canvas, rect_of(it), it.side / 4, paint); }

static void fill_gradient(item it, fsk_gradient_kind kind) {
    float half = it.side / 2;
    fsk_point center = {it.x + half, it.y + half};
    fsk_gradient_stop stops[] = {{0, fsk_color_rgb(it.rgb, OPACITY)}, {1, fsk_color_rgb(GRADIENT_END, OPACITY)}};
    fsk_gradient gradient = {kind, center, center, .end_radius = half, .stops = stops, .stop_count = 2};
    if (kind == FSK_GRADIENT_LINEAR) {
        gradient.start = (fsk_point){it.x, it.y};
        gradient.end = (fsk_point){it.x + it.side, it.y + it.side};
    }
    fill(it, fsk_paint_gradient(&gradient));
}

static void fill_star(item it, fsk_paint paint) {
    fsk_path_reset(star);
    for (int i = 0; i < 10; i++) {
        float angle = 0.2F * FSK_PI * (float)i, radius = it.side / (i % 2 ? 4.0F : 2.0F);
        fsk_path_line_to(star, it.x + it.side / 2 + radius * sinf(angle), it.y + it.side / 2 - radius * cosf(angle));
    }
    fsk_canvas_fill_path(canvas, star, FSK_FILL_NONZERO, paint);
}

static void fill_layer(item it, fsk_paint paint, bool masked) {
    fsk_canvas_set_global_alpha(canvas, masked ? 1 : OPACITY);
    if (fsk_canvas_begin_layer(canvas, NULL)) {
        fill(it, paint);
        if (masked) fsk_canvas_begin_mask(canvas, FSK_MASK_LUMINANCE);
        fsk_canvas_fill_circle(canvas, it.x + it.side / 2, it.y + it.side / 2, it.side / 2, fsk_paint_rgb(0xFFFFFF, 1));
    }
    fsk_canvas_end_layer(canvas);
}

static void cover_target(void *user, const fsk_hosted_target *hosted) {
    fsk_pass_begin(device, &(fsk_pass_desc){.target = hosted->target});
    fsk_pass_set_pipeline(device, cover);
    fsk_pass_draw(device, &(fsk_draw){.count = 3});
    fsk_pass_end(device);
}

static void cover_clip(void *user, const fsk_canvas_pass *pass) {
    fsk_canvas_pass_set_pipeline(pass, cover);
    fsk_pass_draw(device, &(fsk_draw){.count = 3});
}

static void draw_item(feature kind, item it) {
    fsk_paint paint = fsk_paint_rgb(it.rgb, OPACITY);
    switch (kind) {
    case FEATURE_LINEAR: fill_gradient(it, FSK_GRADIENT_LINEAR); break;
    case FEATURE_RADIAL: fill_gradient(it, FSK_GRADIENT_RADIAL); break;
    case FEATURE_CONIC: fill_gradient(it, FSK_GRADIENT_CONIC); break;
    case FEATURE_PATTERN: fill(it, fsk_paint_pattern(&(fsk_pattern){tile})); break;
    case FEATURE_PATH_SHADOW: fill_star(it, paint); break;
    case FEATURE_LAYER:
    case FEATURE_MASK: fill_layer(it, paint, kind == FEATURE_MASK); break;
    case FEATURE_HOSTED: fsk_canvas_draw_hosted(canvas, &(fsk_hosted_layer){rect_of(it), .draw = cover_target}); break;
    case FEATURE_SOURCE_IN:
        fsk_canvas_save(canvas);
        fsk_canvas_clip_rect(canvas, rect_of(it), FSK_CLIP_HARD);
        fill(it, paint);
        fsk_canvas_restore(canvas);
        break;
    case FEATURE_IN_PASS:
        fsk_canvas_save(canvas);
        fsk_canvas_clip_rounded_rect(canvas, rect_of(it), it.side / 2, 0);
        fsk_canvas_draw_in_pass(canvas, cover_clip, NULL);
        fsk_canvas_restore(canvas);
        break;
    default: fill(it, paint); break;
    }
}

static void draw_items(const workload *work) {
    static const fsk_composite OPERATORS[FEATURE_PHOTO] = {
        [FEATURE_SOURCE_ATOP] = FSK_COMPOSITE_SOURCE_ATOP, [FEATURE_SOURCE_IN] = FSK_COMPOSITE_SOURCE_IN,
        [FEATURE_SCREEN] = FSK_COMPOSITE_SCREEN,           [FEATURE_MULTIPLY] = FSK_COMPOSITE_MULTIPLY,
        [FEATURE_OVERLAY] = FSK_COMPOSITE_OVERLAY,         [FEATURE_HUE] = FSK_COMPOSITE_HUE};
    fsk_canvas_set_composite(canvas, OPERATORS[work->feature]);
    if (work->feature == FEATURE_BOX_SHADOW || work->feature == FEATURE_PATH_SHADOW)
        fsk_canvas_set_shadow(canvas, (fsk_shadow){{0, 0, 0, 0.5F}, {0, work->blur / 2}, work->blur});
    for (int i = 0; i < work->count; i++) draw_item(work->feature, workload_item(work, i));
}

static void draw_in_layer(const workload *work, fsk_layer layer) {
    if (fsk_canvas_begin_layer(canvas, &layer)) draw_items(work);
    fsk_canvas_end_layer(canvas);
}

static void draw_photo(const workload *work) {
    bool mipmaps = work->feature == FEATURE_PHOTO_MIPMAPS;
    fsk_image **photo = &photos[mipmaps];
    if (work->fresh || !*photo) {
        fsk_image_destroy(*photo);
        fsk_image_desc desc = {
            "photo", PHOTO_WIDTH, PHOTO_HEIGHT, photo_pixels, .no_mipmaps = !mipmaps, .borrow_pixels = work->borrowed};
        fsk_image_create(canvas, &desc, photo);
    }
    fsk_canvas_draw_image(canvas, *photo, (fsk_rect){0, 0, FRAME_WIDTH, FRAME_HEIGHT});
}

bool library_draw(const workload *work) {
    fsk_layer_filter blur = {FSK_LAYER_FILTER_BLUR, {work->blur, work->blur}};
    fsk_canvas_begin(canvas, &(fsk_canvas_frame){.texture = picture, .clear = fsk_color_rgb(BACKDROP, 1)});
    if (work->feature >= FEATURE_PHOTO) draw_photo(work);
    else if (work->feature == FEATURE_CACHED) draw_in_layer(work, (fsk_layer){.cache_id = 1});
    else if (work->feature == FEATURE_BLUR) draw_in_layer(work, (fsk_layer){.filters = &blur, .filter_count = 1});
    else draw_items(work);
    fsk_canvas_end(canvas);
    fsk_device_end_frame(device);
    fsk_device_wait(device);
    return true;
}

void library_read(uint8_t *rgba) {
    fsk_texture_read(device, picture, NULL, rgba, (size_t)FRAME_WIDTH * FRAME_HEIGHT * 4);
}
