/* A transition's life and its parameters. */
#include "effects/transition.h"

#include <stdio.h>

fsk_result fsk_transition_create_packed(fsk_canvas *canvas, const char *path, fsk_data effect, fsk_data pack,
                                        fsk_transition **transition) {
    if (transition) *transition = NULL;
    if (!canvas) return FSK_ERROR_INVALID_ARGUMENT;
    if (!path || !transition || !pack.bytes || (effect.size && !effect.bytes))
        return fsk_host_fail(canvas->host, FSK_ERROR_INVALID_ARGUMENT, "%s: an argument is NULL", __func__);
    fski_effect parsed;
    FSKI_TRY(fski_effect_parse(canvas->host, path, effect, &parsed));

    size_t parameter_bytes = parsed.parameter_count * sizeof *parsed.parameters, path_bytes = strlen(path) + 1;
    fsk_transition *made = fsk_host_allocate(canvas->host, 1, sizeof *made + parameter_bytes + path_bytes + pack.size);
    if (!made) return fsk_host_fail(canvas->host, FSK_ERROR_OUT_OF_MEMORY, "%s: out of memory for the effect", path);
    made->host = *canvas->host;
    made->canvas = canvas;
    made->parameter_count = parsed.parameter_count;
    memcpy(made->parameters, parsed.parameters, parameter_bytes);
    char *tail = (char *)(made->parameters + made->parameter_count);
    made->label = memcpy(tail, path, path_bytes);
    made->pack = (fsk_data){memcpy(tail + path_bytes, pack.bytes, pack.size), pack.size};
    for (size_t i = 0; i < made->parameter_count; i++)
        made->texture_count += made->parameters[i].kind == FSK_PARAMETER_TEXTURE;

    fsk_result result = canvas->device ? fski_transition_move_in(made) : FSK_OK;
    if (result == FSK_OK) *transition = made;
    else fsk_transition_destroy(made);
    return result;
}

void fsk_transition_destroy(fsk_transition *transition) {
    if (!transition) return;
    if (transition->tenant.leave) transition->tenant.leave(&transition->tenant);
    fsk_host host = transition->host;
    fsk_host_free(&host, transition);
}

/* ---- Parameters ---- */

const fsk_transition_parameter *fsk_transition_get_parameter(const fsk_transition *transition, size_t index) {
    return transition && index < transition->parameter_count ? &transition->parameters[index] : NULL;
}

/* NULL after sending a message, which lists the names that there are. */
static fsk_transition_parameter *find(fsk_transition *t, const char *name) {
    if (!t) return NULL;
    char names[512] = "";
    for (size_t i = 0; i < t->parameter_count; i++)
        if (name && strcmp(t->parameters[i].name, name) == 0) return &t->parameters[i];
    for (size_t i = 0, length = 0; i < t->parameter_count; i++, length = strlen(names))
        snprintf(names + length, sizeof names - length, "%s%s", i ? ", " : "", t->parameters[i].name);
    fsk_host_fail(&t->host, FSK_ERROR_INVALID_ARGUMENT, "%s has no parameter \"%s\"; it has %s", t->label,
                  name ? name : "", *names ? names : "none");
    return NULL;
}

static fsk_result finish_change(fsk_transition *t, const fsk_transition_parameter *parameter, const char *problem) {
    t->values_stale |= !problem;
    if (!problem) return FSK_OK;
    return fsk_host_fail(&t->host, FSK_ERROR_INVALID_ARGUMENT, "%s: cannot set the %s \"%s\": %s", t->label,
                         parameter->type, parameter->name, problem);
}

fsk_result fsk_transition_set(fsk_transition *transition, const char *name, const float *values, size_t count) {
    fsk_transition_parameter *parameter = find(transition, name);
    if (!parameter) return FSK_ERROR_INVALID_ARGUMENT;
    return finish_change(transition, parameter,
                         values ? fski_parameter_assign(parameter, values, count) : "`values` is NULL");
}

fsk_result fsk_transition_set_text(fsk_transition *transition, const char *name, const char *value) {
    fsk_transition_parameter *parameter = find(transition, name);
    if (!parameter) return FSK_ERROR_INVALID_ARGUMENT;
    if (!value) return finish_change(transition, parameter, "`value` is NULL");
    fsk_transition_parameter read = *parameter;
    fski_scanner scanner = {value, value + strlen(value)};
    const char *problem = fski_parameter_read(&read, &scanner, true);
    if (!problem && fski_token_next(&scanner).kind != FSKI_TOKEN_END) problem = "there is more text after the value";
    if (!problem) *parameter = read;
    return finish_change(transition, parameter, problem);
}

fsk_result fsk_transition_set_image(fsk_transition *transition, const char *name, fsk_image *image) {
    const fsk_transition_parameter *parameter = find(transition, name);
    if (!parameter) return FSK_ERROR_INVALID_ARGUMENT;
    if (parameter->kind != FSK_PARAMETER_TEXTURE)
        return finish_change(transition, parameter, "it takes numbers, not a picture");
    if (image && image->canvas != transition->canvas)
        return finish_change(transition, parameter, "the image belongs to another canvas");
    fsk_image **place = transition->images;
    while (parameter-- > transition->parameters) place += parameter->kind == FSK_PARAMETER_TEXTURE;
    *place = image;
    return FSK_OK;
}
