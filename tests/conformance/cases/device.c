/* The device itself: its limits, statistics, memory, leak report, and company. */
#include "topics.h"

#include <string.h>

static bool is_alignment(uint32_t value) { return value && value <= 256 && (value & (value - 1)) == 0; }

/* The floors are those of OpenGL ES 3.0 and 3.1, which are the lowest that a backend may stand on. */
static void limits_are_sound(test *t) {
    const fsk_limits *limits = &t->info->limits;
    CHECK(*t->info->backend && *t->info->adapter.name && *t->info->adapter.driver);
    CHECK(limits->texture_size >= 2048 && limits->texture_3d_size >= 256 && limits->texture_layers >= 256);
    CHECK(limits->anisotropy >= 1 && limits->point_size >= 1 && limits->sample_counts & 1);
    CHECK(is_alignment(limits->uniform_alignment) && limits->uniform_range >= 16384);
    CHECK(t->info->depth_stencil_format == FSK_FORMAT_D32F_S8 ||
          (t->info->depth_stencil_format == FSK_FORMAT_D24_S8 && !t->options->force_depth_fallback));
    if (!t->info->features.compute) return;
    CHECK(is_alignment(limits->storage_alignment) && limits->storage_range >= 1U << 27);
    CHECK(limits->workgroup_invocations >= 128);
    for (size_t axis = 0; axis < 3; axis++)
        CHECK(limits->workgroup_count[axis] >= 65535 && limits->workgroup_size[axis] >= 64);
}

static void keeps_the_host(test *t) {
    CHECK(fsk_device_get_host(t->device)->user == t->rig);
    size_t before = t->rig->allocations;
    NEW(buffer, "counted", .size = 4);
    CHECK(t->rig->live_blocks > 0 && t->rig->allocations > before);
}

static fsk_frame_stats end_frame(test *t) {
    OK(fsk_device_end_frame(t->device));
    return fsk_device_get_stats(t->device);
}

typedef struct scene {
    fsk_render_target target;
    fsk_texture texture;
    fsk_bindings bindings[2];
} scene;

static scene new_scene(test *t) {
    scene made = {new_target(t, FSK_FORMAT_NONE), art_texture(t, "RG")};
    for (size_t i = 0; i < 2; i++)
        made.bindings[i] = NEW(bindings, "scene", program_of(t, "sample_2d"), {{"source", .texture = made.texture}});
    return made;
}

/* Half of the changes of state are redundant. The first update comes before any draw, so it splits nothing. */
static void draw_scene(test *t, const scene *drawn) {
    const uint8_t texels[8] = {0};
    BEGIN(drawn->target);
    OK(fsk_texture_update(t->device, drawn->texture, NULL, FSK_DATA(texels), 0));
    for (size_t i = 0; i < 4; i++) {
        use(t, "sample_2d");
        OK(fsk_pass_set_bindings(t->device, drawn->bindings[i / 2]));
        QUAD(STRIPE(i));
    }
    OK(fsk_texture_update(t->device, drawn->texture, NULL, FSK_DATA(texels), 0));
    fill(t, TOP, RED);
    fill(t, BOTTOM, GREEN);
    END();
}

static void statistics(test *t) {
    scene drawn = new_scene(t);
    draw_scene(t, &drawn);
    CHECK(end_frame(t).objects_created >= 4);

    draw_scene(t, &drawn);
    fsk_frame_stats stats = end_frame(t);
    CHECK(stats.passes == 1 && stats.pass_splits == 1 && stats.draws == 6 && stats.dispatches == 0);
    CHECK(stats.pipeline_changes == 2 && stats.bindings_changes == 2);
    CHECK(stats.pipelines_built == 0 && stats.objects_created == 0 && stats.upload_bytes == 16);

    BEGIN(drawn.target);
    END();
    CHECK(fsk_device_get_stats(t->device).draws == 6);
    stats = end_frame(t);
    CHECK(stats.passes == 1 && stats.pass_splits == 0 && stats.draws == 0 && stats.upload_bytes == 0);
}

/* Pools may grow whenever the GPU first falls further behind, so the steady frames are not any given ones. */
static void steady_frames_allocate_nothing(test *t) {
    enum { STEADY = 16, MOST_FRAMES = 100 };
    scene drawn = new_scene(t);
    for (int frame = 0, quiet = 0; quiet < STEADY; frame++) {
        CHECK(frame < MOST_FRAMES);
        size_t before = t->rig->allocations;
        draw_scene(t, &drawn);
        end_frame(t);
        quiet = t->rig->allocations == before ? quiet + 1 : 0;
    }
}

static void leak_report_names_each_object(test *t) {
    static const char *const labels[] = {"lost buffer", "lost texture", "lost sampler", "lost target", "lost queries"};
    rig *leaky = open_device(t, (fsk_device_desc){0});
    OK(fsk_buffer_create(t->device, &(fsk_buffer_desc){labels[0], .size = 4}, &(fsk_buffer){0}));
    OK(fsk_texture_create(t->device, &(fsk_texture_desc){labels[1], .width = 1, .height = 1}, &(fsk_texture){0}));
    OK(fsk_sampler_create(t->device, &(fsk_sampler_desc){labels[2]}, &(fsk_sampler){0}));
    OK(fsk_render_target_create(t->device,
                                &(fsk_render_target_desc){labels[3], 1, 1, .color[0].format = FSK_FORMAT_RGBA8},
                                &(fsk_render_target){0}));
    OK(fsk_query_pool_create(t->device, &(fsk_query_pool_desc){labels[4]}, &(fsk_query_pool){0}));
    fsk_buffer returned = NEW(buffer, "returned", .size = 4);
    DESTROY(buffer, returned);
    rig_close(leaky);

    if (leaky->errors || leaky->warnings != (int)COUNT(labels))
        fail(t, "expected one warning for each leak:%s", leaky->messages);
    for (size_t i = 0; i < COUNT(labels); i++) CHECK(strstr(leaky->messages, labels[i]));
    CHECK(leaky->live_blocks == 0);
}

/* Both have a pass open at once, and the first goes on working once the second is gone. */
static void two_at_once(test *t) {
    rig *rigs[] = {t->rig, open_device(t, (fsk_device_desc){0})};
    fsk_render_target targets[2];
    for (size_t i = 0; i < 4; i++) {
        switch_device(t, rigs[i % 2]);
        if (i < 2) {
            targets[i] = new_target(t, FSK_FORMAT_NONE);
            BEGIN(targets[i]);
        }
        fill(t, STRIPE(i), i % 2 ? GREEN : RED);
        if (i >= 2) END();
    }
    REFUSED(INVALID_HANDLE, "", fsk_pass_begin(t->device, &(fsk_pass_desc){.target = targets[0]}));
    EXPECT_TARGET(targets[1], ".G.G");
    close_device(t);
    switch_device(t, rigs[0]);
    EXPECT_TARGET(targets[0], "R.R.");
}

void add_device_cases(suite *s) {
    add(s, limits_are_sound, "device/limits-are-sound");
    add(s, keeps_the_host, "device/keeps-the-host");
    add(s, statistics, "device/statistics");
    add(s, steady_frames_allocate_nothing, "device/steady-frames-allocate-nothing");
    add(s, leak_report_names_each_object, "device/leak-report-names-each-object");
    add(s, two_at_once, "device/two-at-once");
    /* Last of all, so that it judges the device that every other case has used. */
    add(s, close_device, "device/closes-quietly-and-frees-everything");
}
