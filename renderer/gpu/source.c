#include "gpu/source.h"

#include "basics.h"

fsk_result fski_samplers_get(fski_samplers *samplers, fsk_device *device, uint8_t id, fsk_sampler *sampler) {
    if (!samplers->made[id].id) {
        fski_filter filter = id % FSKI_FILTER_COUNT;
        fsk_filter texels = filter == FSKI_FILTER_NEAREST ? FSK_FILTER_NEAREST : FSK_FILTER_LINEAR;
        fsk_sampler_desc desc = {
            .label = "canvas",
            .min_filter = texels,
            .mag_filter = texels,
            .mip_filter = filter == FSKI_FILTER_TRILINEAR ? FSK_MIP_LINEAR : FSK_MIP_NONE,
            .wrap_u = id / FSKI_FILTER_COUNT % FSK_WRAP_COUNT,
            .wrap_v = id / FSKI_FILTER_COUNT / FSK_WRAP_COUNT,
        };
        FSKI_TRY(fsk_sampler_create(device, &desc, &samplers->made[id]));
    }
    *sampler = samplers->made[id];
    return FSK_OK;
}

void fski_samplers_release(fski_samplers *samplers, fsk_device *device) {
    for (int i = 0; i < FSKI_SAMPLER_COUNT; i++) fsk_sampler_destroy(device, samplers->made[i]);
}

fsk_result fski_source_bind(fski_source *source, fsk_device *device, fski_samplers *samplers, uint8_t sampler,
                            fsk_program program, fsk_texture atlas) {
    if (source->bound_atlas.id != atlas.id) fski_source_unbind(source, device);
    source->bound_atlas = atlas;
    if (!source->bindings[sampler].id) {
        /* The atlas also stands in for the textures that the program declares but does not read. */
        fsk_bindings_desc desc = {
            .label = "canvas",
            .program = program,
            .entries = {{.name = "coverage_atlas", .texture = atlas},
                        {.name = "image", .texture = source->texture.id ? source->texture : atlas},
                        {.name = "backdrop", .texture = source->backdrop.id ? source->backdrop : atlas}},
        };
        for (int i = 0; i < 3; i++)
            FSKI_TRY(
                fski_samplers_get(samplers, device, i == 1 ? sampler : FSKI_FILTER_NEAREST, &desc.entries[i].sampler));
        FSKI_TRY(fsk_bindings_create(device, &desc, &source->bindings[sampler]));
    }
    return fsk_pass_set_bindings(device, source->bindings[sampler]);
}

void fski_source_unbind(fski_source *source, fsk_device *device) {
    for (int i = 0; i < FSKI_SAMPLER_COUNT; i++) {
        fsk_bindings_destroy(device, source->bindings[i]);
        source->bindings[i] = (fsk_bindings){0};
    }
}

void fski_source_destroy(fski_source *source, fsk_device *device) {
    fski_source_unbind(source, device);
    fsk_texture_destroy(device, source->texture);
    fsk_texture_destroy(device, source->backdrop);
    *source = (fski_source){0};
}
