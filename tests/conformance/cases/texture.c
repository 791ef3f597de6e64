/* Texture kinds, levels, regions, copies and mipmaps. */
#include "topics.h"

#include <string.h>

enum { EDGE = 8, LAYERS = 6 };

static const char *const kind_names[FSK_TEXTURE_KIND_COUNT] = {"2d", "array", "3d", "cube"};

/** A texture of two levels, with a copy of its second level in memory: layers one below another. */
typedef struct shadowed {
    fsk_texture texture;
    image level;
} shadowed;

static shadowed new_shadowed(test *t, fsk_texture_kind kind) {
    int32_t layers = kind == FSK_TEXTURE_2D ? 1 : LAYERS;
    return (shadowed){NEW(texture, kind_names[kind], kind, .width = 2 * EDGE, .height = 2 * EDGE,
                          .depth = kind == FSK_TEXTURE_3D ? 2 * layers : layers, .levels = 2),
                      new_image(t, EDGE, EDGE * layers, CLEAR)};
}

/** An off-centre box in the second level, two layers deep where there are layers. */
static fsk_texture_region inner_box(fsk_texture_kind kind) {
    bool flat = kind == FSK_TEXTURE_2D;
    return (fsk_texture_region){
        .level = 1, .x = 2, .y = 1, .z = flat ? 0 : 3, .width = 3, .height = 5, .depth = 2 - flat};
}

static image random_picture(test *t, int32_t width, int32_t height) {
    const channel_layout bytes = {FSK_CHANNEL_TYPE_UINT, 4, 1};
    return decode_elements(t, bytes, random_elements(t, bytes, (size_t)width * (size_t)height, 7).bytes, width, height);
}

static void paste(shadowed *to, fsk_texture_region box, image patch) {
    for (int32_t row = 0; row < patch.height; row++)
        memcpy(pixel_at(to->level, box.x, (box.z + row / box.height) * EDGE + box.y + row % box.height),
               pixel_at(patch, 0, row), (size_t)box.width * sizeof(rgba));
}

static image upload_random_box(test *t, shadowed *to, fsk_texture_region box) {
    image patch = random_picture(t, box.width, box.height * box.depth);
    OK(fsk_texture_update(t->device, to->texture, &box, image_bytes(t, patch), 0));
    paste(to, box, patch);
    return patch;
}

static void expect_shadow(test *t, shadowed checked) {
    EXPECT_ART(read_region(t, checked.texture, (fsk_texture_region){0}), ".");
    EXPECT_IMAGE(checked.level, read_region(t, checked.texture, (fsk_texture_region){.level = 1}), 0);
}

/** A picture's rows, `stride` apart after `offset` bytes, with 0xEE around them and nothing after the last. */
static fsk_data spread_rows(test *t, image picture, size_t offset, size_t stride) {
    size_t row = 4 * (size_t)picture.width, rows = (size_t)picture.height, size = offset + (rows - 1) * stride + row;
    const uint8_t *tight = image_bytes(t, picture).bytes;
    uint8_t *spread = memset(scratch(t, size), 0xEE, size);
    for (size_t y = 0; y < rows; y++) memcpy(spread + offset + y * stride, tight + y * row, row);
    return (fsk_data){spread, size};
}

static void starts_as_zero(test *t) {
    shadowed dirty = new_shadowed(t, t->with[0]);
    upload_random_box(t, &dirty, inner_box(t->with[0]));
    DESTROY(texture, dirty.texture);
    OK(fsk_device_wait(t->device));
    expect_shadow(t, new_shadowed(t, t->with[0]));
}

static void first_contents(test *t) {
    int32_t layers = t->with[0] == FSK_TEXTURE_2D ? 1 : LAYERS;
    image contents = random_picture(t, 3, 3 * layers);
    fsk_texture texture = NEW(texture, "filled", t->with[0], .width = 3, .height = 3, .depth = layers, .levels = 2,
                              .data = image_bytes(t, contents));
    EXPECT_ART(read_region(t, texture, (fsk_texture_region){.level = 1}), ".");
    EXPECT_IMAGE(contents, read_region(t, texture, (fsk_texture_region){0}), 0);
}

static void update_and_read_a_box(test *t) {
    shadowed texture = new_shadowed(t, t->with[0]);
    image patch = upload_random_box(t, &texture, inner_box(t->with[0]));
    EXPECT_IMAGE(patch, read_region(t, texture.texture, inner_box(t->with[0])), 0);
    expect_shadow(t, texture);
}

static void write_with_a_stride(test *t) {
    enum { STRIDE = 28, OFFSET = 12 };
    shadowed texture = new_shadowed(t, t->with[0]);
    fsk_texture_region box = inner_box(t->with[0]);
    image patch = random_picture(t, box.width, box.height * box.depth);
    if (t->with[1]) {
        fsk_buffer from = NEW(buffer, "rows", .data = spread_rows(t, patch, OFFSET, STRIDE));
        OK(fsk_texture_copy_from_buffer(t->device, texture.texture, &box, from, OFFSET, STRIDE));
    } else {
        OK(fsk_texture_update(t->device, texture.texture, &box, spread_rows(t, patch, 0, STRIDE), STRIDE));
    }
    paste(&texture, box, patch);
    /* The stride must not linger into a later call. */
    upload_random_box(t, &texture,
                      (fsk_texture_region){.level = 1, .x = 6, .y = 5, .width = 2, .height = 3, .depth = 1});
    expect_shadow(t, texture);
}

static void copy_to_a_buffer(test *t) {
    shadowed texture = new_shadowed(t, t->with[0]);
    fsk_texture_region box = inner_box(t->with[0]);
    size_t stride = t->with[1];
    fsk_data expected = spread_rows(t, upload_random_box(t, &texture, box), 8, stride ? stride : 4 * (size_t)box.width);
    fsk_buffer to =
        NEW(buffer, "rows", .data = {memset(scratch(t, expected.size), 0xEE, expected.size), expected.size});
    OK(fsk_texture_copy_to_buffer(t->device, texture.texture, &box, to, 8, stride));
    EXPECT_BUFFER(to, expected);
}

static void copy_between_textures(test *t) {
    shadowed from = new_shadowed(t, t->with[0]), to = new_shadowed(t, t->with[1]);
    fsk_texture_region box = inner_box(t->with[0]);
    if (t->with[1] == FSK_TEXTURE_2D) box.depth = 1;
    fsk_texture_region at = {.level = 1, .x = 4, .y = 3, .z = t->with[1] != FSK_TEXTURE_2D, .width = 1};
    image patch = upload_random_box(t, &from, box);
    OK(fsk_texture_copy(t->device, from.texture, &box, to.texture, &at));
    paste(&to, (fsk_texture_region){1, at.x, at.y, at.z, box.width, box.height}, patch);
    expect_shadow(t, from);
    expect_shadow(t, to);
}

static void zero_reaches_the_far_side(test *t) {
    fsk_texture texture = NEW(texture, "array", FSK_TEXTURE_2D_ARRAY, .width = 3, .height = 2, .depth = 3);
    fsk_texture copy = NEW(texture, "copy", FSK_TEXTURE_2D_ARRAY, .width = 3, .height = 2, .depth = 3);
    OK(fsk_texture_update(t->device, texture, &(fsk_texture_region){.x = 1, .y = 1, .z = 1}, art_bytes(t, "RGBW"), 0));
    OK(fsk_texture_copy(t->device, texture, NULL, copy, NULL));
    EXPECT_ART(read_region(t, copy, (fsk_texture_region){0}), ".../.../.../.RG/.../.BW");
}

static void describes_its_defaults(test *t) {
    fsk_texture_desc desc;
    fsk_texture texture = NEW(texture, "sky", FSK_TEXTURE_CUBE, .width = 20, .height = 20, .levels = FSK_ALL_LEVELS);
    OK(fsk_texture_describe(t->device, texture, &desc));
    CHECK(strcmp(desc.label, "sky") == 0 && desc.kind == FSK_TEXTURE_CUBE && !desc.data.bytes);
    CHECK(desc.format == FSK_FORMAT_RGBA8 && desc.usage == FSK_TEXTURE_SAMPLED);
    CHECK(desc.width == 20 && desc.height == 20 && desc.depth == 6 && desc.levels == 5);
    texture = NEW(texture, .kind = FSK_TEXTURE_3D, .width = 2, .height = 1, .depth = 9, .levels = FSK_ALL_LEVELS);
    OK(fsk_texture_describe(t->device, texture, &desc));
    CHECK(desc.levels == 4);
}

static void reaches_the_limit(test *t) {
    const fsk_limits *limits = &t->info->limits;
    const fsk_texture_desc largest[] = {
        {"wide", FSK_TEXTURE_2D, .width = limits->texture_size, .height = 1, .depth = 1},
        {"deep", FSK_TEXTURE_2D_ARRAY, .width = 1, .height = 1, .depth = limits->texture_layers},
        {"tall", FSK_TEXTURE_3D, .width = 1, .height = limits->texture_3d_size, .depth = 1},
    };
    const fsk_texture_desc *desc = &largest[t->with[0]];
    fsk_texture texture = new_texture(t, desc, HERE);
    fsk_texture_region last = {0, desc->width - 1, desc->height - 1, desc->depth - 1};
    OK(fsk_texture_update(t->device, texture, &last, art_bytes(t, "Y"), 0));
    EXPECT_ART(read_region(t, texture, last), "Y");
}

/* Red rises with x, green with y and blue with the layer, so a block's mean is the value at its centre. */
static image ramp(test *t, int32_t level, int32_t layers, bool layers_shrink) {
    int32_t side = EDGE >> level;
    double block = 1 << level, layer_block = layers_shrink ? block : 1;
    image picture = new_image(t, side, side * layers, CLEAR);
    for (int32_t z = 0; z < layers; z++)
        for (int32_t y = 0; y < side; y++)
            for (int32_t x = 0; x < side; x++)
                *pixel_at(picture, x, z * side + y) =
                    RGBA(24 * block * (x + 0.5), 16 * block * (y + 0.5), 30 * layer_block * (z + 0.5), 255);
    return picture;
}

static void generate_mipmaps(test *t) {
    fsk_texture_kind kind = t->with[0];
    bool solid = kind == FSK_TEXTURE_3D;
    int32_t layers = kind == FSK_TEXTURE_2D ? 1 : solid ? EDGE : LAYERS;
    fsk_texture texture = NEW(texture, "ramp", kind, .width = EDGE, .height = EDGE, .depth = layers,
                              .levels = FSK_ALL_LEVELS, .data = image_bytes(t, ramp(t, 0, layers, false)));
    OK(fsk_texture_generate_mipmaps(t->device, texture));
    /* Each halving may round once. */
    for (int32_t level = 3; level >= 0; level--)
        EXPECT_IMAGE(ramp(t, level, solid ? layers >> level : layers, solid),
                     read_region(t, texture, (fsk_texture_region){.level = level}), level);
}

static void mipmaps_of_odd_sizes(test *t) {
    fsk_texture texture = NEW(texture, "odd", .width = 13, .height = 3, .levels = FSK_ALL_LEVELS,
                              .data = image_bytes(t, new_image(t, 13, 3, YELLOW)));
    OK(fsk_texture_generate_mipmaps(t->device, texture));
    for (int32_t level = 1; level < 4; level++)
        EXPECT_ART(read_region(t, texture, (fsk_texture_region){.level = level}), "Y");
}

static void srgb_mipmaps_average_light(test *t) {
    need_format(t, FSK_FORMAT_RGBA8_SRGB, FSK_FORMAT_CAN_GENERATE_MIPMAPS);
    fsk_texture texture = NEW(texture, "checks", .format = FSK_FORMAT_RGBA8_SRGB, .width = 2, .height = 2, .levels = 2,
                              .data = art_bytes(t, "WK/KW"));
    OK(fsk_texture_generate_mipmaps(t->device, texture));
    double half = 255 * linear_to_srgb(0.5);
    EXPECT_COLOR(read_region(t, texture, (fsk_texture_region){.level = 1}), RGBA(half, half, half, 255), 1);
}

void add_texture_cases(suite *s) {
    for (uint32_t kind = 0; kind < FSK_TEXTURE_KIND_COUNT; kind++) {
        const char *name = kind_names[kind];
        add_with(s, starts_as_zero, WITH(kind), "texture/%s/starts-as-zero", name);
        add_with(s, first_contents, WITH(kind), "texture/%s/first-contents", name);
        add_with(s, update_and_read_a_box, WITH(kind), "texture/%s/update-and-read-a-box", name);
        add_with(s, write_with_a_stride, WITH(kind, false), "texture/%s/update-with-a-stride", name);
        add_with(s, write_with_a_stride, WITH(kind, true), "texture/%s/copy-from-buffer", name);
        add_with(s, copy_to_a_buffer, WITH(kind, 0), "texture/%s/copy-to-buffer/tight", name);
        add_with(s, copy_to_a_buffer, WITH(kind, 20), "texture/%s/copy-to-buffer/with-a-stride", name);
        add_with(s, generate_mipmaps, WITH(kind), "texture/%s/generate-mipmaps", name);
        for (uint32_t to = 0; to < FSK_TEXTURE_KIND_COUNT; to++)
            add_with(s, copy_between_textures, WITH(kind, to), "texture/%s/copy-to-%s", name, kind_names[to]);
        if (kind != FSK_TEXTURE_CUBE) add_with(s, reaches_the_limit, WITH(kind), "texture/%s/reaches-the-limit", name);
    }
    add(s, zero_reaches_the_far_side, "texture/zero-reaches-the-far-side");
    add(s, describes_its_defaults, "texture/describes-its-defaults");
    add(s, mipmaps_of_odd_sizes, "texture/mipmaps-of-odd-sizes");
    add(s, srgb_mipmaps_average_light, "texture/srgb-mipmaps-average-light");
}
