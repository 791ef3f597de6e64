/* For cmocka: a test's state is a showcase, which must end with no complaints. */
#ifndef FAULTS_FIXTURE_H
#define FAULTS_FIXTURE_H

#include "showcase.h"

static inline int showcase_set_up(void **state) {
    *state = showcase_new(NULL);
    return 0;
}

static inline int showcase_tear_down(void **state) { return showcase_free(*state) != 0; }

#define SHOWCASE_TEST(function) cmocka_unit_test_setup_teardown(function, showcase_set_up, showcase_tear_down)

#define RUN_TESTS(tests, argc, argv)                                                                                   \
    (cmocka_set_test_filter((argc) > 1 ? (argv)[1] : NULL), cmocka_run_group_tests(tests, NULL, NULL))

/* For where a showcase `s` is at hand. */
#define expect_ok(call)                                                                                                \
    do {                                                                                                               \
        fsk_result expected_ok = (call);                                                                               \
        if (expected_ok != FSK_OK) fail_msg("%s: %s", fsk_result_name(expected_ok), s->host.error);                    \
    } while (0)

/* The null backend reads as zero, and is quick enough for every case. */
static inline bool draws_pictures(const showcase *s) { return strcmp(s->backend, "null") != 0; }

#endif
