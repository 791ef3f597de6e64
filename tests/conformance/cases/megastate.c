/* The flags that name the megastate's fields, the defaults, and culling. */
#include "kit/mesh.h"
#include "kit/model.h"
#include "topics.h"

#include <string.h>

static const char *const flag_names[] = {"blend-rgb",
                                         "blend-alpha",
                                         "channel-write-mask",
                                         "blend-constant",
                                         "depth-compare",
                                         "depth-write",
                                         "stencil-write",
                                         "stencil-read-mask",
                                         "stencil-write-mask",
                                         "stencil-front-compare",
                                         "stencil-front-fail-op",
                                         "stencil-front-depth-fail-op",
                                         "stencil-front-pass-op",
                                         "stencil-back-compare",
                                         "stencil-back-fail-op",
                                         "stencil-back-depth-fail-op",
                                         "stencil-back-pass-op",
                                         "cull-mode",
                                         "front-face",
                                         "polygon-offset"};

_Static_assert((1U << COUNT(flag_names)) - 1 == FSK_MEGASTATE_ALL, "every flag has a name");

/* Two states that differ in every field, and a scene in which every field of the first one matters. */

static fsk_megastate on_every_attachment(fsk_megastate state) {
    for (size_t i = 1; i < FSK_MAX_COLOR_ATTACHMENTS; i++) state.attachments[i] = state.attachments[0];
    return state;
}

static fsk_megastate base_state(void) {
    return on_every_attachment((fsk_megastate){
        .attachments[0] = {{FSK_BLEND_ADD, FSK_FACTOR_CONSTANT, FSK_FACTOR_ONE},
                           {FSK_BLEND_ADD, FSK_FACTOR_ONE, FSK_FACTOR_ONE},
                           FSK_CHANNEL_ALL},
        .blend_constant = {1, 0, 1, 1},
        .depth_compare = FSK_COMPARE_LESS,
        .depth_write = true,
        .stencil_write = true,
        .stencil_read_mask = 0xFF,
        .stencil_write_mask = 0xFF,
        .stencil_front = {FSK_COMPARE_EQUAL, FSK_STENCIL_ZERO, FSK_STENCIL_INVERT, FSK_STENCIL_INCREMENT_WRAP},
        .stencil_back = {FSK_COMPARE_NOT_EQUAL, FSK_STENCIL_INVERT, FSK_STENCIL_DECREMENT_WRAP, FSK_STENCIL_REPLACE},
    });
}

static fsk_megastate other_state(void) {
    return on_every_attachment((fsk_megastate){
        .attachments[0] = {{FSK_BLEND_MAX, FSK_FACTOR_ONE, FSK_FACTOR_ONE},
                           {FSK_BLEND_SUBTRACT, FSK_FACTOR_ONE, FSK_FACTOR_ONE},
                           FSK_CHANNEL_GREEN | FSK_CHANNEL_ALPHA},
        .blend_constant = {0, 1, 0, 0},
        .depth_compare = FSK_COMPARE_GREATER,
        .stencil_read_mask = 0xF0,
        .stencil_write_mask = 0x0F,
        .stencil_front = {FSK_COMPARE_LESS, FSK_STENCIL_REPLACE, FSK_STENCIL_ZERO, FSK_STENCIL_INVERT},
        .stencil_back = {FSK_COMPARE_EQUAL, FSK_STENCIL_ZERO, FSK_STENCIL_INVERT, FSK_STENCIL_INCREMENT_WRAP},
        .cull_mode = FSK_CULL_BACK,
        .front_face = FSK_FRONT_CW,
        .polygon_offset_factor = 1,
        .polygon_offset_units = -4,
    });
}

static twin *start_scene(test *t) {
    twin *w = twin_start(t, FSK_FORMAT_D24_S8);
    TWIN_STATE(w, DEPTH_FLAGS, .depth_write = true);
    TWIN_QUAD(w, .color = RGBA(60, 50, 40, 30), .z = 0.5F);
    twin_stamp(w, WHOLE, 0x35);
    twin_stamp(w, TOP, 0x33);
    return w;
}

static void draw_scene(twin *w) {
    for (int32_t i = 0; i < 6; i++)
        TWIN_QUAD(w, RECT(2 * i, 0, 2, SIDE), RGBA(20, 90, 70, 100), .z = 0.25F * (float)(i % 3 + 1),
                  .clockwise = i >= 3);
}

static const twin *check_override(test *t, fsk_megastate_flags flags) {
    fsk_megastate base = base_state(), other = other_state();
    twin *w = start_scene(t);
    twin_state(w, FSK_MEGASTATE_ALL, &base);
    twin_state(w, flags, &other);
    draw_scene(w);
    TWIN_CHECK(w, 0);
    return w;
}

static void flag_overrides_its_field(test *t) {
    const twin *without = check_override(t, 0), *with = check_override(t, t->with[0]);
    /* Otherwise the scene would not notice a backend that ignores the field. */
    CHECK(!images_match(without->color, with->color, 0) || !images_match(without->stencil, with->stencil, 0) ||
          !images_match(without->depth, with->depth, DEPTH_TOLERANCE));
}

static void merge_copies_one_field(test *t) {
    for (uint32_t flag = 1; flag < FSK_MEGASTATE_ALL; flag *= 2) {
        fsk_megastate base = base_state(), expected = base, actual = base, other = other_state();
        other.attachments[FSK_MAX_COLOR_ATTACHMENTS - 1] = (fsk_attachment_state){0};
        model_merge(&expected, flag, &other);
        fsk_megastate_merge(&actual, flag, &other);
        CHECK(!model_states_equal(&actual, &base) && model_states_equal(&actual, &expected));
    }
}

static void default_is_spelt_out(test *t) {
    fsk_megastate expected = model_default(), actual = fsk_megastate_default();
    CHECK(model_states_equal(&actual, &expected));
}

static void overrides_accumulate(test *t) {
    fsk_megastate base = base_state(), other = other_state();
    twin *w = start_scene(t);
    twin_pipeline(w, 0, &base);
    twin_state(w, FSK_MEGASTATE_DEPTH_COMPARE, &other);
    twin_state(w, FSK_MEGASTATE_STENCIL_FRONT, &other);
    twin_state(w, 0, &other);
    draw_scene(w);
    TWIN_CHECK(w, 0);
}

static void setting_a_pipeline_drops_overrides(test *t) {
    fsk_megastate other = other_state();
    twin *w = start_scene(t);
    twin_state(w, FSK_MEGASTATE_ALL, &other);
    draw_scene(w);
    twin_pipeline(w, 0, NULL);
    TWIN_QUAD(w, RECT(0, 4, SIDE, 8), GREEN, .z = 0.125F, .clockwise = true);
    TWIN_CHECK(w, 0);
}

static void zero_mask_in_a_pipeline(test *t) {
    fsk_megastate state = base_state();
    for (size_t i = 0; i < FSK_MAX_COLOR_ATTACHMENTS; i++) state.attachments[i].channel_write_mask = 0;
    state.stencil_read_mask = state.stencil_write_mask = 0;
    twin *w = start_scene(t);
    twin_pipeline(w, t->with[0], &state);
    draw_scene(w);
    TWIN_CHECK(w, 0);
}

static void cull(test *t) {
    twin *w = twin_start(t, FSK_FORMAT_NONE);
    TWIN_STATE(w, FSK_MEGASTATE_CULL_MODE | FSK_MEGASTATE_FRONT_FACE, .cull_mode = t->with[0],
               .front_face = t->with[1]);
    TWIN_QUAD(w, LEFT, GREEN);
    TWIN_QUAD(w, RIGHT, BLUE, .clockwise = true);
    TWIN_CHECK(w, 0);
}

static void points_and_lines_face_front(test *t) {
    const vertex ends[] = {AT(12.5, 4.5), AT(2.5, 4.5)};
    fsk_render_target target = new_target(t, FSK_FORMAT_D24_S8);
    BEGIN(target);
    use_mesh(t, "mesh", t->with[0], FSK_DATA(ends));
    STATE(STENCIL_FLAGS | FSK_MEGASTATE_CULL_MODE | FSK_MEGASTATE_FRONT_FACE, .stencil_back.compare = FSK_COMPARE_NEVER,
          .cull_mode = FSK_CULL_FRONT_AND_BACK, .front_face = t->with[1]);
    OK(fsk_pass_draw(t->device, &(fsk_draw){.count = 2}));
    END();
    fsk_texture_region drawn = {.x = t->with[0] == FSK_TOPOLOGY_POINTS ? 2 : 7, .y = 4, .width = 1, .height = 1};
    EXPECT_ART(read_region(t, color_of(t, target, 0), drawn), "W");
}

void add_megastate_cases(suite *s) {
    static const char *const culls[] = {"none", "front", "back", "front-and-back"}, *const windings[] = {"ccw", "cw"};
    for (uint32_t bit = 0; bit < COUNT(flag_names); bit++) {
        add_with(s, flag_overrides_its_field, WITH(1U << bit), "megastate/flag/%s", flag_names[bit]);
        if (strstr(flag_names[bit], "mask"))
            add_with(s, zero_mask_in_a_pipeline, WITH(1U << bit), "megastate/literal/%s", flag_names[bit]);
    }
    add_with(s, zero_mask_in_a_pipeline, WITH(0), "megastate/zero-masks-default-to-all");
    add(s, merge_copies_one_field, "megastate/merge-copies-one-field");
    add(s, default_is_spelt_out, "megastate/default-is-spelt-out");
    add(s, overrides_accumulate, "megastate/overrides-accumulate");
    add(s, setting_a_pipeline_drops_overrides, "megastate/setting-a-pipeline-drops-overrides");
    for (uint32_t front = 0; front < FSK_FRONT_FACE_COUNT; front++) {
        for (uint32_t mode = 0; mode < FSK_CULL_MODE_COUNT; mode++)
            add_with(s, cull, WITH(mode, front), "megastate/cull/%s/%s", culls[mode], windings[front]);
        add_with(s, points_and_lines_face_front, WITH(FSK_TOPOLOGY_POINTS, front), "megastate/points-face-front/%s",
                 windings[front]);
        add_with(s, points_and_lines_face_front, WITH(FSK_TOPOLOGY_LINES, front), "megastate/lines-face-front/%s",
                 windings[front]);
    }
}
