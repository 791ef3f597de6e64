/* Making device objects that the runner destroys when the case ends. */
#ifndef CONFORMANCE_OBJECTS_H
#define CONFORMANCE_OBJECTS_H

#include "runner/test.h"

/* clang-format off */
#define CREATED_KINDS(X) X(buffer) X(texture) X(sampler) X(render_target) X(program) X(input_layout) X(bindings) \
                         X(pipeline) X(readback) X(query_pool) X(swap_chain)
/* clang-format on */

/** NEW(buffer, .size = 16) creates an fsk_buffer from those fields of its descriptor. */
#define NEW(kind, ...) new_##kind(t, &(fsk_##kind##_desc){__VA_ARGS__}, HERE)

/** Destroys an object before the case ends. */
#define DESTROY(kind, handle) (disown(t, (handle).id), OK(fsk_##kind##_destroy(t->device, handle)))

/** Creating this is refused with FSK_ERROR_`error`, by its label, and the handle is set to zero. */
#define REFUSED_NEW(error, kind, ...)                                                                                  \
    refuse_##kind(t, &(fsk_##kind##_desc){.label = "suspect", __VA_ARGS__}, FSK_ERROR_##error, HERE)

#define DECLARE_KIND(kind)                                                                                             \
    fsk_##kind new_##kind(test *t, const fsk_##kind##_desc *desc, const char *where);                                  \
    void refuse_##kind(test *t, const fsk_##kind##_desc *desc, fsk_result expected, const char *where);
CREATED_KINDS(DECLARE_KIND)

fsk_bundle end_bundle(test *t);
fsk_texture wrap_texture(test *t, const fsk_texture_desc *desc, const fsk_native_texture *native);

/** Wraps the driver's object behind one of the device's own textures, as if it were the caller's. */
fsk_texture wrap_again(test *t, fsk_texture original, fsk_origin origin);

/* Shaders go by the names that shaders/Packs.cmake gives them. */

fsk_data pack_of(test *t, const char *shader);

/** The shader's program, which cases share and must not change. */
fsk_program program_of(test *t, const char *shader);

/** Sets the shader's pipeline: triangles, no vertex input and the default megastate. */
void use(test *t, const char *shader);

#endif
