#include "trial.h"

#include "tint.pack.h"

enum { SIDE = 4, TEXEL_BYTES = 4, PICTURE_BYTES = SIDE * SIDE * TEXEL_BYTES };

checked_host trial_host;

static struct scene {
    const char *backend;
    fsk_device *device;
    fsk_buffer corners, bytes;
    fsk_texture source, picture, copy, blank;
    fsk_sampler sampler;
    fsk_program program;
    fsk_input_layout layout;
    fsk_pipeline pipeline;
    fsk_bindings bindings;
    fsk_render_target target;
    fsk_query_pool queries;
    fsk_readback readback;
} scene;

static const float corners[] = {-1, -1, 3, -1, -1, 3}, tint[] = {1, 0, 1, 1};
static const uint8_t texel[TEXEL_BYTES] = {10, 20, 30, 40}, tinted[TEXEL_BYTES] = {10, 0, 30, 40}, zero[TEXEL_BYTES];

static void assert_all_texels(const uint8_t *pixels, size_t size, const uint8_t *expected) {
    for (size_t at = 0; at < size; at += TEXEL_BYTES) assert_memory_equal(pixels + at, expected, TEXEL_BYTES);
}

/* ---- The steps. One that has failed can be taken again. ---- */

#define MAKES(kind, handle, ...)                                                                                       \
    static fsk_result make_##handle(void) {                                                                            \
        return fsk_##kind##_create(scene.device, &(fsk_##kind##_desc){__VA_ARGS__}, &scene.handle);                    \
    }

static fsk_result open_device(void) {
    return fsk_device_create(&(fsk_device_desc){.backend = scene.backend, .host = trial_host.host}, &scene.device);
}

MAKES(buffer, corners, .data = FSK_DATA(corners))
MAKES(buffer, bytes, .size = PICTURE_BYTES)
MAKES(texture, source, .width = 1, .height = 1, .data = FSK_DATA(texel))
MAKES(texture, picture, .usage = FSK_TEXTURE_ATTACHMENT, .width = SIDE, .height = SIDE)
MAKES(texture, copy, .width = SIDE, .height = SIDE, .levels = 2)
MAKES(texture, blank, .width = SIDE, .height = SIDE)
MAKES(sampler, sampler, .label = "trial")
MAKES(program, program, .pack = FSK_DATA(tint_pack))
MAKES(input_layout, layout, .attributes[0].format = FSK_VERTEX_FLOAT2)
MAKES(pipeline, pipeline, .program = scene.program, .input_layout = scene.layout)
MAKES(bindings, bindings, .program = scene.program,
      .entries = {{"image", .texture = scene.source, .sampler = scene.sampler}})
MAKES(render_target, target, .sample_count = 4, .color[0].texture = scene.picture,
      .depth_stencil.format = FSK_FORMAT_D24_S8)
MAKES(query_pool, queries, .count = 1)
MAKES(readback, readback, .texture = scene.copy, .region.level = 1)

static fsk_result draw(void) {
    FSKI_TRY(fsk_pass_set_pipeline(scene.device, scene.pipeline));
    FSKI_TRY(fsk_pass_set_bindings(scene.device, scene.bindings));
    FSKI_TRY(fsk_pass_set_uniforms(scene.device, FSK_DATA(tint)));
    FSKI_TRY(fsk_pass_set_vertex_buffer(scene.device, 0, scene.corners, 0));
    return fsk_pass_draw(scene.device, &(fsk_draw){.count = 3});
}

static fsk_result first_error(fsk_result first, fsk_result second) { return first < 0 ? first : second; }

static fsk_result draw_in_query(void) {
    FSKI_TRY(fsk_query_begin(scene.device, scene.queries, 0));
    fsk_result drawn = draw();
    return first_error(drawn, fsk_query_end(scene.device));
}

static fsk_result run_pass(void) {
    FSKI_TRY(fsk_pass_begin(scene.device, &(fsk_pass_desc){.target = scene.target}));
    fsk_result drawn = draw_in_query();
    return first_error(drawn, fsk_pass_end(scene.device));
}

static fsk_result end_frame(void) { return fsk_device_end_frame(scene.device); }

static fsk_result check_query(void) {
    uint64_t passed = 0;
    FSKI_TRY(fsk_query_wait(scene.device, scene.queries, 0, 1, &passed));
    assert_int_equal(passed, 1);
    return FSK_OK;
}

static fsk_result copy_and_shrink(void) {
    FSKI_TRY(fsk_texture_copy_to_buffer(scene.device, scene.picture, NULL, scene.bytes, 0, 0));
    FSKI_TRY(fsk_texture_copy_from_buffer(scene.device, scene.copy, NULL, scene.bytes, 0, 0));
    return fsk_texture_generate_mipmaps(scene.device, scene.copy);
}

static fsk_result check_readback(void) {
    uint8_t pixels[PICTURE_BYTES / 4];
    FSKI_TRY(fsk_readback_wait(scene.device, scene.readback, pixels, sizeof pixels));
    assert_all_texels(pixels, sizeof pixels, tinted);
    return FSK_OK;
}

static fsk_result check_partly_written(void) {
    uint8_t pixels[PICTURE_BYTES];
    FSKI_TRY(fsk_texture_copy(scene.device, scene.source, NULL, scene.blank, NULL));
    FSKI_TRY(fsk_texture_read(scene.device, scene.blank, NULL, pixels, sizeof pixels));
    assert_all_texels(pixels, TEXEL_BYTES, texel);
    assert_all_texels(pixels + TEXEL_BYTES, sizeof pixels - TEXEL_BYTES, zero);
    return FSK_OK;
}

static fsk_result save_cache(void) { return fsk_pipeline_cache_save(scene.device, &(fsk_data){0}); }

static fsk_result wait_for_gpu(void) { return fsk_device_wait(scene.device); }

static fsk_result (*const steps[])(void) = {
    open_device,  make_corners, make_bytes,  make_source,     make_picture,  make_copy,      make_blank,
    make_sampler, make_program, make_layout, make_pipeline,   make_bindings, make_target,    make_queries,
    run_pass,     end_frame,    check_query, copy_and_shrink, make_readback, check_readback, check_partly_written,
    save_cache,   wait_for_gpu};

enum { STEP_COUNT = FSKI_COUNT(steps) };

static void start(const char *backend, size_t step_count) {
    memset(&scene, 0, sizeof scene);
    scene.backend = backend;
    checked_host_reset(&trial_host);
    for (size_t step = 0; step < step_count; step++) assert_ok(steps[step]());
}

fsk_device *trial_open(const char *backend) {
    start(backend, STEP_COUNT);
    return scene.device;
}

/* Some objects are destroyed here, before those that are built on them, and the rest are left to the device. */
void trial_close(void) {
    assert_ok(fsk_texture_destroy(scene.device, scene.picture));
    assert_ok(fsk_program_destroy(scene.device, scene.program));
    assert_ok(fsk_buffer_destroy(scene.device, scene.corners));
    assert_ok(fsk_readback_destroy(scene.device, scene.readback));
    fsk_device_destroy(scene.device);
    assert_int_equal(trial_host.errors, 0);
    assert_int_equal(trial_host.blocks, 0);
}

/* ---- Faults ---- */

static void close_after(const trial_fault *fault) {
    trial_close();
    if (fault->after_device) fault->after_device();
}

static void assert_lost_once(void) {
    assert_error_mentions(&trial_host, "lost");
    for (size_t step = 1; scene.device && step < STEP_COUNT; step++) {
        /* A create call that fails zeroes its handle, and the object is still to be destroyed. */
        const struct scene before = scene;
        assert_int_equal(steps[step](), FSK_ERROR_DEVICE_LOST);
        scene = before;
    }
}

/* Gives the number of faults that struck, and leaves the step taken. */
static long fail_at_each_chance(size_t step, const trial_fault *fault) {
    /* Each number is tried twice: what a failed try keeps, such as a grown array, makes later chances come sooner. */
    for (long attempt = 2;; attempt++) {
        fault->arm(attempt / 2);
        fsk_result result = steps[step]();
        if (!fault->disarm()) {
            assert_ok(result);
            return attempt / 2 - 1;
        }
        if (result == FSK_ERROR_OUT_OF_MEMORY) {
            assert_error_mentions(&trial_host, "memory");
            continue;
        }
        if (result != (fault->may_lose && result < 0 ? FSK_ERROR_DEVICE_LOST : FSK_OK) || (!result && !fault->may_pass))
            fail_msg("fault %ld of step %zu gave %s: %s", attempt / 2, step, fsk_result_name(result), trial_host.error);
        if (result < 0) assert_lost_once();
        close_after(fault);
        start(scene.backend, step);
        attempt |= 1;
    }
}

long trial_run_out_of_memory(const char *backend, const trial_fault *fault) {
    long struck = 0;
    start(backend, 0);
    for (size_t step = 0; step < STEP_COUNT; step++) struck += fail_at_each_chance(step, fault);
    close_after(fault);
    return struck;
}

long trial_lose_device(const char *backend, const trial_fault *fault) {
    for (long nth = 1;; nth++) {
        start(backend, 0);
        fault->arm(nth);
        fsk_result result = FSK_OK;
        for (size_t step = 0; step < STEP_COUNT && result == FSK_OK; step++) result = steps[step]();
        bool struck = fault->disarm();
        if (result != (struck ? FSK_ERROR_DEVICE_LOST : FSK_OK))
            fail_msg("loss %ld gave %s: %s", nth, fsk_result_name(result), trial_host.error);
        if (struck) assert_lost_once();
        close_after(fault);
        if (!struck) return nth - 1;
    }
}

/* ---- Frames ---- */

void trial_frame(int passes, int draws) {
    for (int pass = 0; pass < passes; pass++) {
        assert_ok(fsk_buffer_update(scene.device, scene.corners, 0, FSK_DATA(corners)));
        assert_ok(fsk_texture_update(scene.device, scene.source, NULL, FSK_DATA(texel), 0));
        assert_ok(fsk_pass_begin(scene.device, &(fsk_pass_desc){"frame", scene.target}));
        for (int i = 0; i < draws; i++) assert_ok(draw());
        assert_ok(fsk_pass_end(scene.device));
    }
    assert_ok(end_frame());
}

void trial_spike(void) {
    enum { WIDTH = 2048, HEIGHT = 1280, BYTES = WIDTH * HEIGHT * TEXEL_BYTES, UPLOADS = 10 };
    fsk_data data = {test_calloc(1, BYTES), BYTES};
    fsk_texture textures[2];
    for (int i = 0; i < 2; i++)
        assert_ok(
            fsk_texture_create(scene.device, &(fsk_texture_desc){.width = WIDTH, .height = HEIGHT}, &textures[i]));
    for (int i = 0; i < UPLOADS; i++) assert_ok(fsk_texture_update(scene.device, textures[0], NULL, data, 0));
    assert_ok(fsk_texture_copy(scene.device, textures[0], NULL, textures[1], NULL));
    for (int i = 0; i < 2; i++) assert_ok(fsk_texture_destroy(scene.device, textures[i]));
    test_free((void *)data.bytes);
    assert_ok(end_frame());
}

void trial_overwrite_textures(void) {
    enum { GIVEN, UPDATED, COPIED, FROM_BUFFER, CLEARED, WAYS };
    fsk_device *device = scene.device;
    uint8_t pixels[PICTURE_BYTES];
    assert_ok(fsk_buffer_read(device, scene.bytes, 0, pixels, sizeof pixels));
    for (int way = 0; way < WAYS; way++) {
        fsk_texture_desc desc = {.usage = FSK_TEXTURE_ATTACHMENT,
                                 .width = SIDE,
                                 .height = SIDE,
                                 .levels = way == CLEARED ? 1 : FSK_ALL_LEVELS};
        if (way == GIVEN) desc.data = FSK_DATA(pixels);
        fsk_texture texture;
        fsk_render_target target;
        assert_ok(fsk_texture_create(device, &desc, &texture));
        assert_ok(fsk_render_target_create(device, &(fsk_render_target_desc){.color[0].texture = texture}, &target));
        if (way == UPDATED) assert_ok(fsk_texture_update(device, texture, NULL, FSK_DATA(pixels), 0));
        if (way == COPIED) assert_ok(fsk_texture_copy(device, scene.picture, NULL, texture, NULL));
        if (way == FROM_BUFFER) assert_ok(fsk_texture_copy_from_buffer(device, texture, NULL, scene.bytes, 0, 0));
        if (way == CLEARED) {
            assert_ok(fsk_pass_begin(device, &(fsk_pass_desc){.target = target}));
            assert_ok(draw());
            assert_ok(fsk_pass_end(device));
        }
        assert_ok(fsk_texture_generate_mipmaps(device, texture));
        uint8_t last[TEXEL_BYTES];
        fsk_texture_region corner = {.level = way == CLEARED ? 0 : 2, .width = 1, .height = 1};
        assert_ok(fsk_texture_read(device, texture, &corner, last, sizeof last));
        assert_all_texels(last, sizeof last, tinted);
    }
}
