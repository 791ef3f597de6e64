/* Reflection, replacing a program, and the two pipeline caches: the front end's, and the one that can be stored. */
#include "topics.h"

#include <string.h>

static void reflects_drawing(test *t) {
    const fsk_reflection *r;
    OK(fsk_program_reflect(t->device, program_of(t, "blocks"), &r));
    CHECK(r->resource_count == 2 && r->draw_uniform_size == 96 && r->workgroup_size[0] == 0);
    CHECK(strcmp(r->resources[0].name, "Tint") == 0 && r->resources[0].binding == 2 && r->resources[0].slot == 0);
    CHECK(strcmp(r->resources[1].name, "Shift") == 0 && r->resources[1].binding == 5 && r->resources[1].slot == 1);
    CHECK(r->resources[1].kind == FSK_RESOURCE_UNIFORM_BUFFER && r->resources[1].size == 16);

    OK(fsk_program_reflect(t->device, program_of(t, "indices"), &r));
    CHECK(strcmp(r->inputs[1].name, "row") == 0 && r->inputs[1].scalar == FSK_SCALAR_UINT && !r->inputs[2].name);
    CHECK(strcmp(r->outputs[0].name, "bits") == 0 && r->outputs[0].scalar == FSK_SCALAR_UINT && !r->outputs[1].name);
}

static void reflects_compute(test *t) {
    need(t, t->info->features.compute, "compute");
    const fsk_reflection *r;
    OK(fsk_program_reflect(t->device, program_of(t, "load"), &r));
    CHECK(r->workgroup_size[0] == 2 && r->workgroup_size[1] == 2 && r->workgroup_size[2] == 1);
    CHECK(r->resources[0].kind == FSK_RESOURCE_STORAGE_TEXTURE && r->resources[0].format == FSK_FORMAT_RGBA8);
    CHECK(!r->resources[0].writable && r->resources[2].writable && r->resources[2].kind == FSK_RESOURCE_STORAGE_BUFFER);
}

static void pack_is_not_kept(test *t) {
    fsk_data pack = pack_of(t, "solid");
    /* One byte in, so that nothing in it is aligned. */
    char *copy = memcpy((char *)scratch(t, pack.size + 1) + 1, pack.bytes, pack.size);
    fsk_program program = NEW(program, "copied", {copy, pack.size});
    memset(copy, 0xFF, pack.size);
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    BEGIN(target);
    OK(fsk_pass_set_pipeline(t->device, NEW(pipeline, "copied", program)));
    QUAD(.color = RED);
    END();
    EXPECT_TARGET(target, "R");
}

/* "swapped" exchanges red and green. The first draw is still in flight when the program changes. */
static void replacement_reaches_pipelines_and_bundles(test *t) {
    fsk_program program = NEW(program, "live", pack_of(t, "solid"));
    fsk_pipeline pipeline = NEW(pipeline, "live", program);
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    begin_bundle(t, target);
    OK(fsk_pass_set_pipeline(t->device, pipeline));
    QUAD(BOTTOM, RED);
    fsk_bundle bundle = end_bundle(t);

    for (size_t i = 0; i < 4; i++) {
        if (i == 1) OK(fsk_program_replace(t->device, program, pack_of(t, "swapped")));
        if (i == 2) REFUSED(INVALID_ARGUMENT, "live", fsk_program_replace(t->device, program, pack_of(t, "blocks")));
        if (i == 3) OK(fsk_program_replace(t->device, program, pack_of(t, "solid")));
        BEGIN(target, KEEP_ALL);
        OK(fsk_pass_set_scissor(t->device, STRIPE(i)));
        OK(fsk_pass_set_pipeline(t->device, pipeline));
        QUAD(TOP, RED);
        OK(fsk_pass_run_bundle(t->device, bundle));
        END();
    }
    EXPECT_TARGET(target, "RGGR");
}

/* The first program samples in the fragment stage, and the second once, in the vertex stage. */
static void replacement_keeps_bindings(test *t) {
    fsk_program program = NEW(program, "live", pack_of(t, "sample_2d"));
    fsk_pipeline pipeline = NEW(pipeline, "live", program);
    fsk_bindings bindings =
        NEW(bindings, "live", program, {{"source", .texture = art_texture(t, "RG"), .sampler = nearest_sampler(t)}});
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    for (int i = 0; i < 2; i++) {
        if (i) OK(fsk_program_replace(t->device, program, pack_of(t, "vertex_texture")));
        BEGIN(target, KEEP_ALL);
        OK(fsk_pass_set_pipeline(t->device, pipeline));
        OK(fsk_pass_set_bindings(t->device, bindings));
        QUAD(i ? BOTTOM : TOP, UPRIGHT);
        END();
    }
    EXPECT_TARGET(target, "RG/RR");
}

static uint32_t pipelines_built(test *t) {
    OK(fsk_device_end_frame(t->device));
    return fsk_device_get_stats(t->device).pipelines_built;
}

static void each_state_is_built_once(test *t) {
    fsk_pipeline pipeline = NEW(pipeline, "cached", NEW(program, "cached", pack_of(t, "solid")));
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    for (uint32_t frame = 0; frame < 2; frame++) {
        BEGIN(target);
        OK(fsk_pass_set_pipeline(t->device, pipeline));
        for (uint32_t i = 0; i < 6; i++) {
            /* The constant is not part of a pipeline, and nor is depth on a target with none. */
            STATE(FSK_MEGASTATE_CULL_MODE | FSK_MEGASTATE_BLEND_CONSTANT | DEPTH_FLAGS, .cull_mode = i % 2,
                  .blend_constant.r = (float)i / 8, .depth_compare = i);
            QUAD(.color = RED);
        }
        END();
        CHECK(pipelines_built(t) == (frame == 0 ? 2 : 0));
    }
}

static void prepare_builds_ahead(test *t) {
    bool compute = t->with[0];
    if (compute) need(t, t->info->features.compute, "compute");
    fsk_pipeline pipeline = NEW(pipeline, "early", NEW(program, "early", pack_of(t, compute ? "number" : "solid")));
    fsk_render_target like = compute ? (fsk_render_target){0} : new_target(t, FSK_FORMAT_NONE);
    OK(fsk_pipeline_prepare(t->device, pipeline, like));
    CHECK(pipelines_built(t) == 1);
    if (compute) {
        OK(fsk_pipeline_prepare(t->device, pipeline, like));
    } else {
        BEGIN(new_target(t, FSK_FORMAT_NONE));
        OK(fsk_pass_set_pipeline(t->device, pipeline));
        QUAD(.color = RED);
        END();
    }
    CHECK(pipelines_built(t) == 0);
}

static image draw_red(test *t) {
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    BEGIN(target);
    fill(t, TOP, RED);
    END();
    return read_target(t, target);
}

enum { INTACT, CUT_SHORT, DAMAGED, FOREIGN };

static void stored_cache(test *t) {
    draw_red(t);
    fsk_data saved;
    OK(fsk_pipeline_cache_save(t->device, &saved));
    uint8_t *bytes = random_bytes(t, saved.size + 64, 3);
    size_t size = t->with[0] == FOREIGN ? saved.size + 64 : t->with[0] == CUT_SHORT ? saved.size * 3 / 4 : saved.size;
    if (t->with[0] != FOREIGN && size) memcpy(bytes, saved.bytes, size);
    if (t->with[0] == DAMAGED)
        for (size_t i = size * 3 / 4; i < size; i++) bytes[i] ^= 0x5A;

    open_device(t, (fsk_device_desc){.pipeline_cache = {bytes, size}});
    memset(bytes, 0, size);
    EXPECT_ART(draw_red(t), "R/.");
    OK(fsk_pipeline_cache_save(t->device, &saved));
}

void add_program_cases(suite *s) {
    static const char *const conditions[] = {"intact", "cut-short", "damaged", "foreign"};
    add(s, reflects_drawing, "program/reflects/drawing");
    add(s, reflects_compute, "program/reflects/compute");
    add(s, pack_is_not_kept, "program/pack-is-not-kept");
    add(s, replacement_reaches_pipelines_and_bundles, "program/replace/reaches-pipelines-and-bundles");
    add(s, replacement_keeps_bindings, "program/replace/keeps-bindings");
    add(s, each_state_is_built_once, "program/cache/each-state-is-built-once");
    add_with(s, prepare_builds_ahead, WITH(false), "program/cache/prepare-drawing");
    add_with(s, prepare_builds_ahead, WITH(true), "program/cache/prepare-compute");
    for (uint32_t i = 0; i < COUNT(conditions); i++)
        add_with(s, stored_cache, WITH(i), "program/stored-cache/%s", conditions[i]);
}
