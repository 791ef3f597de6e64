#include "gpu/submitter.h"

#include "gpu/result.h"

#include <string.h>

/* ---- Uploading ---- */

static size_t next_power_of_two(size_t size, size_t least) {
    while (least < size) least *= 2;
    return least;
}

static fsk_result out_of_memory(const fski_draw_list *list) {
    return fsk_host_fail(list->host, FSK_ERROR_OUT_OF_MEMORY, "the canvas ran out of memory while sending its draws");
}

static fsk_result upload_records(fski_submitter *submitter, fski_draw_list *list) {
    fsk_data records;
    if (!fski_draw_list_gather(list, &records)) return out_of_memory(list);
    if (records.size == 0) return FSK_OK;
    if (records.size > submitter->records_size) {
        fsk_buffer_desc desc = {.label = "canvas quads", .size = next_power_of_two(records.size, 1 << 16)};
        fsk_buffer_destroy(submitter->device, submitter->records);
        submitter->records_size = 0;
        FSKI_TRY(fsk_buffer_create(submitter->device, &desc, &submitter->records));
        submitter->records_size = desc.size;
    }
    return fsk_buffer_update(submitter->device, submitter->records, 0, records);
}

static fsk_result grow_atlas(fski_submitter *submitter, size_t rows) {
    fsk_device *device = submitter->device;
    int32_t limit = fsk_device_get_info(device)->limits.texture_size;
    if (rows > (size_t)limit)
        return fsk_host_fail(
            fsk_device_get_host(device), FSK_ERROR_LIMIT,
            "one draw has %zu edge pixels, and this device's coverage atlas holds %zu: draw it in parts",
            rows * FSKI_ATLAS_WIDTH, (size_t)limit * FSKI_ATLAS_WIDTH);
    /* A full list is a little over a power of two. */
    int32_t height = fski_min((int32_t)(next_power_of_two(rows * 4 / 5 + 1, 32) * 5 / 4), limit);
    fsk_texture_desc desc = {
        .label = "canvas coverage", .format = FSK_FORMAT_R8, .width = FSKI_ATLAS_WIDTH, .height = height};
    fsk_texture_destroy(device, submitter->atlas);
    submitter->atlas_rows = 0;
    FSKI_TRY(fsk_texture_create(device, &desc, &submitter->atlas));
    submitter->atlas_rows = height;
    return FSK_OK;
}

static fsk_result upload_coverage(fski_submitter *submitter, fski_draw_list *list) {
    size_t used = list->atlas.bytes.count, rows = (used + FSKI_ATLAS_WIDTH - 1) / FSKI_ATLAS_WIDTH;
    if (!submitter->atlas.id || rows > (size_t)submitter->atlas_rows) FSKI_TRY(grow_atlas(submitter, rows));
    if (rows == 0) return FSK_OK;

    size_t padding = rows * FSKI_ATLAS_WIDTH - used;
    if (!FSKI_ARRAY_ROOM(list->host, list->atlas.bytes, padding)) return out_of_memory(list);
    memset(list->atlas.bytes.items + used, 0, padding);
    return fsk_texture_update(submitter->device, submitter->atlas, &(fsk_texture_region){.height = (int32_t)rows},
                              (fsk_data){list->atlas.bytes.items, used + padding}, 0);
}

/* ---- Bindings ---- */

void fski_source_unbind(fski_source *source, fsk_device *device) {
    for (int i = 0; i < FSKI_FILTER_COUNT; i++) {
        fsk_bindings_destroy(device, source->bindings[i]);
        source->bindings[i] = (fsk_bindings){0};
    }
}

static fsk_result need_sampler(fski_submitter *submitter, fski_filter filter) {
    fsk_filter texels = filter == FSKI_FILTER_NEAREST ? FSK_FILTER_NEAREST : FSK_FILTER_LINEAR;
    fsk_sampler_desc desc = {.label = "canvas",
                             .min_filter = texels,
                             .mag_filter = texels,
                             .mip_filter = filter == FSKI_FILTER_TRILINEAR ? FSK_MIP_LINEAR : FSK_MIP_NONE};
    if (submitter->samplers[filter].id) return FSK_OK;
    return fsk_sampler_create(submitter->device, &desc, &submitter->samplers[filter]);
}

static fsk_result bind(fski_submitter *submitter, fsk_program program, fski_source *source, fski_filter filter) {
    if (source->bound_atlas.id != submitter->atlas.id) fski_source_unbind(source, submitter->device);
    source->bound_atlas = submitter->atlas;
    if (!source->bindings[filter].id) {
        FSKI_TRY(need_sampler(submitter, FSKI_FILTER_NEAREST));
        FSKI_TRY(need_sampler(submitter, filter));
        fsk_bindings_desc desc = {
            .label = "canvas",
            .program = program,
            .entries = {{.name = "coverage_atlas",
                         .texture = submitter->atlas,
                         .sampler = submitter->samplers[FSKI_FILTER_NEAREST]},
                        {.name = "image",
                         .texture = source->texture.id ? source->texture : submitter->atlas,
                         .sampler = submitter->samplers[filter]}},
        };
        FSKI_TRY(fsk_bindings_create(submitter->device, &desc, &source->bindings[filter]));
    }
    return fsk_pass_set_bindings(submitter->device, source->bindings[filter]);
}

/* ---- Drawing ---- */

static bool is_stamp(const fski_batch_key *key) { return key->role == FSKI_ROLE_WAVE || key->role == FSKI_ROLE_REPAIR; }

/* Overrides the pipeline's megastate with the lane's use of the stencil. */
static fsk_result set_lane_state(fsk_device *device, const fski_batch_key *key, int lane) {
    fsk_megastate state = {0};
    fsk_megastate_flags flags = key->opaque && lane == 0 ? FSK_MEGASTATE_BLEND : 0;
    if (is_stamp(key)) {
        state.stencil_write = true;
        state.stencil_front.pass_op = FSK_STENCIL_REPLACE;
        flags = FSK_MEGASTATE_STENCIL_FACES | FSK_MEGASTATE_STENCIL_WRITE | FSK_MEGASTATE_CHANNEL_WRITE_MASK |
                FSK_MEGASTATE_BLEND;
    } else if (key->role == FSKI_ROLE_CLIPPED) {
        state.stencil_front.compare = lane == 0 ? FSK_COMPARE_EQUAL : FSK_COMPARE_NOT_EQUAL;
        flags |= FSK_MEGASTATE_STENCIL_FACES;
    }
    state.stencil_back = state.stencil_front;
    if (key->role != FSKI_ROLE_PLAIN) FSKI_TRY(fsk_pass_set_stencil_reference(device, key->ref));
    return flags ? fsk_pass_set_megastate(device, flags, &state) : FSK_OK;
}

static fsk_result draw_lane(fski_submitter *submitter, const fski_batch *batch, int lane) {
    fsk_device *device = submitter->device;
    const fski_batch_key *key = &batch->key;
    fski_variant variant = {key->shape, key->paint, .clipped = lane == 1};
    if (is_stamp(key)) variant = (fski_variant){.shape = lane == 0 ? FSKI_SHAPE_FLAT : FSKI_SHAPE_STAMP};

    fski_program program;
    FSKI_TRY(fski_programs_get(&submitter->programs, device, variant, &program));
    FSKI_TRY(fsk_pass_set_pipeline(device, program.pipeline));
    FSKI_TRY(set_lane_state(device, key, lane));
    FSKI_TRY(bind(submitter, program.program, key->source ? key->source : &submitter->no_image, key->filter));
    FSKI_TRY(fsk_pass_set_vertex_buffer(device, 0, submitter->records, batch->offsets[lane]));
    return fsk_pass_draw(device,
                         &(fsk_draw){.count = 4, .instance_count = batch->bytes[lane] / fski_variant_bytes(variant)});
}

static fsk_result draw_batches(fski_submitter *submitter, const fski_draw_list *list, fski_box target) {
    float to_clip_space[2] = {2 / (float)target.x1, -2 / (float)target.y1};
    FSKI_TRY(fsk_pass_set_uniforms(submitter->device, FSK_DATA(to_clip_space)));
    for (size_t i = 0; i < list->batches.count; i++) {
        const fski_batch *batch = &list->batches.items[i];
        if (batch->key.role == FSKI_ROLE_CLEAR_STENCIL) FSKI_TRY(fsk_pass_clear_stencil(submitter->device, 0));
        for (int lane = 0; lane < FSKI_LANE_COUNT; lane++)
            if (batch->bytes[lane]) FSKI_TRY(draw_lane(submitter, batch, lane));
    }
    return FSK_OK;
}

fsk_result fski_submit(fski_submitter *submitter, fski_draw_list *list, const fsk_pass_desc *pass, fski_box target) {
    FSKI_TRY(upload_records(submitter, list));
    FSKI_TRY(upload_coverage(submitter, list));
    FSKI_TRY(fsk_pass_begin(submitter->device, pass));
    fsk_result drawn = draw_batches(submitter, list, target), ended = fsk_pass_end(submitter->device);
    return drawn < FSK_OK ? drawn : ended;
}

void fski_submitter_release(fski_submitter *submitter) {
    fsk_device *device = submitter->device;
    fski_source_unbind(&submitter->no_image, device);
    fski_programs_release(&submitter->programs, device);
    for (int i = 0; i < FSKI_FILTER_COUNT; i++) fsk_sampler_destroy(device, submitter->samplers[i]);
    fsk_buffer_destroy(device, submitter->records);
    fsk_texture_destroy(device, submitter->atlas);
}
