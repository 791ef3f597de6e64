/* A new texture reads as zero, however it is first used. Zeroing may be put off until then. */
#include "topics.h"

typedef enum first_use { SAMPLED, BUNDLED, COPIED, COPIED_TO_BUFFER, HALVED, WRAPPED, FIRST_USE_COUNT } first_use;

/* It is likely to get memory that held white. */
static fsk_texture new_blank(test *t, fsk_texture_kind kind, int32_t levels) {
    fsk_texture_desc desc = {"blank",
                             kind,
                             .usage = FSK_TEXTURE_SAMPLED | FSK_TEXTURE_ATTACHMENT,
                             .width = 2,
                             .height = 2,
                             .depth = kind == FSK_TEXTURE_2D ? 1 : 2,
                             .levels = levels,
                             .data = art_bytes(t, "WW/WW/WW/WW")};
    fsk_texture dirty = new_texture(t, &desc, HERE);
    DESTROY(texture, dirty);
    OK(fsk_device_wait(t->device));
    desc.data = (fsk_data){0};
    return new_texture(t, &desc, HERE);
}

static image read_level(test *t, fsk_texture texture, int32_t level) {
    return read_region(t, texture, (fsk_texture_region){.level = level});
}

static void draw_from_bundle(test *t, fsk_texture texture) {
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    begin_bundle(t, target);
    show(t, texture, WHOLE);
    fsk_bundle bundle = end_bundle(t);
    BEGIN(target, .color[0].clear = {1, 0, 0, 1});
    OK(fsk_pass_run_bundle(t->device, bundle));
    END();
    EXPECT_TARGET(target, ".");
}

static void when_first_read(test *t) {
    fsk_texture blank = new_blank(t, FSK_TEXTURE_2D, 2), copy = art_texture(t, "RR/RR");
    fsk_buffer buffer = NEW(buffer, .data = art_bytes(t, "GG/GG"));
    switch ((first_use)t->with[0]) {
    case SAMPLED: EXPECT_ART(sample(t, "sample_2d", blank, nearest_sampler(t), (quad){UPRIGHT}), "."); break;
    case BUNDLED: draw_from_bundle(t, blank); break;
    case COPIED:
        OK(fsk_texture_copy(t->device, blank, NULL, copy, NULL));
        EXPECT_ART(read_level(t, copy, 0), ".");
        break;
    case COPIED_TO_BUFFER:
        OK(fsk_texture_copy_to_buffer(t->device, blank, NULL, buffer, 0, 0));
        OK(fsk_texture_copy_from_buffer(t->device, copy, NULL, buffer, 0, 0));
        EXPECT_ART(read_level(t, copy, 0), ".");
        break;
    case HALVED:
        OK(fsk_texture_generate_mipmaps(t->device, blank));
        EXPECT_ART(read_level(t, blank, 1), ".");
        break;
    default: EXPECT_ART(read_level(t, wrap_again(t, blank, FSK_ORIGIN_TOP_LEFT), 0), ".");
    }
}

static void beside_a_cleared_layer(test *t) {
    fsk_texture blank = new_blank(t, FSK_TEXTURE_2D_ARRAY, 1);
    BEGIN(NEW(render_target, .color[0] = {blank, .layer = 1}), .color[0].clear = {1, 0, 0, 1});
    END();
    EXPECT_ART(read_level(t, blank, 0), "./R");
}

static void beside_a_cleared_level(test *t) {
    fsk_texture blank = new_blank(t, FSK_TEXTURE_2D, 2);
    BEGIN(NEW(render_target, .color[0] = {blank, .level = 1}), .color[0].clear = {1, 0, 0, 1});
    END();
    EXPECT_ART(read_level(t, blank, 0), ".");
    EXPECT_ART(read_level(t, blank, 1), "R");
}

static void beside_a_cleared_depth(test *t) {
    fsk_render_target target = new_target(t, FSK_FORMAT_D24_S8);
    BEGIN(target, .stencil.load = FSK_LOAD_KEEP);
    use(t, "solid");
    STATE(STENCIL_FLAGS, BOTH_FACES(FSK_COMPARE_EQUAL));
    QUAD(.color = GREEN);
    END();
    EXPECT_TARGET(target, "G");
}

static void until_it_is_updated_in_the_pass(test *t) {
    fsk_texture blank = new_blank(t, FSK_TEXTURE_2D, 1);
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    BEGIN(target, .color[0].clear = {1, 0, 0, 1});
    show(t, blank, LEFT);
    OK(fsk_texture_update(t->device, blank, NULL, art_bytes(t, "GG/GG"), 0));
    show(t, blank, RIGHT);
    END();
    EXPECT_TARGET(target, ".G");
}

void add_zero_cases(suite *s) {
    static const char *const uses[FIRST_USE_COUNT] = {"sampled",          "bundled", "copied",
                                                      "copied-to-buffer", "halved",  "wrapped"};
    for (uint32_t use = 0; use < FIRST_USE_COUNT; use++)
        add_with(s, when_first_read, WITH(use), "zero/when-first-%s", uses[use]);
    add(s, beside_a_cleared_layer, "zero/beside-a-cleared-layer");
    add(s, beside_a_cleared_level, "zero/beside-a-cleared-level");
    add(s, beside_a_cleared_depth, "zero/stencil-beside-a-cleared-depth");
    add(s, until_it_is_updated_in_the_pass, "zero/until-it-is-updated-in-the-pass");
}
