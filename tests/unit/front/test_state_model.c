/*
 * Random calls against a model with no dirty bits and no short way. At each draw, the state that the commands have
 * built must be the state that the calls asked for; and a draw must be refused exactly when the model says so.
 */
#include "spy.h"

enum { PIPELINES = 9, CHOICES = 2, STEPS = 200, PASSES = 1000, VERTEX_BYTES = 16, BUFFER_BYTES = 64 };

static const uint32_t uniform_sizes[SPY_PROGRAM_COUNT] = {0, 16, 128};

/* All that one draw depends on. */
typedef struct draw_state {
    void *bindings, *vertices;
    uint32_t program, compare, reads_constant, constant_eighths;
    uint32_t bindings_offset, vertices_offset, reference, scissor_x;
    uint8_t uniforms[FSK_MAX_DRAW_UNIFORM_BYTES];
} draw_state;

static struct {
    uint32_t seed;
    fsk_pipeline pipelines[PIPELINES];
    fsk_bindings bindings[CHOICES];
    fsk_buffer buffers[CHOICES];
    void *native_bindings[CHOICES], *native_buffers[CHOICES];
    fsk_bundle bundle;
    draw_state bundled, wanted, expected[STEPS];
    bool has_pipeline;
    size_t uniform_size, expected_count, seen_count, accepted, refused;
} model;

static uint32_t pick(uint32_t count) {
    model.seed = model.seed * 1664525U + 1013904223U;
    return (model.seed >> 16) % count;
}

static void expect_draw(draw_state state) { model.expected[model.expected_count++] = state; }

/* ---- The backend's side ---- */

static void check_draw(const draw_state *seen) {
    assert_true(model.seen_count < model.expected_count);
    const draw_state *expected = &model.expected[model.seen_count++];
    assert_true(seen->program == expected->program && seen->compare == expected->compare);
    assert_true(seen->reference == expected->reference && seen->scissor_x == expected->scissor_x);
    assert_int_equal(seen->reads_constant, expected->reads_constant);
    if (expected->reads_constant) assert_int_equal(seen->constant_eighths, expected->constant_eighths);
    if (expected->program == SPY_BARE) return;
    assert_true(seen->bindings == expected->bindings && seen->bindings_offset == expected->bindings_offset);
    assert_true(seen->vertices == expected->vertices && seen->vertices_offset == expected->vertices_offset);
    assert_memory_equal(seen->uniforms, expected->uniforms, uniform_sizes[expected->program]);
}

static void play(const fsk_backend_pass *pass) {
    const uint8_t *data = pass->data.bytes;
    draw_state seen;
    memset(&seen, 0xEE, sizeof seen);
    for (const fsk_command *c = pass->commands; c < pass->commands + pass->command_count; c++) {
        if (c->kind == FSK_COMMAND_PIPELINE) {
            /* Each program has a cull mode of its own, by which it is known here. */
            const fsk_megastate *megastate = &spy_describe_pipeline(c->as.object)->megastate;
            seen.program = megastate->cull_mode;
            seen.compare = megastate->depth_compare;
            seen.reads_constant = megastate->attachments[0].rgb.src == FSK_FACTOR_CONSTANT;
        } else if (c->kind == FSK_COMMAND_BINDINGS) {
            seen.bindings = c->as.bindings.object;
            seen.bindings_offset = 0;
            if (c->as.bindings.offsets.size) memcpy(&seen.bindings_offset, data + c->as.bindings.offsets.offset, 4);
        } else if (c->kind == FSK_COMMAND_UNIFORMS) {
            assert_true(c->as.data.offset % 256 == 0 && c->as.data.size % 16 == 0);
            assert_true(c->as.data.offset + FSK_MAX_DRAW_UNIFORM_BYTES <= pass->data.size);
            memset(seen.uniforms, 0xEE, sizeof seen.uniforms);
            memcpy(seen.uniforms, data + c->as.data.offset, c->as.data.size);
        } else if (c->kind == FSK_COMMAND_VERTEX_BUFFER) {
            seen.vertices = c->as.buffer.object;
            seen.vertices_offset = c->as.buffer.offset;
        }
        if (c->kind == FSK_COMMAND_SCISSOR) seen.scissor_x = (uint32_t)c->as.scissor.x;
        if (c->kind == FSK_COMMAND_STENCIL_REFERENCE) seen.reference = c->as.value;
        if (c->kind == FSK_COMMAND_BLEND_CONSTANT) seen.constant_eighths = (uint32_t)(c->as.color.r * 8);
        if (c->kind == FSK_COMMAND_DRAW) check_draw(&seen);
    }
}

/* ---- The caller's side ---- */

static void set_pipeline(uint32_t index) {
    assert_ok(fsk_pass_set_pipeline(spy.device, model.pipelines[index]));
    model.has_pipeline = true;
    model.wanted.program = index % SPY_PROGRAM_COUNT;
    model.wanted.compare = index / SPY_PROGRAM_COUNT;
    model.wanted.reads_constant = index >= 2 * SPY_PROGRAM_COUNT;
    model.wanted.constant_eighths = index;
}

static void override(void) {
    if (!model.has_pipeline) return;
    fsk_megastate given = {.depth_compare = pick(4), .blend_constant.r = (float)pick(8) / 8};
    bool constant = pick(2);
    fsk_megastate_flags flags = constant ? FSK_MEGASTATE_BLEND_CONSTANT : FSK_MEGASTATE_DEPTH_COMPARE;
    assert_ok(fsk_pass_set_megastate(spy.device, flags, &given));
    if (constant) model.wanted.constant_eighths = (uint32_t)(given.blend_constant.r * 8);
    else model.wanted.compare = given.depth_compare;
}

static void set_bindings(uint32_t index, uint32_t offset) {
    assert_ok(offset ? fsk_pass_set_bindings_at(spy.device, model.bindings[index], &offset, 1)
                     : fsk_pass_set_bindings(spy.device, model.bindings[index]));
    model.wanted.bindings = model.native_bindings[index];
    model.wanted.bindings_offset = offset;
}

static void set_uniforms(size_t size) {
    model.wanted.uniforms[pick(2) ? 0 : size - 1] = (uint8_t)pick(3);
    model.uniform_size = size;
    assert_ok(fsk_pass_set_uniforms(spy.device, (fsk_data){model.wanted.uniforms, size}));
}

static void set_vertices(uint32_t index, uint32_t offset) {
    assert_ok(fsk_pass_set_vertex_buffer(spy.device, 0, model.buffers[index], offset));
    model.wanted.vertices = model.native_buffers[index];
    model.wanted.vertices_offset = offset;
}

static void draw(uint32_t count) {
    const draw_state *wanted = &model.wanted;
    bool has_inputs =
        wanted->bindings && wanted->vertices && wanted->vertices_offset + count * VERTEX_BYTES <= BUFFER_BYTES;
    bool valid = model.has_pipeline && model.uniform_size >= uniform_sizes[wanted->program] &&
                 (wanted->program == SPY_BARE || has_inputs);
    assert_int_equal(fsk_pass_draw(spy.device, &(fsk_draw){count}) == FSK_OK, valid);
    if (valid) expect_draw(*wanted);
    else assert_error_mentions(&spy.host, "fsk_pass_draw");
    ++*(valid ? &model.accepted : &model.refused);
}

/* Each of these makes the front end forget some of what it knew. */
static void disturb(void) {
    fsk_sampler sampler;
    draw_state bundled = model.bundled;
    switch (pick(3)) {
    case 0: assert_ok(fsk_buffer_update(spy.device, spy.uniforms, 0, FSK_DATA(model.seed))); break;
    case 1:
        assert_ok(fsk_sampler_create(spy.device, &(fsk_sampler_desc){0}, &sampler));
        assert_ok(fsk_sampler_destroy(spy.device, sampler));
        break;
    default:
        bundled.reference = model.wanted.reference;
        bundled.scissor_x = model.wanted.scissor_x;
        expect_draw(bundled);
        assert_ok(fsk_pass_run_bundle(spy.device, model.bundle));
    }
}

static void step(void) {
    static const size_t sizes[] = {4, 16, 20, 80, 128, 128, 128};
    uint32_t choice = pick(24);
    if (choice < 4) set_pipeline(pick(PIPELINES));
    else if (choice < 5) override();
    else if (choice < 8) set_bindings(pick(CHOICES), pick(2) ? 0 : 256 * pick(3));
    else if (choice < 11) set_uniforms(sizes[pick(sizeof sizes / sizeof *sizes)]);
    else if (choice < 12) set_vertices(pick(CHOICES), VERTEX_BYTES * pick(2));
    else if (choice < 13) assert_ok(fsk_pass_set_stencil_reference(spy.device, model.wanted.reference = pick(2)));
    else if (choice < 14) disturb();
    else if (choice < 23) draw(2 + pick(3));
    else assert_ok(fsk_pass_set_scissor(spy.device, (fsk_irect){(int32_t)(model.wanted.scissor_x = pick(2)), 0, 4, 4}));
}

static void make_objects(void) {
    for (uint32_t i = 0; i < PIPELINES; i++) {
        fsk_megastate megastate = {.blend_constant.r = (float)i / 8,
                                   .depth_compare = i / SPY_PROGRAM_COUNT,
                                   .cull_mode = i % SPY_PROGRAM_COUNT};
        if (i >= 2 * SPY_PROGRAM_COUNT) megastate.attachments[0].rgb.src = FSK_FACTOR_CONSTANT;
        model.pipelines[i] = spy_pipeline(i % SPY_PROGRAM_COUNT, megastate);
    }
    for (size_t i = 0; i < CHOICES; i++) {
        assert_ok(spy_bind(spy.texture, &model.bindings[i]));
        assert_ok(fsk_buffer_create(spy.device, &(fsk_buffer_desc){.size = BUFFER_BYTES}, &model.buffers[i]));
        model.native_bindings[i] = spy.last_bindings;
        model.native_buffers[i] = spy.last_buffer;
    }
    assert_ok(fsk_bundle_begin(spy.device, &(fsk_bundle_desc){.target = spy.target}));
    set_pipeline(PIPELINES - 1);
    set_bindings(1, 768);
    memset(model.wanted.uniforms, 9, sizeof model.wanted.uniforms);
    set_uniforms(128);
    set_vertices(1, 0);
    draw(3);
    model.bundled = model.expected[0];
    assert_ok(fsk_bundle_end(spy.device, &model.bundle));
}

static void every_draw_has_the_state_that_was_asked_for(void **state) {
    (void)state;
    make_objects();
    spy.on_pass = play;
    for (int pass = 0; pass < PASSES; pass++) {
        model.wanted = (draw_state){0};
        model.has_pipeline = false;
        model.uniform_size = model.expected_count = model.seen_count = 0;
        assert_ok(fsk_pass_begin(spy.device, &(fsk_pass_desc){.target = spy.target}));
        for (int i = 0; i < STEPS; i++) step();
        assert_ok(fsk_pass_end(spy.device));
        assert_int_equal(model.seen_count, model.expected_count);
    }
    assert_true(model.accepted > 10000 && model.refused > 10000);
}

int main(void) {
    const struct CMUnitTest tests[] = {SPY_TEST(every_draw_has_the_state_that_was_asked_for)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
