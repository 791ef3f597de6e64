/* What flows into, between and out of the stages. */
#include "job.h"

static fsk_result check_locations(const fski_job *job, const fski_unit *unit, spvc_resource_type type, uint32_t limit,
                                  const char *what) {
    const fski_module *module = &unit->module;
    fski_declarations list = fski_module_list(module, type);
    for (const spvc_reflected_resource *at = list.items; at != list.items + list.count; at++) {
        const char *name = fski_module_name(module, at);
        uint32_t end = fski_module_location(module, at) + fski_module_count_locations(module, at->type_id);
        if (end > limit)
            return fski_job_refuse(job, unit, name, "`%s` reaches location %u; the highest for %s is %u", name, end - 1,
                                   what, limit - 1);
        if (spvc_compiler_has_decoration(module->compiler, at->id, SpvDecorationComponent) ||
            spvc_compiler_has_decoration(module->compiler, at->id, SpvDecorationIndex))
            return fski_job_refuse(job, unit, name, "`%s` has a component or an index, which GLSL ES lacks", name);
        bool vertex_input = unit->stage == FSK_STAGE_VERTEX && type == SPVC_RESOURCE_TYPE_STAGE_INPUT;
        if (vertex_input && spvc_type_get_num_array_dimensions(fski_module_type(module, at->type_id)) > 0)
            return fski_job_refuse(job, unit, name, "`%s` is an array of vertex inputs, which GLSL ES lacks", name);
    }
    return FSK_OK;
}

static void list_variables(const fski_module *module, spvc_resource_type type, fsk_shader_variable *variables) {
    fski_declarations list = fski_module_list(module, type);
    for (size_t i = 0; i < list.count; i++) {
        const spvc_reflected_resource *at = &list.items[i];
        fsk_shader_variable *first = &variables[fski_module_location(module, at)];
        fsk_scalar scalar = fski_scalar_of(fski_module_type(module, at->type_id));
        for (uint32_t column = fski_module_count_locations(module, at->type_id); column-- > 0;)
            first[column] = (fsk_shader_variable){fski_module_name(module, at), scalar};
    }
}

static fsk_result match_varying(fski_job *job, const spvc_reflected_resource *input) {
    const fski_module *vertex = &job->units[0].module, *fragment = &job->units[1].module;
    const char *name = fski_module_name(fragment, input);
    uint32_t location = fski_module_location(fragment, input);
    if (spvc_compiler_has_decoration(fragment->compiler, input->id, SpvDecorationFlat))
        job->flat_varyings |= 1U << location;
    if (spvc_compiler_has_decoration(fragment->compiler, input->id, SpvDecorationCentroid))
        job->centroid_varyings |= 1U << location;
    if (spvc_compiler_has_decoration(fragment->compiler, input->id, SpvDecorationNoPerspective))
        job->noperspective_varyings |= 1U << location;

    fski_declarations outputs = fski_module_list(vertex, SPVC_RESOURCE_TYPE_STAGE_OUTPUT);
    for (size_t i = 0; i < outputs.count; i++) {
        const spvc_reflected_resource *output = &outputs.items[i];
        if (fski_module_location(vertex, output) != location) continue;
        if (fski_module_same_type(vertex, output->type_id, fragment, input->type_id, false)) return FSK_OK;
        return fski_job_refuse(job, &job->units[1], name,
                               "`%s` differs in type from `%s`, the vertex stage's output at location %u", name,
                               fski_module_name(vertex, output), location);
    }
    return fski_job_refuse(job, &job->units[1], name, "`%s` reads location %u, where the vertex stage has no output",
                           name, location);
}

/* Varyings are matched by where they start, which says all only if a block's members follow one another. */
static fsk_result check_blocks_are_contiguous(const fski_job *job, const fski_unit *unit, spvc_resource_type type) {
    const fski_module *module = &unit->module;
    fski_declarations list = fski_module_list(module, type);
    for (size_t i = 0; i < list.count; i++) {
        spvc_type_id id = list.items[i].base_type_id;
        spvc_type block = fski_module_type(module, id);
        const char *name = fski_module_name(module, &list.items[i]);
        uint32_t next = fski_module_location(module, &list.items[i]);
        for (unsigned member = 0; member < spvc_type_get_num_member_types(block); member++) {
            if (spvc_compiler_has_member_decoration(module->compiler, id, member, SpvDecorationLocation) &&
                spvc_compiler_get_member_decoration(module->compiler, id, member, SpvDecorationLocation) != next)
                return fski_job_refuse(job, unit, name, "the locations in `%s` must follow one another", name);
            next += fski_module_count_locations(module, spvc_type_get_member_type(block, member));
        }
    }
    return FSK_OK;
}

static fsk_result check_varyings(const fski_job *job, const fski_unit *unit, spvc_resource_type type) {
    FSKI_TRY(check_locations(job, unit, type, FSK_MAX_VARYINGS, "a varying"));
    return check_blocks_are_contiguous(job, unit, type);
}

fsk_result fski_interface_reflect(fski_job *job) {
    if (job->units[0].stage == FSK_STAGE_COMPUTE) {
        for (unsigned axis = 0; axis < 3; axis++)
            job->reflection.workgroup_size[axis] = spvc_compiler_get_execution_mode_argument_by_index(
                job->units[0].module.compiler, SpvExecutionModeLocalSize, axis);
        return FSK_OK;
    }
    const fski_unit *vertex = &job->units[0], *fragment = &job->units[1];
    const spvc_resource_type in = SPVC_RESOURCE_TYPE_STAGE_INPUT, out = SPVC_RESOURCE_TYPE_STAGE_OUTPUT;
    FSKI_TRY(check_locations(job, vertex, in, FSK_MAX_VERTEX_ATTRIBUTES, "a vertex input"));
    FSKI_TRY(check_varyings(job, vertex, out));
    FSKI_TRY(check_varyings(job, fragment, in));
    FSKI_TRY(check_locations(job, fragment, out, FSK_MAX_COLOR_ATTACHMENTS, "a fragment output"));
    list_variables(&vertex->module, in, job->reflection.inputs);
    list_variables(&fragment->module, out, job->reflection.outputs);

    fski_declarations inputs = fski_module_list(&fragment->module, in);
    for (size_t i = 0; i < inputs.count; i++) FSKI_TRY(match_varying(job, &inputs.items[i]));
    return FSK_OK;
}
