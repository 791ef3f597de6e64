#include "showcase.h"

#include "font_files.h"

#include <frisket/backends.h>
#include <frisket/svg.h>
#include <frisket/svg_export.h>

enum { IMAGE_SIDE = 12 };

static const fsk_gradient_stop STOPS[] = {{0, {1, 0.4f, 0, 1}}, {1, {0, 0.3f, 1, 0.8f}}};
static const fsk_gradient GRADIENT = {FSK_GRADIENT_RADIAL, {12, 12}, {14, 14}, 0, 20, .stops = STOPS, .stop_count = 2};
static const fsk_layer_filter BLUR = {FSK_LAYER_FILTER_BLUR, {1.5f, 1.5f}};
static const float DASHES[] = {5, 3};

void showcase_fill_texels(uint8_t *texels, int32_t width, int32_t height, int seed) {
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; x < width; x++, texels += 4)
            memcpy(texels,
                   (uint8_t[]){(uint8_t)(21 * x + seed), (uint8_t)(19 * y + 7 * seed), (uint8_t)(x * y / 16),
                               (x + y) % 5 ? 255 : 140},
                   4);
}

/* ---- The canvas's half ---- */

static void draw_paints(showcase *s) {
    fsk_canvas *canvas = s->canvas;
    fsk_canvas_fill_path(canvas, s->star, FSK_FILL_EVEN_ODD, fsk_paint_gradient(&GRADIENT));
    fsk_canvas_stroke_circle(canvas, 48, 16, 12, &(fsk_stroke){.width = 3, .dashes = DASHES, .dash_count = 2},
                             fsk_paint_rgb(0x108030, 1));
    fsk_canvas_draw_image(canvas, s->image, (fsk_rect){66, 4, 24, 24});
    fsk_canvas_fill_rounded_rect(canvas, (fsk_rect){96, 4, 28, 24}, 6, fsk_paint_pattern(&(fsk_pattern){s->image}));
    fsk_canvas_save(canvas);
    fsk_canvas_translate(canvas, 128, 0);
    fsk_canvas_clip_path(canvas, s->star, 0);
    fsk_canvas_clip_circle(canvas, 16, 18, 5, FSK_CLIP_INVERSE);
    fsk_canvas_fill_rect(canvas, (fsk_rect){0, 0, 32, 32}, fsk_paint_rgb(0xC02060, 1));
    fsk_canvas_restore(canvas);
}

static void draw_text_and_layers(showcase *s) {
    fsk_canvas *canvas = s->canvas;
    fsk_canvas_fill_text(canvas, "Waffle \xD7\xA9\xD7\x9C", 2, 52, &(fsk_text_style){s->font, 14}, fsk_paint_rgb(0, 1));
    fsk_canvas_fill_text(canvas, "\xF0\x9F\x8D\x8A", 2, 74, &(fsk_text_style){s->emoji, 16}, fsk_paint_rgb(0, 1));
    if (fsk_canvas_begin_layer(canvas, &(fsk_layer){.filters = &BLUR, .filter_count = 1, .cache_id = 1})) {
        fsk_canvas_draw_image(canvas, s->image, (fsk_rect){84, 40, 30, 30});
        fsk_canvas_begin_mask(canvas, FSK_MASK_ALPHA);
        fsk_canvas_fill_circle(canvas, 99, 55, 14, fsk_paint_rgb(0, 1));
    }
    fsk_canvas_end_layer(canvas);
    fsk_canvas_set_shadow(canvas, (fsk_shadow){{0, 0, 0, 0.6f}, {2, 2}, 3});
    fsk_canvas_fill_rect(canvas, (fsk_rect){124, 42, 24, 24}, fsk_paint_rgb(0xFFC040, 1));
    fsk_canvas_set_shadow(canvas, (fsk_shadow){0});
    fsk_canvas_set_composite(canvas, FSK_COMPOSITE_OVERLAY);
    fsk_canvas_fill_circle(canvas, 144, 62, 12, fsk_paint_rgb(0x2060FF, 1));
}

/* ---- The scene's half ---- */

/* SVG has no way to say what a custom node draws, so exporting it needs the canvas. */
static void draw_custom(void *user, fsk_canvas *canvas) {
    fsk_canvas_fill_path(canvas, user, FSK_FILL_NONZERO, fsk_paint_rgb(0x6040C0, 1));
}

static fsk_node_desc describe_node(const showcase *s, size_t index, fsk_scene_pattern *pattern, fsk_text_style *text) {
    fsk_style plain = {.fill.color = {0.1f, 0.5f, 0.6f, 1}};
    *pattern =
        index == 3
            ? (fsk_scene_pattern){.tile = s->nodes[0], .rect = {0, 0, 32, 32}, .transform = {.a = 0.4f, .d = 0.4f}}
            : (fsk_scene_pattern){.image = s->scene_image};
    *text = (fsk_text_style){s->font, 13};
    switch (index) {
    case 0: return (fsk_node_desc){.shape = fsk_shape_path(s->star), .style.fill.gradient = &GRADIENT, .id = "star"};
    case 1:
        return (fsk_node_desc){.shape = fsk_shape_image(s->scene_image, (fsk_rect){2, 2, 28, 28}), .clip = s->nodes[0]};
    case 2:
    case 3: return (fsk_node_desc){.shape = fsk_shape_circle(16, 16, 14), .style.fill.pattern = pattern};
    case 4: return (fsk_node_desc){.shape = fsk_shape_custom((fsk_rect){0, 0, 32, 32}, draw_custom, s->star)};
    case 5: return (fsk_node_desc){.effects = {.filters = &BLUR, .filter_count = 1, .cached = true}};
    case 6: return (fsk_node_desc){s->nodes[5], fsk_shape_rect((fsk_rect){4, 6, 20, 20}, 3), plain};
    default: return (fsk_node_desc){.shape = fsk_shape_text("Go", -34, 24, text), plain};
    }
}

static fsk_result build_scene(showcase *s, const fsk_image_desc *image) {
    if (!s->scene) TRY(fsk_scene_create(&s->host.host, &s->scene));
    if (!s->scene_image) TRY(fsk_scene_image_create(s->scene, image, &s->scene_image));
    for (size_t i = 0; i < SHOWCASE_NODES; i++) {
        fsk_scene_pattern pattern;
        fsk_text_style text;
        fsk_node_desc desc = describe_node(s, i, &pattern, &text);
        if (!desc.parent) {
            desc.parent = fsk_scene_get_root(s->scene);
            desc.transform = fsk_matrix_translation((float)(i % 5 * 32), i < 5 ? 0 : 40);
        }
        if (!s->nodes[i]) TRY(fsk_node_create(s->scene, &desc, &s->nodes[i]));
    }
    fsk_svg svg;
    if (s->document) return FSK_OK;
    TRY(fsk_scene_load_svg(s->scene, SHOWCASE_DOCUMENT, &(fsk_svg_options){.fonts = s->fonts}, &svg));
    s->document = svg.node;
    fsk_node_translate(svg.node, 56, 38);
    return FSK_OK;
}

/* ---- Running ---- */

static fsk_result open_device(showcase *s, const char *backend, fsk_device **device) {
    watcher *w = &s->watchers[s->gpu == s->watchers];
    watcher_reset(w);
    w->texture_size = s->texture_size;
    TRY(fsk_device_create_on(&w->backend, fsk_backend_find(backend), &(fsk_device_desc){.host = s->host.host}, device));
    s->gpu = w;
    s->backend = backend;
    return FSK_OK;
}

static void close_device(showcase *s) {
    for (size_t i = 0; i < COUNT(s->halves); i++) fsk_texture_destroy(s->device, s->halves[i]);
    memset(s->halves, 0, sizeof s->halves);
    fsk_device_destroy(s->device);
    s->device = NULL;
}

fsk_result showcase_build(showcase *s) {
    if (!s->device) TRY(open_device(s, s->backend, &s->device));
    fsk_texture_desc half = {.usage = FSK_TEXTURE_ATTACHMENT, .width = SHOWCASE_WIDTH, .height = SHOWCASE_HALF};
    for (size_t i = 0; i < COUNT(s->halves); i++)
        if (!s->halves[i].id) TRY(fsk_texture_create(s->device, &half, &s->halves[i]));
    if (!s->canvas) TRY(fsk_canvas_create(s->device, &s->canvas));

    if (!s->fonts) TRY(fsk_fonts_create(&(fsk_fonts_desc){s->host.host}, &s->fonts));
    if (!s->font) TRY(fsk_font_create(s->fonts, &(fsk_font_desc){SANS_FILE}, &s->font));
    if (!s->star) TRY(fsk_path_create(&s->host.host, &s->star));
    fsk_path_reset(s->star);
    TRY(fsk_path_add_svg(s->star, "M16 1 25 30 1 12Q16 8 31 12L7 30Z"));

    uint8_t texels[IMAGE_SIDE * IMAGE_SIDE * 4];
    showcase_fill_texels(texels, IMAGE_SIDE, IMAGE_SIDE, 0);
    fsk_image_desc image = {.width = IMAGE_SIDE, .height = IMAGE_SIDE, .pixels = texels};
    if (!s->image) TRY(fsk_image_create(s->canvas, &image, &s->image));
    return build_scene(s, &image);
}

fsk_result showcase_draw(showcase *s) {
    fsk_canvas_frame frame = {.texture = s->halves[0], .clear = {1, 1, 1, 1}};
    TRY(fsk_canvas_begin(s->canvas, &frame));
    draw_paints(s);
    draw_text_and_layers(s);
    TRY(fsk_canvas_end(s->canvas));
    frame.texture = s->halves[1];
    TRY(fsk_scene_render(s->scene, s->canvas, &frame));
    return fsk_device_end_frame(s->device);
}

fsk_result showcase_run(showcase *s) {
    memset(s->pixels, 0, sizeof s->pixels);
    s->export_digest = 0;
    TRY(showcase_build(s));
    TRY(showcase_draw(s));
    for (size_t i = 0; i < COUNT(s->halves); i++)
        TRY(fsk_texture_read(s->device, s->halves[i], NULL, s->pixels[i * SHOWCASE_HALF], sizeof s->pixels / 2));
    char *text;
    TRY(fsk_scene_encode_svg(s->scene, &(fsk_svg_export){.canvas = s->canvas}, &text, NULL));
    for (const char *at = text; *at; at++) s->export_digest = s->export_digest * 131 + (uint8_t)*at;
    fsk_host_free(&s->host.host, text);
    return FSK_OK;
}

fsk_result showcase_move(showcase *s, const char *backend) {
    fsk_device *device;
    watcher *old = s->gpu;
    TRY(open_device(s, backend, &device));
    fsk_result result = s->canvas ? fsk_canvas_set_device(s->canvas, device) : FSK_OK;
    if (result != FSK_OK) {
        fsk_device_destroy(device);
        s->gpu = old;
        return result;
    }
    close_device(s);
    s->device = device;
    return FSK_OK;
}

/* ---- Starting and ending ---- */

static void on_message(void *user, const fsk_message *message) {
    showcase *s = user;
    checked_on_message(&s->host, message);
    if (message->severity != FSK_SEVERITY_WARNING) return;
    s->warnings++;
    fprintf(stderr, "warning: %s\n", message->text);
}

showcase *showcase_new(const char *backend) {
    showcase *s = calloc(1, sizeof *s);
    if (!backend) backend = getenv("FRISKET_BACKEND");
    s->backend = backend ? backend : "null";
    checked_host_reset(&s->host);
    s->host.host.on_message = on_message;
    fsk_fonts_create(&(fsk_fonts_desc){s->host.host, .no_system_fonts = true}, &s->emoji_fonts);
    fsk_font_create(s->emoji_fonts, &(fsk_font_desc){EMOJI_FILE}, &s->emoji);
    return s;
}

void showcase_clear(showcase *s) {
    fsk_scene_destroy(s->scene);
    fsk_image_destroy(s->image);
    fsk_path_destroy(s->star);
    fsk_fonts_destroy(s->fonts);
    if (s->canvas) fsk_canvas_trim(s->canvas);
    memset(s->nodes, 0, sizeof s->nodes);
    s->document = NULL;
    s->scene_image = NULL;
    s->scene = NULL;
    s->image = NULL;
    s->star = NULL;
    s->font = NULL;
    s->fonts = NULL;
}

void showcase_close(showcase *s) {
    showcase_clear(s);
    fsk_canvas_destroy(s->canvas);
    s->canvas = NULL;
    close_device(s);
}

long showcase_free(showcase *s) {
    showcase_close(s);
    fsk_fonts_destroy(s->emoji_fonts);
    long leaks = labs(s->host.blocks) + (long)(s->watchers[0].object_count + s->watchers[1].object_count);
    long complaints = s->warnings + s->host.errors + leaks;
    if (complaints) fprintf(stderr, "%ld leaks, and %d errors: \"%s\"\n", leaks, s->host.errors, s->host.error);
    free(s);
    return complaints;
}
