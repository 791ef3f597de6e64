/* The caller's own device draws: in hosted layers, and in the canvas's pass. */
#include "kit/easel.h"

#include "patch.pack.h"

#include <math.h>

enum { SIDE = 64 };

typedef struct guest {
    fsk_program program;
    fsk_pipeline pipeline; /* with a depth test */
    fsk_rect rect;         /* in the canvas's units, or with no size all of clip space */
    float depth;
    fsk_color color;
    int calls;
    int32_t width, height;
    uint32_t ref;
} guest;

static guest open_guest(rig *r) {
    guest g = {.depth = 0.5f, .color = RED};
    assert_int_equal(fsk_program_create(r->device, &(fsk_program_desc){.pack = FSK_DATA(patch_pack)}, &g.program),
                     FSK_OK);
    fsk_pipeline_desc desc = {.program = g.program,
                              .topology = FSK_TOPOLOGY_TRIANGLE_STRIP,
                              .megastate = {.depth_compare = FSK_COMPARE_LESS, .depth_write = true}};
    assert_int_equal(fsk_pipeline_create(r->device, &desc, &g.pipeline), FSK_OK);
    return g;
}

static void close_guest(rig *r, const guest *g) {
    fsk_pipeline_destroy(r->device, g->pipeline);
    fsk_program_destroy(r->device, g->program);
}

static void draw_patch(fsk_device *device, fsk_matrix m, float depth, fsk_color c) {
    float uniforms[] = {m.a, m.b, m.c, m.d, m.e, m.f, depth, 0, c.r, c.g, c.b, c.a};
    fsk_pass_set_uniforms(device, FSK_DATA(uniforms));
    fsk_pass_draw(device, &(fsk_draw){.count = 4});
}

static void draw_in_pass(void *user, const fsk_canvas_pass *pass) {
    guest *g = user;
    g->calls++;
    g->ref = pass->stencil_reference;
    fsk_matrix m =
        fsk_matrix_multiply(pass->to_clip_space, placement(g->rect.x, g->rect.y, 0, g->rect.width, g->rect.height));
    fsk_canvas_pass_set_pipeline(pass, g->pipeline);
    draw_patch(pass->device, g->rect.width > 0 ? m : placement(-1, -1, 0, 2, 2), g->depth, g->color);
}

/* Green in the top left quarter, in front of the guest's colour, which comes later and has a slanted right side. */
static void draw_hosted(void *user, const fsk_hosted_target *target) {
    guest *g = user;
    g->calls++;
    g->width = target->width;
    g->height = target->height;
    fsk_pass_begin(target->device, &(fsk_pass_desc){.target = target->target});
    fsk_pass_set_pipeline(target->device, g->pipeline);
    draw_patch(target->device, placement(-1, 0, 0, 1, 1), 0.2f, GREEN);
    draw_patch(target->device, (fsk_matrix){4, 0, 0.3f, 2, -3.5f, -1}, 0.5f, g->color);
    fsk_pass_end(target->device);
}

static void a_full_screen_draw_shows_in_its_own_clip_and_in_no_other(void **state) {
    rig *r = *state;
    guest g = open_guest(r);
    for (int i = 0; i < 12; i++) {
        picture_note("case %d", i);
        /* The second star lies beside the first, or within its box. */
        int layers = i % 3;
        fsk_clip_flags flags = i / 3 % 2 ? FSK_CLIP_INVERSE : 0;
        fsk_point other = i < 6 ? (fsk_point){54, 54} : (fsk_point){9, 8};
        picture pictures[2];
        for (int by_canvas = 0; by_canvas < 2; by_canvas++) {
            rig_begin(r, SIDE, SIDE, WHITE);
            for (int k = 0; k < layers; k++) fsk_canvas_begin_layer(r->canvas, &(fsk_layer){.bounds = {3, 5, 57, 55}});
            for (int k = 0; k < 3; k++) {
                fsk_canvas_save(r->canvas);
                both_new_path(r);
                if (k == 1) shape_clip(r, star(r, 22, 23, 21), flags | (by_canvas ? FSK_CLIP_HARD : 0));
                else shape_clip(r, star(r, other.x, other.y, 8), 0);
                if (k == 1 && !by_canvas) fsk_canvas_draw_in_pass(r->canvas, draw_in_pass, &g);
                else
                    fsk_canvas_fill_rect(r->canvas, (fsk_rect){0, 0, SIDE, SIDE},
                                         fsk_paint_color(k == 1 ? RED : (fsk_color){0, 0, 1, 0.5f}));
                fsk_canvas_restore(r->canvas);
            }
            pictures[by_canvas] = rig_end(r);
        }
        expect_pixel(pictures[0], 22, 23, flags ? WHITE : RED);
        expect_pixel(pictures[0], 22, 38, flags ? RED : WHITE);
        expect_same(pictures[0], pictures[1]);
        assert_int_not_equal(g.ref, 0);
    }
    close_guest(r, &g);
}

static void the_canvas_keeps_its_smooth_clip_after_a_draw_in_its_pass(void **state) {
    rig *r = *state;
    guest g = open_guest(r);
    g.rect = (fsk_rect){-9, -9, 1, 1};
    easel *e = easel_begin(r, (rig_frame){SIDE, SIDE, WHITE}, 0);
    easel_clip(e, star(r, 32, 34, 30), 0);
    for (int i = 0; i < 2; i++) {
        easel_fill(e, rectangle(0, 30 * (float)i, SIDE, 30), fsk_paint_color(BLUE));
        for (int k = 0; k < 150; k++) fsk_canvas_draw_in_pass(r->canvas, draw_in_pass, &g);
    }
    easel_end(e);
    assert_int_equal(g.calls, 300);
    close_guest(r, &g);
}

static void draws_in_the_pass_follow_the_transform_keep_order_and_share_depth(void **state) {
    rig *r = *state;
    guest g = open_guest(r);
    for (int in_layer = 0; in_layer < 2; in_layer++) {
        rig_begin_frame(r, (rig_frame){SIDE, SIDE, WHITE, 2});
        fsk_canvas_clip_rect(r->canvas, (fsk_rect){2, 3, 20, 28}, 0);
        if (in_layer) fsk_canvas_begin_layer(r->canvas, NULL);
        fsk_canvas_translate(r->canvas, 4, 6);
        for (int i = 0; i < 2; i++) {
            g = (guest){g.program, g.pipeline, {8 * (float)i, 0, 12, 8}, i ? 0.7f : 0.3f, i ? GREEN : RED, .ref = 1};
            fsk_canvas_draw_in_pass(r->canvas, draw_in_pass, &g);
            fsk_canvas_fill_rect(r->canvas, (fsk_rect){0, 4, 30, 4}, fsk_paint_color(i ? CLEAR : BLUE));
        }
        fsk_canvas_clip_rect(r->canvas, (fsk_rect){0}, 0);
        fsk_canvas_draw_in_pass(r->canvas, draw_in_pass, &g);
        picture got = rig_end(r);
        assert_true(g.calls == 1 && g.ref == 0);
        expect_area(got, (fsk_irect){8, 12, 24, 8}, RED);
        expect_area(got, (fsk_irect){8, 20, 24, 8}, BLUE);
        expect_area(got, (fsk_irect){32, 12, 12, 16}, GREEN);
        expect_area(got, (fsk_irect){44, 0, 20, SIDE}, WHITE);
        expect_area(got, (fsk_irect){0, 0, SIDE, 12}, WHITE);
    }
    close_guest(r, &g);
}

static void a_hosted_layer_has_depth_and_samples_and_is_drawn_as_an_image(void **state) {
    rig *r = *state;
    guest g = open_guest(r);
    for (int32_t samples = 1; samples <= 4; samples += 3) {
        rig_begin_frame(r, (rig_frame){SIDE, SIDE, CLEAR, 2});
        fsk_canvas_clip_circle(r->canvas, 16, 16, 17, 0);
        fsk_canvas_draw_hosted(r->canvas, &(fsk_hosted_layer){{0, 0, 32, 24}, samples, draw_hosted, &g});
        picture got = rig_end(r);
        assert_true(g.width == 64 && g.height == 48);
        expect_area(got, (fsk_irect){12, 12, 20, 12}, GREEN);
        expect_area(got, (fsk_irect){32, 12, 12, 36}, RED);
        expect_area(got, (fsk_irect){0, 48, SIDE, 16}, CLEAR);
        expect_area(got, (fsk_irect){0, 0, 4, 4}, CLEAR);
        int partial = 0;
        for (int32_t y = 20; y < 48; y++)
            for (int32_t x = 44; x < 58; x++) partial += pixel_at(got, x, y)[3] % 255 != 0;
        assert_int_equal(partial > 10, samples > 1);
    }
    close_guest(r, &g);
}

static void each_hosted_layer_keeps_its_picture_casts_a_shadow_and_is_skipped_when_unseen(void **state) {
    rig *r = *state;
    guest g = open_guest(r);
    const fsk_color colors[] = {RED, BLUE, WHITE};
    rig_begin(r, SIDE, SIDE, CLEAR);
    for (int i = 0; i < 3; i++) {
        g.color = colors[i];
        fsk_canvas_draw_hosted(r->canvas, &(fsk_hosted_layer){{16 * (float)i, 0, 16, 16}, 1, draw_hosted, &g});
    }
    const fsk_rect unseen[] = {{70, 0, 9, 9}, {5, 5, 0, 9}, {NAN, 0, 9, 9}, {0, 0, INFINITY, 9}};
    for (size_t i = 0; i < COUNT(unseen); i++)
        fsk_canvas_draw_hosted(r->canvas, &(fsk_hosted_layer){unseen[i], 1, draw_hosted, &g});
    fsk_canvas_set_shadow(r->canvas, (fsk_shadow){BLACK, {100, 0}});
    fsk_canvas_draw_hosted(r->canvas, &(fsk_hosted_layer){{-100, 32, 16, 16}, 1, draw_hosted, &g});
    fsk_canvas_draw_hosted(r->canvas, &(fsk_hosted_layer){{0, 900, 16, 16}, 1, draw_hosted, &g});
    fsk_canvas_scale(r->canvas, NAN, 1);
    fsk_canvas_draw_hosted(r->canvas, &(fsk_hosted_layer){{0, 0, 16, 16}, 1, draw_hosted, &g});
    picture got = rig_end(r);
    assert_int_equal(g.calls, 4);
    for (int i = 0; i < 3; i++) expect_area(got, (fsk_irect){16 * i, 8, 11, 8}, colors[i]);
    expect_area(got, (fsk_irect){0, 32, 11, 16}, BLACK);
    close_guest(r, &g);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        PICTURE_TEST(a_full_screen_draw_shows_in_its_own_clip_and_in_no_other),
        PICTURE_TEST(the_canvas_keeps_its_smooth_clip_after_a_draw_in_its_pass),
        PICTURE_TEST(draws_in_the_pass_follow_the_transform_keep_order_and_share_depth),
        PICTURE_TEST(a_hosted_layer_has_depth_and_samples_and_is_drawn_as_an_image),
        PICTURE_TEST(each_hosted_layer_keeps_its_picture_casts_a_shadow_and_is_skipped_when_unseen),
    };
    return RUN_PICTURE_TESTS(tests, argc, argv);
}
