/* Passes, draws, dispatches, queries and bundles that the front end refuses. */
#include "kit/mesh.h"
#include "topics.h"

#define UNTIMELY(mention, call) REFUSED(INVALID_STATE, mention, call)
#define DRAW(...) (&(fsk_draw){__VA_ARGS__})

static void begin_suspect(test *t) { BEGIN(new_target(t, FSK_FORMAT_NONE), .label = "suspect"); }

static void begin_suspect_bundle(test *t) {
    t->width = t->height = SIDE;
    OK(fsk_bundle_begin(t->device, &(fsk_bundle_desc){"suspect", new_target(t, FSK_FORMAT_NONE)}));
}

static void actions(test *t) {
    fsk_render_target target =
        NEW(render_target, "suspect", 4, 4, .color = {{.format = FSK_FORMAT_RGBA8}, {.format = FSK_FORMAT_R8_UINT}},
            .depth_stencil.format = FSK_FORMAT_D24_S8);
    const fsk_pass_desc wrong[] = {
        {"", target, .color[0].load = FSK_LOAD_COUNT},
        {"", target, .depth.load = FSK_LOAD_COUNT},
        {"", target, .stencil.load = FSK_LOAD_COUNT},
        {"", target, .color[0].clear.g = NAN},
        {"", target, .color[1].clear.r = 256},
        {"", target, .color[1].clear.r = -1},
        {"", target, .color[1].clear.r = 0.5F},
        {"", target, .depth.clear = 1.5F},
        {"", target, .depth.clear = -0.5F},
        {"", target, .depth.clear = NAN},
    };
    for (size_t i = 0; i < COUNT(wrong); i++) INVALID("suspect", fsk_pass_begin(t->device, &wrong[i]));
}

/* Every call that belongs somewhere, made in each place where it does not. */
enum { IDLE = 1, RENDER = 2, COMPUTE = 4, BUNDLE = 8 };

#define ONLY(places, call) ((t->with[0] & (places)) ? (void)0 : UNTIMELY(t->with[0] == IDLE ? "" : "suspect", call))

static void try_what_needs_no_pass(test *t) {
    fsk_device *d = t->device;
    uint64_t out = 0;
    ONLY(IDLE, fsk_device_end_frame(d));
    ONLY(IDLE, fsk_device_wait(d));
    ONLY(IDLE, fsk_pass_begin(d, &(fsk_pass_desc){0}));
    ONLY(IDLE, fsk_pass_begin_compute(d, NULL));
    ONLY(IDLE, fsk_bundle_begin(d, &(fsk_bundle_desc){0}));
    ONLY(IDLE, fsk_program_replace(d, program_of(t, "solid"), pack_of(t, "solid")));
    ONLY(IDLE, fsk_buffer_read(d, NEW(buffer, .size = 4), 0, &out, 4));
    ONLY(IDLE, fsk_texture_read(d, art_texture(t, "R"), NULL, &out, 4));
    ONLY(IDLE, fsk_readback_create(d, &(fsk_readback_desc){.buffer = NEW(buffer, .size = 4)}, &(fsk_readback){0}));
    ONLY(IDLE, fsk_readback_poll(d, (fsk_readback){0}, &out, 4));
    ONLY(IDLE, fsk_readback_wait(d, (fsk_readback){0}, &out, 4));
    ONLY(IDLE, fsk_query_poll(d, (fsk_query_pool){0}, 0, 1, &out));
    ONLY(IDLE, fsk_query_wait(d, (fsk_query_pool){0}, 0, 1, &out));
    ONLY(IDLE, fsk_swap_chain_acquire(d, (fsk_swap_chain){0}, 1, 1, &(fsk_render_target){0}));
    ONLY(IDLE, fsk_swap_chain_present(d, (fsk_swap_chain){0}));
    ONLY(IDLE, fsk_swap_chain_destroy(d, (fsk_swap_chain){1}));
    ONLY(IDLE | RENDER | COMPUTE, fsk_debug_group_push(d, "group"));
    ONLY(IDLE | RENDER | COMPUTE, fsk_query_write_timestamp(d, (fsk_query_pool){0}, 0));
}

static void try_what_needs_a_pass(test *t) {
    fsk_device *d = t->device;
    const fsk_buffer none = {0};
    const float uniforms[4] = {0};
    ONLY(RENDER | COMPUTE, fsk_pass_end(d));
    ONLY(RENDER | COMPUTE | BUNDLE, fsk_pass_set_pipeline(d, NEW(pipeline, .program = program_of(t, "solid"))));
    ONLY(RENDER | COMPUTE | BUNDLE, fsk_pass_set_bindings(d, (fsk_bindings){0}));
    ONLY(RENDER | COMPUTE | BUNDLE, fsk_pass_set_bindings_at(d, (fsk_bindings){0}, NULL, 0));
    ONLY(RENDER | COMPUTE | BUNDLE, fsk_pass_set_uniforms(d, FSK_DATA(uniforms)));
    ONLY(RENDER | BUNDLE, fsk_pass_set_megastate(d, 0, &(fsk_megastate){0}));
    ONLY(RENDER | BUNDLE, fsk_pass_set_vertex_buffer(d, 0, none, 0));
    ONLY(RENDER | BUNDLE, fsk_pass_set_index_buffer(d, none, FSK_INDEX_UINT16, 0));
    ONLY(RENDER | BUNDLE, fsk_pass_draw(d, DRAW(3)));
    ONLY(RENDER | BUNDLE, fsk_pass_draw_indexed(d, DRAW(3)));
    ONLY(RENDER | BUNDLE, fsk_pass_draw_indirect(d, none, 0));
    ONLY(RENDER | BUNDLE, fsk_pass_draw_indexed_indirect(d, none, 0));
    ONLY(RENDER, fsk_pass_set_viewport(d, (fsk_viewport){TOP}));
    ONLY(RENDER, fsk_pass_set_scissor(d, TOP));
    ONLY(RENDER, fsk_pass_set_stencil_reference(d, 1));
    ONLY(RENDER, fsk_pass_clear_stencil(d, 1));
    ONLY(RENDER, fsk_pass_run_bundle(d, (fsk_bundle){0}));
    ONLY(RENDER, fsk_query_begin(d, (fsk_query_pool){0}, 0));
    ONLY(RENDER, fsk_query_end(d));
    ONLY(COMPUTE, fsk_pass_dispatch(d, 1, 1, 1));
    ONLY(COMPUTE, fsk_pass_dispatch_indirect(d, none, 0));
    ONLY(BUNDLE, fsk_bundle_end(d, &(fsk_bundle){0}));
}

static void out_of_place(test *t) {
    uint32_t place = t->with[0];
    if (place == COMPUTE) need(t, t->info->features.compute, "compute");
    if (place == COMPUTE) OK(fsk_pass_begin_compute(t->device, "suspect"));
    if (place == RENDER) begin_suspect(t);
    if (place == BUNDLE) begin_suspect_bundle(t);
    try_what_needs_no_pass(t);
    try_what_needs_a_pass(t);
    if (place == BUNDLE) end_bundle(t);
    else if (place != IDLE) END();
}

/* None of these may disturb the state that the last draw uses. */
static void state_values(test *t) {
    int32_t limit = t->info->limits.texture_size;
    const uint8_t bytes[FSK_MAX_DRAW_UNIFORM_BYTES + 16] = {0};
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    BEGIN(target, .label = "suspect");
    use(t, "solid");
    set_quad(t, (quad){TOP, GREEN});
    INVALID("suspect", fsk_pass_set_viewport(t->device, (fsk_viewport){{0, 0, 0, 4}}));
    INVALID("suspect", fsk_pass_set_viewport(t->device, (fsk_viewport){{0, 0, 4, -4}}));
    INVALID("suspect", fsk_pass_set_viewport(t->device, (fsk_viewport){TOP, -0.5F, 1}));
    INVALID("suspect", fsk_pass_set_viewport(t->device, (fsk_viewport){TOP, 0, NAN}));
    REFUSED(LIMIT, "suspect", fsk_pass_set_viewport(t->device, (fsk_viewport){{0, 0, limit + 1, 4}}));
    REFUSED(LIMIT, "suspect", fsk_pass_set_viewport(t->device, (fsk_viewport){{0, -limit - 1, 4, 4}}));
    REFUSED(LIMIT, "suspect", fsk_pass_set_viewport(t->device, (fsk_viewport){{INT32_MAX, 0, 4, 4}}));
    INVALID("suspect", fsk_pass_set_stencil_reference(t->device, 256));
    UNTIMELY("canvas", fsk_pass_clear_stencil(t->device, 0));
    INVALID("suspect", fsk_pass_set_megastate(t->device, FSK_MEGASTATE_ALL, NULL));
    INVALID("suspect", fsk_pass_set_uniforms(t->device, (fsk_data){NULL, 16}));
    INVALID("suspect", fsk_pass_set_uniforms(t->device, (fsk_data){bytes, 0}));
    REFUSED(LIMIT, "suspect", fsk_pass_set_uniforms(t->device, FSK_DATA(bytes)));
    REFUSED(INVALID_HANDLE, "suspect", fsk_pass_set_pipeline(t->device, (fsk_pipeline){0}));
    INVALID("suspect", fsk_pass_draw(t->device, NULL));
    OK(fsk_pass_draw(t->device, DRAW(6)));
    END();
    EXPECT_TARGET(target, "G/.");
}

static void buffers_and_offsets(test *t) {
    fsk_buffer vertices = NEW(buffer, "vertices", .size = 16), indices = NEW(buffer, "indices", FSK_BUFFER_INDEX, 16);
    fsk_bindings tint = tint_bindings(t, art_uniforms(t, "RG"), 0);
    begin_suspect(t);
    INVALID("indices", fsk_pass_set_vertex_buffer(t->device, 0, indices, 0));
    INVALID("vertices", fsk_pass_set_vertex_buffer(t->device, FSK_MAX_VERTEX_BUFFERS, vertices, 0));
    INVALID("vertices", fsk_pass_set_vertex_buffer(t->device, 0, vertices, 2));
    INVALID("vertices", fsk_pass_set_vertex_buffer(t->device, 0, vertices, 16));
    INVALID("vertices", fsk_pass_set_index_buffer(t->device, vertices, FSK_INDEX_UINT16, 0));
    INVALID("indices", fsk_pass_set_index_buffer(t->device, indices, FSK_INDEX_TYPE_COUNT, 0));
    INVALID("indices", fsk_pass_set_index_buffer(t->device, indices, FSK_INDEX_UINT16, 1));
    INVALID("indices", fsk_pass_set_index_buffer(t->device, indices, FSK_INDEX_UINT32, 2));
    INVALID("tint", fsk_pass_set_bindings_at(t->device, tint, (uint32_t[]){0}, 1));
    INVALID("tint", fsk_pass_set_bindings_at(t->device, tint, NULL, 2));
    INVALID("tint", fsk_pass_set_bindings_at(t->device, tint, (uint32_t[]){2 * uniform_stride(t), 0}, 2));
    if (t->info->limits.uniform_alignment > 1)
        INVALID("tint", fsk_pass_set_bindings_at(t->device, tint, (uint32_t[]){1, 0}, 2));
    END();
}

/* An earlier pass had everything set, and none of it may carry over. */
static void draw_with_something_unset(test *t) {
    fsk_input_layout layout = NEW(input_layout, "mesh", {{FSK_VERTEX_FLOAT4}, {FSK_VERTEX_FLOAT4, 16}});
    begin_suspect(t);
    show(t, art_texture(t, "R"), WHOLE);
    use_mesh(t, "mesh", FSK_TOPOLOGY_POINTS, FSK_DATA((vertex)AT(0, 0)));
    END();

    begin_suspect(t);
    UNTIMELY("fsk_pass_set_pipeline", fsk_pass_draw(t->device, DRAW(3)));
    UNTIMELY("suspect", fsk_pass_set_megastate(t->device, 0, &(fsk_megastate){0}));
    use(t, "solid");
    UNTIMELY("fsk_pass_set_uniforms", fsk_pass_draw(t->device, DRAW(3)));
    OK(fsk_pass_set_uniforms(t->device, FSK_DATA((fsk_color){0})));
    UNTIMELY("solid", fsk_pass_draw(t->device, DRAW(3)));
    QUAD(WHOLE);
    UNTIMELY("fsk_pass_set_index_buffer", fsk_pass_draw_indexed(t->device, DRAW(3)));
    use(t, "sample_2d");
    UNTIMELY("source", fsk_pass_draw(t->device, DRAW(3)));
    OK(fsk_pass_set_bindings(t->device, tint_bindings(t, art_uniforms(t, "R"), 0)));
    UNTIMELY("tint", fsk_pass_draw(t->device, DRAW(3)));
    OK(fsk_pass_set_pipeline(t->device, NEW(pipeline, "mesh", program_of(t, "mesh"), layout)));
    UNTIMELY("fsk_pass_set_vertex_buffer", fsk_pass_draw(t->device, DRAW(3)));
    END();
}

/* The grid's buffers hold sixteen vertices and sixteen instances. A good draw comes first, to warm any short cut. */
static void draw_ranges(test *t) {
    fsk_render_target target = new_value_target(t, SIDE, SIDE);
    BEGIN(target);
    use_index_grid(t);
    OK(fsk_pass_set_index_buffer(t->device, new_index_buffer(t, FSK_INDEX_UINT16, (uint32_t[]){0, 0, 0}, 3),
                                 FSK_INDEX_UINT16, 2));
    OK(fsk_pass_draw_indexed(t->device, DRAW(2)));
    INVALID("grid", fsk_pass_draw(t->device, DRAW(17)));
    INVALID("grid", fsk_pass_draw(t->device, DRAW(2, .first = 15)));
    INVALID("grid", fsk_pass_draw(t->device, DRAW(2, .first = UINT32_MAX)));
    INVALID("grid", fsk_pass_draw(t->device, DRAW(2, .instance_count = 17)));
    INVALID("grid", fsk_pass_draw(t->device, DRAW(2, .first_instance = 16)));
    INVALID("grid", fsk_pass_draw_indexed(t->device, DRAW(3)));
    INVALID("grid", fsk_pass_draw_indexed(t->device, DRAW(1, .base_vertex = -1)));
    INVALID("grid", fsk_pass_draw_indexed(t->device, DRAW(1, .base_vertex = 16)));
    END();
    EXPECT_INDEX_GRID(target, RECT(0, 0, 1, 1));
}

static void sampling_the_target(test *t) {
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    fsk_bindings bindings =
        NEW(bindings, "suspect", program_of(t, "sample_2d"), {{"source", .texture = color_of(t, target, 0)}});
    begin_bundle(t, target);
    show(t, color_of(t, target, 0), WHOLE);
    fsk_bundle bundle = end_bundle(t);
    BEGIN(target);
    INVALID("suspect", fsk_pass_set_bindings(t->device, bindings));
    INVALID("recording", fsk_pass_run_bundle(t->device, bundle));
    END();
}

static void indirect_draws(test *t) {
    need(t, t->info->features.indirect, "indirect draws");
    fsk_buffer arguments = NEW(buffer, "arguments", FSK_BUFFER_INDIRECT, 20);
    begin_suspect(t);
    fill(t, WHOLE, RED);
    INVALID("vertices", fsk_pass_draw_indirect(t->device, NEW(buffer, "vertices", .size = 16), 0));
    INVALID("arguments", fsk_pass_draw_indirect(t->device, arguments, 2));
    INVALID("arguments", fsk_pass_draw_indirect(t->device, arguments, 8));
    OK(fsk_pass_set_index_buffer(t->device, NEW(buffer, "indices", FSK_BUFFER_INDEX, 16), FSK_INDEX_UINT16, 2));
    INVALID("arguments", fsk_pass_draw_indexed_indirect(t->device, arguments, 4));
    UNTIMELY("suspect", fsk_pass_draw_indexed_indirect(t->device, arguments, 0));
    END();
}

static void dispatches(test *t) {
    need(t, t->info->features.compute && t->info->features.indirect, "compute");
    fsk_pipeline compute = NEW(pipeline, "counting", program_of(t, "tally"));
    fsk_buffer both = NEW(buffer, "both", FSK_BUFFER_STORAGE | FSK_BUFFER_INDIRECT, 16);
    INVALID("counting", fsk_pipeline_prepare(t->device, compute, new_target(t, FSK_FORMAT_NONE)));
    begin_suspect(t);
    INVALID("counting", fsk_pass_set_pipeline(t->device, compute));
    END();

    OK(fsk_pass_begin_compute(t->device, "suspect"));
    UNTIMELY("suspect", fsk_pass_dispatch(t->device, 1, 1, 1));
    INVALID("drawing", fsk_pass_set_pipeline(t->device, NEW(pipeline, "drawing", program_of(t, "solid"))));
    OK(fsk_pass_set_pipeline(t->device, compute));
    UNTIMELY("Results", fsk_pass_dispatch(t->device, 1, 1, 1));
    OK(fsk_pass_set_bindings(t->device, NEW(bindings, "tally", program_of(t, "tally"), {{"Results", both}})));
    if (t->info->limits.workgroup_count[1] < UINT32_MAX)
        REFUSED(LIMIT, "counting", fsk_pass_dispatch(t->device, 1, t->info->limits.workgroup_count[1] + 1, 1));
    INVALID("both", fsk_pass_dispatch_indirect(t->device, both, 0));
    INVALID("both", fsk_pass_dispatch_indirect(t->device, both, 8));
    END();
}

static void queries(test *t) {
    REFUSED_NEW(INVALID_ARGUMENT, query_pool, FSK_QUERY_KIND_COUNT);
    REFUSED_NEW(LIMIT, query_pool, .count = FSK_MAX_QUERIES + 1);
    fsk_query_pool pool = NEW(query_pool, "pool", .count = 3);
    fsk_texture texture = art_texture(t, "R");
    uint64_t results[4];
    INVALID("pool", fsk_query_write_timestamp(t->device, pool, 0));

    begin_suspect(t);
    show(t, texture, WHOLE);
    UNTIMELY("suspect", fsk_query_end(t->device));
    INVALID("pool", fsk_query_begin(t->device, pool, 3));
    if (t->info->features.timestamps)
        INVALID("clock", fsk_query_begin(t->device, NEW(query_pool, "clock", FSK_QUERY_TIMESTAMP), 0));
    OK(fsk_query_begin(t->device, pool, 0));
    UNTIMELY("pool", fsk_query_begin(t->device, pool, 1));
    UNTIMELY("art", fsk_texture_update(t->device, texture, NULL, art_bytes(t, "G"), 0));
    OK(fsk_query_end(t->device));
    UNTIMELY("pool", fsk_query_begin(t->device, pool, 0));
    OK(fsk_query_begin(t->device, pool, 1));
    UNTIMELY("fsk_query_end", fsk_pass_end(t->device));

    if (t->info->features.query_wait) OK(fsk_query_wait(t->device, pool, 0, 2, results));
    else REFUSED(UNSUPPORTED, "query_wait", fsk_query_wait(t->device, pool, 0, 2, results));
    UNTIMELY("pool", fsk_query_wait(t->device, pool, 0, 3, results));
    INVALID("pool", fsk_query_wait(t->device, pool, 2, 2, results));
    INVALID("pool", fsk_query_poll(t->device, pool, UINT32_MAX, 2, results));
    INVALID("pool", fsk_query_poll(t->device, pool, 0, 1, NULL));
}

static void debug_groups(test *t) {
    UNTIMELY("", fsk_debug_group_pop(t->device));
    INVALID("name", fsk_debug_group_push(t->device, NULL));
    OK(fsk_debug_group_push(t->device, "outer"));
    begin_suspect(t);
    UNTIMELY("suspect", fsk_debug_group_pop(t->device));
    for (int depth = 1; depth < FSK_MAX_DEBUG_GROUP_DEPTH; depth++) OK(fsk_debug_group_push(t->device, "inner"));
    REFUSED(LIMIT, "too deep", fsk_debug_group_push(t->device, "too deep"));
    UNTIMELY("fsk_debug_group_pop", fsk_pass_end(t->device));
    OK(fsk_debug_group_pop(t->device));
}

static void bundles(test *t) {
    REFUSED(INVALID_HANDLE, "suspect", fsk_bundle_begin(t->device, &(fsk_bundle_desc){"suspect"}));
    begin_suspect_bundle(t);
    UNTIMELY("suspect", fsk_pass_draw(t->device, DRAW(3)));
    INVALID("suspect", fsk_bundle_end(t->device, NULL));
    begin_suspect_bundle(t);
    fsk_bundle bundle = end_bundle(t);
    BEGIN(new_target(t, FSK_FORMAT_D16));
    INVALID("suspect", fsk_pass_run_bundle(t->device, bundle));
    END();
}

void add_misuse_pass_cases(suite *s) {
    static const char *const places[] = {"outside-a-pass", "in-a-render-pass", "in-a-compute-pass", "in-a-bundle"};
    for (uint32_t bit = 0; bit < COUNT(places); bit++)
        add_with(s, out_of_place, WITH(1U << bit), "misuse/out-of-place/%s", places[bit]);
    add(s, actions, "misuse/pass/actions");
    add(s, state_values, "misuse/pass/state-values");
    add(s, buffers_and_offsets, "misuse/pass/buffers-and-offsets");
    add(s, sampling_the_target, "misuse/pass/sampling-the-target");
    add(s, draw_with_something_unset, "misuse/draw/something-unset");
    add(s, draw_ranges, "misuse/draw/ranges");
    add(s, indirect_draws, "misuse/draw/indirect");
    add(s, dispatches, "misuse/dispatch");
    add(s, queries, "misuse/query");
    add(s, debug_groups, "misuse/debug-group");
    add(s, bundles, "misuse/bundle");
}
