/* Headless GL devices beside one another, beside the caller's context, and on several threads. */
#include "gl_kit.h"

#include <pthread.h>
#include <string.h>

typedef struct worker {
    const char *backend;
    messages log;
    fsk_device *device;
    bool drew;
} worker;

static void *create(void *user) {
    worker *self = user;
    fsk_device_desc desc = device_desc(self->backend, &self->log);
    fsk_device_create(&desc, &self->device);
    return NULL;
}

static void *draw(void *user) {
    worker *self = user;
    self->drew = self->device && draws_test_picture(self->device);
    return NULL;
}

static void *destroy(void *user) {
    fsk_device_destroy(((worker *)user)->device);
    return NULL;
}

static void assert_draws(worker *self) {
    draw(self);
    assert_true(self->drew);
    assert_int_equal(self->log.count, 0);
}

static void devices_take_turns_and_outlive_each_other(void **state) {
    (void)state;
    worker workers[] = {{.backend = "gl"}, {.backend = "gles"}, {.backend = "gl"}};
    for (size_t i = 0; i < COUNT_OF(workers); i++) create(&workers[i]);
    for (size_t first = 0; first < COUNT_OF(workers); first++) {
        for (size_t i = first; i < COUNT_OF(workers); i++) assert_draws(&workers[i]);
        destroy(&workers[first]);
    }
}

static void the_callers_context_stays_current_and_alive(void **state) {
    (void)state;
    own_context own;
    own_context_open(&own, CORE);
    own.gl.ClearColor(0, 1, 0, 1);
    worker self = {.backend = "gles"};
    create(&self);
    assert_true(own_context_is_current(&own));
    assert_draws(&self);
    destroy(&self);
    assert_true(own_context_is_current(&own));

    uint8_t texel[4] = {0};
    own.gl.Clear(GL_COLOR_BUFFER_BIT);
    own.gl.ReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, texel);
    assert_memory_equal(texel, ((uint8_t[]){0, 255, 0, 255}), sizeof texel);
    own_context_close(&own);
}

static void on_new_thread(void *(*step)(void *), worker *self) {
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, step, self), 0);
    assert_int_equal(pthread_join(thread, NULL), 0);
}

static void a_device_moves_between_threads(void **state) {
    (void)state;
    worker self = {.backend = "gl"};
    on_new_thread(create, &self);
    assert_draws(&self);
    self.drew = false;
    on_new_thread(draw, &self);
    assert_true(self.drew);
    assert_draws(&self);
    on_new_thread(destroy, &self);
    assert_int_equal(self.log.count, 0);
}

static void *whole_life(void *user) {
    worker *self = user;
    create(self);
    draw(self);
    for (int i = 0; i < 5 && self->drew; i++) draw(self);
    return destroy(self);
}

static void devices_work_at_once_on_their_own_threads(void **state) {
    (void)state;
    worker workers[] = {{.backend = "gl"}, {.backend = "gles"}, {.backend = "gl"}};
    pthread_t threads[COUNT_OF(workers)];
    for (size_t i = 0; i < COUNT_OF(workers); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, whole_life, &workers[i]), 0);
    for (size_t i = 0; i < COUNT_OF(workers); i++) assert_int_equal(pthread_join(threads[i], NULL), 0);
    for (size_t i = 0; i < COUNT_OF(workers); i++) {
        assert_true(workers[i].drew);
        assert_int_equal(workers[i].log.count, 0);
    }
}

static void remember(void *user, const fsk_adapter_info *adapter) { *(fsk_adapter_info *)user = *adapter; }

static void an_adapter_is_chosen_by_part_of_its_name(void **state) {
    (void)state;
    fsk_adapter_info last = {0};
    OK(fsk_backend_list_adapters(fsk_backend_find("gl"), NULL, remember, &last));
    messages log = {.expected = true};
    fsk_device_desc desc = device_desc("gl", &log);
    fsk_device *device;
    desc.adapter = last.name + 1;
    OK(fsk_device_create(&desc, &device));
    assert_string_equal(fsk_device_get_info(device)->adapter.name, last.name);
    fsk_device_destroy(device);

    desc.adapter = "abacus";
    assert_int_equal(fsk_device_create(&desc, &device), FSK_ERROR_UNAVAILABLE);
    assert_non_null(strstr(log.last, "abacus"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(devices_take_turns_and_outlive_each_other),
        cmocka_unit_test(the_callers_context_stays_current_and_alive),
        cmocka_unit_test(a_device_moves_between_threads),
        cmocka_unit_test(devices_work_at_once_on_their_own_threads),
        cmocka_unit_test(an_adapter_is_chosen_by_part_of_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
