/* Choosing among backends, with fakes in place of the three real ones. */
#include "spy.h"

typedef enum machine { ABSENT, SOFTWARE, HARDWARE } machine;

typedef struct fake {
    fsk_backend table;
    machine has;
} fake;

enum { VULKAN, GL, GLES, WRAPPER, FAKE_COUNT };

static fake fakes[FAKE_COUNT];
static const fsk_backend *tables[FAKE_COUNT];
static checked_host host;
static char opened[256], selection[1024];

static fsk_result open_fake(const fsk_backend_config *config, fsk_backend_traits *traits, void **self) {
    const fake *chosen = (const fake *)(config->inner ? config->inner : config->backend);
    size_t used = strlen(opened);
    snprintf(opened + used, sizeof opened - used, "%s ", chosen->table.name);
    if (chosen->has == ABSENT) return fsk_host_fail(config->host, FSK_ERROR_UNAVAILABLE, "no driver");
    fsk_result result = fsk_backend_find("null")->open(config, traits, self);
    traits->info.adapter.software = chosen->has == SOFTWARE;
    return result;
}

static fsk_device_desc machine_with(machine vulkan, machine gl, machine gles) {
    static const char *const names[FAKE_COUNT] = {"vulkan", "gl", "gles", "wrapper"};
    const machine has[FAKE_COUNT] = {vulkan, gl, gles, ABSENT};
    for (size_t i = 0; i < FAKE_COUNT; i++) {
        fakes[i] = (fake){*fsk_backend_find("null"), has[i]};
        fakes[i].table.name = names[i];
        fakes[i].table.open = open_fake;
        tables[i] = &fakes[i].table;
    }
    unsetenv("FRISKET_BACKEND");
    return (fsk_device_desc){.host = *checked_host_reset(&host), .backends = tables, .backend_count = FAKE_COUNT};
}

static void assert_chooses(fsk_device_desc desc, const char *backend, const char *tried) {
    fsk_device *device;
    opened[0] = '\0';
    assert_ok(fsk_device_create(&desc, &device));
    assert_string_equal(fsk_device_get_info(device)->backend, backend);
    assert_string_equal(opened, tried);
    memcpy(selection, fsk_device_get_info(device)->selection, sizeof selection);
    fsk_device_destroy(device);
    assert_true(host.errors == 0 && host.blocks == 0);
}

static void assert_refuses(fsk_device_desc desc, fsk_result result, const char *message) {
    fsk_device *device = (fsk_device *)&desc;
    assert_int_equal(fsk_device_create(&desc, &device), result);
    assert_null(device);
    assert_error_mentions(&host, message);
    assert_int_equal(host.blocks, 0);
}

static void auto_takes_hardware_before_software_and_says_why(void **state) {
    (void)state;
    assert_chooses(machine_with(HARDWARE, HARDWARE, HARDWARE), "vulkan", "vulkan ");
    assert_string_equal(selection, "");
    assert_chooses(machine_with(SOFTWARE, HARDWARE, HARDWARE), "gl", "vulkan gl ");
    assert_string_equal(selection, "vulkan: null is a software adapter\n");
    assert_chooses(machine_with(SOFTWARE, SOFTWARE, SOFTWARE), "vulkan", "vulkan gl ");
    assert_chooses(machine_with(SOFTWARE, ABSENT, HARDWARE), "gles", "vulkan gl gles ");
    assert_chooses(machine_with(SOFTWARE, ABSENT, ABSENT), "vulkan", "vulkan gl gles ");
    assert_chooses(machine_with(ABSENT, ABSENT, SOFTWARE), "gles", "vulkan gl gles ");
    assert_string_equal(selection, "vulkan: no driver\ngl: no driver\n");
}

static void with_no_backend_the_one_error_has_every_cause(void **state) {
    (void)state;
    assert_refuses(machine_with(ABSENT, ABSENT, ABSENT), FSK_ERROR_UNAVAILABLE,
                   "(vulkan: no driver; gl: no driver; gles: no driver)");
}

static void a_named_backend_has_no_fallback(void **state) {
    (void)state;
    fsk_device_desc desc = machine_with(HARDWARE, ABSENT, HARDWARE);
    desc.backend = "gl";
    assert_refuses(desc, FSK_ERROR_UNAVAILABLE, "backend \"gl\" cannot start: no driver");
    desc.backend = "metal";
    assert_refuses(desc, FSK_ERROR_INVALID_ARGUMENT, "no backend \"metal\"; choose among auto, vulkan");
}

static void the_name_comes_before_the_variable(void **state) {
    (void)state;
    fsk_device_desc desc = machine_with(HARDWARE, HARDWARE, HARDWARE);
    setenv("FRISKET_BACKEND", "", 1);
    assert_chooses(desc, "vulkan", "vulkan ");
    setenv("FRISKET_BACKEND", "gles", 1);
    assert_chooses(desc, "gles", "gles ");
    setenv("FRISKET_BACKEND", "typo", 1);
    assert_refuses(desc, FSK_ERROR_INVALID_ARGUMENT, "\"typo\" (from FRISKET_BACKEND)");
    desc.backend = "gl";
    assert_chooses(desc, "gl", "gl ");
}

static void a_wrapper_goes_around_a_name_or_around_auto(void **state) {
    (void)state;
    fsk_device_desc desc = machine_with(ABSENT, HARDWARE, HARDWARE);
    desc.backend = "wrapper:gles";
    assert_chooses(desc, "wrapper:gles", "gles ");
    desc.backend = "wrapper:auto";
    assert_chooses(desc, "wrapper:gl", "vulkan gl ");
    desc.backend = "wrap:gl";
    assert_refuses(desc, FSK_ERROR_INVALID_ARGUMENT, "the wrapper in \"wrap:gl\"");
}

static void an_adopted_context_implies_its_backend(void **state) {
    (void)state;
    fsk_device_desc desc = machine_with(HARDWARE, ABSENT, SOFTWARE);
    setenv("FRISKET_BACKEND", "vulkan", 1);
    desc.gl_context = &(fsk_gl_context){0};
    assert_chooses(desc, "gles", "gl gles ");
    desc.backend = "vulkan";
    assert_refuses(desc, FSK_ERROR_INVALID_ARGUMENT, "cannot adopt");

    desc = machine_with(SOFTWARE, HARDWARE, HARDWARE);
    desc.vulkan_context = &(fsk_vulkan_context){0};
    assert_chooses(desc, "vulkan", "vulkan ");
}

static void a_table_of_another_version_or_with_a_gap_is_refused(void **state) {
    (void)state;
    fsk_device_desc desc = machine_with(HARDWARE, HARDWARE, HARDWARE);
    fsk_backend *table = &fakes[WRAPPER].table, whole = *table;
    table->version++;
    assert_refuses(desc, FSK_ERROR_UNSUPPORTED, "build it again");
    for (size_t at = offsetof(fsk_backend, name); at < offsetof(fsk_backend, zero_level); at += sizeof(fsk_proc)) {
        *table = whole;
        memset((char *)table + at, 0, sizeof(fsk_proc));
        assert_refuses(desc, FSK_ERROR_INVALID_ARGUMENT, "NULL entry");
    }
}

static void a_missing_plug_in_is_named(void **state) {
    (void)state;
    fsk_plugin *plugin;
    /* The name is one that the system's loader would find, were it not taken as a path. */
    assert_int_equal(fsk_plugin_load(checked_host_reset(&host), "libm.so.6", &plugin), FSK_ERROR_IO);
    assert_error_mentions(&host, "libm.so.6 cannot be loaded");
    assert_true(!plugin && host.blocks == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(auto_takes_hardware_before_software_and_says_why),
        cmocka_unit_test(with_no_backend_the_one_error_has_every_cause),
        cmocka_unit_test(a_named_backend_has_no_fallback),
        cmocka_unit_test(the_name_comes_before_the_variable),
        cmocka_unit_test(a_wrapper_goes_around_a_name_or_around_auto),
        cmocka_unit_test(an_adopted_context_implies_its_backend),
        cmocka_unit_test(a_table_of_another_version_or_with_a_gap_is_refused),
        cmocka_unit_test(a_missing_plug_in_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
