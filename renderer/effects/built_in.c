/* The effects in built_in/, which Effects.cmake packs. */
#include "effects/transition.h"

#include "built_in_effects.h"

typedef struct built_in {
    const char *name, *declarations;
    fsk_data pack, aligned_pack;
} built_in;

static const built_in EFFECTS[] = {FSKI_BUILT_IN_EFFECTS};

const char *fsk_transition_built_in(size_t index) {
    return index < sizeof EFFECTS / sizeof *EFFECTS ? EFFECTS[index].name : NULL;
}

fsk_result fsk_transition_create(fsk_canvas *canvas, const char *name, fsk_transition **transition) {
    if (transition) *transition = NULL;
    if (!canvas) return FSK_ERROR_INVALID_ARGUMENT;
    if (!name || !transition)
        return fsk_host_fail(canvas->host, FSK_ERROR_INVALID_ARGUMENT, "fsk_transition_create: an argument is NULL");
    for (size_t i = 0; fsk_transition_built_in(i); i++) {
        const built_in *effect = &EFFECTS[i];
        if (strcmp(effect->name, name) != 0) continue;
        fsk_data text = {effect->declarations, strlen(effect->declarations)};
        FSKI_TRY(fsk_transition_create_packed(canvas, name, text, effect->pack, transition));
        (*transition)->aligned_pack = effect->aligned_pack;
        (*transition)->is_wipe = strcmp(name, "wipe") == 0;
        (*transition)->is_fade = strcmp(name, "fade") == 0;
        return FSK_OK;
    }
    return fsk_host_fail(canvas->host, FSK_ERROR_INVALID_ARGUMENT, "there is no built-in effect \"%s\"; try %s", name,
                         FSKI_BUILT_IN_NAMES);
}
