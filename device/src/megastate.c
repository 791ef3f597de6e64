#include "state.h"

#include <math.h>
#include <string.h>

/* A field of the megastate. One that every attachment has is listed once, by its place in the first. */
typedef struct field {
    fsk_megastate_flags flag;
    uint32_t enumerators; /* How many there are, if it is an enum; else 0. */
    const char *name;
    size_t offset, size;
} field;

#define PLACE(member) offsetof(fsk_megastate, member), sizeof((fsk_megastate *)0)->member
#define FIELD(flag, member, enumerators)                                                                               \
    { FSK_MEGASTATE_##flag, enumerators, #member, PLACE(member) }
#define ATTACHMENT_FIELD(flag, member, enumerators)                                                                    \
    { FSK_MEGASTATE_##flag, enumerators, "an attachment's " #member, PLACE(attachments[0].member) }

static const field fields[] = {
    ATTACHMENT_FIELD(BLEND_RGB, rgb.op, FSK_BLEND_OP_COUNT),
    ATTACHMENT_FIELD(BLEND_RGB, rgb.src, FSK_FACTOR_COUNT),
    ATTACHMENT_FIELD(BLEND_RGB, rgb.dst, FSK_FACTOR_COUNT),
    ATTACHMENT_FIELD(BLEND_ALPHA, alpha.op, FSK_BLEND_OP_COUNT),
    ATTACHMENT_FIELD(BLEND_ALPHA, alpha.src, FSK_FACTOR_COUNT),
    ATTACHMENT_FIELD(BLEND_ALPHA, alpha.dst, FSK_FACTOR_COUNT),
    ATTACHMENT_FIELD(CHANNEL_WRITE_MASK, channel_write_mask, 0),
    FIELD(BLEND_CONSTANT, blend_constant, 0),
    FIELD(DEPTH_COMPARE, depth_compare, FSK_COMPARE_COUNT),
    FIELD(DEPTH_WRITE, depth_write, 0),
    FIELD(STENCIL_WRITE, stencil_write, 0),
    FIELD(STENCIL_READ_MASK, stencil_read_mask, 0),
    FIELD(STENCIL_WRITE_MASK, stencil_write_mask, 0),
    FIELD(STENCIL_FRONT_COMPARE, stencil_front.compare, FSK_COMPARE_COUNT),
    FIELD(STENCIL_FRONT_FAIL_OP, stencil_front.fail_op, FSK_STENCIL_OP_COUNT),
    FIELD(STENCIL_FRONT_DEPTH_FAIL_OP, stencil_front.depth_fail_op, FSK_STENCIL_OP_COUNT),
    FIELD(STENCIL_FRONT_PASS_OP, stencil_front.pass_op, FSK_STENCIL_OP_COUNT),
    FIELD(STENCIL_BACK_COMPARE, stencil_back.compare, FSK_COMPARE_COUNT),
    FIELD(STENCIL_BACK_FAIL_OP, stencil_back.fail_op, FSK_STENCIL_OP_COUNT),
    FIELD(STENCIL_BACK_DEPTH_FAIL_OP, stencil_back.depth_fail_op, FSK_STENCIL_OP_COUNT),
    FIELD(STENCIL_BACK_PASS_OP, stencil_back.pass_op, FSK_STENCIL_OP_COUNT),
    FIELD(CULL_MODE, cull_mode, FSK_CULL_MODE_COUNT),
    FIELD(FRONT_FACE, front_face, FSK_FRONT_FACE_COUNT),
    FIELD(POLYGON_OFFSET, polygon_offset_factor, 0),
    FIELD(POLYGON_OFFSET, polygon_offset_units, 0),
};

enum { FIELD_COUNT = sizeof fields / sizeof *fields, ALL_STENCIL_BITS = 0xFF };

_Static_assert(sizeof(fsk_compare) == sizeof(uint32_t), "the table's enums are read as 32 bits");

static size_t copies_of(const field *f) {
    return f->offset < sizeof(fsk_attachment_state) ? FSK_MAX_COLOR_ATTACHMENTS : 1;
}

static size_t offset_of(const field *f, size_t copy) { return f->offset + copy * sizeof(fsk_attachment_state); }

void fsk_megastate_merge(fsk_megastate *state, fsk_megastate_flags flags, const fsk_megastate *overrides) {
    if (!state || !overrides || state == overrides) return;
    for (const field *f = fields; f < fields + FIELD_COUNT; f++) {
        if (!(flags & f->flag)) continue;
        for (size_t i = 0; i < copies_of(f); i++)
            memcpy((char *)state + offset_of(f, i), (const char *)overrides + offset_of(f, i), f->size);
    }
}

/* ---- Defaults ---- */

#define REPLACE                                                                                                        \
    { FSK_BLEND_ADD, FSK_FACTOR_ONE, FSK_FACTOR_ZERO }

static const fsk_attachment_state default_attachment = {REPLACE, REPLACE, FSK_CHANNEL_ALL};

fsk_megastate fsk_megastate_default(void) {
    fsk_megastate state = {.stencil_read_mask = ALL_STENCIL_BITS, .stencil_write_mask = ALL_STENCIL_BITS};
    for (size_t i = 0; i < FSK_MAX_COLOR_ATTACHMENTS; i++) state.attachments[i] = default_attachment;
    return state;
}

void fski_megastate_fill_defaults(fsk_megastate *state, fsk_megastate_flags literal) {
    for (size_t i = 0; i < FSK_MAX_COLOR_ATTACHMENTS; i++) {
        uint32_t *mask = &state->attachments[i].channel_write_mask;
        if (!*mask && !(literal & FSK_MEGASTATE_CHANNEL_WRITE_MASK)) *mask = FSK_CHANNEL_ALL;
    }
    if (!state->stencil_read_mask && !(literal & FSK_MEGASTATE_STENCIL_READ_MASK))
        state->stencil_read_mask = ALL_STENCIL_BITS;
    if (!state->stencil_write_mask && !(literal & FSK_MEGASTATE_STENCIL_WRITE_MASK))
        state->stencil_write_mask = ALL_STENCIL_BITS;
}

/* ---- Checking ---- */

static fsk_result check_attachment(fsk_device *device, const fsk_attachment_state *attachment) {
    if (attachment->channel_write_mask > FSK_CHANNEL_ALL)
        return FSKI_INVALID(device, "channel_write_mask is 0x%X; use only FSK_CHANNEL_ bits",
                            attachment->channel_write_mask);
    if (attachment->rgb.dst == FSK_FACTOR_SRC_ALPHA_SATURATED ||
        attachment->alpha.dst == FSK_FACTOR_SRC_ALPHA_SATURATED)
        return FSKI_INVALID(device, "FSK_FACTOR_SRC_ALPHA_SATURATED is for the source factor only");
    return FSK_OK;
}

fsk_result fski_megastate_check(fsk_device *device, const fsk_megastate *state, fsk_megastate_flags flags) {
    if (flags > FSK_MEGASTATE_ALL)
        return FSKI_INVALID(device, "the flags are 0x%X; use only FSK_MEGASTATE_ bits", flags);
    for (const field *f = fields; f < fields + FIELD_COUNT; f++) {
        if (!(flags & f->flag) || !f->enumerators) continue;
        for (size_t i = 0; i < copies_of(f); i++) {
            uint32_t value;
            memcpy(&value, (const char *)state + offset_of(f, i), sizeof value);
            FSKI_CHECK_ENUM(device, f->name, value, f->enumerators);
        }
    }
    for (size_t i = 0; i < FSK_MAX_COLOR_ATTACHMENTS; i++) FSKI_TRY(check_attachment(device, &state->attachments[i]));

    fsk_color constant = state->blend_constant;
    if (isnan(constant.r) || isnan(constant.g) || isnan(constant.b) || isnan(constant.a))
        return FSKI_INVALID(device, "blend_constant is not a number");
    if (!isfinite(state->polygon_offset_factor) || !isfinite(state->polygon_offset_units))
        return FSKI_INVALID(device, "polygon_offset_factor and polygon_offset_units must be finite");
    return FSK_OK;
}

/* ---- Normalising ---- */

static void normalise_blend(fsk_blend *blend) {
    if (blend->op == FSK_BLEND_MIN || blend->op == FSK_BLEND_MAX) blend->src = blend->dst = FSK_FACTOR_ONE;
    if (blend->src == FSK_FACTOR_DEFAULT) blend->src = FSK_FACTOR_ONE;
    if (blend->dst == FSK_FACTOR_DEFAULT) blend->dst = FSK_FACTOR_ZERO;
}

static void normalise_stencil(fsk_megastate *state, bool has_stencil) {
    if (!has_stencil) {
        state->stencil_front.compare = state->stencil_back.compare = FSK_COMPARE_ALWAYS;
        state->stencil_read_mask = ALL_STENCIL_BITS;
        state->stencil_write = false;
    }
    if (state->stencil_write) return;
    state->stencil_front = (fsk_stencil_face){state->stencil_front.compare};
    state->stencil_back = (fsk_stencil_face){state->stencil_back.compare};
    state->stencil_write_mask = ALL_STENCIL_BITS;
}

void fski_megastate_normalise(fsk_megastate *state, fsk_topology topology, const fsk_target_formats *formats) {
    for (size_t i = 0; i < FSK_MAX_COLOR_ATTACHMENTS; i++) {
        if (i >= formats->color_count) state->attachments[i] = default_attachment;
        normalise_blend(&state->attachments[i].rgb);
        normalise_blend(&state->attachments[i].alpha);
    }
    state->blend_constant = (fsk_color){0};

    const fsk_format_info *depth = fsk_format_describe(formats->depth_stencil);
    normalise_stencil(state, depth && depth->stencil);
    if (!depth) {
        state->depth_compare = FSK_COMPARE_ALWAYS;
        state->depth_write = false;
    }

    bool triangles = topology == FSK_TOPOLOGY_TRIANGLES || topology == FSK_TOPOLOGY_TRIANGLE_STRIP;
    if (!triangles) state->cull_mode = FSK_CULL_NONE;
    /* The test for zero is of minus zero, whose bytes differ. */
    if (!depth || !triangles || state->polygon_offset_factor == 0) state->polygon_offset_factor = 0;
    if (!depth || !triangles || state->polygon_offset_units == 0) state->polygon_offset_units = 0;
}

static bool replaces(fsk_blend blend) {
    return blend.op == FSK_BLEND_ADD && blend.src == FSK_FACTOR_ONE && blend.dst == FSK_FACTOR_ZERO;
}

bool fski_attachment_blends(const fsk_attachment_state *attachment) {
    return !replaces(attachment->rgb) || !replaces(attachment->alpha);
}

static bool is_constant(fsk_blend_factor factor) {
    return factor == FSK_FACTOR_CONSTANT || factor == FSK_FACTOR_ONE_MINUS_CONSTANT;
}

bool fski_megastate_reads_blend_constant(const fsk_megastate *state) {
    for (const fsk_attachment_state *a = state->attachments; a < state->attachments + FSK_MAX_COLOR_ATTACHMENTS; a++)
        if (is_constant(a->rgb.src) || is_constant(a->rgb.dst) || is_constant(a->alpha.src) ||
            is_constant(a->alpha.dst))
            return true;
    return false;
}
