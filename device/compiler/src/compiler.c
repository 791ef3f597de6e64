#include "job.h"

#include <glslang/Include/glslang_c_interface.h>

struct fsk_compiler {
    fsk_host host;
    shaderc_compiler_t shaderc;
    fski_text pack;
};

fsk_result fsk_compiler_create(const fsk_host *host, fsk_compiler **compiler) {
    if (!compiler) return fsk_host_fail(host, FSK_ERROR_INVALID_ARGUMENT, "fsk_compiler_create: `compiler` is NULL");
    *compiler = NULL;
    fsk_compiler *made = fsk_host_allocate(host, 1, sizeof *made);
    if (made) made->shaderc = shaderc_compiler_initialize();
    if (!made || !made->shaderc) {
        fsk_host_free(host, made);
        return fsk_host_fail(host, FSK_ERROR_OUT_OF_MEMORY, "fsk_compiler_create: out of memory");
    }
    glslang_initialize_process(); /* Counted, so compilers can come and go in any order. */
    if (host) made->host = *host;
    made->pack.host = &made->host;
    *compiler = made;
    return FSK_OK;
}

void fsk_compiler_destroy(fsk_compiler *compiler) {
    if (!compiler) return;
    glslang_finalize_process();
    shaderc_compiler_release(compiler->shaderc);
    fski_text_free(&compiler->pack);
    fsk_host host = compiler->host;
    fsk_host_free(&host, compiler);
}

static bool is_given(fsk_shader_source source) { return source.path || source.text; }

static bool is_whole(const char *const *list, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!list || !list[i]) return false;
    return true;
}

static const char *find_misuse(const fsk_compile_desc *desc) {
    bool drawing = !is_given(desc->compute);
    if (is_given(desc->vertex) != drawing || is_given(desc->fragment) != drawing)
        return "give a vertex and a fragment source, or a compute source alone";
    if (!is_whole(desc->defines, desc->define_count)) return "a define is NULL";
    if (!is_whole(desc->include_folders, desc->include_folder_count)) return "an include folder is NULL";
    if (desc->languages > FSK_ALL_SHADER_LANGUAGES) return "`languages` has a bit that is no language's";
    return NULL;
}

static fsk_result add_unit(fski_job *job, fsk_stage stage, fsk_shader_source source) {
    static const char *const UNNAMED[] = {"vertex", "fragment", "compute"};
    if (!is_given(source)) return FSK_OK;
    fski_text empty = {.host = job->host};
    fski_unit *unit = &job->units[job->unit_count++];
    *unit = (fski_unit){.stage = stage, .path = source.path ? source.path : UNNAMED[stage]};
    unit->source = unit->lined_spirv = empty;
    for (int language = 0; language < FSK_SHADER_LANGUAGE_COUNT; language++) unit->code[language] = empty;

    FSKI_TRY(fski_source_preprocess(job, unit, source));
    FSKI_TRY(fski_spirv_compile(job, unit));
    return fski_module_open(job, &unit->code[FSK_SHADER_SPIRV], &unit->module);
}

static fsk_result run_job(fski_job *job, fski_text *pack) {
    if (spvc_context_create(&job->cross) != SPVC_SUCCESS) return fski_job_out_of_memory(job);
    FSKI_TRY(add_unit(job, FSK_STAGE_VERTEX, job->desc->vertex));
    FSKI_TRY(add_unit(job, FSK_STAGE_FRAGMENT, job->desc->fragment));
    FSKI_TRY(add_unit(job, FSK_STAGE_COMPUTE, job->desc->compute));
    FSKI_TRY(fski_resources_reflect(job));
    FSKI_TRY(fski_interface_reflect(job));
    for (size_t i = 0; i < job->unit_count; i++) {
        FSKI_TRY(fski_glsl_generate(job, &job->units[i], FSK_SHADER_GLSL_ES));
        FSKI_TRY(fski_glsl_generate(job, &job->units[i], FSK_SHADER_GLSL));
        FSKI_TRY(fski_spirv_check_capabilities(job, &job->units[i]));
    }
    fski_pack_write(job, pack);
    return pack->failed ? fski_job_out_of_memory(job) : FSK_OK;
}

static void free_job(fski_job *job) {
    for (size_t i = 0; i < job->unit_count; i++) {
        fski_unit *unit = &job->units[i];
        fski_text_free(&unit->source);
        fski_text_free(&unit->lined_spirv);
        for (int language = 0; language < FSK_SHADER_LANGUAGE_COUNT; language++) fski_text_free(&unit->code[language]);
    }
    if (job->cross) spvc_context_destroy(job->cross);
}

fsk_result fsk_compiler_compile(fsk_compiler *compiler, const fsk_compile_desc *desc, fsk_data *pack) {
    if (pack) *pack = (fsk_data){0};
    if (!compiler) return FSK_ERROR_INVALID_ARGUMENT;
    const char *misuse = desc && pack ? find_misuse(desc) : "an argument is NULL";
    if (misuse) return fsk_host_fail(&compiler->host, FSK_ERROR_INVALID_ARGUMENT, "fsk_compiler_compile: %s", misuse);

    fski_text_free(&compiler->pack);
    fski_job job = {.host = &compiler->host, .desc = desc, .shaderc = compiler->shaderc};
    fsk_result result = run_job(&job, &compiler->pack);
    free_job(&job);
    if (result == FSK_OK) *pack = (fsk_data){compiler->pack.bytes, compiler->pack.size};
    return result;
}
