/* Ten thousand frames of changing content, on targets of changing size, leave memory flat. */
#include "fixture.h"
#include "heap.h"

enum { FRAMES = 10000, LAPS = 2, SIZES = 25, RESIZE_EVERY = 20 };

typedef struct usage {
    size_t host_bytes, gpu_bytes, gpu_objects, heap_bytes;
} usage;

static void raise_to(size_t *most, size_t now) { *most = now > *most ? now : *most; }

static void resize(showcase *s, fsk_texture *target, int turn) {
    fsk_texture_destroy(s->device, *target);
    fsk_texture_desc desc = {
        .usage = FSK_TEXTURE_ATTACHMENT, .width = 24 + turn % SIZES * 2, .height = 24 + turn * 7 % SIZES};
    expect_ok(fsk_texture_create(s->device, &desc, target));
}

/* No two frames have the same text, path, clip, gradient or image, so every cache keeps filling. */
static void draw_canvas(showcase *s, fsk_texture target, int frame) {
    fsk_canvas *canvas = s->canvas;
    float drift = (float)frame / FRAMES;
    char text[32];
    snprintf(text, sizeof text, "Frame %d", frame);
    fsk_gradient_stop stops[] = {{0, {drift, 0, 1, 1}}, {1, {1, 1, 0, 1}}};
    fsk_gradient gradient = fsk_gradient_linear(0, 0, 20, 20, stops, 2);
    uint8_t texels[8 * 8 * 4];
    fsk_image *image;
    showcase_fill_texels(texels, 8, 8, frame);
    expect_ok(fsk_image_create(canvas, &(fsk_image_desc){NULL, 1 + frame % 8, 8, texels}, &image));

    expect_ok(fsk_canvas_begin(canvas, &(fsk_canvas_frame){.texture = target}));
    fsk_canvas_rotate(canvas, drift / 4);
    for (int i = 0; i < 4; i++) fsk_canvas_clip_circle(canvas, 20, 20, 18 + drift - (float)i / 8, 0);
    fsk_canvas_fill_text(canvas, text, 0, 12, &(fsk_text_style){s->font, 8 + drift}, fsk_paint_rgb(0, 1));
    if (frame % 8 == 0) fsk_canvas_begin_layer(canvas, &(fsk_layer){.cache_id = (uint64_t)frame});
    /* Coverage is kept from a path's second sighting. */
    for (int i = 0; i < 6; i++) {
        if (i % 2 == 0) fsk_canvas_translate(canvas, 0.3f, 0);
        fsk_canvas_fill_path(canvas, s->star, FSK_FILL_NONZERO, fsk_paint_gradient(&gradient));
    }
    if (frame % 8 == 0) fsk_canvas_end_layer(canvas);
    fsk_canvas_draw_image(canvas, image, (fsk_rect){0, 16, 8, 8});
    expect_ok(fsk_canvas_end(canvas));
    fsk_image_destroy(image);
}

static void draw_scene(showcase *s, fsk_texture target, int frame) {
    fsk_node_destroy(s->nodes[frame / 10 % 2 ? 1 : SHOWCASE_NODES - 1]);
    s->nodes[frame / 10 % 2 ? 1 : SHOWCASE_NODES - 1] = NULL;
    if (frame % 200 == 9) {
        fsk_node_destroy(s->document);
        s->document = NULL;
    }
    expect_ok(showcase_build(s));
    expect_ok(
        fsk_scene_set_camera(s->scene, (fsk_camera){{(float)(frame % 100) * -0.5f, 0}, 0.3f + (float)frame / 1e6f}));
    expect_ok(fsk_scene_render(s->scene, s->canvas, &(fsk_canvas_frame){.texture = target}));
}

static void ten_thousand_changing_frames_leave_memory_flat(void **state) {
    showcase *s = *state;
    usage most[LAPS] = {0};
    fsk_texture target = {0};
    /* Small caches fill within the first lap, so that any growth in the second is a leak. */
    expect_ok(fsk_fonts_create(&(fsk_fonts_desc){s->host.host, .cache_bytes = 64 << 10}, &s->fonts));
    expect_ok(showcase_build(s));
    fsk_canvas_set_glyph_cache_size(s->canvas, 64 << 10);
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame % RESIZE_EVERY == 0) resize(s, &target, frame / RESIZE_EVERY);
        if (frame % 10 == 9) draw_scene(s, target, frame);
        else draw_canvas(s, target, frame);
        expect_ok(fsk_device_end_frame(s->device));
        usage *lap = &most[frame / (FRAMES / LAPS)];
        raise_to(&lap->host_bytes, s->host.bytes);
        raise_to(&lap->gpu_bytes, s->gpu->bytes);
        raise_to(&lap->gpu_objects, s->gpu->object_count);
        if (frame % 100) continue;
        expect_ok(fsk_device_wait(s->device));
        raise_to(&lap->heap_bytes, heap_bytes());
    }
    fsk_texture_destroy(s->device, target);
    for (int i = 0; i < LAPS; i++)
        print_message("lap %d: host %zu, GPU %zu in %zu objects, heap %zu\n", i, most[i].host_bytes, most[i].gpu_bytes,
                      most[i].gpu_objects, most[i].heap_bytes);

    /* One of the smallest blocks in each frame would come to more. A driver's heap also holds the frames in flight. */
    enum { HOST_SLACK = FRAMES / LAPS * 16, HEAP_SLACK = 256 << 10 };
    assert_true(most[1].host_bytes < most[0].host_bytes + HOST_SLACK);
    assert_true(most[1].gpu_bytes <= most[0].gpu_bytes + HOST_SLACK);
    assert_true(most[1].gpu_objects <= most[0].gpu_objects + 8);
    assert_true(most[1].heap_bytes < most[0].heap_bytes + HEAP_SLACK);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {SHOWCASE_TEST(ten_thousand_changing_frames_leave_memory_flat)};
    return RUN_TESTS(tests, argc, argv);
}
