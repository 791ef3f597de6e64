/* Calls take effect in order: changes between draws, and destroying what earlier draws still need. */
#include "kit/mesh.h"
#include "topics.h"

enum { INSIDE_A_PASS, BETWEEN_PASSES, BETWEEN_FRAMES, BETWEEN_FLUSHES };

static void step_out(test *t) {
    if (t->with[1] != INSIDE_A_PASS) END();
    if (t->with[1] == BETWEEN_FRAMES) OK(fsk_device_end_frame(t->device));
    if (t->with[1] == BETWEEN_FLUSHES) OK(fsk_device_flush(t->device));
}

/** Something that a draw reads, and one way to change it. Step `i` draws stripe `i` in the `i`th of "RGBW". */
typedef struct subject {
    fsk_buffer buffer, indices;
    fsk_texture texture;
} subject;

static fsk_data letter(test *t, size_t i) { return art_bytes(t, (char[]){"RGBW"[i], '\0'}); }

static void stripe_vertices(test *t, size_t i, vertex corners[4]) {
    const uint8_t *color = letter(t, i).bytes;
    for (size_t corner = 0; corner < 4; corner++) {
        size_t x = 4 * (i + corner / 2);
        corners[corner] = (vertex)AT(x, corner % 2 * SIDE);
        for (size_t c = 0; c < 4; c++) corners[corner].color[c] = (float)color[c] / 255;
    }
}

static void update_vertices(test *t, subject *s, size_t i) {
    vertex corners[4];
    stripe_vertices(t, i, corners);
    OK(fsk_buffer_update(t->device, s->buffer, 0, FSK_DATA(corners)));
}

static void update_indices(test *t, subject *s, size_t i) {
    vertex corners[16];
    for (size_t stripe = 0; stripe < 4; stripe++) stripe_vertices(t, stripe, corners + 4 * stripe);
    if (i == 0) OK(fsk_buffer_update(t->device, s->buffer, 0, FSK_DATA(corners)));
    uint16_t indices[4];
    for (size_t corner = 0; corner < 4; corner++) indices[corner] = (uint16_t)(4 * i + corner);
    OK(fsk_buffer_update(t->device, s->indices, 0, FSK_DATA(indices)));
}

static void update_uniforms(test *t, subject *s, size_t i) {
    vertex corners[4];
    stripe_vertices(t, i, corners);
    OK(fsk_buffer_update(t->device, s->buffer, 0, FSK_DATA(corners[0].color)));
}

static void copy_uniforms(test *t, subject *s, size_t i) {
    OK(fsk_buffer_copy(t->device, art_uniforms(t, "RGBW"), i * uniform_stride(t), s->buffer, 0, 16));
}

static const fsk_texture_region sampled_texel = {.x = 1, .y = 1};

static void update_texture(test *t, subject *s, size_t i) {
    OK(fsk_texture_update(t->device, s->texture, &sampled_texel, letter(t, i), 0));
}

static void copy_from_buffer(test *t, subject *s, size_t i) {
    OK(fsk_buffer_update(t->device, s->buffer, 0, letter(t, i)));
    OK(fsk_texture_copy_from_buffer(t->device, s->texture, &sampled_texel, s->buffer, 0, 0));
}

static void copy_texture(test *t, subject *s, size_t i) {
    fsk_texture_region from = {.x = (int32_t)i, .width = 1};
    OK(fsk_texture_copy(t->device, art_texture(t, "RGBW"), &from, s->texture, &sampled_texel));
}

static void regenerate_mipmaps(test *t, subject *s, size_t i) {
    image plain = art_image(t, 2, 2, (char[]){"RGBW"[i], '\0'});
    OK(fsk_texture_update(t->device, s->texture, NULL, image_bytes(t, plain), 0));
    OK(fsk_texture_generate_mipmaps(t->device, s->texture));
}

typedef enum reader { VERTICES, UNIFORMS, LEVEL_0, LEVEL_1 } reader;

static const struct {
    const char *name;
    void (*change)(test *t, subject *s, size_t i);
    reader reader;
} changes[] = {
    {"vertex-update", update_vertices, VERTICES},  {"index-update", update_indices, VERTICES},
    {"uniform-update", update_uniforms, UNIFORMS}, {"buffer-copy", copy_uniforms, UNIFORMS},
    {"texture-update", update_texture, LEVEL_0},   {"copy-from-buffer", copy_from_buffer, LEVEL_0},
    {"texture-copy", copy_texture, LEVEL_0},       {"generate-mipmaps", regenerate_mipmaps, LEVEL_1},
};

static void bind_subject(test *t, const subject *s, reader how) {
    if (how == VERTICES) {
        use_mesh(t, "mesh", FSK_TOPOLOGY_TRIANGLE_STRIP, FSK_DATA((vertex){{0}}));
        OK(fsk_pass_set_vertex_buffer(t->device, 0, s->buffer, 0));
        OK(fsk_pass_set_index_buffer(t->device, s->indices, FSK_INDEX_UINT16, 0));
    } else if (how == UNIFORMS) {
        use(t, "blocks");
        OK(fsk_pass_set_bindings(t->device, tint_bindings(t, s->buffer, 0)));
    } else {
        use_texture(t, "sample_2d", s->texture, nearest_sampler(t));
    }
}

static void each_draw_sees_only_earlier_changes(test *t) {
    reader how = changes[t->with[0]].reader;
    subject s = {NEW(buffer, "changing", FSK_BUFFER_VERTEX | FSK_BUFFER_UNIFORM, 16 * sizeof(vertex)),
                 new_index_buffer(t, FSK_INDEX_UINT16, (uint32_t[]){0, 1, 2, 3}, 4),
                 NEW(texture, "changing", .width = 2, .height = 2, .levels = 2)};
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    BEGIN(target);
    bind_subject(t, &s, how);
    for (size_t i = 0; i < 4; i++) {
        step_out(t);
        changes[t->with[0]].change(t, &s, i);
        if (t->with[1] != INSIDE_A_PASS) {
            BEGIN(target, KEEP_ALL);
            bind_subject(t, &s, how);
        }
        if (how == VERTICES) OK(fsk_pass_draw_indexed(t->device, &(fsk_draw){.count = 4}));
        else QUAD(STRIPE(i), .from = {0.75F, 0.75F, 0, how == LEVEL_1});
    }
    END();
    EXPECT_TARGET(target, "RGBW");
}

/* Depth, stencil and all of the pass's state must cross the split, though the pass began by clearing and discards. */
static void split_keeps_the_pass(test *t) {
    need(t, t->info->limits.sample_counts & t->with[0], "4 samples");
    fsk_texture texture = art_texture(t, "R");
    fsk_render_target target = NEW(render_target, "split", SIDE, SIDE, (int32_t)t->with[0],
                                   {{.format = FSK_FORMAT_RGBA8}}, {.format = FSK_FORMAT_D24_S8});
    BEGIN(target, .color[0].discard = t->with[0] > 1, .depth.discard = true, .stencil.discard = true);
    OK(fsk_debug_group_push(t->device, "across the split"));
    OK(fsk_pass_set_stencil_reference(t->device, 5));
    use_texture(t, "sample_2d", texture, nearest_sampler(t));
    STATE(STENCIL_FLAGS | DEPTH_FLAGS, BOTH_FACES(.pass_op = FSK_STENCIL_REPLACE), .stencil_write = true,
          .depth_write = true);
    QUAD(LEFT, .z = 0.75F);
    QUAD(STRIPE(0), .z = 0.25F);
    const fsk_blend times_constant = {.src = FSK_FACTOR_CONSTANT};
    STATE(STENCIL_FLAGS | DEPTH_FLAGS | FSK_MEGASTATE_BLEND_RGB | FSK_MEGASTATE_BLEND_CONSTANT, {{times_constant}},
          {0, 1, 0, 1}, FSK_COMPARE_LESS, BOTH_FACES(FSK_COMPARE_EQUAL));
    OK(fsk_pass_set_viewport(t->device, (fsk_viewport){RECT(0, 4, SIDE, 12)}));
    OK(fsk_pass_set_scissor(t->device, RECT(0, 0, SIDE, 12)));
    QUAD(.z = 0.5F);
    OK(fsk_texture_update(t->device, texture, NULL, art_bytes(t, "W"), 0));
    OK(fsk_pass_draw(t->device, &(fsk_draw){.count = 6}));
    OK(fsk_debug_group_pop(t->device));
    END();
    EXPECT_TARGET(target, "RR../RG../RG../RR..");
}

static void copy_from_the_open_target(test *t) {
    fsk_texture copy = NEW(texture, "copy", .width = SIDE, .height = SIDE);
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    BEGIN(target, .color[0].clear = {0, 0, 1, 1});
    fill(t, TOP, RED);
    OK(fsk_texture_copy(t->device, color_of(t, target, 0), NULL, copy, NULL));
    fill(t, WHOLE, GREEN);
    show(t, copy, LEFT);
    END();
    EXPECT_TARGET(target, "RG/BG");
}

static void update_the_open_target(test *t) {
    fsk_render_target target = NEW(render_target, "small", 2, 2, .color[0].format = FSK_FORMAT_RGBA8);
    BEGIN(target, .color[0].clear = {0, 0, 1, 1});
    OK(fsk_texture_update(t->device, color_of(t, target, 0), &(fsk_texture_region){.height = 1}, art_bytes(t, "RR"),
                          0));
    fill(t, RECT(1, 0, 1, 2), GREEN);
    END();
    EXPECT_TARGET(target, "RG/BG");
}

/* Each stripe's objects are gone before the next stripe's are made, which may get their memory and their names. */
static void destroy_in_flight(test *t) {
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    BEGIN(target);
    for (size_t i = 0; i < 4; i++) {
        fsk_program program = NEW(program, "brief", pack_of(t, "sample_2d"));
        fsk_pipeline pipeline = NEW(pipeline, "brief", program);
        fsk_buffer indices = new_index_buffer(t, FSK_INDEX_UINT16, (uint32_t[]){0, 1, 2, 3, 4, 5}, 6);
        fsk_texture texture = NEW(texture, "brief", .width = 1, .height = 1, .data = letter(t, i));
        fsk_sampler sampler = nearest_sampler(t);
        fsk_bindings bindings = NEW(bindings, "brief", program, {{"source", .texture = texture, .sampler = sampler}});
        OK(fsk_pass_set_pipeline(t->device, pipeline));
        OK(fsk_pass_set_bindings(t->device, bindings));
        OK(fsk_pass_set_index_buffer(t->device, indices, FSK_INDEX_UINT16, 0));
        set_quad(t, (quad){STRIPE(i)});
        OK(fsk_pass_draw_indexed(t->device, &(fsk_draw){.count = 6}));
        step_out(t);
        DESTROY(texture, texture);
        DESTROY(sampler, sampler);
        DESTROY(program, program);
        DESTROY(buffer, indices);
        DESTROY(bindings, bindings);
        DESTROY(pipeline, pipeline);
        if (t->with[1] != INSIDE_A_PASS) BEGIN(target, KEEP_ALL);
    }
    END();
    EXPECT_TARGET(target, "RGBW");
}

static void destroy_a_target_in_flight(test *t) {
    fsk_render_target result = new_target(t, FSK_FORMAT_NONE);
    const rgba colors[] = {RED, GREEN, BLUE, WHITE};
    for (size_t i = 0; i < 4; i++) {
        fsk_render_target layer = new_target(t, FSK_FORMAT_NONE);
        BEGIN(layer);
        fill(t, WHOLE, colors[i]);
        END();
        BEGIN(result, KEEP_ALL);
        show(t, color_of(t, layer, 0), STRIPE(i));
        DESTROY(render_target, layer);
        END();
    }
    EXPECT_TARGET(result, "RGBW");
}

/* Far more frames than can be in flight, each with its own upload. */
static void many_frames(test *t) {
    fsk_texture texture = art_texture(t, ".");
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    image expected = new_image(t, SIDE, SIDE, CLEAR);
    for (int32_t frame = 0; frame < 4 * SIDE; frame++) {
        fsk_irect cell = RECT(frame % SIDE, frame / SIDE * 4, 1, 4);
        const uint8_t texel[] = {(uint8_t)(4 * frame), 9, (uint8_t)(255 - frame), 255};
        paint(expected, cell, RGBA(texel[0], texel[1], texel[2], texel[3]));
        OK(fsk_texture_update(t->device, texture, NULL, FSK_DATA(texel), 0));
        BEGIN(target, KEEP_ALL);
        show(t, texture, cell);
        END();
        OK(fsk_device_end_frame(t->device));
    }
    EXPECT_IMAGE(expected, read_target(t, target), 0);
}

void add_order_cases(suite *s) {
    static const char *const moments[] = {"inside-a-pass", "between-passes", "between-frames", "between-flushes"};
    for (uint32_t moment = 0; moment < COUNT(moments); moment++) {
        for (uint32_t i = 0; i < COUNT(changes); i++)
            add_with(s, each_draw_sees_only_earlier_changes, WITH(i, moment), "order/%s/%s", changes[i].name,
                     moments[moment]);
        add_with(s, destroy_in_flight, WITH(0, moment), "order/destroy/%s", moments[moment]);
    }
    add(s, destroy_a_target_in_flight, "order/destroy/a-target-in-flight");
    add_with(s, split_keeps_the_pass, WITH(1), "order/split/keeps-the-pass");
    add_with(s, split_keeps_the_pass, WITH(4), "order/split/keeps-the-samples");
    add(s, copy_from_the_open_target, "order/copy-from-the-open-target");
    add(s, update_the_open_target, "order/update-the-open-target");
    add(s, many_frames, "order/many-frames");
}
