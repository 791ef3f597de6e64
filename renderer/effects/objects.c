/* What a transition has on the device. */
#include "effects/transition.h"

static void move_out(fski_tenant *tenant) {
    fsk_transition *t = (fsk_transition *)tenant;
    fsk_device *device = t->canvas->device;
    for (size_t i = 0; i < t->bound.count; i++) fsk_bindings_destroy(device, t->bound.items[i].bindings);
    FSKI_ARRAY_FREE(&t->host, t->bound);
    fsk_texture_destroy(device, t->objects.black);
    fsk_buffer_destroy(device, t->objects.values);
    fsk_pipeline_destroy(device, t->objects.aligned.pipeline);
    fsk_program_destroy(device, t->objects.aligned.program);
    fsk_pipeline_destroy(device, t->objects.general.pipeline);
    fsk_program_destroy(device, t->objects.general.program);
    t->objects = (fski_transition_objects){0};
    fski_tenant **place = &t->canvas->tenants;
    while (*place != tenant) place = &(*place)->next;
    *place = tenant->next;
    *tenant = (fski_tenant){0};
}

fsk_result fski_transition_get_pipeline(fsk_transition *transition, bool aligned, fsk_pipeline *pipeline) {
    fsk_device *device = transition->canvas->device;
    fski_program *made = aligned ? &transition->objects.aligned : &transition->objects.general;
    fsk_program_desc program = {transition->label, aligned ? transition->aligned_pack : transition->pack};
    if (!made->program.id) FSKI_TRY(fsk_program_create(device, &program, &made->program));
    fsk_pipeline_desc desc = {transition->label, made->program, .topology = FSK_TOPOLOGY_TRIANGLE_STRIP};
    if (!made->pipeline.id) FSKI_TRY(fsk_pipeline_create(device, &desc, &made->pipeline));
    *pipeline = made->pipeline;
    return FSK_OK;
}

static fsk_result create_objects(fsk_transition *t) {
    static const uint8_t BLACK[] = {0, 0, 0, 255};
    fsk_device *device = t->canvas->device;
    FSKI_TRY(fski_transition_get_pipeline(t, false, &(fsk_pipeline){0}));
    fsk_buffer_desc values = {t->label, FSK_BUFFER_UNIFORM, FSKI_VALUE_SLOTS * sizeof(float[4])};
    FSKI_TRY(fsk_buffer_create(device, &values, &t->objects.values));
    fsk_texture_desc black = {t->label, .width = 1, .height = 1, .data = FSK_DATA(BLACK)};
    return t->texture_count ? fsk_texture_create(device, &black, &t->objects.black) : FSK_OK;
}

fsk_result fski_transition_move_in(fsk_transition *transition) {
    if (transition->tenant.leave) return FSK_OK;
    transition->tenant = (fski_tenant){transition->canvas->tenants, move_out};
    transition->canvas->tenants = &transition->tenant;
    transition->values_stale = true;
    fsk_result result = create_objects(transition);
    if (result < FSK_OK) move_out(&transition->tenant);
    return result;
}

/* ---- Binding ---- */

static fsk_result upload_values(fsk_transition *t) {
    float values[FSKI_VALUE_SLOTS][4];
    size_t slot = 0;
    for (const fsk_transition_parameter *p = t->parameters; p < t->parameters + t->parameter_count; p++) {
        memcpy(values + slot, p->value, fski_parameter_slots(p) * sizeof *values);
        slot += fski_parameter_slots(p);
    }
    if (slot)
        FSKI_TRY(fsk_buffer_update(t->canvas->device, t->objects.values, 0, (fsk_data){values, slot * sizeof *values}));
    t->values_stale = false;
    return FSK_OK;
}

/* It goes by the program's own list, which lacks a texture that an #if left out. */
static fsk_result create_bindings(const fsk_transition *t, const fski_transition_inputs *inputs,
                                  fsk_bindings *bindings) {
    fsk_canvas *canvas = t->canvas;
    const fsk_reflection *reflection;
    FSKI_TRY(fsk_program_reflect(canvas->device, t->objects.general.program, &reflection));
    fsk_bindings_desc desc = {t->label, t->objects.general.program};
    for (uint32_t i = 0; i < reflection->resource_count; i++) {
        uint32_t binding = reflection->resources[i].binding, input = binding - FSKI_FIRST_PICTURE_BINDING;
        fsk_binding *entry = &desc.entries[i];
        entry->name = reflection->resources[i].name;
        if (binding == FSKI_VALUES_BINDING) {
            entry->buffer = t->objects.values;
        } else if (input < 2 + t->texture_count) {
            entry->texture = inputs->textures[input];
            FSKI_TRY(fski_samplers_get(&canvas->submitter.samplers, canvas->device,
                                       inputs->nearest >> input & 1 ? FSKI_FILTER_NEAREST : FSKI_FILTER_LINEAR,
                                       &entry->sampler));
        }
    }
    return fsk_bindings_create(canvas->device, &desc, bindings);
}

static fsk_result add_bindings(fsk_transition *t, const fski_transition_inputs *inputs) {
    fsk_canvas *canvas = t->canvas;
    size_t kept = 0;
    for (size_t i = 0; i < t->bound.count; i++) {
        /* Bindings outlast a slow ring of video frames, but not a show of ever new pictures. */
        if (canvas->pool.frame - t->bound.items[i].used_in < FSKI_IDLE_FRAMES)
            t->bound.items[kept++] = t->bound.items[i];
        else fsk_bindings_destroy(canvas->device, t->bound.items[i].bindings);
    }
    t->bound.count = kept;
    if (!FSKI_ARRAY_ROOM(canvas->host, t->bound, 1))
        return fsk_host_fail(canvas->host, FSK_ERROR_OUT_OF_MEMORY, "%s: out of memory for the effect", t->label);
    t->bound.items[kept].inputs = *inputs;
    FSKI_TRY(create_bindings(t, inputs, &t->bound.items[kept].bindings));
    t->bound.count++;
    return FSK_OK;
}

fsk_result fski_transition_bind(fsk_transition *transition, fski_transition_inputs *inputs, fsk_bindings *bindings) {
    FSKI_TRY(fski_transition_move_in(transition));
    if (transition->values_stale) FSKI_TRY(upload_values(transition));
    for (size_t i = 0; i < transition->texture_count; i++) {
        fsk_image *image = transition->images[i];
        if (image && !fski_canvas_accept_image(transition->canvas, transition->label, image))
            return transition->canvas->result;
        if (image) FSKI_TRY(fski_image_prepare_pattern(image));
        inputs->textures[2 + i] = image ? image->whole.source.texture : transition->objects.black;
        inputs->nearest |= (uint64_t)(image && image->only_nearest) << (2 + i);
    }
    size_t at = 0;
    while (at < transition->bound.count && memcmp(&transition->bound.items[at].inputs, inputs, sizeof *inputs) != 0)
        at++;
    if (at == transition->bound.count) {
        FSKI_TRY(add_bindings(transition, inputs));
        at = transition->bound.count - 1;
    }
    transition->bound.items[at].used_in = transition->canvas->pool.frame;
    *bindings = transition->bound.items[at].bindings;
    return FSK_OK;
}
