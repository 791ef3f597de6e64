#include "state.h"

static fsk_result share_vertex_input(fsk_device *device, fsk_input_layout handle, const fsk_reflection *reflection,
                                     const fski_vertex_input **shared) {
    static const fski_input_layout none;
    const fski_input_layout *layout = handle.id ? fski_find(device, FSKI_KIND_INPUT_LAYOUT, handle.id) : &none;
    if (!layout) return FSK_ERROR_INVALID_HANDLE;
    fski_vertex_input input;
    FSKI_TRY(fski_vertex_input_select(device, &layout->desc, reflection, &input));
    *shared = fski_set_find(&device->vertex_inputs, FSK_DATA(input));
    if (!*shared) *shared = fski_set_add(&device->host, &device->vertex_inputs, FSK_DATA(input), sizeof input);
    return *shared ? FSK_OK : fski_fail_memory(device);
}

fsk_result fsk_pipeline_create(fsk_device *device, const fsk_pipeline_desc *desc, fsk_pipeline *pipeline) {
    FSKI_ENTER_CREATE(device, FSKI_WORKING, FSKI_KIND_PIPELINE, desc, pipeline);
    fski_program *program = fski_find(device, FSKI_KIND_PROGRAM, desc->program.id);
    if (!program) return FSK_ERROR_INVALID_HANDLE;
    FSKI_CHECK_ENUM(device, "topology", desc->topology, FSK_TOPOLOGY_COUNT);
    FSKI_TRY(fski_megastate_check(device, &desc->megastate, FSK_MEGASTATE_ALL | desc->literal));
    const fski_vertex_input *input = NULL;
    FSKI_TRY(share_vertex_input(device, desc->input_layout, &program->code->reflection, &input));

    fski_pipeline *made = fski_object_new(device, FSKI_KIND_PIPELINE, sizeof *made);
    if (!made) return FSK_ERROR_OUT_OF_MEMORY;
    made->program = program;
    made->program_id = desc->program.id;
    made->compute = program->layout->compute;
    made->input = input;
    if (!made->compute) {
        made->topology = desc->topology;
        made->megastate = desc->megastate;
        fski_megastate_fill_defaults(&made->megastate, desc->literal);
    }
    pipeline->id = made->object.id;
    return FSK_OK;
}

fsk_result fsk_pipeline_destroy(fsk_device *device, fsk_pipeline pipeline) {
    return fski_destroy_handle(device, __func__, FSKI_KIND_PIPELINE, pipeline.id);
}

fsk_result fsk_pipeline_prepare(fsk_device *device, fsk_pipeline pipeline, fsk_render_target target) {
    FSKI_ENTER(device, FSKI_WORKING);
    fski_pipeline *found = fski_find(device, FSKI_KIND_PIPELINE, pipeline.id);
    if (!found || !fski_find_part(device, &found->object, found->program_id)) return FSK_ERROR_INVALID_HANDLE;
    const fski_formats *formats = &fski_compute_formats;
    if (!found->compute) {
        const fski_target *like = fski_find(device, FSKI_KIND_TARGET, target.id);
        if (!like) return FSK_ERROR_INVALID_HANDLE;
        formats = &like->formats;
    } else if (target.id) {
        return FSKI_INVALID(device, "a compute pipeline has no target; pass zero");
    }
    fski_variant *variant;
    return fski_pipeline_resolve(device, found, NULL, formats, &variant);
}
