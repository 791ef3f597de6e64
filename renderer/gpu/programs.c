#include "gpu/programs.h"

#include "gpu/blending.h"
#include "quad_packs.h"

#include <assert.h>

static_assert(sizeof(fski_quad_head) + sizeof(fski_rounded) + sizeof(fski_image_paint) + sizeof(fski_lookup) <=
                  FSKI_MAX_QUAD_BYTES,
              "the longest record must fit");

typedef struct variant_pack {
    const char *label;
    fsk_data pack;
} variant_pack;

#define PACK_ENTRY(shape, paint, clipped, pack)                                                                        \
    [FSKI_SHAPE_##shape][FSKI_PAINT_##paint][clipped] = {"canvas " #pack, {pack##_pack, sizeof pack##_pack}},

static const variant_pack packs[FSKI_SHAPE_KIND_COUNT][FSKI_PAINT_KIND_COUNT][2] = {FSKI_QUAD_PACKS(PACK_ENTRY)};

/* Each part's first location in the shader. */
enum { HEAD_LOCATION = 0, SHAPE_LOCATION = 2, PAINT_LOCATION = 4, CLIP_LOCATION = 9 };

static fsk_input_layout_desc layout_of(fski_variant variant) {
    fsk_input_layout_desc desc = {.label = "canvas quads", .buffers[0].per_instance = true};
    fsk_vertex_attribute *attributes = desc.attributes;
    attributes[HEAD_LOCATION].format = FSK_VERTEX_UINT16X4;
    attributes[HEAD_LOCATION + 1].format = FSK_VERTEX_UNORM8X4;
    if (fski_shape_bytes(variant.shape) == sizeof(fski_lookup)) attributes[SHAPE_LOCATION].format = FSK_VERTEX_INT2;
    if (fski_shape_bytes(variant.shape) == sizeof(fski_rounded))
        attributes[SHAPE_LOCATION].format = attributes[SHAPE_LOCATION + 1].format = FSK_VERTEX_FLOAT4;
    /* A paint starts with a matrix, whose last two floats are an attribute of their own; the rest go by fours. */
    for (uint32_t i = PAINT_LOCATION, left = fski_paint_bytes(variant.paint); left > 0; i++) {
        attributes[i].format = i == PAINT_LOCATION + 1 || left == 8 ? FSK_VERTEX_FLOAT2 : FSK_VERTEX_FLOAT4;
        left -= fsk_vertex_format_describe(attributes[i].format)->bytes;
    }
    if (variant.clipped) attributes[CLIP_LOCATION].format = FSK_VERTEX_INT2;

    for (uint32_t i = 0, offset = 0; i <= CLIP_LOCATION; i++) {
        if (attributes[i].format == FSK_VERTEX_NONE) continue;
        attributes[i].offset = offset;
        offset += fsk_vertex_format_describe(attributes[i].format)->bytes;
    }
    return desc;
}

static fsk_result create_pipeline(fsk_device *device, fski_variant variant, const char *label, fski_program *program) {
    fsk_input_layout_desc layout = layout_of(variant);

    fsk_pipeline_desc desc = {
        .label = label,
        .program = program->program,
        .topology = FSK_TOPOLOGY_TRIANGLE_STRIP,
        .megastate.attachments[0] = fski_blending_for(FSK_COMPOSITE_SOURCE_OVER),
    };
    fsk_result result = fsk_input_layout_create(device, &layout, &desc.input_layout);
    if (result == FSK_OK) result = fsk_pipeline_create(device, &desc, &program->pipeline);
    fsk_input_layout_destroy(device, desc.input_layout);
    return result;
}

fsk_result fski_programs_get(fski_programs *programs, fsk_device *device, fski_variant variant, fski_program *program) {
    fski_program *kept = &programs->variants[variant.shape][variant.paint][variant.clipped];
    const variant_pack *pack = &packs[variant.shape][variant.paint][variant.clipped];
    fsk_result result = FSK_OK;
    if (!kept->program.id)
        result =
            fsk_program_create(device, &(fsk_program_desc){.label = pack->label, .pack = pack->pack}, &kept->program);
    if (result == FSK_OK && !kept->pipeline.id) result = create_pipeline(device, variant, pack->label, kept);
    *program = *kept;
    return result;
}

void fski_programs_release(fski_programs *programs, fsk_device *device) {
    for (int shape = 0; shape < FSKI_SHAPE_KIND_COUNT; shape++) {
        for (int i = 0; i < 2 * FSKI_PAINT_KIND_COUNT; i++) {
            fsk_pipeline_destroy(device, programs->variants[shape][i / 2][i % 2].pipeline);
            fsk_program_destroy(device, programs->variants[shape][i / 2][i % 2].program);
        }
    }
}
