#include "objects.h"

#include "packs.h"

#include <string.h>

#define DEFINE_DESTROY(kind)                                                                                           \
    static fsk_result destroy_##kind(fsk_device *device, uint64_t id) {                                                \
        return fsk_##kind##_destroy(device, (fsk_##kind){id});                                                         \
    }
CREATED_KINDS(DEFINE_DESTROY)
DEFINE_DESTROY(bundle)

#define DEFINE_KIND(kind)                                                                                              \
    fsk_##kind new_##kind(test *t, const fsk_##kind##_desc *desc, const char *where) {                                 \
        fsk_##kind made = {0};                                                                                         \
        expect_success(t, fsk_##kind##_create(t->device, desc, &made), "fsk_" #kind "_create", where);                 \
        own(t, destroy_##kind, made.id);                                                                               \
        return made;                                                                                                   \
    }                                                                                                                  \
    void refuse_##kind(test *t, const fsk_##kind##_desc *desc, fsk_result expected, const char *where) {               \
        fsk_##kind made = {1};                                                                                         \
        fsk_result result = fsk_##kind##_create(t->device, desc, &made);                                               \
        expect_refusal(t, result, expected, desc ? desc->label : "", "fsk_" #kind "_create", where);                   \
        if (made.id) fail(t, "%s: the refused " #kind " was not set to zero", where);                                  \
    }
CREATED_KINDS(DEFINE_KIND)

fsk_bundle end_bundle(test *t) {
    fsk_bundle bundle = {0};
    OK(fsk_bundle_end(t->device, &bundle));
    own(t, destroy_bundle, bundle.id);
    return bundle;
}

fsk_texture wrap_texture(test *t, const fsk_texture_desc *desc, const fsk_native_texture *native) {
    fsk_texture texture = {0};
    OK(fsk_texture_wrap(t->device, desc, native, &texture));
    own(t, destroy_texture, texture.id);
    return texture;
}

#define PACK(name) {#name, {name##_pack, sizeof name##_pack}},
static const struct {
    const char *name;
    fsk_data bytes;
} packs[] = {EACH_PACK(PACK)};

_Static_assert(COUNT(packs) <= MAX_SHADERS, "a rig has room for every shader");

static size_t find_pack(test *t, const char *shader) {
    for (size_t i = 0; i < COUNT(packs); i++)
        if (strcmp(packs[i].name, shader) == 0) return i;
    fail(t, "the suite has no shader named %s", shader);
}

fsk_data pack_of(test *t, const char *shader) { return packs[find_pack(t, shader)].bytes; }

static struct rig_shader *load(test *t, const char *shader) {
    struct rig_shader *loaded = &t->rig->shaders[find_pack(t, shader)];
    if (!loaded->program.id)
        OK(fsk_program_create(t->device, &(fsk_program_desc){shader, pack_of(t, shader)}, &loaded->program));
    return loaded;
}

fsk_program program_of(test *t, const char *shader) { return load(t, shader)->program; }

void use(test *t, const char *shader) {
    struct rig_shader *loaded = load(t, shader);
    if (!loaded->pipeline.id)
        OK(fsk_pipeline_create(t->device, &(fsk_pipeline_desc){shader, loaded->program}, &loaded->pipeline));
    OK(fsk_pass_set_pipeline(t->device, loaded->pipeline));
}

fsk_texture wrap_again(test *t, fsk_texture original, fsk_origin origin) {
    need_results(t);
    fsk_texture_desc desc;
    fsk_native_texture native;
    OK(fsk_texture_describe(t->device, original, &desc));
    OK(fsk_texture_get_native(t->device, original, &native));
    OK(fsk_device_wait(t->device));
    CHECK(native.handle && native.origin == FSK_ORIGIN_TOP_LEFT && !native.gl_framebuffer);
    native.origin = origin;
    return wrap_texture(t, &desc, &native);
}
