/* Each of the host's allocations fails in turn, on each real backend. */
#include "trial.h"

static void arm(long nth) { trial_host.failing_allocation = trial_host.allocations + nth; }

static bool disarm(void) {
    bool struck = trial_host.allocations >= trial_host.failing_allocation;
    trial_host.failing_allocation = 0;
    return struck;
}

static void each_allocation_is_refused_once_and_can_be_tried_again(void **state) {
    assert_true(trial_run_out_of_memory(*state, &(trial_fault){arm, disarm}) > 30);
}

int main(void) {
    int failed = 0;
    for (size_t i = 0; fsk_backend_at(i); i++) {
        const char *name = fsk_backend_at(i)->name;
        const struct CMUnitTest tests[] = {
            cmocka_unit_test_prestate(each_allocation_is_refused_once_and_can_be_tried_again, (void *)name)};
        if (strcmp(name, "null") != 0) failed += cmocka_run_group_tests_name(name, tests, NULL, NULL);
    }
    return failed;
}
