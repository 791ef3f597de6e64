/*
 * One program on its way through the compiler:
 *
 *   source.c       reads and preprocesses each stage
 *   spirv.c        compiles it to SPIR-V
 *   resources.c    reflects and checks the bindings and draw uniforms
 *   interface.c    does the same for inputs, outputs and varyings
 *   glsl.c         turns the SPIR-V into GLSL and GLSL ES, and has glslang check the result
 *   pack_writer.c  stores it all
 *
 * Whatever one backend could not run is refused for all, so a program that compiles runs everywhere.
 */
#ifndef FRISKET_COMPILER_JOB_H
#define FRISKET_COMPILER_JOB_H

#include "shader_pack_format.h"
#include "text.h"

#include <frisket/compiler.h>

#include <shaderc/shaderc.h>
#include <spirv_cross_c.h>

/* A stage's SPIR-V as SPIRV-Cross sees it. It lasts as long as the job. */
typedef struct fski_module {
    spvc_compiler compiler;
    spvc_resources resources;
} fski_module;

typedef struct fski_declarations {
    const spvc_reflected_resource *items;
    size_t count;
} fski_declarations;

typedef struct fski_unit {
    fsk_stage stage;
    const char *path;
    fski_text source;      /* Preprocessed. */
    fski_text lined_spirv; /* With the source's line numbers, for finding a fault. */
    fski_text code[FSK_SHADER_LANGUAGE_COUNT];
    fski_module module;
} fski_unit;

typedef struct fski_job {
    const fsk_host *host;
    const fsk_compile_desc *desc;
    shaderc_compiler_t shaderc;
    spvc_context cross;
    fski_unit units[2]; /* Vertex then fragment, or compute alone. */
    size_t unit_count;
    fsk_reflection reflection;
    /* A bit for each location, as the fragment stage declares it. */
    uint32_t flat_varyings, centroid_varyings, noperspective_varyings;
} fski_job;

fsk_result fski_source_preprocess(fski_job *job, fski_unit *unit, fsk_shader_source source);
fsk_result fski_spirv_compile(fski_job *job, fski_unit *unit);
fsk_result fski_spirv_check_capabilities(const fski_job *job, const fski_unit *unit);
fsk_result fski_resources_reflect(fski_job *job);
fsk_result fski_interface_reflect(fski_job *job);
fsk_result fski_glsl_generate(const fski_job *job, fski_unit *unit, fsk_shader_language language);
void fski_pack_write(const fski_job *job, fski_text *pack);

/* ---- job.c: what the steps share ---- */

fsk_result fski_job_out_of_memory(const fski_job *job);
/* Reports a fault in the source, at the line that declares `word` if there is one. */
fsk_result fski_job_refuse(const fski_job *job, const fski_unit *unit, const char *word, const char *format, ...)
    FSK_PRINTF(4);
/* Takes over a result from shaderc: reports its faults, or appends its output. */
fsk_result fski_job_collect(const fski_job *job, shaderc_compilation_result_t result, fski_text *output);
shaderc_shader_kind fski_unit_kind(const fski_unit *unit);

/* ---- module.c: questions about SPIR-V ---- */

fsk_result fski_module_open(const fski_job *job, const fski_text *spirv, fski_module *module);
fski_declarations fski_module_list(const fski_module *module, spvc_resource_type type);
spvc_type fski_module_type(const fski_module *module, spvc_type_id id);
/* A block's type name, or a variable's own. */
const char *fski_module_name(const fski_module *module, const spvc_reflected_resource *declaration);
/* Of a variable, or of a block's first member. */
uint32_t fski_module_location(const fski_module *module, const spvc_reflected_resource *declaration);
uint32_t fski_module_count_locations(const fski_module *module, spvc_type_id id);
/* With `names`, members and the structs among them must also be called the same. */
bool fski_module_same_type(const fski_module *a, spvc_type_id a_id, const fski_module *b, spvc_type_id b_id,
                           bool names);
/* The first member of a block that does not lie where std140 would put it, or NULL. */
const char *fski_module_find_non_std140(const fski_module *module, spvc_type_id block);
fsk_scalar fski_scalar_of(spvc_type type);

#endif
