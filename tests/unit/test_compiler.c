#include "checked_host.h"

#include <frisket/backends.h>
#include <frisket/compiler.h>
#include <frisket/shader_pack.h>

#include <locale.h>

#define MAIN "\nvoid main() {}"

typedef struct fixture {
    checked_host host;
    fsk_compiler *compiler;
} fixture;

static int create_compiler(void **state) {
    fixture *self = *state;
    return fsk_compiler_create(checked_host_reset(&self->host), &self->compiler);
}

static int destroy_compiler(void **state) {
    fixture *self = *state;
    fsk_compiler_destroy(self->compiler);
    return self->host.blocks != 0;
}

static fsk_compile_desc drawing(const char *vertex, const char *fragment) {
    return (fsk_compile_desc){.vertex = {"a.vert", vertex ? vertex : MAIN},
                              .fragment = {"a.frag", fragment ? fragment : MAIN}};
}

static fsk_compile_desc computing(const char *source) { return (fsk_compile_desc){.compute = {"a.comp", source}}; }

static fsk_shader_pack compile(fixture *self, fsk_compile_desc desc) {
    fsk_data bytes;
    fsk_shader_pack pack;
    if (fsk_compiler_compile(self->compiler, &desc, &bytes) != FSK_OK) fail_msg("%s", self->host.error);
    assert_int_equal(fsk_shader_pack_parse(NULL, bytes, &pack), FSK_OK);
    return pack;
}

static void assert_refused(fixture *self, fsk_compile_desc desc, const char *place, const char *cause) {
    fsk_data bytes;
    if (fsk_compiler_compile(self->compiler, &desc, &bytes) != FSK_ERROR_BAD_DATA) fail_msg("accepted: %s", cause);
    assert_error_mentions(&self->host, cause);
    if (strncmp(self->host.error, place, strlen(place)) != 0) fail_msg("not at %s: %s", place, self->host.error);
}

static void assert_code_has(const fsk_shader_pack *pack, fsk_stage stage, int language, const char *part) {
    const char *code = pack->code[stage][language].bytes;
    if (!strstr(code, part)) fail_msg("no \"%s\" in:\n%s", part, code);
}

static void assert_both_have(const fsk_shader_pack *pack, fsk_stage stage, const char *part) {
    assert_code_has(pack, stage, FSK_SHADER_GLSL, part);
    assert_code_has(pack, stage, FSK_SHADER_GLSL_ES, part);
}

static void reflection_lists_all_that_is_declared_even_if_unused(void **state) {
    fsk_shader_pack pack =
        compile(*state, drawing("layout(location = 1) in mat3 turn; layout(location = 5) in uint id;"
                                "layout(binding = 9) uniform Frame { mat4 m; float t; } frame;"
                                "layout(push_constant) uniform Draw { vec3 a; float b; vec2 c; };" MAIN,
                                "layout(location = 1) out ivec4 sums[2];"
                                "layout(binding = 4) uniform usampler2DArray tiles;"
                                "layout(binding = 2) uniform samplerCubeShadow shade;" MAIN));
    const fsk_reflection *reflection = &pack.reflection;
    for (int i = 0; i < FSK_MAX_VERTEX_ATTRIBUTES; i++)
        assert_int_equal(reflection->inputs[i].name != NULL, (i >= 1 && i <= 3) || i == 5);
    assert_string_equal(reflection->inputs[3].name, "turn");
    assert_int_equal(reflection->inputs[5].scalar, FSK_SCALAR_UINT);
    assert_true(!reflection->outputs[0].name && reflection->outputs[2].scalar == FSK_SCALAR_INT);
    assert_int_equal(reflection->draw_uniform_size, 24);
    assert_int_equal(reflection->resource_count, 3);
    const fsk_shader_resource *shade = reflection->resources, *tiles = shade + 1, *frame = shade + 2;
    assert_true(shade->texture_kind == FSK_TEXTURE_CUBE && shade->comparison);
    assert_true(tiles->texture_kind == FSK_TEXTURE_2D_ARRAY && tiles->scalar == FSK_SCALAR_UINT && tiles->slot == 1);
    assert_string_equal(frame->name, "Frame");
    assert_int_equal(frame->size, 68);
    assert_both_have(&pack, FSK_STAGE_VERTEX, "layout(std140) uniform fsk_block0\n");
    assert_both_have(&pack, FSK_STAGE_VERTEX, "layout(std140) uniform fsk_draw\n");
    assert_both_have(&pack, FSK_STAGE_FRAGMENT, "usampler2DArray fsk_texture1;");
}

static void compute_code_states_slots_as_bindings(void **state) {
    fsk_shader_pack pack =
        compile(*state, computing("#ifdef FSK_COMPUTE\nlayout(local_size_x = 8, local_size_z = 2) in;\n#endif\n"
                                  "layout(binding = 3) readonly buffer From { vec4 a; vec2 b[]; } from;"
                                  "layout(binding = 5) buffer To { uint sums[]; };"
                                  "layout(binding = 6, r32ui) uniform uimage3D cells;"
                                  "layout(binding = 7, rgba16f) readonly uniform image2D glow;"
                                  "layout(binding = 8) uniform Setup { int n; };"
                                  "layout(push_constant) uniform Step { int k; };" MAIN));
    const fsk_shader_resource *from = pack.reflection.resources, *to = from + 1, *cells = from + 2, *glow = from + 3;
    assert_memory_equal(pack.reflection.workgroup_size, ((uint32_t[]){8, 1, 2}), 12);
    assert_string_equal(from->name, "From");
    assert_true(from->size == 24 && !from->writable && to->size == 4 && to->writable);
    assert_true(cells->format == FSK_FORMAT_R32_UINT && cells->writable && cells->texture_kind == FSK_TEXTURE_3D);
    assert_true(glow->format == FSK_FORMAT_RGBA16_FLOAT && !glow->writable);
    assert_code_has(&pack, FSK_STAGE_COMPUTE, FSK_SHADER_GLSL, "#version 430");
    assert_code_has(&pack, FSK_STAGE_COMPUTE, FSK_SHADER_GLSL_ES, "#version 310 es");
    assert_both_have(&pack, FSK_STAGE_COMPUTE, "layout(binding = 1, std430) buffer To");
    assert_both_have(&pack, FSK_STAGE_COMPUTE, "layout(binding = 1, rgba16f)");
    assert_both_have(&pack, FSK_STAGE_COMPUTE, "layout(binding = 0, std140) uniform fsk_block0");
    assert_both_have(&pack, FSK_STAGE_COMPUTE, "layout(std140) uniform fsk_draw");
}

static void glsl_carries_the_conventions(void **state) {
    fsk_shader_pack pack =
        compile(*state, drawing("out gl_PerVertex { vec4 gl_Position; };\nvoid main(void);\n"
                                "void main(void) { gl_Position = vec4(gl_InstanceIndex + gl_VertexIndex); }",
                                "precision lowp float; layout(location = 0) out mediump vec2 color;"
                                "void main() { color = gl_PointCoord; }"));
    assert_both_have(&pack, FSK_STAGE_VERTEX, "{\n    gl_PointSize = 1.0;");
    assert_both_have(&pack, FSK_STAGE_VERTEX, "gl_Position.y = -gl_Position.y;");
    assert_both_have(&pack, FSK_STAGE_VERTEX, "gl_Position.z = 2.0 * gl_Position.z - gl_Position.w;");
    assert_code_has(&pack, FSK_STAGE_VERTEX, FSK_SHADER_GLSL, "(gl_InstanceID + fsk_first_instance) + gl_VertexID");
    assert_code_has(&pack, FSK_STAGE_VERTEX, FSK_SHADER_GLSL_ES, " + (gl_VertexID + fsk_base_vertex)");
    assert_both_have(&pack, FSK_STAGE_FRAGMENT, "out vec2 color;");
    assert_both_have(&pack, FSK_STAGE_FRAGMENT, "color = vec2(gl_PointCoord.x, 1.0 - gl_PointCoord.y);");
    assert_code_has(&pack, FSK_STAGE_FRAGMENT, FSK_SHADER_GLSL_ES, "precision highp sampler3D;");
}

static void varyings_match_by_location_and_take_the_fragment_stages_interpolation(void **state) {
    fsk_shader_pack pack =
        compile(*state, drawing("layout(location = 0) out vec2 a; layout(location = 1) out int unread;"
                                "layout(location = 2) out A { vec3 x; flat int y; } block;" MAIN,
                                "layout(location = 0) flat in vec2 b;"
                                "in B { layout(location = 2) vec3 p; layout(location = 3) flat int q; };" MAIN));
    assert_both_have(&pack, FSK_STAGE_VERTEX, "\nflat out vec2 fsk_varying0;");
    assert_both_have(&pack, FSK_STAGE_FRAGMENT, "\nflat in vec2 fsk_varying0;");
    assert_both_have(&pack, FSK_STAGE_VERTEX, "\nflat out int fsk_varying1;");
    assert_both_have(&pack, FSK_STAGE_VERTEX, "\nflat out int fsk_varying2_m1;");
    assert_both_have(&pack, FSK_STAGE_FRAGMENT, "\nflat in int fsk_varying2_m1;");
}

static void an_affine_program_may_go_without_perspective(void **state) {
    fsk_shader_pack pack = compile(*state, drawing("#pragma fsk_affine\nlayout(location = 0) out vec2 a;" MAIN,
                                                   "layout(location = 0) noperspective in vec2 a;" MAIN));
    assert_code_has(&pack, FSK_STAGE_VERTEX, FSK_SHADER_GLSL, "noperspective out vec2 fsk_varying0;");
    assert_code_has(&pack, FSK_STAGE_FRAGMENT, FSK_SHADER_GLSL, "noperspective in vec2 fsk_varying0;");
    assert_code_has(&pack, FSK_STAGE_FRAGMENT, FSK_SHADER_GLSL_ES, "\nin vec2 fsk_varying0;");
}

static void any_std140_block_is_accepted(void **state) {
    const char *source = "struct Light { vec3 way; float power; vec2 cone[2]; };"
                         "layout(binding = 0) uniform Scene { float a; Light lights[3]; bool on; mat2 b; vec2 c;"
                         "  layout(row_major) mat2x3 d; vec3 e; int f; mat3 g[2]; };"
                         "layout(push_constant, std140) uniform Draw { float weights[8]; };" MAIN;
    fsk_shader_pack pack = compile(*state, drawing(source, source));
    assert_int_equal(pack.reflection.resources[0].size, 16 + 3 * 48 + 16 + 32 + 16 + 48 + 16 + 2 * 48);
    assert_int_equal(pack.reflection.draw_uniform_size, FSK_MAX_DRAW_UNIFORM_BYTES);
}

static void drawing_faults_give_file_line_and_cause(void **state) {
    /* Each fault is on line 2 of the last source given. */
    static const struct {
        const char *cause, *vertex, *fragment;
    } CASES[] = {
        {"undeclared", "\nfloat a = b;" MAIN},
        {"undeclared", "/* c */ #version 450\nvoid main() { b = 1; }"},
        {"#error", "\n#error stop" MAIN},
        {"reserved", "\nfloat fsk_draw;" MAIN},
        {"set 0", "void f(int t) {}\nlayout(set = 1, binding = 0) uniform sampler2D t;" MAIN},
        {"binding", "\nuniform sampler2D t;" MAIN},
        {"binding", "\nuniform B { int a; };" MAIN},
        {"highest is 31", "\nlayout(binding = 32) uniform sampler2D t;" MAIN},
        {"both have binding 1",
         "layout(binding = 1) uniform B { int a; };\nlayout(binding = 1) uniform sampler2D t;" MAIN},
        {"both binding 0 and binding 1", "layout(binding = 0) uniform sampler2D t;" MAIN,
         "\nlayout(binding = 1) uniform sampler2D t;" MAIN},
        {"differs between", "layout(binding = 0) uniform sampler2D t;" MAIN,
         "\nlayout(binding = 0) uniform sampler3D t;" MAIN},
        {"differs between", "layout(binding = 0) uniform B { int a; };" MAIN,
         "\nlayout(binding = 0) uniform B { int b; };" MAIN},
        {"differs between", "layout(push_constant) uniform P { int a; };" MAIN,
         "\nlayout(push_constant) uniform P { int a, b; };" MAIN},
        {"takes 132 bytes", "\nlayout(push_constant) uniform P { mat4 a, b; float c; };" MAIN},
        {"which `a` breaks", "\nlayout(push_constant) uniform P { float a[2]; };" MAIN},
        {"which `b` breaks", "\nlayout(push_constant) uniform P { vec4 a; mat2 b; };" MAIN},
        {"which `a` breaks", "\nlayout(binding = 0) uniform B { layout(offset = 16) int a; };" MAIN},
        {"only a compute", NULL, "\nlayout(binding = 0) buffer B { int a; };" MAIN},
        {"only a compute", NULL, "\nlayout(binding = 0, r32f) uniform image2D i;" MAIN},
        {"separate texture", "\nlayout(binding = 0) uniform texture2D t;" MAIN},
        {"separate sampler", "\nlayout(binding = 0) uniform sampler s;" MAIN},
        {"array of resources", "\nlayout(binding = 0) uniform sampler2D t[2];" MAIN},
        {"array of resources", "\nlayout(binding = 0) uniform B { int a; } b[2];" MAIN},
        {"2D, 2D array, 3D or cube", "\nlayout(binding = 0) uniform sampler2DMS t;" MAIN},
        {"2D, 2D array, 3D or cube", "\nlayout(binding = 0) uniform samplerCubeArray t;" MAIN},
        {"specialization", "\nlayout(constant_id = 0) const int N = 1;" MAIN},
        {"reaches location 16", "\nlayout(location = 13) in mat4 m;" MAIN},
        {"reaches location 15", "\nlayout(location = 15) out vec4 v;" MAIN},
        {"reaches location 4", NULL, "\nlayout(location = 4) out vec4 c;" MAIN},
        {"component", "\nlayout(location = 0, component = 1) out float v;" MAIN},
        {"follow one another", "\nout B { layout(location = 0) float a; layout(location = 2) float b; };" MAIN},
        {"has no output", NULL, "\nlayout(location = 0) in vec2 v;" MAIN},
        {"differs in type", "layout(location = 0) out vec3 v;" MAIN, "\nlayout(location = 0) in vec2 v;" MAIN},
        {"noperspective", "\nlayout(location = 0) noperspective out vec3 v;" MAIN},
        {"gl_BaseInstance", "#version 460\nvoid main() { gl_Position.x = gl_BaseInstance; }"},
        {"array of vertex inputs", "\nlayout(location = 0) in vec3 v[2];" MAIN},
        {"ES 300 cannot express", "void main() {\ngl_ClipDistance[0] = 1.0;\n}"},
        {"ES 300 cannot express", "void main() {\ndouble d = 1.0;\n}"},
        {"ES 300 cannot express", "void main() {\nint i = bitCount(gl_VertexIndex);\n}"},
        {"ES 300 cannot express", NULL, "void main() {\nint i = gl_SampleID;\n}"},
        {"ES 300 cannot express", NULL,
         "layout(binding = 0) uniform sampler2D t; void main() {\nint n = textureQueryLevels(t);\n}"},
        {"330 cannot express", NULL, "void main() {\nuint u = packHalf2x16(gl_FragCoord.xy);\n}"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++)
        assert_refused(*state, drawing(CASES[i].vertex, CASES[i].fragment),
                       CASES[i].fragment ? "a.frag:2: error: " : "a.vert:2: error: ", CASES[i].cause);
    assert_refused(*state, drawing(NULL, ""), "a.frag: error: ", "fragment stage has no main()");
}

static void compute_that_es_cannot_express_is_refused(void **state) {
    static const char *const CASES[][2] = {
        {"needs a format", "\nlayout(binding = 0, rg8) uniform image2D i;" MAIN},
        {"needs a format", "\nlayout(binding = 0) writeonly uniform image2D i;" MAIN},
        {"readonly or writeonly", "\nlayout(binding = 0, rgba8) uniform image2D i;\n"
                                  "void main() { imageStore(i, ivec2(0), imageLoad(i, ivec2(1))); }"},
        {"ES 310 cannot express",
         "layout(binding = 0, r32i) uniform iimage2D i; void main() {\nimageAtomicAdd(i, ivec2(0), 1);\n}"},
        {"specialization", "\nlayout(local_size_x_id = 0) in;" MAIN},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++)
        assert_refused(*state, computing(CASES[i][1]), "a.comp:2: error: ", CASES[i][0]);
}

static void each_kind_of_resource_has_its_limit(void **state) {
    static const struct {
        int limit;
        const char *before, *after;
    } KINDS[] = {{FSK_MAX_UNIFORM_BUFFERS, ") uniform B", "{ int a; } b"},
                 {FSK_MAX_STORAGE_BUFFERS, ") buffer B", "{ int a; } b"},
                 {FSK_MAX_SAMPLED_TEXTURES, ") uniform sampler2D t", "_"},
                 {FSK_MAX_STORAGE_TEXTURES, ", r32f) uniform image2D t", "_"}};
    for (size_t kind = 0; kind < sizeof KINDS / sizeof *KINDS; kind++) {
        char source[2048] = "void main() {}", place[32];
        for (int i = 0; i <= KINDS[kind].limit; i++) {
            if (i == KINDS[kind].limit)
                assert_int_equal(compile(*state, computing(source)).reflection.resource_count, i);
            snprintf(source + strlen(source), sizeof source - strlen(source), "layout(binding = %d%s%d%s%d;\n", i,
                     KINDS[kind].before, i, KINDS[kind].after, i);
        }
        snprintf(place, sizeof place, "a.comp:%d: ", KINDS[kind].limit + 1);
        assert_refused(*state, computing(source), place, "one too many");
    }
}

static void a_program_needs_the_right_stages(void **state) {
    fixture *self = *state;
    fsk_data pack;
    fsk_compile_desc desc = {.vertex.text = MAIN};
    assert_int_equal(fsk_compiler_compile(self->compiler, &desc, &pack), FSK_ERROR_INVALID_ARGUMENT);
    assert_error_mentions(&self->host, "a vertex and a fragment source");
}

static void a_pack_holds_only_the_languages_asked_for(void **state) {
    for (uint32_t languages = 1; languages <= FSK_ALL_SHADER_LANGUAGES; languages++) {
        fsk_compile_desc desc = drawing(NULL, NULL);
        desc.languages = languages;
        fsk_shader_pack pack = compile(*state, desc);
        assert_int_equal(pack.languages, languages);
        for (int language = 0; language < FSK_SHADER_LANGUAGE_COUNT; language++)
            assert_int_equal(pack.code[FSK_STAGE_FRAGMENT][language].size > 0, languages >> language & 1);
    }
}

static fsk_result open_for_glsl(const fsk_backend_config *config, fsk_backend_traits *traits, void **self) {
    fsk_result result = fsk_backend_find("null")->open(config, traits, self);
    traits->unread_languages = FSK_ALL_SHADER_LANGUAGES ^ 1 << FSK_SHADER_GLSL;
    return result;
}

static void a_device_refuses_a_pack_that_lacks_its_language(void **state) {
    fixture *self = *state;
    checked_host heard;
    fsk_backend backend = *fsk_backend_find("null");
    backend.open = open_for_glsl;
    fsk_device *device;
    assert_int_equal(
        fsk_device_create_on(&backend, NULL, &(fsk_device_desc){.host = *checked_host_reset(&heard)}, &device), FSK_OK);
    for (int language = 0; language < FSK_SHADER_LANGUAGE_COUNT; language++) {
        fsk_compile_desc source = drawing(NULL, NULL);
        source.languages = 1U << language;
        fsk_program_desc desc = {0};
        fsk_program program;
        assert_int_equal(fsk_compiler_compile(self->compiler, &source, &desc.pack), FSK_OK);
        fsk_result result = fsk_program_create(device, &desc, &program);
        assert_int_equal(result, language == FSK_SHADER_GLSL ? FSK_OK : FSK_ERROR_UNSUPPORTED);
        if (result == FSK_OK) fsk_program_destroy(device, program);
        else assert_error_mentions(&heard, "without glsl,");
    }
    fsk_device_destroy(device);
}

static void each_allocation_can_fail(void **state) {
    fixture *self = *state;
    fsk_compile_desc desc = drawing("#include \"/dev/null\"\nvoid main() { gl_Position.x = gl_InstanceIndex; }", NULL);
    for (long turn = 1;; turn++) {
        fsk_data pack;
        self->host.failing_allocation = self->host.allocations + turn;
        fsk_result result = fsk_compiler_compile(self->compiler, &desc, &pack);
        bool failed = self->host.allocations >= self->host.failing_allocation;
        assert_int_equal(result, failed ? FSK_ERROR_OUT_OF_MEMORY : FSK_OK);
        if (!failed) break;
        assert_error_mentions(&self->host, "memory");
    }
    self->host.failing_allocation = 0;
}

static void a_comma_decimal_locale_changes_nothing(void **state) {
    setenv("LOCPATH", LOCALES, 1);
    assert_non_null(setlocale(LC_ALL, "comma"));
    fsk_shader_pack pack =
        compile(*state, drawing("void main() { gl_Position = vec4(1.25, 0.1, 1.0, 2.5e-30); }", NULL));
    setlocale(LC_ALL, "C");
    assert_code_has(&pack, FSK_STAGE_VERTEX, FSK_SHADER_GLSL, "vec4(1.25, 0.1");
    assert_code_has(&pack, FSK_STAGE_VERTEX, FSK_SHADER_GLSL_ES, ", 1.0, 2.5");
}

int main(void) {
    fixture shared;
#define TEST(name) cmocka_unit_test_prestate_setup_teardown(name, create_compiler, destroy_compiler, &shared)
    const struct CMUnitTest tests[] = {
        TEST(reflection_lists_all_that_is_declared_even_if_unused),
        TEST(compute_code_states_slots_as_bindings),
        TEST(glsl_carries_the_conventions),
        TEST(varyings_match_by_location_and_take_the_fragment_stages_interpolation),
        TEST(an_affine_program_may_go_without_perspective),
        TEST(any_std140_block_is_accepted),
        TEST(drawing_faults_give_file_line_and_cause),
        TEST(compute_that_es_cannot_express_is_refused),
        TEST(each_kind_of_resource_has_its_limit),
        TEST(a_program_needs_the_right_stages),
        TEST(a_pack_holds_only_the_languages_asked_for),
        TEST(a_comma_decimal_locale_changes_nothing),
        TEST(a_device_refuses_a_pack_that_lacks_its_language),
        TEST(each_allocation_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
