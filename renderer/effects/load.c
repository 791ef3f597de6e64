/* The one part of transitions that needs the shader compiler. */
#include <frisket/effects.h>
#include <frisket/file.h>

#include <string.h>

static fsk_result compile(fsk_canvas *canvas, fsk_compiler *compiler, const char *path, fsk_data effect,
                          fsk_transition **transition) {
    const fsk_host *host = fsk_device_get_host(fsk_canvas_get_device(canvas));
    char *shader;
    fsk_data pack;
    fsk_result result = fsk_transition_translate(host, path, effect, &shader);
    fsk_compile_desc desc = {.vertex = {path, shader}, .fragment = {path, shader}};
    if (result == FSK_OK) result = fsk_compiler_compile(compiler, &desc, &pack);
    fsk_host_free(host, shader);
    return result == FSK_OK ? fsk_transition_create_packed(canvas, path, effect, pack, transition) : result;
}

fsk_result fsk_transition_load(fsk_canvas *canvas, fsk_compiler *compiler, fsk_shader_source effect,
                               fsk_transition **transition) {
    if (transition) *transition = NULL;
    if (!canvas) return FSK_ERROR_INVALID_ARGUMENT;
    const fsk_host *host = fsk_device_get_host(fsk_canvas_get_device(canvas));
    if (!compiler || !transition || (!effect.path && !effect.text))
        return fsk_host_fail(host, FSK_ERROR_INVALID_ARGUMENT,
                             "fsk_transition_load: give a compiler, a path or text, and a place for the transition");
    if (effect.text)
        return compile(canvas, compiler, effect.path ? effect.path : "effect",
                       (fsk_data){effect.text, strlen(effect.text)}, transition);

    fsk_file file;
    fsk_result result = fsk_file_read(host, effect.path, FSK_MAX_EFFECT_BYTES, NULL, &file);
    if (result == FSK_OK)
        result = compile(canvas, compiler, effect.path, (fsk_data){file.bytes, file.size}, transition);
    fsk_host_free(host, file.bytes);
    return result;
}
