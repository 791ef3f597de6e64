/* The driver's own textures. One that the device made stands in for the caller's, so no GL or Vulkan is needed. */
#include "topics.h"

static void is_read_by_its_origin(test *t) {
    const char *art = t->with[0] == FSK_ORIGIN_TOP_LEFT ? "RG/BW" : "BW/RG";
    fsk_texture wrapped = wrap_again(t, art_texture(t, "RG/BW"), t->with[0]);
    EXPECT_ART(sample(t, "sample_2d", wrapped, nearest_sampler(t), (quad){UPRIGHT}), art);
    EXPECT_ART(read_region(t, wrapped, (fsk_texture_region){0}), art);
}

/* The original outlives its wrapper, and holds what was drawn and uploaded through it. */
static void is_written_by_its_origin(test *t) {
    fsk_texture original = NEW(texture, "the caller's", .usage = FSK_TEXTURE_SAMPLED | FSK_TEXTURE_ATTACHMENT,
                               .width = 2, .height = 2, .data = art_bytes(t, "KW/KW"));
    fsk_texture wrapped = wrap_again(t, original, t->with[0]);
    BEGIN(NEW(render_target, .color[0].texture = wrapped), KEEP_ALL);
    fill(t, RECT(0, 0, 1, 1), RED);
    END();
    OK(fsk_texture_update(t->device, wrapped, &(fsk_texture_region){.y = 1, .width = 1}, art_bytes(t, "G"), 0));
    DESTROY(texture, wrapped);
    OK(fsk_device_wait(t->device));
    EXPECT_ART(read_region(t, original, (fsk_texture_region){0}),
               t->with[0] == FSK_ORIGIN_TOP_LEFT ? "RW/GW" : "GW/RW");
}

void add_native_cases(suite *s) {
    static const char *const origins[FSK_ORIGIN_COUNT] = {"top-left", "bottom-left"};
    for (uint32_t origin = 0; origin < FSK_ORIGIN_COUNT; origin++) {
        add_with(s, is_read_by_its_origin, WITH(origin), "native/%s/read", origins[origin]);
        add_with(s, is_written_by_its_origin, WITH(origin), "native/%s/written", origins[origin]);
    }
}
