/* Wrapping, filtering, levels, anisotropy, comparison, and sampling each kind of texture. */
#include "kit/model.h"
#include "topics.h"

/* Vulkan allows filter weights, and the fraction between two levels, as few as 4 bits. */
#define WEIGHT_TOLERANCE (255.0 / 16)

#define UNFILTERED FSK_FILTER_NEAREST, FSK_FILTER_NEAREST

/* One axis runs from -1 to 3 across the picture. The other two stay at 1.25, and must be clamped. */
static void wrap(test *t) {
    static const char *const expected[FSK_WRAP_COUNT] = {"RRRGGGGG", "RGRGRGRG", "GRRGGRRG"};
    uint32_t axis = t->with[0];
    char texels[] = "BBBBBBBB";
    texels[7] = 'G';
    texels[7 - (1 << axis)] = 'R';
    fsk_texture texture =
        NEW(texture, "corner", FSK_TEXTURE_3D, .width = 2, .height = 2, .depth = 2, .data = art_bytes(t, texels));
    fsk_sampler_desc desc = {"wrapping", UNFILTERED};
    *(fsk_wrap *[]){&desc.wrap_u, &desc.wrap_v, &desc.wrap_w}[axis] = t->with[1];
    quad shape = {.from = {1.25F, 1.25F, 1.25F}};
    shape.from[axis] = -1;
    shape.across[axis] = 4;
    EXPECT_ART(sample(t, "sample_3d", texture, new_sampler(t, &desc, HERE), shape), expected[t->with[1]]);
}

/* The same point, 3/8 of the way from red to green, magnified on the left and minified on the right. */
static void min_and_mag_filters(test *t) {
    const rgba results[FSK_FILTER_COUNT] = {RGBA(255 * 5 / 8.0, 255 * 3 / 8.0, 0, 255), RED};
    fsk_sampler sampler = NEW(sampler, "filters", t->with[0], t->with[1], t->with[2]);
    image expected = new_image(t, SIDE, SIDE, results[t->with[0]]);
    paint(expected, LEFT, results[t->with[1]]);
    quad shape = {.from = {7.0F / 16, 0.5F, 0, -16}, .across = {0, 0, 0, 32}};
    EXPECT_IMAGE(expected, sample(t, "sample_2d", art_texture(t, "RG"), sampler, shape), WEIGHT_TOLERANCE);
}

/** Four levels: red, green, blue and white. */
static fsk_texture new_coloured_levels(test *t) {
    const rgba colors[] = {RED, GREEN, BLUE, WHITE};
    fsk_texture texture = NEW(texture, "levels", .width = 8, .height = 8, .levels = FSK_ALL_LEVELS);
    for (int32_t level = 0; level < 4; level++)
        OK(fsk_texture_update(t->device, texture, &(fsk_texture_region){.level = level},
                              image_bytes(t, new_image(t, 8 >> level, 8 >> level, colors[level])), 0));
    return texture;
}

static const struct {
    const char *name;
    fsk_sampler_desc desc;
    float lod;
    rgba expected;
} level_choices[] = {
    {"linear-mixes-two-levels", {0}, 1.25F, {{0, 191.25, 63.75, 255}}},
    {"nearest-rounds-down", {.mip_filter = FSK_MIP_NEAREST}, 1.25F, {{0, 255, 0, 255}}},
    {"nearest-rounds-up", {.mip_filter = FSK_MIP_NEAREST}, 1.75F, {{0, 0, 255, 255}}},
    {"none-reads-level-0", {.mip_filter = FSK_MIP_NONE}, 2, {{255, 0, 0, 255}}},
    {"none-ignores-min-lod", {.mip_filter = FSK_MIP_NONE, .min_lod = 2}, 2, {{255, 0, 0, 255}}},
    {"min-lod", {.min_lod = 2}, 0, {{0, 0, 255, 255}}},
    {"max-lod/limits", {.max_lod = 1}, 3, {{0, 255, 0, 255}}},
    {"max-lod/of-0-is-no-limit", {0}, 9, {{255, 255, 255, 255}}},
};

static void level_choice(test *t) {
    fsk_sampler sampler = new_sampler(t, &level_choices[t->with[0]].desc, HERE);
    quad shape = {.from = {0.5F, 0.5F, 0, level_choices[t->with[0]].lod}};
    EXPECT_COLOR(sample(t, "sample_2d", new_coloured_levels(t), sampler, shape), level_choices[t->with[0]].expected,
                 WEIGHT_TOLERANCE);
}

/* Four texels to a pixel is level 2. */
static void level_follows_the_slope(test *t) {
    quad shape = {.across = {8}, .down = {0, 8}};
    EXPECT_ART(sample(t, "sample_by_slope", new_coloured_levels(t), nearest_sampler(t), shape), "B");
}

static void default_is_trilinear_and_clamped(test *t) {
    const fsk_sampler none = {0};
    EXPECT_ART(sample(t, "sample_2d", art_texture(t, "RG/BW"), none, (quad){.from = {1.25F, -0.25F}}), "G");
    EXPECT_COLOR(sample(t, "sample_2d", art_texture(t, "RG"), none, (quad){.from = {0.5F}}), RGBA(127.5, 127.5, 0, 255),
                 WEIGHT_TOLERANCE);
    EXPECT_COLOR(sample(t, "sample_2d", new_coloured_levels(t), none, (quad){.from = {0, 0, 0, 0.5F}}),
                 RGBA(127.5, 127.5, 0, 255), WEIGHT_TOLERANCE);
}

/* GL gives black for an integer texture under a linear filter, even to texelFetch. */
static void default_suits_integers(test *t) {
    const uint8_t texel[] = {1, 2, 3, 4};
    fsk_texture texture =
        NEW(texture, .format = FSK_FORMAT_RGBA8_UINT, .width = 1, .height = 1, .data = FSK_DATA(texel));
    fsk_render_target target = new_value_target(t, 1, 1);
    BEGIN(target);
    use_texture(t, "fetch_uint", texture, (fsk_sampler){0});
    QUAD(WHOLE);
    END();
    EXPECT_COLOR(read_values(t, target, FSK_SCALAR_UINT), RGBA(1, 2, 3, 4), 0);
}

/* The footprint is 8 texels by 1, which without anisotropy is the white level. The method is the driver's own. */
static void anisotropy_picks_a_sharper_level(test *t) {
    need(t, t->info->limits.anisotropy >= 8, "anisotropic filtering");
    fsk_sampler sampler = NEW(sampler, "anisotropic", .max_anisotropy = t->info->limits.anisotropy);
    image actual =
        sample(t, "sample_by_slope", new_coloured_levels(t), sampler, (quad){.across = {16}, .down = {0, 2}});
    EXPECT_COLOR(actual, RGBA(ANY, ANY, 0, 255), WEIGHT_TOLERANCE);
}

static void array_layers(test *t) {
    fsk_texture texture = NEW(texture, "layers", FSK_TEXTURE_2D_ARRAY, .width = 1, .height = 2, .depth = 3,
                              .data = art_bytes(t, "RC/GM/BY"));
    quad shape = {.from = {0.5F, 0, -0.5F}, .across = {0, 0, 4}, .down = {0, 1}};
    EXPECT_ART(sample(t, "sample_array", texture, nearest_sampler(t), shape), "RGBB/CMYY");
}

static void array_of_one_layer(test *t) {
    fsk_texture texture =
        NEW(texture, "layer", FSK_TEXTURE_2D_ARRAY, .width = 2, .height = 2, .data = art_bytes(t, "RG/BW"));
    EXPECT_ART(sample(t, "sample_array", texture, nearest_sampler(t), (quad){UPRIGHT}), "RG/BW");
}

static void slices_are_filtered(test *t) {
    fsk_texture texture =
        NEW(texture, "slices", FSK_TEXTURE_3D, .width = 1, .height = 1, .depth = 2, .data = art_bytes(t, "RG"));
    EXPECT_COLOR(sample(t, "sample_3d", texture, (fsk_sampler){0}, (quad){.from = {0.5F, 0.5F, 0.375F}}),
                 RGBA(191.25, 63.75, 0, 255), WEIGHT_TOLERANCE);
}

/* Each face as the specifications' table lays it out: its top left direction, and its two axes. */
static const struct {
    const char *name;
    quad shape;
} cube_faces[] = {
    {"positive-x", {.from = {1, 1, 1}, .across = {0, 0, -2}, .down = {0, -2, 0}}},
    {"negative-x", {.from = {-1, 1, -1}, .across = {0, 0, 2}, .down = {0, -2, 0}}},
    {"positive-y", {.from = {-1, 1, -1}, .across = {2, 0, 0}, .down = {0, 0, 2}}},
    {"negative-y", {.from = {-1, -1, 1}, .across = {2, 0, 0}, .down = {0, 0, -2}}},
    {"positive-z", {.from = {-1, 1, 1}, .across = {2, 0, 0}, .down = {0, -2, 0}}},
    {"negative-z", {.from = {1, 1, -1}, .across = {-2, 0, 0}, .down = {0, -2, 0}}},
};

static void cube_face(test *t) {
    fsk_texture cube = NEW(texture, "cube", FSK_TEXTURE_CUBE, .width = 2, .height = 2);
    OK(fsk_texture_update(t->device, cube, &(fsk_texture_region){.z = (int32_t)t->with[0], .depth = 1},
                          art_bytes(t, "RG/BW"), 0));
    EXPECT_ART(sample(t, "sample_cube", cube, nearest_sampler(t), cube_faces[t->with[0]].shape), "RG/BW");
}

static void cube_is_seamless(test *t) {
    fsk_texture cube = NEW(texture, "cube", FSK_TEXTURE_CUBE, .width = 2, .height = 2,
                           .data = art_bytes(t, "RRRR/KKKK/KKKK/KKKK/GGGG/KKKK"));
    EXPECT_COLOR(sample(t, "sample_cube", cube, (fsk_sampler){0}, (quad){.from = {1, 0, 1}}),
                 RGBA(127.5, 127.5, 0, 255), WEIGHT_TOLERANCE);
}

/* A float depth, so that the equal reference is exactly equal. */
static void comparison(test *t) {
    need_format(t, FSK_FORMAT_D32F, FSK_FORMAT_CAN_RENDER | FSK_FORMAT_CAN_SAMPLE);
    fsk_texture map = NEW(texture, "shadow map", .format = FSK_FORMAT_D32F,
                          .usage = FSK_TEXTURE_SAMPLED | FSK_TEXTURE_ATTACHMENT, .width = 4, .height = 4);
    BEGIN(NEW(render_target, .depth_stencil.texture = map), .depth.clear = 0.5F);
    END();
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    image expected = new_image(t, SIDE, SIDE, CLEAR);
    BEGIN(target);
    use_texture(t, "sample_shadow", map,
                NEW(sampler, "shadow", UNFILTERED, FSK_MIP_NONE, .comparison = true, .compare = t->with[0]));
    for (int i = 0; i < 3; i++) {
        float reference = 0.25F * (float)(i + 1);
        QUAD(STRIPE(i), .from = {0.5F, 0.5F, reference});
        paint(expected, STRIPE(i), model_compare(t->with[0], reference, 0.5) ? WHITE : CLEAR);
    }
    END();
    EXPECT_IMAGE(expected, read_target(t, target), 0);
}

/* The left texel is nearer than the reference and the right one farther. How a filter mixes them is the driver's. */
static void comparison_in_format(test *t) {
    need_format(t, t->with[0], FSK_FORMAT_CAN_RENDER | FSK_FORMAT_CAN_SAMPLE);
    fsk_render_target map = NEW(render_target, "shadow map", 2, 1, .depth_stencil.format = t->with[0]);
    BEGIN(map);
    use(t, "no_output");
    STATE(DEPTH_FLAGS, .depth_write = true);
    QUAD(RECT(0, 0, 1, 1), .z = 0.25F);
    END();
    fsk_render_target_desc desc;
    OK(fsk_render_target_describe(t->device, map, &desc));
    fsk_sampler filtering = NEW(sampler, "shadow", .comparison = true, .compare = FSK_COMPARE_LESS);
    quad shape = {.from = {0, 0.5F, 0.5F}, UPRIGHT};
    EXPECT_ART(sample(t, "sample_shadow", desc.depth_stencil.texture, filtering, shape), ".??W");
}

static void in_the_vertex_stage(test *t) {
    quad shape = {.from = {0.25F, 0.75F}};
    EXPECT_ART(sample(t, "vertex_texture", art_texture(t, "RG/BW"), nearest_sampler(t), shape), "B");
}

void add_sampler_cases(suite *s) {
    static const char *const wraps[] = {"clamp", "repeat", "mirror"}, *const filters[] = {"linear", "nearest"};
    for (uint32_t axis = 0; axis < 3; axis++)
        for (uint32_t mode = 0; mode < FSK_WRAP_COUNT; mode++)
            add_with(s, wrap, WITH(axis, mode), "sampler/wrap/%c/%s", "uvw"[axis], wraps[mode]);
    for (uint32_t min = 0; min < FSK_FILTER_COUNT; min++)
        for (uint32_t mag = 0; mag < FSK_FILTER_COUNT; mag++)
            add_with(s, min_and_mag_filters, WITH(min, mag), "sampler/filter/min-%s/mag-%s", filters[min],
                     filters[mag]);
    add_with(s, min_and_mag_filters, WITH(FSK_FILTER_NEAREST, FSK_FILTER_LINEAR, FSK_MIP_NONE),
             "sampler/filter/minifies-without-levels");
    for (uint32_t i = 0; i < COUNT(level_choices); i++)
        add_with(s, level_choice, WITH(i), "sampler/level/%s", level_choices[i].name);
    add(s, level_follows_the_slope, "sampler/level/follows-the-slope");
    add(s, default_is_trilinear_and_clamped, "sampler/default/is-trilinear-and-clamped");
    add(s, default_suits_integers, "sampler/default/suits-integers");
    add(s, anisotropy_picks_a_sharper_level, "sampler/anisotropy-picks-a-sharper-level");
    add(s, array_layers, "sampler/array/layers");
    add(s, array_of_one_layer, "sampler/array/of-one-layer");
    add(s, slices_are_filtered, "sampler/3d/slices-are-filtered");
    for (uint32_t i = 0; i < COUNT(cube_faces); i++)
        add_with(s, cube_face, WITH(i), "sampler/cube/%s", cube_faces[i].name);
    add(s, cube_is_seamless, "sampler/cube/is-seamless");
    for (uint32_t i = 0; i < FSK_COMPARE_COUNT; i++)
        add_with(s, comparison, WITH(i), "sampler/comparison/%s", compare_names[i]);
    for (uint32_t format = FSK_FORMAT_D16; format <= FSK_FORMAT_D32F_S8; format++)
        add_with(s, comparison_in_format, WITH(format), "sampler/comparison/filtered/%s",
                 fsk_format_describe(format)->name);
    add(s, in_the_vertex_stage, "sampler/in-the-vertex-stage");
}
