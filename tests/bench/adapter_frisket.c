/* Frisket's canvas, headless. The variant is a backend's name; with none, the usual choice is made. */
#include "adapter.h"

#include <frisket/backends.h>
#include <frisket/text.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static fsk_device *device;
static fsk_canvas *canvas;
static fsk_render_target target;
static fsk_image *images[SCENE_IMAGE_COUNT];
static fsk_path *path;
static fsk_fonts *fonts;
static fsk_font *font;
static const char *scene;
static char name[80];

/* No error may pass for a fast frame. */
static void on_message(void *user, const fsk_message *message) {
    if (message->severity == FSK_SEVERITY_INFO) return;
    fprintf(stderr, "frisket: %s\n", message->text);
    exit(1);
}

static fsk_color to_color(scene_color c) {
    const float unit = 1.0f / 255;
    return (fsk_color){unit * (float)c.r, unit * (float)c.g, unit * (float)c.b, unit * (float)c.a};
}

static fsk_paint to_paint(scene_color c) { return fsk_paint_color(to_color(c)); }

static const fsk_path *to_path(const scene_path *from) {
    const float *v = from->xy;
    fsk_path_reset(path);
    for (int i = 0; i < from->verb_count; i++) {
        switch (from->verbs[i]) {
        case SCENE_MOVE:
            fsk_path_move_to(path, v[0], v[1]);
            v += 2;
            break;
        case SCENE_LINE:
            fsk_path_line_to(path, v[0], v[1]);
            v += 2;
            break;
        case SCENE_CUBIC:
            fsk_path_cubic_to(path, v[0], v[1], v[2], v[3], v[4], v[5]);
            v += 6;
            break;
        default: fsk_path_close(path); break;
        }
    }
    return path;
}

static void begin_frame(painter *p, scene_color clear) {
    fsk_canvas_begin(canvas, &(fsk_canvas_frame){.target = target, .clear = to_color(clear)});
    fsk_canvas_set_image_filter(canvas, FSK_IMAGE_FILTER_BILINEAR);
}

static void end_frame(painter *p) {
    fsk_canvas_end(canvas);
    fsk_device_end_frame(device);
}

static void save(painter *p) { fsk_canvas_save(canvas); }
static void restore(painter *p) { fsk_canvas_restore(canvas); }

static void transform(painter *p, const float m[6]) {
    fsk_canvas_transform(canvas, (fsk_matrix){m[0], m[1], m[2], m[3], m[4], m[5]});
}

static void fill_rect(painter *p, float x, float y, float w, float h, scene_color c) {
    fsk_canvas_fill_rect(canvas, (fsk_rect){x, y, w, h}, to_paint(c));
}

static void fill_rect_gradient(painter *p, float x, float y, float w, float h, const scene_gradient *g) {
    fsk_gradient_stop stops[] = {{0, to_color(g->c0)}, {1, to_color(g->c1)}};
    fsk_gradient gradient = {.start = {g->x0, g->y0}, .end = {g->x1, g->y1}, .stops = stops, .stop_count = 2};
    fsk_canvas_fill_rect(canvas, (fsk_rect){x, y, w, h}, fsk_paint_gradient(&gradient));
}

static void fill_rrect(painter *p, float x, float y, float w, float h, float r, scene_color c) {
    fsk_canvas_fill_rounded_rect(canvas, (fsk_rect){x, y, w, h}, r, to_paint(c));
}

static void fill_circle(painter *p, float x, float y, float r, scene_color c) {
    fsk_canvas_fill_circle(canvas, x, y, r, to_paint(c));
}

static void fill_path(painter *p, const scene_path *from, scene_color c) {
    fsk_canvas_fill_path(canvas, to_path(from), FSK_FILL_NONZERO, to_paint(c));
}

static void stroke_path(painter *p, const scene_path *from, float width, scene_color c) {
    fsk_canvas_stroke_path(canvas, to_path(from), &(fsk_stroke){.width = width, .join = FSK_JOIN_ROUND}, to_paint(c));
}

static void clip_path(painter *p, const scene_path *from) { fsk_canvas_clip_path(canvas, to_path(from), 0); }

static void clip_circle(painter *p, float x, float y, float r) { fsk_canvas_clip_circle(canvas, x, y, r, 0); }

static void clip_rrect(painter *p, float x, float y, float w, float h, float r) {
    fsk_canvas_clip_rounded_rect(canvas, (fsk_rect){x, y, w, h}, r, 0);
}

static void draw_text(painter *p, const char *text, float x, float y, int size, scene_color c) {
    fsk_canvas_fill_text(canvas, text, x, y, &(fsk_text_style){font, (float)size, .no_kerning = true}, to_paint(c));
}

static void draw_image(painter *p, int image, float x, float y, float w, float h) {
    fsk_canvas_draw_image(canvas, images[image], (fsk_rect){x, y, w, h});
}

static int begin_scene(const char *next) {
    scene = next;
    return 1;
}

static void wait(void) { fsk_device_wait(device); }

static void read_pixels(uint8_t *rgba) {
    fsk_render_target_desc desc;
    fsk_render_target_describe(device, target, &desc);
    fsk_texture_read(device, desc.color[0].texture, NULL, rgba, (size_t)SCENE_WIDTH * SCENE_HEIGHT * 4);
    fsk_canvas_stats clips = fsk_canvas_get_stats(canvas);
    fsk_frame_stats frame = fsk_device_get_stats(device);
    fprintf(stderr, "%s: %u draws, %u stencil refs, %u stamps, %llu bytes uploaded\n", scene, frame.draws,
            clips.stencil_refs, clips.clip_stamps, (unsigned long long)frame.upload_bytes);
}

/* A test that watches the scenes sets this, to give the device its own allocator and backend. */
void (*adapter_configure)(fsk_device_desc *desc);

int adapter_init(adapter *a, const char *variant) {
    fsk_device_desc desc = {.backend = *variant ? variant : NULL, .host.on_message = on_message};
    desc.debug = getenv("FRISKET_DEBUG") != NULL;
    if (adapter_configure) adapter_configure(&desc);
    fsk_device_create(&desc, &device);
    fsk_render_target_desc target_desc = {.width = SCENE_WIDTH,
                                          .height = SCENE_HEIGHT,
                                          .color[0].format = FSK_FORMAT_RGBA8,
                                          .depth_stencil.format = FSK_FORMAT_D24_S8};
    fsk_render_target_create(device, &target_desc, &target);
    fsk_canvas_create(device, &canvas);
    fsk_path_create(&desc.host, &path);
    fsk_fonts_create(&(fsk_fonts_desc){.host = desc.host}, &fonts);
    fsk_font_create(fonts, &(fsk_font_desc){.path = SCENE_FONT_FILE}, &font);
    for (int i = 0; i < SCENE_IMAGE_COUNT; i++) {
        uint8_t rgba[SCENE_IMAGE_SIZE * SCENE_IMAGE_SIZE * 4];
        scene_image(i, rgba);
        fsk_image_desc image = {
            .width = SCENE_IMAGE_SIZE, .height = SCENE_IMAGE_SIZE, .pixels = rgba, .premultiplied = true};
        fsk_image_create(canvas, &image, &images[i]);
    }

    const fsk_device_info *info = fsk_device_get_info(device);
    fprintf(stderr, "Frisket on %s, %s\n", info->adapter.name, info->adapter.driver);
    snprintf(name, sizeof name, "frisket-%s", info->backend);
    *a = (adapter){name, PAINTER_FUNCTIONS, begin_scene, wait, read_pixels};
    return 1;
}
