/*
 * Compiles Vulkan-flavoured GLSL 450 into a shader pack, which runs on every backend. docs/shaders.md has the rules.
 * frisket-shaderc does the same at build time, so most programs need not link this.
 */
#ifndef FRISKET_COMPILER_H
#define FRISKET_COMPILER_H

#include <frisket/shader_pack.h>

FSK_BEGIN_DECLS

typedef struct fsk_compiler fsk_compiler;

enum {
    FSK_MAX_SHADER_BYTES = 1 << 20, /**< In one source or included file. */
    FSK_MAX_INCLUDE_DEPTH = 32,
    FSK_MAX_INCLUDES = 1024, /**< In one stage, counting repeats. */
    FSK_MAX_VARYINGS = 15,   /**< Locations between the stages: what OpenGL ES 3.0 promises. */
};

/** Give a path to have the file read, or text, or text and the path that it is to be known by. */
typedef struct fsk_shader_source {
    const char *path; /**< Messages name it, and `#include "..."` starts from its folder. */
    const char *text;
} fsk_shader_source;

/** Give a vertex and a fragment source, which may be the same, or a compute source. */
typedef struct fsk_compile_desc {
    fsk_shader_source vertex, fragment, compute;
    const char *const *defines; /**< "NAME" or "NAME=VALUE". FSK_VERTEX, FSK_FRAGMENT or FSK_COMPUTE is added. */
    size_t define_count;
    const char *const *include_folders;
    size_t include_folder_count;
    void (*on_file)(void *user, const char *path); /**< Optional: told of each file read, perhaps more than once. */
    void *user;
    /** `1 << language` for each fsk_shader_language to store. Default: all. The source is checked against all. */
    uint32_t languages;
} fsk_compile_desc;

/**
 * Creates a compiler, for one thread at a time. Its first compile is much the slowest, so keep it. `host` is copied,
 * and may be NULL. shaderc and SPIRV-Cross take their own working memory from the C++ heap.
 */
FSK_API fsk_result fsk_compiler_create(const fsk_host *host, fsk_compiler **compiler);

/**
 * Compiles a program into bytes for fsk_program_desc::pack, valid until the compiler's next compile or its end.
 * A fault in the source is FSK_ERROR_BAD_DATA, with a message of the form "FILE:LINE: error: CAUSE".
 */
FSK_API fsk_result fsk_compiler_compile(fsk_compiler *compiler, const fsk_compile_desc *desc, fsk_data *pack);

/** Destroys a compiler. NULL is ignored. */
FSK_API void fsk_compiler_destroy(fsk_compiler *compiler);

FSK_END_DECLS
#endif
