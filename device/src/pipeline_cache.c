/*
 * From a pipeline, a megastate and a target's formats to the backend's pipeline.
 *
 * Each program has a hash set of variants, keyed on the vertex input, topology, normalised megastate and formats.
 * So equal pipelines share a variant, and so do states that differ only in what has no effect. Variants last as long
 * as their program. The key leaves out what depends on the program's code, which lets new code rebuild them in place.
 */
#include "state.h"

#include <string.h>

const fski_formats fski_compute_formats = {.code = 1};

enum { KEY_SIZE = offsetof(fski_variant, native) };

/* Checks one attachment against the program's output, and masks it if there is none. */
static fsk_result fit_attachment(fsk_device *device, const fsk_shader_variable *output, fsk_format format,
                                 fsk_attachment_state *state) {
    if (!output->name) {
        *state = fsk_megastate_default().attachments[0];
        state->channel_write_mask = 0;
        return FSK_OK;
    }
    const fsk_format_info *info = fsk_format_describe(format);
    if (fski_scalar_for(info->type) != output->scalar)
        return FSKI_INVALID(device, "the program writes \"%s\" as %s, and its attachment, in format %s, takes %s",
                            output->name, fski_scalar_name(output->scalar), info->name,
                            fski_scalar_name(fski_scalar_for(info->type)));
    return fski_attachment_blends(state) ? fski_check_format(device, format, FSK_FORMAT_CAN_BLEND) : FSK_OK;
}

static fsk_result fit_attachments(fsk_device *device, const fsk_reflection *reflection, fsk_backend_pipeline *request) {
    const fsk_attachment_state *first_written = NULL;
    for (size_t i = 0; i < request->formats.color_count; i++) {
        fsk_attachment_state *state = &request->megastate.attachments[i];
        FSKI_TRY(fit_attachment(device, &reflection->outputs[i], request->formats.color[i], state));
        if (!reflection->outputs[i].name || fski_features(device)->independent_blend) continue;
        if (!first_written) first_written = state;
        if (memcmp(state, first_written, sizeof *state) != 0)
            return FSKI_FAIL(device, FSK_ERROR_UNSUPPORTED,
                             "attachment %zu differs from an earlier one, and this device lacks the independent_blend "
                             "feature; give them all one blend state and write mask",
                             i);
    }
    return FSK_OK;
}

static fsk_result build(fsk_device *device, const char *label, const fski_program_code *code,
                        const fski_variant *variant, void **native) {
    fsk_backend_pipeline request = {label, code->native, .topology = variant->topology, .megastate = variant->megastate,
                                    .formats = variant->formats};
    fski_vertex_input input;
    FSKI_TRY(fski_vertex_input_select(device, &variant->input->desc, &code->reflection, &input));
    request.input = input.desc;
    request.input.label = "";
    FSKI_TRY(fit_attachments(device, &code->reflection, &request));
    FSKI_TRY(FSKI_CREATE(device, create_pipeline, &request, native));
    device->frame.pipelines_built++;
    return FSK_OK;
}

fsk_result fski_pipeline_resolve(fsk_device *device, fski_pipeline *pipeline, const fsk_megastate *overridden,
                                 const fski_formats *formats, fski_variant **variant) {
    fski_variant wanted;
    memset(&wanted, 0, sizeof wanted);
    wanted.input = pipeline->input;
    wanted.formats = formats->list;
    wanted.topology = pipeline->topology;
    wanted.megastate = overridden ? *overridden : pipeline->megastate;
    fski_megastate_normalise(&wanted.megastate, wanted.topology, &wanted.formats);

    fski_program *program = pipeline->program;
    *variant = fski_set_find(&program->variants, (fsk_data){&wanted, KEY_SIZE});
    if (!*variant) {
        FSKI_TRY(build(device, pipeline->object.label, program->code, &wanted, &wanted.native));
        wanted.reads_blend_constant = fski_megastate_reads_blend_constant(&wanted.megastate);
        *variant = fski_set_add(&device->host, &program->variants, FSK_DATA(wanted), KEY_SIZE);
    }
    if (!*variant) {
        fski_release_native(device, FSK_OBJECT_PIPELINE, wanted.native);
        return fski_fail_memory(device);
    }
    if (!overridden) {
        pipeline->last_formats = formats->code;
        pipeline->last_variant = *variant;
    }
    return FSK_OK;
}

fsk_result fski_variants_rebuild(fsk_device *device, fski_program *program, const fski_program_code *code) {
    fsk_result result = FSK_OK;
    fski_variant *variant;
    for (size_t at = 0; result >= 0 && (variant = fski_set_next(&program->variants, &at));)
        result = build(device, program->object.label, code, variant, &variant->replacement);

    for (size_t at = 0; (variant = fski_set_next(&program->variants, &at));) {
        void *unwanted = variant->replacement;
        if (result >= 0) {
            fski_bundles_replace_pipeline(device, variant->native, variant->replacement);
            unwanted = variant->native;
            variant->native = variant->replacement;
        }
        variant->replacement = NULL;
        fski_release_native(device, FSK_OBJECT_PIPELINE, unwanted);
    }
    return result;
}

void fski_variants_free(fsk_device *device, fski_program *program) {
    const fski_variant *variant;
    for (size_t at = 0; (variant = fski_set_next(&program->variants, &at));)
        fski_release_native(device, FSK_OBJECT_PIPELINE, variant->native);
    fski_set_free(&device->host, &program->variants);
}
