/*
 * What the benchmark's scenes cost in memory. The program takes a scene's name, since the first frame has to be a
 * process's first. The sizes are the same on every backend, except for what the backend itself takes from the host.
 */
#include "adapter.h"
#include "checked_host.h"
#include "heap.h"
#include "watcher.h"

#include <frisket/backends.h>

/* While the caches fill, frames still allocate. */
enum { WARM_UP = 16, IDLE_FRAMES = 120 };

enum { TARGET_BYTES = SCENE_WIDTH * SCENE_HEIGHT * 8, BUDGET = 64 << 20 };

extern void (*adapter_configure)(fsk_device_desc *desc);

/* These are null unless something has brought them into the program. */
extern void shaderc_compiler_initialize(void) __attribute__((weak));
extern void spvc_context_create(void) __attribute__((weak));

static checked_host host;
static watcher gpu;
static adapter frisket;
static int scene;
static scene_params params = {.seed = 1};
static size_t usual_host_bytes, usual_gpu_bytes;

static void configure(fsk_device_desc *desc) {
    static const fsk_backend *table;
    table = watcher_reset(&gpu);
    desc->backends = &table;
    desc->backend_count = 1;
    desc->host.reallocate = checked_host_reset(&host)->reallocate;
    desc->host.user = &host;
}

static void draw_frames(int count, float scale) {
    params.scale = scale;
    for (int i = 0; i < count; i++, params.frame++) scene_draw(scene, &frisket.paint, &params);
}

static size_t measure(const char *when) {
    print_message("%s, %s: %.1f MB on the host, %.1f on the GPU\n", scene_name(scene), when, (double)host.bytes / 1e6,
                  (double)(gpu.bytes - TARGET_BYTES) / 1e6);
    return host.bytes + gpu.bytes - TARGET_BYTES;
}

static void expect_steady_frames(int count) {
    long allocations = host.allocations, created = gpu.created, mallocs = heap_allocations();
    draw_frames(count, 1);
    assert_int_equal(host.allocations - allocations, 0);
    assert_int_equal(gpu.created - created, 0);
    /* Drivers call malloc as they please. */
    if (strcmp(gpu.inner->name, "null") == 0) assert_int_equal(heap_allocations() - mallocs, 0);
}

static void the_first_frame_builds_only_what_it_draws_with_and_needs_no_compiler(void **state) {
    (void)state;
    draw_frames(1, 1);
    assert_int_equal(watcher_count_unused(&gpu), 0);
    assert_true(!shaderc_compiler_initialize && !spvc_context_create);
}

static void steady_frames_allocate_nothing_and_keep_within_the_budget(void **state) {
    (void)state;
    draw_frames(WARM_UP, 1);
    expect_steady_frames(IDLE_FRAMES);
    assert_true(measure("steady") <= BUDGET);
    usual_host_bytes = host.bytes;
    usual_gpu_bytes = gpu.bytes;
}

static void memory_comes_down_after_a_spike(void **state) {
    (void)state;
    draw_frames(3, 10);
    assert_true(measure("at ten times") <= BUDGET);
    draw_frames(IDLE_FRAMES + WARM_UP, 1);
    expect_steady_frames(4);
    measure("afterwards");
    assert_true(host.bytes <= usual_host_bytes + usual_host_bytes / 16 && gpu.bytes <= usual_gpu_bytes);
}

int main(int argc, char **argv) {
    while (argc > 1 && scene < scene_count() && strcmp(scene_name(scene), argv[1]) != 0) scene++;
    if (scene == scene_count()) return EXIT_FAILURE;
    char variant[64];
    snprintf(variant, sizeof variant, "watcher:%s", argc > 2 ? argv[2] : "null");
    adapter_configure = configure;
    adapter_init(&frisket, variant);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_frame_builds_only_what_it_draws_with_and_needs_no_compiler),
        cmocka_unit_test(steady_frames_allocate_nothing_and_keep_within_the_budget),
        cmocka_unit_test(memory_comes_down_after_a_spike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
