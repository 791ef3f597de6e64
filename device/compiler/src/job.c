#include "job.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

fsk_result fski_job_out_of_memory(const fski_job *job) {
    return fsk_host_fail(job->host, FSK_ERROR_OUT_OF_MEMORY, "fsk_compiler_compile: out of memory");
}

fsk_result fski_job_refuse(const fski_job *job, const fski_unit *unit, const char *word, const char *format, ...) {
    char cause[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);

    const char *at = word ? fski_find_declaration(unit->source.bytes, word) : NULL;
    if (!at) return fsk_host_fail(job->host, FSK_ERROR_BAD_DATA, "%s: error: %s", unit->path, cause);
    fski_place place = fski_find_place(unit->source.bytes, unit->path, at);
    return fsk_host_fail(job->host, FSK_ERROR_BAD_DATA, "%.*s:%ld: error: %s", place.file_length, place.file,
                         place.line, cause);
}

/* The log without its last newline, or its closing "2 errors generated." */
static int trimmed_length(const char *log) {
    const char *end = strstr(log, " generated.\n");
    if (!end) end = log + strlen(log);
    else
        while (end > log && end[-1] != '\n') end--;
    while (end > log && end[-1] == '\n') end--;
    return (int)(end - log);
}

fsk_result fski_job_collect(const fski_job *job, shaderc_compilation_result_t result, fski_text *output) {
    if (!result) return fski_job_out_of_memory(job);
    const char *log = shaderc_result_get_error_message(result);
    fsk_result outcome = FSK_OK;
    if (shaderc_result_get_compilation_status(result) != shaderc_compilation_status_success) {
        outcome = fsk_host_fail(job->host, FSK_ERROR_BAD_DATA, "%.*s", trimmed_length(log), log);
    } else {
        if (shaderc_result_get_num_warnings(result) > 0)
            fsk_host_note(job->host, FSK_SEVERITY_WARNING, "%.*s", trimmed_length(log), log);
        fski_text_append(output, shaderc_result_get_bytes(result), shaderc_result_get_length(result));
        if (output->failed) outcome = fski_job_out_of_memory(job);
    }
    shaderc_result_release(result);
    return outcome;
}

shaderc_shader_kind fski_unit_kind(const fski_unit *unit) {
    static const shaderc_shader_kind KINDS[] = {shaderc_vertex_shader, shaderc_fragment_shader, shaderc_compute_shader};
    return KINDS[unit->stage];
}
