/* SPIR-V is left unoptimised: drivers optimise it anyway, and reflection needs its names and unused declarations. */
#include "job.h"

#include <string.h>

enum { BOUND_WORD = 3, HEADER_WORDS = 5 };

static bool lowers_precision(SpvOp op, const uint32_t *words) {
    return (op == SpvOpDecorate && words[2] == SpvDecorationRelaxedPrecision) ||
           (op == SpvOpMemberDecorate && words[3] == SpvDecorationRelaxedPrecision);
}

static bool refers_to_source(SpvOp op) {
    return op == SpvOpString || op == SpvOpSource || op == SpvOpSourceContinued || op == SpvOpSourceExtension ||
           op == SpvOpLine || op == SpvOpNoLine || op == SpvOpModuleProcessed;
}

/* Precision is always high; and a pack holds no paths, so it is the same wherever it is built. */
static void copy_instructions(const fski_text *from, bool keep_lines, fski_text *to) {
    const uint32_t *words = (const void *)from->bytes, *end = words + from->size / sizeof *words;
    fski_text_append(to, words, HEADER_WORDS * sizeof *words);
    for (words += HEADER_WORDS; words < end; words += *words >> SpvWordCountShift) {
        SpvOp op = (SpvOp)(*words & SpvOpCodeMask);
        if (lowers_precision(op, words) || (!keep_lines && refers_to_source(op))) continue;
        fski_text_append(to, words, (*words >> SpvWordCountShift) * sizeof *words);
    }
}

static bool is_shaders_own(uint32_t storage) {
    return storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate;
}

/* Gives each variable that has no first value a null one, whose id is that of its pointer type plus the old bound. */
static void zero_variables(fski_text *spirv) {
    fski_text to = {.host = spirv->host};
    uint32_t *words = (void *)spirv->bytes, *end = words + spirv->size / sizeof *words, bound = words[BOUND_WORD];
    words[BOUND_WORD] *= 2;
    fski_text_append(&to, words, HEADER_WORDS * sizeof *words);
    for (words += HEADER_WORDS; words < end; words += *words >> SpvWordCountShift) {
        if (*words == (4U << SpvWordCountShift | SpvOpVariable) && is_shaders_own(words[3])) {
            const uint32_t variable[] = {5U << SpvWordCountShift | SpvOpVariable, words[1], words[2], words[3],
                                         bound + words[1]};
            fski_text_append(&to, variable, sizeof variable);
            continue;
        }
        fski_text_append(&to, words, (*words >> SpvWordCountShift) * sizeof *words);
        if ((*words & SpvOpCodeMask) == SpvOpTypePointer && is_shaders_own(words[2])) {
            const uint32_t null[] = {3U << SpvWordCountShift | SpvOpConstantNull, words[3], bound + words[1]};
            fski_text_append(&to, null, sizeof null);
        }
    }
    fski_text_free(spirv);
    *spirv = to;
}

fsk_result fski_spirv_compile(fski_job *job, fski_unit *unit) {
    shaderc_compile_options_t options = shaderc_compile_options_initialize();
    if (!options) return fski_job_out_of_memory(job);
    shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_1);
    shaderc_compile_options_set_generate_debug_info(options);
    shaderc_compilation_result_t compiled = shaderc_compile_into_spv(
        job->shaderc, unit->source.bytes, unit->source.size, fski_unit_kind(unit), unit->path, "main", options);
    shaderc_compile_options_release(options);

    fski_text spirv = {.host = job->host};
    FSKI_TRY(fski_job_collect(job, compiled, &spirv));
    if (fski_find_word(unit->source.bytes, "fsk_zero_variables")) zero_variables(&spirv);
    if (spirv.failed) {
        fski_text_free(&spirv);
        return fski_job_out_of_memory(job);
    }
    copy_instructions(&spirv, true, &unit->lined_spirv);
    copy_instructions(&spirv, false, &unit->code[FSK_SHADER_SPIRV]);
    fski_text_free(&spirv);
    return unit->lined_spirv.failed || unit->code[FSK_SHADER_SPIRV].failed ? fski_job_out_of_memory(job) : FSK_OK;
}

fsk_result fski_spirv_check_capabilities(const fski_job *job, const fski_unit *unit) {
    const SpvCapability *capabilities;
    size_t count = 0;
    spvc_compiler_get_declared_capabilities(unit->module.compiler, &capabilities, &count);
    for (size_t i = 0; i < count; i++)
        if (capabilities[i] != SpvCapabilityShader && capabilities[i] != SpvCapabilityImageQuery)
            return fski_job_refuse(job, unit, NULL,
                                   "the shader needs SPIR-V capability %u, which Vulkan makes optional",
                                   (unsigned)capabilities[i]);
    return FSK_OK;
}
