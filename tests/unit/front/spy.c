#include "spy.h"

#include "bare.pack.h"
#include "large.pack.h"
#include "small.pack.h"

spy_state spy;

static const fsk_backend *null(void) { return fsk_backend_find("null"); }

static void note(const char *word) {
    size_t used = strlen(spy.log);
    snprintf(spy.log + used, sizeof spy.log - used, "%s%s", used ? " " : "", word);
}

void assert_log(const char *expected) {
    assert_string_equal(spy.log, expected);
    spy.log[0] = '\0';
}

/* ---- The backend ---- */

static const fsk_host *backend_host;

static fsk_result planned_result(void) {
    fsk_result result = spy.next_failure;
    if (result == FSK_OK || spy.successes_first-- > 0) return FSK_OK;
    spy.next_failure = FSK_OK;
    return fsk_host_fail(backend_host, result, "the spy's cause");
}

static fsk_result open_device(const fsk_backend_config *config, fsk_backend_traits *traits, void **self) {
    fsk_data cache = config->pipeline_cache;
    snprintf(spy.cache, sizeof spy.cache, "%.*s", (int)cache.size, cache.size ? (const char *)cache.bytes : "");
    backend_host = config->host;
    fsk_result result = null()->open(config, traits, self);
    snprintf(traits->info.adapter.driver, sizeof traits->info.adapter.driver, "%s", spy.driver);
    traits->draw_uniform_alignment = 256;
    return result;
}

static fsk_result create_buffer(void *self, const fsk_buffer_desc *desc, void **buffer) {
    fsk_result result = null()->create_buffer(self, desc, buffer);
    spy.last_buffer = *buffer;
    return result;
}

static fsk_result create_bindings(void *self, const fsk_backend_bindings *desc, void **bindings) {
    fsk_result result = null()->create_bindings(self, desc, bindings);
    spy.last_bindings = *bindings;
    return result;
}

static fsk_result create_pipeline(void *self, const fsk_backend_pipeline *desc, void **pipeline) {
    fsk_result result = planned_result();
    if (result == FSK_OK) result = null()->create_pipeline(self, desc, pipeline);
    if (result != FSK_OK) return result;
    assert_true(spy.pipeline_count < SPY_MAX_PIPELINES);
    spy.pipelines[spy.pipeline_count].native = *pipeline;
    spy.pipelines[spy.pipeline_count++].desc = *desc;
    return FSK_OK;
}

const fsk_backend_pipeline *spy_describe_pipeline(const void *native) {
    size_t i = 0;
    while (i < spy.pipeline_count && spy.pipelines[i].native != native) i++;
    assert_true(i < spy.pipeline_count);
    return &spy.pipelines[i].desc;
}

static void destroy(void *self, fsk_object_kind kind, void *object) {
    for (size_t i = 0; i < spy.pipeline_count; i++)
        if (spy.pipelines[i].native == object) spy.pipelines[i].native = NULL;
    note("destroy");
    null()->destroy(self, kind, object);
}

static fsk_result update_buffer(void *self, void *buffer, size_t offset, fsk_data data) {
    note("update");
    fsk_result result = planned_result();
    return result == FSK_OK ? null()->update_buffer(self, buffer, offset, data) : result;
}

static fsk_result copy_texture(void *self, void *from, const fsk_texture_region *from_region, void *to,
                               const fsk_texture_region *to_region) {
    note("copy");
    return null()->copy_texture(self, from, from_region, to, to_region);
}

static fsk_result run_pass(void *self, const fsk_backend_pass *pass) {
    static const char *const names[FSK_COMMAND_KIND_COUNT] = {
        "pipeline", "bindings",      "uniforms",    "vertices",  "indices",   "viewport", "scissor",
        "ref",      "constant",      "clear",       "draw",      "indexed",   "indirect", "indexed-indirect",
        "dispatch", "dispatch-from", "begin-query", "end-query", "timestamp", "push",     "pop",
    };
    bool keeps = pass->color[0].load == FSK_LOAD_KEEP && pass->stencil.load == FSK_LOAD_KEEP;
    note(!pass->target ? "{" : keeps ? "keep{" : "clear{");
    for (size_t i = 0; i < pass->command_count; i++) {
        note(names[pass->commands[i].kind]);
        if (pass->commands[i].kind == FSK_COMMAND_PIPELINE) spy_describe_pipeline(pass->commands[i].as.object);
    }
    note(pass->stencil.discard ? "}discard" : "}");
    if (spy.on_pass) spy.on_pass(pass);
    fsk_result result = planned_result();
    return result == FSK_OK ? null()->run_pass(self, pass) : result;
}

static fsk_result save_pipeline_cache(void *self, void **bytes, size_t *size) {
    (void)self;
    *size = sizeof "compiled";
    *bytes = fsk_host_allocate(backend_host, 1, *size);
    if (!*bytes) return fsk_host_fail(backend_host, FSK_ERROR_OUT_OF_MEMORY, "out of host memory");
    memcpy(*bytes, "compiled", *size);
    return FSK_OK;
}

void spy_reset(void) {
    memset(&spy, 0, sizeof spy);
    checked_host_reset(&spy.host);
    spy.driver = "1.0";
    spy.backend = *null();
    spy.backend.name = "spy";
    spy.backend.open = open_device;
    spy.backend.create_buffer = create_buffer;
    spy.backend.create_bindings = create_bindings;
    spy.backend.create_pipeline = create_pipeline;
    spy.backend.destroy = destroy;
    spy.backend.update_buffer = update_buffer;
    spy.backend.copy_texture = copy_texture;
    spy.backend.run_pass = run_pass;
    spy.backend.save_pipeline_cache = save_pipeline_cache;
}

fsk_result spy_open(fsk_data pipeline_cache) {
    fsk_device_desc desc = {.host = spy.host.host, .pipeline_cache = pipeline_cache};
    return fsk_device_create_on(&spy.backend, NULL, &desc, &spy.device);
}

/* ---- The scene ---- */

fsk_data spy_pack(spy_program program) {
    return program == SPY_BARE    ? FSK_DATA(bare_pack)
           : program == SPY_SMALL ? FSK_DATA(small_pack)
                                  : FSK_DATA(large_pack);
}

fsk_result spy_bind(fsk_texture texture, fsk_bindings *bindings) {
    fsk_bindings_desc desc = {
        "material", spy.programs[SPY_SMALL], {{"picture", .texture = texture}, {"Tint", spy.uniforms}}};
    return fsk_bindings_create(spy.device, &desc, bindings);
}

fsk_result spy_make_scene(void) {
    fsk_device *device = spy.device;
    for (spy_program i = 0; i < SPY_PROGRAM_COUNT; i++)
        SPY_TRY(fsk_program_create(device, &(fsk_program_desc){"shader", spy_pack(i)}, &spy.programs[i]));
    fsk_input_layout_desc layout = {.attributes[0].format = FSK_VERTEX_FLOAT4};
    SPY_TRY(fsk_input_layout_create(device, &layout, &spy.layout));
    SPY_TRY(
        fsk_pipeline_create(device, &(fsk_pipeline_desc){"mesh", spy.programs[SPY_SMALL], spy.layout}, &spy.pipeline));
    SPY_TRY(fsk_buffer_create(device, &(fsk_buffer_desc){"tints", FSK_BUFFER_UNIFORM, 1024}, &spy.uniforms));
    SPY_TRY(fsk_buffer_create(device, &(fsk_buffer_desc){"corners", .size = 1024}, &spy.vertices));
    SPY_TRY(fsk_texture_create(device, &(fsk_texture_desc){"photo", .width = 4, .height = 4}, &spy.texture));
    SPY_TRY(spy_bind(spy.texture, &spy.bindings));
    fsk_render_target_desc target = {"screen", 4, 4, .color[0].format = FSK_FORMAT_RGBA8,
                                     .depth_stencil.format = FSK_FORMAT_D24_S8};
    SPY_TRY(fsk_render_target_create(device, &target, &spy.target));
    SPY_TRY(fsk_render_target_describe(device, spy.target, &target));
    spy.picture = target.color[0].texture;
    return FSK_OK;
}

int spy_set_up(void **state) {
    (void)state;
    spy_reset();
    assert_ok(spy_open((fsk_data){0}));
    assert_ok(spy_make_scene());
    return 0;
}

int spy_tear_down(void **state) {
    (void)state;
    fsk_device_destroy(spy.device);
    if (spy.host.errors) fail_msg("an error was not expected: %s", spy.host.error);
    assert_int_equal(spy.host.blocks, 0);
    return 0;
}

fsk_pipeline spy_pipeline(spy_program program, fsk_megastate megastate) {
    fsk_pipeline pipeline;
    fsk_pipeline_desc desc = {"extra", spy.programs[program], spy.layout, .megastate = megastate};
    assert_ok(fsk_pipeline_create(spy.device, &desc, &pipeline));
    return pipeline;
}

fsk_result spy_set_scene(void) {
    SPY_TRY(fsk_pass_set_pipeline(spy.device, spy.pipeline));
    SPY_TRY(fsk_pass_set_bindings(spy.device, spy.bindings));
    SPY_TRY(fsk_pass_set_uniforms(spy.device, FSK_DATA((float[4]){1})));
    return fsk_pass_set_vertex_buffer(spy.device, 0, spy.vertices, 0);
}

void spy_begin(void) {
    assert_ok(fsk_pass_begin(spy.device, &(fsk_pass_desc){"scene", spy.target, .stencil.discard = true}));
    assert_ok(spy_set_scene());
}

fsk_result spy_draw(void) { return fsk_pass_draw(spy.device, &(fsk_draw){3}); }

fsk_bundle spy_bundle(void) {
    fsk_bundle bundle;
    assert_ok(fsk_bundle_begin(spy.device, &(fsk_bundle_desc){.target = spy.target}));
    assert_ok(spy_set_scene());
    assert_ok(spy_draw());
    assert_ok(fsk_bundle_end(spy.device, &bundle));
    return bundle;
}
