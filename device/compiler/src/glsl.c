/*
 * SPIR-V to GLSL and GLSL ES, with the device's conventions built in.
 *
 * GL draws upside down, so that its first row is the picture's top. That makes gl_FragCoord and dFdy right as they
 * are, and leaves gl_PointCoord to be turned over. SPIRV-Cross asks for an extension when a version lacks something,
 * so its output is stripped of extensions and parsed by glslang: what a strict driver would refuse is refused here.
 */
#include "job.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>

#include <stdio.h>
#include <string.h>

enum { MAX_NAME_BYTES = 64, MAX_FAULT_BYTES = 1024, RICHEST_VERSION = 460 };

typedef struct dialect {
    bool es;
    unsigned version;
} dialect;

/* ---- Names and qualifiers ---- */

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the varying's structs */
static void number_members(const fski_module *module, spvc_type_id id) {
    spvc_type type = fski_module_type(module, id);
    for (unsigned i = 0; i < spvc_type_get_num_member_types(type); i++) {
        char name[MAX_NAME_BYTES];
        snprintf(name, sizeof name, "m%u", i);
        spvc_compiler_set_member_name(module->compiler, spvc_type_get_base_type_id(type), i, name);
        number_members(module, spvc_type_get_member_type(type, i));
    }
}

static void set_flag(const fski_module *module, SpvId id, SpvDecoration flag, bool on) {
    if (on) spvc_compiler_set_decoration(module->compiler, id, flag, 0);
    else spvc_compiler_unset_decoration(module->compiler, id, flag);
}

/* GL links varyings by name and wants their qualifiers to agree. Vulkan goes by location and the fragment stage. */
static void rename_varyings(const fski_job *job, const fski_module *module, spvc_resource_type type, bool es) {
    /* ES has no `noperspective`, which makes no difference to a program that promises that w is always 1. */
    bool affine = fski_find_word(job->units[0].source.bytes, "fsk_affine");
    fski_declarations list = fski_module_list(module, type);
    for (size_t i = 0; i < list.count; i++) {
        const spvc_reflected_resource *at = &list.items[i];
        uint32_t location = fski_module_location(module, at);
        char name[MAX_NAME_BYTES];
        snprintf(name, sizeof name, "fsk_varying%u", location);
        spvc_compiler_set_name(module->compiler, at->id, name);
        number_members(module, at->base_type_id);
        bool integer = fski_scalar_of(fski_module_type(module, at->type_id)) != FSK_SCALAR_FLOAT;
        set_flag(module, at->id, SpvDecorationFlat, integer || (job->flat_varyings >> location & 1));
        set_flag(module, at->id, SpvDecorationCentroid, job->centroid_varyings >> location & 1);
        if (affine)
            set_flag(module, at->id, SpvDecorationNoPerspective, !es && job->noperspective_varyings >> location & 1);
        spvc_compiler_unset_decoration(module->compiler, at->id, SpvDecorationLocation);
    }
}

static void rename_block(const fski_module *module, const spvc_reflected_resource *block, const char *name) {
    char instance[2 * MAX_NAME_BYTES];
    snprintf(instance, sizeof instance, "%s_data", name);
    spvc_compiler_set_name(module->compiler, block->base_type_id, name);
    spvc_compiler_set_name(module->compiler, block->id, instance);
}

static void rebind_resources(const fski_job *job, const fski_module *module, spvc_resource_type type, bool compute) {
    fski_declarations list = fski_module_list(module, type);
    for (size_t i = 0; i < list.count; i++) {
        SpvId id = list.items[i].id;
        const fsk_shader_resource *resource = job->reflection.resources;
        while (resource->binding != spvc_compiler_get_decoration(module->compiler, id, SpvDecorationBinding))
            resource++;
        if (compute) spvc_compiler_set_decoration(module->compiler, id, SpvDecorationBinding, resource->slot);
        else spvc_compiler_unset_decoration(module->compiler, id, SpvDecorationBinding);

        char name[MAX_NAME_BYTES];
        if (resource->kind == FSK_RESOURCE_UNIFORM_BUFFER) {
            snprintf(name, sizeof name, FSK_GLSL_UNIFORM_BUFFER, resource->slot);
            rename_block(module, &list.items[i], name);
        } else if (resource->kind == FSK_RESOURCE_SAMPLED_TEXTURE) {
            snprintf(name, sizeof name, FSK_GLSL_SAMPLED_TEXTURE, resource->slot);
            spvc_compiler_set_name(module->compiler, id, name);
        }
    }
}

static void prepare_for_gl(const fski_job *job, const fski_module *module, fsk_stage stage, bool es) {
    static const spvc_resource_type BOUND[] = {SPVC_RESOURCE_TYPE_UNIFORM_BUFFER, SPVC_RESOURCE_TYPE_SAMPLED_IMAGE,
                                               SPVC_RESOURCE_TYPE_STORAGE_BUFFER, SPVC_RESOURCE_TYPE_STORAGE_IMAGE};
    for (size_t i = 0; i < FSKI_COUNT(BOUND); i++) rebind_resources(job, module, BOUND[i], stage == FSK_STAGE_COMPUTE);
    fski_declarations draw_uniforms = fski_module_list(module, SPVC_RESOURCE_TYPE_PUSH_CONSTANT);
    if (draw_uniforms.count > 0) rename_block(module, draw_uniforms.items, FSK_GLSL_DRAW_UNIFORMS);
    if (stage == FSK_STAGE_VERTEX) rename_varyings(job, module, SPVC_RESOURCE_TYPE_STAGE_OUTPUT, es);
    if (stage == FSK_STAGE_FRAGMENT) rename_varyings(job, module, SPVC_RESOURCE_TYPE_STAGE_INPUT, es);
}

/* ---- Text ---- */

/* NULL if SPIRV-Cross gives up. */
static const char *cross_compile(const fski_module *module, dialect target, bool lines) {
    const struct {
        spvc_compiler_option option;
        unsigned value;
    } settings[] = {
        {SPVC_COMPILER_OPTION_GLSL_VERSION, target.version},
        {SPVC_COMPILER_OPTION_GLSL_ES, target.es},
        {SPVC_COMPILER_OPTION_EMIT_LINE_DIRECTIVES, lines},
        {SPVC_COMPILER_OPTION_FLIP_VERTEX_Y, true},
        {SPVC_COMPILER_OPTION_FIXUP_DEPTH_CONVENTION, true},
        {SPVC_COMPILER_OPTION_GLSL_ES_DEFAULT_FLOAT_PRECISION_HIGHP, true},
        {SPVC_COMPILER_OPTION_GLSL_ES_DEFAULT_INT_PRECISION_HIGHP, true},
        {SPVC_COMPILER_OPTION_GLSL_EMIT_PUSH_CONSTANT_AS_UNIFORM_BUFFER, true},
        {SPVC_COMPILER_OPTION_GLSL_FORCE_FLATTENED_IO_BLOCKS, true},
        {SPVC_COMPILER_OPTION_GLSL_ENABLE_420PACK_EXTENSION, false},
        {SPVC_COMPILER_OPTION_GLSL_SUPPORT_NONZERO_BASE_INSTANCE, false},
    };
    spvc_compiler_options options;
    if (spvc_compiler_create_compiler_options(module->compiler, &options) != SPVC_SUCCESS) return NULL;
    for (size_t i = 0; i < FSKI_COUNT(settings); i++)
        spvc_compiler_options_set_uint(options, settings[i].option, settings[i].value);
    spvc_compiler_install_compiler_options(module->compiler, options);
    const char *code;
    return spvc_compiler_compile(module->compiler, &code) == SPVC_SUCCESS ? code : NULL;
}

static bool starts_with(const char *text, const char *prefix) { return strncmp(text, prefix, strlen(prefix)) == 0; }

static void add_body(fski_text *text, const char *code) {
    fski_text_add(text, "\n");
    while (*code) {
        size_t length = strcspn(code, "\n");
        length += code[length] == '\n';
        if (!starts_with(code, "#version ") && !starts_with(code, "#extension ") && !starts_with(code, "precision "))
            fski_text_append(text, code, length);
        code += length;
    }
}

static void add_high_precision(fski_text *text, bool compute) {
    static const char *const TYPES[] = {"float", "int", "sampler2DShadow", "sampler2DArrayShadow", "samplerCubeShadow"};
    static const char *const FAMILIES[] = {"sampler", "isampler", "usampler", "image", "iimage", "uimage"};
    static const char *const SHAPES[] = {"2D", "2DArray", "3D", "Cube"};
    char line[MAX_NAME_BYTES];
    for (size_t i = 0; i < FSKI_COUNT(TYPES); i++) {
        snprintf(line, sizeof line, "precision highp %s;\n", TYPES[i]);
        fski_text_add(text, line);
    }
    for (size_t family = 0; family < (compute ? FSKI_COUNT(FAMILIES) : FSKI_COUNT(FAMILIES) / 2); family++) {
        for (size_t shape = 0; shape < FSKI_COUNT(SHAPES); shape++) {
            snprintf(line, sizeof line, "precision highp %s%s;\n", FAMILIES[family], SHAPES[shape]);
            fski_text_add(text, line);
        }
    }
}

static void assemble(fski_text *text, const char *code, fsk_stage stage, dialect target, bool lines) {
    char version[MAX_NAME_BYTES];
    snprintf(version, sizeof version, "#version %u %s\n", target.version, target.es ? "es" : "core");
    fski_text_add(text, version);
    if (lines) fski_text_add(text, "#extension GL_GOOGLE_cpp_style_line_directive : require\n");
    if (target.es) add_high_precision(text, stage == FSK_STAGE_COMPUTE);
    if (fski_find_word(code, "gl_InstanceID")) fski_text_add(text, "uniform int " FSK_GLSL_FIRST_INSTANCE ";\n");
    if (target.es && fski_find_word(code, "gl_VertexID"))
        fski_text_add(text, "uniform int " FSK_GLSL_BASE_VERTEX ";\n");
    add_body(text, code);
    fski_text_replace_word(text, "gl_InstanceID", "(gl_InstanceID + " FSK_GLSL_FIRST_INSTANCE ")");
    if (target.es) fski_text_replace_word(text, "gl_VertexID", "(gl_VertexID + " FSK_GLSL_BASE_VERTEX ")");
    fski_text_replace_word(text, "gl_PointCoord", "vec2(gl_PointCoord.x, 1.0 - gl_PointCoord.y)");
}

/* ---- Checking ---- */

/* Gives glslang's first complaint, as "FILE:LINE: 'WORD' : CAUSE". */
static bool parses(const char *code, fsk_stage stage, char fault[MAX_FAULT_BYTES]) {
    static const glslang_stage_t STAGES[] = {GLSLANG_STAGE_VERTEX, GLSLANG_STAGE_FRAGMENT, GLSLANG_STAGE_COMPUTE};
    glslang_input_t input = {.language = GLSLANG_SOURCE_GLSL,
                             .stage = STAGES[stage],
                             .code = code,
                             .default_version = 100,
                             .default_profile = GLSLANG_NO_PROFILE,
                             .resource = glslang_default_resource()};
    glslang_shader_t *shader = glslang_shader_create(&input);
    bool parsed = glslang_shader_preprocess(shader, &input) && glslang_shader_parse(shader, &input);
    const char *error = parsed ? NULL : strstr(glslang_shader_get_info_log(shader), "ERROR: ");
    if (error) {
        error += strlen("ERROR: ");
        int length = (int)strcspn(error, "\n");
        while (length > 0 && error[length - 1] == ' ') length--;
        snprintf(fault, MAX_FAULT_BYTES, "%.*s", length, error);
    }
    glslang_shader_delete(shader);
    return parsed;
}

/*
 * Leaves `fault` empty if all is well. With `lines`, SPIRV-Cross is given a version that can say anything, since it
 * would name no line itself; glslang, held to the real version, then finds the place.
 */
static fsk_result translate(const fski_job *job, const fski_unit *unit, dialect target, bool lines, fski_text *text,
                            char fault[MAX_FAULT_BYTES]) {
    fski_module module;
    FSKI_TRY(fski_module_open(job, lines ? &unit->lined_spirv : &unit->code[FSK_SHADER_SPIRV], &module));
    prepare_for_gl(job, &module, unit->stage, target.es);
    const char *code = cross_compile(&module, target, lines);
    if (!code && lines) {
        FSKI_TRY(fski_module_open(job, &unit->lined_spirv, &module));
        prepare_for_gl(job, &module, unit->stage, target.es);
        code = cross_compile(&module, (dialect){.version = RICHEST_VERSION}, lines);
    }
    if (!code) {
        if (!fault[0]) snprintf(fault, MAX_FAULT_BYTES, "%s", spvc_context_get_last_error_string(job->cross));
        return FSK_OK;
    }
    assemble(text, code, unit->stage, target, lines);
    if (text->failed) return fski_job_out_of_memory(job);
    if (!parses(text->bytes, unit->stage, fault) && !fault[0]) snprintf(fault, MAX_FAULT_BYTES, "it does not parse");
    return FSK_OK;
}

static fsk_result report(const fski_job *job, const fski_unit *unit, dialect target, const char *fault) {
    char lead[MAX_NAME_BYTES], word[MAX_NAME_BYTES] = "";
    snprintf(lead, sizeof lead, "GLSL %s%u cannot express this", target.es ? "ES " : "", target.version);
    const char *cause = strstr(fault, ": '");
    if (!cause) return fski_job_refuse(job, unit, NULL, "%s: %s", lead, fault);
    if (!starts_with(fault, "0:"))
        return fsk_host_fail(job->host, FSK_ERROR_BAD_DATA, "%.*s: error: %s%s", (int)(cause - fault), fault, lead,
                             cause);
    /* Declarations carry no line, so look for the word that glslang quotes. */
    snprintf(word, sizeof word, "%.*s", (int)fski_word_length(cause + 3), cause + 3);
    return fski_job_refuse(job, unit, word, "%s%s", lead, cause);
}

/* SPIRV-Cross would stand a uniform of its own in for these, which no backend sets. */
static fsk_result refuse_draw_parameters(const fski_job *job, const fski_unit *unit) {
    static const char *const WORDS[] = {"gl_BaseInstance",  "gl_BaseInstanceARB", "gl_BaseVertex",
                                        "gl_BaseVertexARB", "gl_DrawID",          "gl_DrawIDARB"};
    for (size_t i = 0; i < FSKI_COUNT(WORDS); i++)
        if (fski_find_word(unit->source.bytes, WORDS[i]))
            return fski_job_refuse(job, unit, WORDS[i], "GLSL ES has no %s; pass it as a uniform", WORDS[i]);
    return FSK_OK;
}

fsk_result fski_glsl_generate(const fski_job *job, fski_unit *unit, fsk_shader_language language) {
    FSKI_TRY(refuse_draw_parameters(job, unit));
    bool es = language == FSK_SHADER_GLSL_ES, compute = unit->stage == FSK_STAGE_COMPUTE;
    dialect target = {es, compute ? (es ? 310 : 430) : (es ? 300 : 330)};
    char fault[MAX_FAULT_BYTES] = "";
    fski_text *text = &unit->code[language];
    FSKI_TRY(translate(job, unit, target, false, text, fault));
    if (!fault[0]) return FSK_OK;
    fski_text_free(text);
    FSKI_TRY(translate(job, unit, target, true, text, fault));
    return report(job, unit, target, fault);
}
