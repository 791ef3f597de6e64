/*
 * Two threads, each with its own device, canvas, fonts, scene and SVG document. The `threads` preset runs this under
 * ThreadSanitizer. With --race they also share a scene, which must not go unnoticed there.
 */
#include "fixture.h"

#include <pthread.h>

enum { THREADS = 2, ROUNDS = 2, FRAMES = 2 };

static pthread_barrier_t barrier;
static fsk_scene *shared_scene;

typedef struct worker {
    pthread_t thread;
    showcase *s;
    fsk_result result;
} worker;

static fsk_result run_round(showcase *s) {
    for (int frame = FRAMES; frame >= 0; frame--) {
        TRY(showcase_build(s));
        TRY(fsk_scene_set_camera(s->scene, (fsk_camera){{(float)frame, 0}}));
        TRY(showcase_run(s));
    }
    return FSK_OK;
}

static void *work(void *user) {
    worker *w = user;
    for (int round = 0; round < ROUNDS; round++) {
        pthread_barrier_wait(&barrier);
        if (shared_scene) fsk_scene_set_camera(shared_scene, (fsk_camera){{(float)round, 1}});
        if (!w->s) w->s = showcase_new(NULL);
        showcase_close(w->s);
        if (w->result == FSK_OK) w->result = run_round(w->s);
    }
    return NULL;
}

static void two_threads_draw_what_one_does(void **state) {
    /* Fontconfig publishes its tables on first use, by atomics that a sanitizer cannot see. This opens no driver. */
    showcase *first = showcase_new("null");
    assert_int_equal(showcase_build(first), FSK_OK);

    worker workers[THREADS] = {0};
    pthread_barrier_init(&barrier, NULL, THREADS);
    for (worker *w = workers; w < workers + THREADS; w++)
        assert_int_equal(pthread_create(&w->thread, NULL, work, w), 0);
    for (worker *w = workers; w < workers + THREADS; w++) pthread_join(w->thread, NULL);
    pthread_barrier_destroy(&barrier);

    showcase *s = *state;
    expect_ok(run_round(s));
    for (worker *w = workers; w < workers + THREADS; w++) {
        if (w->result != FSK_OK) fail_msg("%s", w->s->host.error);
        assert_memory_equal(w->s->pixels, s->pixels, sizeof s->pixels);
        /* A device can go on, and end, on another thread than the one that made it. */
        assert_int_equal(showcase_run(w->s), FSK_OK);
        assert_memory_equal(w->s->pixels, s->pixels, sizeof s->pixels);
        assert_int_equal(showcase_free(w->s), 0);
    }
    assert_int_equal(showcase_free(first), 0);
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "--race") == 0) fsk_scene_create(NULL, &shared_scene);
    const struct CMUnitTest tests[] = {SHOWCASE_TEST(two_threads_draw_what_one_does)};
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    fsk_scene_destroy(shared_scene);
    return failures;
}
