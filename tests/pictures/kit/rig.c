#include "kit/rig.h"

static rig shared, second;

/* ---- A wrapper: the real backend's table, with three entries replaced ---- */

static const fsk_backend *real_backend;
static fsk_backend wrapper;
static rig_options wrapper_options;

static fsk_result open_wrapped(const fsk_backend_config *config, fsk_backend_traits *traits, void **self) {
    fsk_backend_config inner = *config;
    inner.backend = real_backend;
    fsk_result result = real_backend->open(&inner, traits, self);
    if (wrapper_options.texture_size) traits->info.limits.texture_size = wrapper_options.texture_size;
    return result;
}

static fsk_result create_wrapped_pipeline(void *self, const fsk_backend_pipeline *desc, void **pipeline) {
    fsk_backend_pipeline changed = *desc;
    if (wrapper_options.no_stencil_test)
        changed.megastate.stencil_front.compare = changed.megastate.stencil_back.compare = FSK_COMPARE_ALWAYS;
    return real_backend->create_pipeline(self, &changed, pipeline);
}

static fsk_result create_counted_texture(void *self, const fsk_backend_texture *desc, void **texture) {
    second.texels_created += (int64_t)desc->desc.width * desc->desc.height;
    return real_backend->create_texture(self, desc, texture);
}

/* ---- Opening and closing ---- */

/* This may be called from inside a driver, which a failed assertion must not jump out of. */
static void on_message(void *user, const fsk_message *message) {
    rig *r = user;
    checked_on_message(&r->host, message);
    if (message->severity != FSK_SEVERITY_WARNING) return;
    r->warnings++;
    print_error("warning: %s\n", message->text);
}

static void assert_ok(const rig *r, fsk_result result) {
    if (result != FSK_OK) fail_msg("%s: %s", fsk_result_name(result), r->host.error);
}

static void open_rig(rig *r, const fsk_backend *backend) {
    *r = (rig){0};
    checked_host_reset(&r->host);
    r->host.host.on_message = on_message;
    fsk_device_desc desc = {
        .host = r->host.host, .debug = true, .force_depth_fallback = getenv("FRISKET_TEST_DEPTH_FALLBACK") != NULL};
    assert_ok(r,
              backend ? fsk_device_create_on(backend, NULL, &desc, &r->device) : fsk_device_create(&desc, &r->device));
    const fsk_device_info *info = fsk_device_get_info(r->device);
    assert_true(info->features.driver_debug || strcmp(info->backend, "null") == 0);
    assert_ok(r, fsk_canvas_create(r->device, &r->canvas));
    assert_ok(r, fsk_path_create(&r->host.host, &r->path));
}

/* Reports and forgets what the test has not claimed. */
static int count_complaints(rig *r) {
    int count = r->warnings + r->host.errors;
    if (r->host.errors) print_error("an unexpected error: %s\n", r->host.error);
    r->warnings = r->host.errors = 0;
    return count;
}

static int close_rig(rig *r) {
    if (!r->device) return 0;
    cairo_destroy(r->cairo);
    fsk_path_destroy(r->path);
    fsk_canvas_destroy(r->canvas);
    fsk_render_target_destroy(r->device, r->target);
    fsk_device_destroy(r->device);
    r->device = NULL;
    if (r->host.blocks) print_error("%ld blocks were not freed\n", r->host.blocks);
    return count_complaints(r) + (r->host.blocks != 0);
}

rig *rig_open(rig_options options) {
    assert_int_equal(close_rig(&second), 0);
    real_backend = fsk_backend_find(options.backend ? options.backend : fsk_device_get_info(shared.device)->backend);
    assert_non_null(real_backend);
    wrapper_options = options;
    wrapper = *real_backend;
    wrapper.open = open_wrapped;
    wrapper.create_pipeline = create_wrapped_pipeline;
    wrapper.create_texture = create_counted_texture;
    open_rig(&second, &wrapper);
    return &second;
}

int rig_set_up(void **state) {
    pictures_start_test(*state);
    if (!shared.device) open_rig(&shared, NULL);
    *state = &shared;
    return 0;
}

int rig_tear_down(void **state) {
    (void)state;
    int complaints = count_complaints(&shared) + close_rig(&second);
    /* A test that failed may have left its frame open. For the others, this is an error of no interest. */
    shared.host.failing_allocation = 0;
    fsk_canvas_end(shared.canvas);
    shared.host.errors = 0;
    pictures_end_test();
    return complaints;
}

int rig_finish(int failures) {
    int complaints = close_rig(&shared);
    return failures || complaints ? EXIT_FAILURE : EXIT_SUCCESS;
}

/* ---- Frames ---- */

static void size_target(rig *r, int32_t width, int32_t height) {
    fsk_render_target_desc desc = {0};
    if (r->target.id) fsk_render_target_describe(r->device, r->target, &desc);
    if (desc.width == width && desc.height == height) return;
    fsk_render_target_destroy(r->device, r->target);
    desc = (fsk_render_target_desc){.label = "picture",
                                    .width = width,
                                    .height = height,
                                    .color[0].format = FSK_FORMAT_RGBA8,
                                    .depth_stencil.format = FSK_FORMAT_D24_S8};
    assert_ok(r, fsk_render_target_create(r->device, &desc, &r->target));
}

void rig_begin_frame(rig *r, rig_frame frame) {
    if (!frame.onto.target.id && !frame.onto.texture.id) {
        size_target(r, frame.width, frame.height);
        frame.onto = (fsk_canvas_frame){.target = r->target, .pixel_ratio = frame.pixel_ratio, .clear = frame.clear};
    }
    assert_ok(r, fsk_canvas_begin(r->canvas, &frame.onto));
    fsk_path_reset(r->path);

    int32_t rows = frame.exact_edges ? 8 : 1;
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, frame.width, frame.height * rows);
    cairo_surface_set_device_scale(surface, 1, rows);
    cairo_destroy(r->cairo);
    r->cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    set_cairo_color(r->cairo, frame.clear);
    cairo_paint(r->cairo);
    cairo_set_tolerance(r->cairo, 0.01);
    if (frame.pixel_ratio > 0) cairo_scale(r->cairo, frame.pixel_ratio, frame.pixel_ratio);
}

void rig_begin(rig *r, int32_t width, int32_t height, fsk_color clear) {
    rig_begin_frame(r, (rig_frame){width, height, clear});
}

picture rig_read(rig *r, fsk_texture texture, const fsk_texture_region *region) {
    fsk_texture_desc desc;
    assert_ok(r, fsk_texture_describe(r->device, texture, &desc));
    picture read = region ? picture_new(region->width, region->height) : picture_new(desc.width, desc.height);
    assert_ok(r, fsk_texture_read(r->device, texture, region, read.pixels, picture_bytes(read)));
    assert_int_equal(r->warnings, 0);
    return read;
}

picture rig_end(rig *r) {
    fsk_render_target_desc desc;
    assert_ok(r, fsk_canvas_end(r->canvas));
    assert_ok(r, fsk_device_end_frame(r->device));
    assert_ok(r, fsk_render_target_describe(r->device, r->target, &desc));
    return rig_read(r, desc.color[0].texture, NULL);
}

picture rig_cairo_picture(const rig *r) {
    assert_int_equal(cairo_status(r->cairo), CAIRO_STATUS_SUCCESS);
    return picture_from_cairo(cairo_get_target(r->cairo));
}

fsk_image *rig_image(rig *r, picture pixels) {
    fsk_image_desc desc = {
        .width = pixels.width, .height = pixels.height, .pixels = pixels.pixels, .premultiplied = true};
    fsk_image *image;
    assert_ok(r, fsk_image_create(r->canvas, &desc, &image));
    return image;
}

/* ---- Random numbers ---- */

static uint32_t random_bits(uint64_t *seed) {
    *seed += 0x9E3779B97F4A7C15U;
    uint64_t mixed = (*seed ^ *seed >> 31) * 0xD6E8FEB86659FD93U;
    return (uint32_t)((mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93U >> 40);
}

float random_between(uint64_t *seed, float low, float high) {
    return low + (high - low) * (float)random_bits(seed) / (1 << 24);
}

int random_below(uint64_t *seed, int bound) { return (int)(random_bits(seed) % (uint32_t)bound); }

fsk_color random_color(uint64_t *seed) {
    float channels[4];
    for (int i = 0; i < 4; i++) channels[i] = random_between(seed, 0, 1);
    return (fsk_color){channels[0], channels[1], channels[2], channels[3] < 0.5f ? 2 * channels[3] : 1};
}
