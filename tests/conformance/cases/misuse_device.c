/* Bad handles, NULL pointers, missing features, a lost device, and backends that cannot be used. */
#include "kit/mesh.h"
#include "topics.h"

#define STALE(mention, call) REFUSED(INVALID_HANDLE, mention, call)

/* Each call finds its object first, so its other arguments need not make sense. */
static void use_as_every_kind(test *t, uint64_t id) {
    fsk_device *d = t->device;
    const fsk_buffer buffer = {id}, good_buffer = NEW(buffer, .size = 4);
    const fsk_texture texture = {id}, good_texture = art_texture(t, "R");
    uint64_t out = 0;
    STALE("buffer", fsk_buffer_update(d, buffer, 0, FSK_DATA(out)));
    STALE("buffer", fsk_buffer_read(d, buffer, 0, &out, 4));
    STALE("buffer", fsk_buffer_copy(d, buffer, 0, good_buffer, 0, 4));
    STALE("buffer", fsk_buffer_copy(d, good_buffer, 0, buffer, 0, 4));
    STALE("buffer", fsk_texture_copy_to_buffer(d, good_texture, NULL, buffer, 0, 0));
    STALE("texture", fsk_texture_copy_from_buffer(d, texture, NULL, good_buffer, 0, 0));
    STALE("texture", fsk_texture_copy(d, good_texture, NULL, texture, NULL));
    STALE("texture", fsk_texture_update(d, texture, NULL, FSK_DATA(out), 0));
    STALE("texture", fsk_texture_read(d, texture, NULL, &out, 4));
    STALE("texture", fsk_texture_generate_mipmaps(d, texture));
    STALE("texture", fsk_texture_get_native(d, texture, &(fsk_native_texture){0}));
    STALE("target", fsk_render_target_describe(d, (fsk_render_target){id}, &(fsk_render_target_desc){0}));
    STALE("target", fsk_pass_begin(d, &(fsk_pass_desc){.target = {id}}));
    STALE("program", fsk_program_replace(d, (fsk_program){id}, pack_of(t, "solid")));
    STALE("program", fsk_program_reflect(d, (fsk_program){id}, &(const fsk_reflection *){NULL}));
    STALE("pipeline", fsk_pipeline_prepare(d, (fsk_pipeline){id}, (fsk_render_target){0}));
    STALE("readback", fsk_readback_wait(d, (fsk_readback){id}, &out, 8));
    STALE("query", fsk_query_wait(d, (fsk_query_pool){id}, 0, 1, &out));
    STALE("swap chain", fsk_swap_chain_present(d, (fsk_swap_chain){id}));
    REFUSED_NEW(INVALID_HANDLE, bindings, {id});
    BEGIN(new_target(t, FSK_FORMAT_NONE));
    STALE("pipeline", fsk_pass_set_pipeline(d, (fsk_pipeline){id}));
    STALE("bindings", fsk_pass_set_bindings(d, (fsk_bindings){id}));
    STALE("buffer", fsk_pass_set_vertex_buffer(d, 0, buffer, 0));
    STALE("buffer", fsk_pass_set_index_buffer(d, buffer, FSK_INDEX_UINT16, 0));
    STALE("bundle", fsk_pass_run_bundle(d, (fsk_bundle){id}));
    STALE("query", fsk_query_begin(d, (fsk_query_pool){id}, 0));
    END();
}

static void zero_handles(test *t) {
    use_as_every_kind(t, 0);
#define DESTROY_ZERO(kind) OK(fsk_##kind##_destroy(t->device, (fsk_##kind){0}));
    CREATED_KINDS(DESTROY_ZERO)
    DESTROY_ZERO(bundle)
}

static void made_up_handles(test *t) {
    use_as_every_kind(t, UINT64_MAX);
    use_as_every_kind(t, nearest_sampler(t).id);
#define DESTROY_MADE_UP(kind) STALE("", fsk_##kind##_destroy(t->device, (fsk_##kind){12345}));
    CREATED_KINDS(DESTROY_MADE_UP)
    DESTROY_MADE_UP(bundle)
}

/* The new buffer is likely to have the old one's slot. */
static void destroyed_handles(test *t) {
    fsk_buffer old = NEW(buffer, .size = 4);
    DESTROY(buffer, old);
    NEW(buffer, .size = 4);
    STALE("destroyed", fsk_buffer_destroy(t->device, old));
    use_as_every_kind(t, old.id);
}

static void foreign_handles(test *t) {
    rig *shared = t->rig;
    open_device(t, (fsk_device_desc){.backend = "null"});
    fsk_texture foreign = art_texture(t, "R");
    switch_device(t, shared);
    STALE("another device", fsk_texture_destroy(t->device, foreign));
    use_as_every_kind(t, foreign.id);
}

static void built_on_destroyed_parts(test *t) {
    fsk_texture texture = NEW(texture, .usage = FSK_TEXTURE_SAMPLED | FSK_TEXTURE_ATTACHMENT, .width = 4, .height = 4);
    fsk_sampler sampler = nearest_sampler(t);
    fsk_program program = NEW(program, "brief", pack_of(t, "sample_2d"));
    fsk_render_target target = NEW(render_target, "orphan", .color[0].texture = texture);
    fsk_pipeline pipeline = NEW(pipeline, "orphan", program);
    fsk_bindings lost_texture = NEW(bindings, "orphan", program, {{"source", .texture = texture}});
    fsk_bindings lost_sampler =
        NEW(bindings, "orphan", program, {{"source", .texture = art_texture(t, "R"), .sampler = sampler}});
    begin_bundle(t, target);
    show(t, texture, WHOLE);
    fsk_bundle bundle = end_bundle(t);
    DESTROY(texture, texture);
    DESTROY(sampler, sampler);
    DESTROY(program, program);

    STALE("orphan", fsk_pass_begin(t->device, &(fsk_pass_desc){.target = target}));
    BEGIN(new_target(t, FSK_FORMAT_NONE));
    STALE("orphan", fsk_pass_set_pipeline(t->device, pipeline));
    STALE("orphan", fsk_pass_set_bindings(t->device, lost_texture));
    STALE("orphan", fsk_pass_set_bindings(t->device, lost_sampler));
    STALE("recording", fsk_pass_run_bundle(t->device, bundle));
    END();
}

static void destroyed_while_set(test *t) {
    const fsk_draw one = {.count = 1};
    fsk_texture texture = art_texture(t, "R");
    fsk_pipeline pipeline = NEW(pipeline, "brief", program_of(t, "solid"));
    BEGIN(new_target(t, FSK_FORMAT_NONE));
    show(t, texture, WHOLE);
    DESTROY(texture, texture);
    STALE("source", fsk_pass_draw(t->device, &one));

    OK(fsk_pass_set_pipeline(t->device, pipeline));
    QUAD(WHOLE);
    DESTROY(pipeline, pipeline);
    STALE("brief", fsk_pass_draw(t->device, &one));

    fsk_buffer vertices = use_mesh(t, "mesh", FSK_TOPOLOGY_POINTS, FSK_DATA((vertex)AT(0, 0)));
    OK(fsk_pass_draw(t->device, &one));
    DESTROY(buffer, vertices);
    STALE("vertices", fsk_pass_draw(t->device, &one));
    END();
}

static void null_pointers(test *t) {
    fsk_device *d = t->device;
#define CREATE_WITH_NULL(kind)                                                                                         \
    refuse_##kind(t, NULL, FSK_ERROR_INVALID_ARGUMENT, HERE);                                                          \
    INVALID("suspect", fsk_##kind##_create(d, &(fsk_##kind##_desc){.label = "suspect"}, NULL));                        \
    CHECK(fsk_##kind##_create(NULL, NULL, NULL) == FSK_ERROR_INVALID_ARGUMENT);
    CREATED_KINDS(CREATE_WITH_NULL)
    INVALID("desc", fsk_pass_begin(d, NULL));
    INVALID("desc", fsk_bundle_begin(d, NULL));
    INVALID("art", fsk_texture_describe(d, art_texture(t, "R"), NULL));
    INVALID("art", fsk_texture_get_native(d, art_texture(t, "R"), NULL));
    INVALID("canvas", fsk_render_target_describe(d, new_target(t, FSK_FORMAT_NONE), NULL));
    INVALID("solid", fsk_program_reflect(d, program_of(t, "solid"), NULL));
    INVALID("NULL", fsk_pipeline_cache_save(d, NULL));
    CHECK(fsk_pass_draw(NULL, NULL) == FSK_ERROR_INVALID_ARGUMENT);
    fsk_device_destroy(NULL);
}

/* ---- Devices that the backend under test cannot be, made from the null backend ---- */

/** A copy of the null backend, to change, and the descriptor that opens it. */
static fsk_backend *copy_null_backend(test *t, fsk_device_desc *desc) {
    fsk_backend *copy = scratch(t, sizeof *copy);
    const fsk_backend **list = scratch(t, sizeof(const fsk_backend *));
    *copy = *fsk_backend_find("null");
    copy->name = "altered";
    *list = copy;
    *desc =
        (fsk_device_desc){copy->name, .host = *fsk_device_get_host(t->device), .backends = list, .backend_count = 1};
    return copy;
}

static fsk_result open_with_no_features(const fsk_backend_config *config, fsk_backend_traits *traits, void **self) {
    fsk_result result = fsk_backend_find("null")->open(config, traits, self);
    traits->info.features = (fsk_features){0};
    return result;
}

static void missing_features(test *t) {
    fsk_device_desc desc;
    copy_null_backend(t, &desc)->open = open_with_no_features;
    open_device(t, desc);
    REFUSED_NEW(UNSUPPORTED, buffer, FSK_BUFFER_STORAGE, 4);
    REFUSED_NEW(UNSUPPORTED, buffer, FSK_BUFFER_INDIRECT, 4);
    REFUSED_NEW(UNSUPPORTED, texture, .usage = FSK_TEXTURE_STORAGE, .width = 1, .height = 1);
    REFUSED_NEW(UNSUPPORTED, program, pack_of(t, "number"));
    REFUSED_NEW(UNSUPPORTED, query_pool, FSK_QUERY_TIMESTAMP);
    REFUSED_NEW(UNSUPPORTED, swap_chain, &desc);
    REFUSED(UNSUPPORTED, "compute", fsk_pass_begin_compute(t->device, NULL));

    BEGIN(NEW(render_target, "two", 4, 4, .color = {{.format = FSK_FORMAT_RGBA8}, {.format = FSK_FORMAT_RGBA8}}));
    use(t, "four_outputs");
    QUAD(WHOLE);
    REFUSED(UNSUPPORTED, "indirect", fsk_pass_draw_indirect(t->device, NEW(buffer, .size = 16), 0));
    STATE(FSK_MEGASTATE_BLEND_RGB, .attachments[1].rgb.op = FSK_BLEND_MAX);
    REFUSED(UNSUPPORTED, "independent_blend", fsk_pass_draw(t->device, &(fsk_draw){.count = 6}));
    END();
}

static fsk_result lose_the_device(void *self, bool wait) {
    (void)self;
    (void)wait;
    return FSK_ERROR_DEVICE_LOST;
}

static void lost_device(test *t) {
    fsk_device_desc desc;
    copy_null_backend(t, &desc)->submit = lose_the_device;
    rig *lost = open_device(t, desc);
    fsk_buffer buffer = NEW(buffer, .size = 4);
    REFUSED(DEVICE_LOST, "lost", fsk_device_end_frame(t->device));
    CHECK(fsk_buffer_update(t->device, buffer, 0, FSK_DATA("abc")) == FSK_ERROR_DEVICE_LOST);
    DESTROY(buffer, buffer);
    rig_close(lost);
    CHECK(lost->errors == 0 && lost->warnings == 0 && lost->live_blocks == 0);
}

static void unusable_backends(test *t) {
    fsk_device_desc desc;
    fsk_backend *altered = copy_null_backend(t, &desc);
    fsk_device *device = NULL;
    INVALID("NULL", fsk_device_create(&desc, NULL));
    altered->version++;
    REFUSED(UNSUPPORTED, "version", fsk_device_create(&desc, &device));
    altered->version--;
    altered->run_pass = NULL;
    INVALID("altered", fsk_device_create(&desc, &device));

    desc = (fsk_device_desc){"no-such-backend", .host = desc.host};
    INVALID("no-such-backend", fsk_device_create(&desc, &device));
    desc = (fsk_device_desc){"null", .host = desc.host, .gl_context = &(fsk_gl_context){0},
                             .vulkan_context = &(fsk_vulkan_context){0}};
    INVALID("not both", fsk_device_create(&desc, &device));
    CHECK(!device);
}

void add_misuse_device_cases(suite *s) {
    add(s, zero_handles, "misuse/handle/zero");
    add(s, made_up_handles, "misuse/handle/made-up");
    add(s, destroyed_handles, "misuse/handle/destroyed");
    add(s, foreign_handles, "misuse/handle/foreign");
    add(s, built_on_destroyed_parts, "misuse/handle/built-on-destroyed-parts");
    add(s, destroyed_while_set, "misuse/handle/destroyed-while-set");
    add(s, null_pointers, "misuse/null-pointers");
    add(s, missing_features, "misuse/device/missing-features");
    add(s, lost_device, "misuse/device/lost");
    add(s, unusable_backends, "misuse/device/unusable-backends");
}
