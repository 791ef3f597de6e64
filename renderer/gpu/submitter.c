#include "gpu/submitter.h"

#include "basics.h"
#include "gpu/blending.h"

#include <string.h>

/* One list on its way to the device. */
typedef struct submission {
    fski_submitter *submitter;
    const fski_destination *destination;
    const uint8_t *records;
    fski_combiner *combiner;
    int64_t boxes_aside; /* that are yet to be taken up */
} submission;

/* ---- Copies of the target ---- */

static fsk_result fit_combiner(const submission *s) {
    fsk_device *device = s->submitter->device;
    fski_combiner *combiner = s->combiner;
    fski_box box = s->destination->box;
    size_t bytes = 8 * (size_t)fski_box_area(box);
    if (s->submitter->bytes_for_blending < bytes) s->submitter->bytes_for_blending = bytes;
    fsk_texture_desc desc = {.label = "canvas blending",
                             .format = s->destination->color.format,
                             .width = fski_max(box.x1 - box.x0, combiner->width),
                             .height = fski_max(box.y1 - box.y0, combiner->height)};
    if (combiner->format == desc.format && combiner->width == desc.width && combiner->height == desc.height)
        return FSK_OK;
    fski_source_destroy(&combiner->source, device);
    combiner->format = FSK_FORMAT_NONE;
    FSKI_TRY(fsk_texture_create(device, &desc, &combiner->source.texture));
    FSKI_TRY(fsk_texture_create(device, &desc, &combiner->source.backdrop));
    *combiner = (fski_combiner){combiner->source, desc.format, desc.width, desc.height};
    return FSK_OK;
}

static fski_box box_at(const submission *s, const fski_batch *batch, size_t index) {
    fski_quad_head head;
    memcpy(&head, s->records + batch->offsets[0] + index * sizeof head, sizeof head);
    return (fski_box){head.x0, head.y0, head.x1, head.y1};
}

static fsk_result copy_box(const submission *s, fski_box box, fsk_texture to) {
    const fsk_attachment *from = &s->destination->color;
    fsk_irect rect = fski_on_target(s->destination, box);
    fsk_texture_region region = {from->level, rect.x, rect.y, from->layer, rect.width, rect.height, 1};
    return fsk_texture_copy(s->submitter->device, from->texture, &region, to,
                            &(fsk_texture_region){.x = rect.x, .y = rect.y});
}

/* One copy round all of the batch's boxes is often cheaper, but only will do if no other draw still needs its own. */
static fsk_result copy_boxes(submission *s, const fski_draw_list *list, const fski_batch *batch) {
    enum { PIXELS_A_COPY_COSTS = 16384 };
    FSKI_TRY(fit_combiner(s));
    bool aside = batch->key.role == FSKI_ROLE_SET_ASIDE;
    bool others_need_theirs = list->has_unbounded || (aside && s->boxes_aside > 0);
    fsk_texture to = aside ? s->combiner->source.backdrop : s->combiner->source.texture;
    size_t count = batch->bytes[0] / sizeof(fski_quad_head);
    s->boxes_aside += aside ? (int64_t)count : -(int64_t)count;

    fski_box all = FSKI_NO_BOX;
    for (size_t i = 0; i < count; i++) all = fski_box_union(all, box_at(s, batch, i));
    if (!others_need_theirs && fski_box_area(all) < (int64_t)count * PIXELS_A_COPY_COSTS) return copy_box(s, all, to);
    for (size_t i = 0; i < count; i++) FSKI_TRY(copy_box(s, box_at(s, batch, i), to));
    return FSK_OK;
}

/* ---- Drawing ---- */

static bool is_stamp(const fski_batch_key *key) { return key->role == FSKI_ROLE_WAVE || key->role == FSKI_ROLE_REPAIR; }

/* Overrides the pipeline's megastate with the lane's blending and its use of the stencil. */
static fsk_result set_lane_state(fsk_device *device, const fski_batch_key *key, int lane) {
    fsk_composite composite = is_stamp(key) || (key->opaque && lane == 0) ? FSK_COMPOSITE_COPY : key->composite;
    fsk_megastate state = {.attachments[0] = fski_blending_for(composite)};
    fsk_megastate_flags flags = composite == FSK_COMPOSITE_SOURCE_OVER ? 0 : FSK_MEGASTATE_BLEND;
    if (is_stamp(key)) {
        state.stencil_write = true;
        state.stencil_front.pass_op = FSK_STENCIL_REPLACE;
        flags |= FSK_MEGASTATE_STENCIL_FACES | FSK_MEGASTATE_STENCIL_WRITE | FSK_MEGASTATE_CHANNEL_WRITE_MASK;
    } else if (key->role == FSKI_ROLE_CLIPPED) {
        state.stencil_front.compare = lane == 0 ? FSK_COMPARE_EQUAL : FSK_COMPARE_NOT_EQUAL;
        flags |= FSK_MEGASTATE_STENCIL_FACES;
    }
    state.stencil_back = state.stencil_front;
    if (key->ref) FSKI_TRY(fsk_pass_set_stencil_reference(device, key->ref));
    return flags ? fsk_pass_set_megastate(device, flags, &state) : FSK_OK;
}

static fski_source *source_for(const submission *s, const fski_batch_key *key) {
    if (key->source) return key->source;
    if (key->paint == FSKI_PAINT_COLOR || key->paint == FSKI_PAINT_FADE) return &s->submitter->no_image;
    return key->paint == FSKI_PAINT_COMBINE ? &s->combiner->source : &s->submitter->uploads.ramps.source;
}

static fsk_result draw_lane(const submission *s, const fski_batch *batch, int lane) {
    fski_submitter *submitter = s->submitter;
    fsk_device *device = submitter->device;
    const fski_batch_key *key = &batch->key;
    fski_variant variant = {key->shape, key->paint, .clipped = lane == 1};
    if (is_stamp(key)) variant = (fski_variant){.shape = lane == 0 ? FSKI_SHAPE_FLAT : FSKI_SHAPE_STAMP};

    fski_program program;
    FSKI_TRY(fski_programs_get(&submitter->programs, device, variant, &program));
    FSKI_TRY(fsk_pass_set_pipeline(device, program.pipeline));
    FSKI_TRY(set_lane_state(device, key, lane));
    FSKI_TRY(fski_source_bind(source_for(s, key), device, &submitter->samplers, key->sampler, program.program,
                              submitter->uploads.atlas.source.texture));
    FSKI_TRY(fsk_pass_set_vertex_buffer(device, 0, submitter->uploads.records, batch->offsets[lane]));
    return fsk_pass_draw(device,
                         &(fsk_draw){.count = 4, .instance_count = batch->bytes[lane] / fski_variant_bytes(variant)});
}

static fsk_result enter_part(const fski_submitter *submitter, fski_part part) {
    fsk_device *device = submitter->device;
    fski_box box = part.target;
    struct {
        float to_clip_space[2], origin[2];
        int32_t first_byte, first_texel;
        float per_atlas_row;
    } uniforms = {{2 / (float)(box.x1 - box.x0), -2 / (float)(box.y1 - box.y0)},
                  {(float)box.x0, (float)box.y0},
                  (int32_t)part.first_byte,
                  (int32_t)part.first_texel,
                  1 / (float)submitter->uploads.atlas.rows};
    FSKI_TRY(fsk_pass_set_uniforms(device, FSK_DATA(uniforms)));
    return fsk_pass_set_scissor(device, fski_on_target(&(fski_destination){.box = box}, part.scissor));
}

static fsk_result draw_batches(submission *s, const fski_draw_list *list) {
    fsk_device *device = s->submitter->device;
    if (list->parts.count == 0)
        FSKI_TRY(enter_part(s->submitter, (fski_part){.target = s->destination->box, s->destination->scissor}));
    for (size_t i = 0, part = 0; i < list->batches.count; i++) {
        for (; part < list->parts.count && list->parts.items[part].first_batch == i; part++)
            FSKI_TRY(enter_part(s->submitter, list->parts.items[part]));
        const fski_batch *batch = &list->batches.items[i];
        if (batch->key.role == FSKI_ROLE_CLEAR_STENCIL) FSKI_TRY(fsk_pass_clear_stencil(device, 0));
        if (batch->key.role == FSKI_ROLE_SET_ASIDE || batch->key.role == FSKI_ROLE_TAKE_UP)
            FSKI_TRY(copy_boxes(s, list, batch));
        for (int lane = 0; lane < FSKI_LANE_COUNT; lane++)
            if (batch->bytes[lane]) FSKI_TRY(draw_lane(s, batch, lane));
    }
    return FSK_OK;
}

fsk_result fski_submit(fski_submitter *submitter, fski_draw_list *list, const fski_destination *destination,
                       const fski_pass_guest *guest) {
    fsk_data records;
    FSKI_TRY(fski_upload(&submitter->uploads, submitter->device, list, &records));
    submission s = {submitter, destination, records.bytes,
                    &submitter->combiners[destination->color.format != FSK_FORMAT_RGBA8]};
    FSKI_TRY(fsk_pass_begin(submitter->device, &destination->pass));
    fsk_result drawn = draw_batches(&s, list);
    if (drawn == FSK_OK && guest) drawn = guest->run(guest->user);
    return fsk_pass_end_after(submitter->device, drawn);
}

void fski_submitter_trim(fski_submitter *submitter) {
    for (int i = 0; i < 2; i++) fski_source_destroy(&submitter->combiners[i].source, submitter->device);
    memset(submitter->combiners, 0, sizeof submitter->combiners);
    fski_uploads_release(&submitter->uploads, submitter->device);
    submitter->uploads = (fski_uploads){0};
}

void fski_submitter_release(fski_submitter *submitter) {
    fsk_device *device = submitter->device;
    fski_source_unbind(&submitter->no_image, device);
    fski_submitter_trim(submitter);
    fski_programs_release(&submitter->programs, device);
    fski_samplers_release(&submitter->samplers, device);
}
