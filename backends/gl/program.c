/* Programs, and the pipeline cache: a run of program binaries, each filed under a hash of its source. */
#include "internal.h"

#include <stdio.h>
#include <string.h>

/* A program that reloads its shaders all day must not grow without end. */
enum { MAX_CACHE_BYTES = 32 << 20, MAX_LOG_BYTES = 2048 };

typedef struct binary_header {
    uint64_t source_hash;
    uint32_t format, size; /* The binary follows. */
} binary_header;

static const fsk_data *source_of(const gl_device *device, const fsk_shader_pack *pack, fsk_stage stage) {
    return &pack->code[stage][gl_shader_language(device)];
}

/* ---- The cache ---- */

static uint64_t hash_source(const gl_device *device, const fsk_shader_pack *pack) {
    uint64_t hash = 0;
    for (fsk_stage stage = 0; stage < FSK_STAGE_COUNT; stage++) {
        const fsk_data *source = source_of(device, pack, stage);
        hash = fski_mix(hash, fski_hash(source->bytes, source->size));
    }
    return hash;
}

fsk_result fski_gl_load_binaries(gl_device *device, fsk_data cache) {
    if (cache.size == 0 || !device->caps.program_binary) return FSK_OK;
    if (!fsk_host_reserve(device->host, &device->binaries, &device->binaries_capacity, cache.size, 1))
        return fski_gl_out_of_host_memory(device->host);
    memcpy(device->binaries, cache.bytes, cache.size);
    device->binaries_size = cache.size;
    return FSK_OK;
}

fsk_result fski_gl_save_binaries(void *self, void **bytes, size_t *size) {
    const gl_device *device = self;
    *bytes = NULL;
    *size = 0;
    if (device->binaries_size == 0) return FSK_OK;
    *bytes = fsk_host_allocate(device->host, 1, device->binaries_size);
    if (!*bytes) return fski_gl_out_of_host_memory(device->host);
    memcpy(*bytes, device->binaries, device->binaries_size);
    *size = device->binaries_size;
    return FSK_OK;
}

static bool is_linked(const GladGLContext *gl, GLuint program) {
    GLint linked = GL_FALSE;
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    return linked;
}

/* A driver may refuse any binary. It is then dropped, to make way for a fresh one. */
static bool link_from_cache(gl_device *device, GLuint program, uint64_t source_hash) {
    binary_header header;
    for (size_t at = 0; device->binaries_size - at >= sizeof header; at += sizeof header + header.size) {
        unsigned char *entry = device->binaries + at;
        memcpy(&header, entry, sizeof header);
        size_t rest = device->binaries_size - at - sizeof header;
        if (header.size > rest) break;
        if (header.source_hash != source_hash) continue;

        device->gl.ProgramBinary(program, header.format, entry + sizeof header, (GLsizei)header.size);
        if (is_linked(&device->gl, program)) return true;
        memmove(entry, entry + sizeof header + header.size, rest - header.size);
        device->binaries_size -= sizeof header + header.size;
        break;
    }
    return false;
}

static fsk_result add_to_cache(gl_device *device, GLuint program, uint64_t source_hash) {
    GLint length = 0;
    device->gl.GetProgramiv(program, GL_PROGRAM_BINARY_LENGTH, &length);
    binary_header header = {.source_hash = source_hash};
    size_t needed = device->binaries_size + sizeof header + (size_t)length;
    if (length <= 0 || needed > MAX_CACHE_BYTES) return FSK_OK;
    if (!fsk_host_reserve(device->host, &device->binaries, &device->binaries_capacity, needed, 1))
        return fski_gl_out_of_host_memory(device->host);

    unsigned char *entry = device->binaries + device->binaries_size;
    GLsizei written = 0;
    device->gl.GetProgramBinary(program, length, &written, &header.format, entry + sizeof header);
    header.size = (uint32_t)written;
    memcpy(entry, &header, sizeof header);
    if (written > 0) device->binaries_size += sizeof header + header.size;
    return FSK_OK;
}

/* ---- Compiling ---- */

static fsk_result report_failure(const gl_device *device, GLuint program, const GLuint shaders[FSK_STAGE_COUNT]) {
    static const char *const names[FSK_STAGE_COUNT] = {"vertex", "fragment", "compute"};
    char log[MAX_LOG_BYTES] = "";
    for (fsk_stage stage = 0; stage < FSK_STAGE_COUNT; stage++) {
        GLint compiled = GL_TRUE;
        if (shaders[stage]) device->gl.GetShaderiv(shaders[stage], GL_COMPILE_STATUS, &compiled);
        if (compiled) continue;
        device->gl.GetShaderInfoLog(shaders[stage], sizeof log, NULL, log);
        return fsk_host_fail(device->host, FSK_ERROR_DRIVER, "the driver refused the %s shader: %s", names[stage], log);
    }
    device->gl.GetProgramInfoLog(program, sizeof log, NULL, log);
    return fsk_host_fail(device->host, FSK_ERROR_DRIVER, "the driver could not link the program: %s", log);
}

static const char DEFAULT_POINT_SIZE[] = "{\n    gl_PointSize = 1.0;";

/*
 * Where a vertex shader does nothing with the point size but start with the compiler's default, or NULL. Desktop GL
 * has that default as state, and an output that triangles do not need slows every draw on llvmpipe.
 */
static const char *find_needless_point_size(const gl_device *device, const fsk_data *source) {
    if (device->caps.es || source->size == 0) return NULL;
    const char *found = strstr(source->bytes, DEFAULT_POINT_SIZE);
    if (!found || strstr(source->bytes, "gl_PointSize") < found) return NULL;
    return strstr(found + strlen(DEFAULT_POINT_SIZE), "gl_PointSize") ? NULL : found;
}

static void set_source(const gl_device *device, GLuint shader, const fsk_data *source) {
    const char *text = source->bytes, *needless = find_needless_point_size(device, source);
    const GLchar *parts[] = {text, needless ? needless + strlen(DEFAULT_POINT_SIZE) : ""};
    const GLint lengths[] = {needless ? (GLint)(needless - text) + 1 : -1, -1}; /* The brace stays. */
    device->gl.ShaderSource(shader, FSKI_COUNT(parts), parts, lengths);
}

static fsk_result link_from_source(const gl_device *device, GLuint program, const fsk_shader_pack *pack) {
    static const GLenum kinds[FSK_STAGE_COUNT] = {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER, GL_COMPUTE_SHADER};
    const GladGLContext *gl = &device->gl;
    GLuint shaders[FSK_STAGE_COUNT] = {0};
    for (fsk_stage stage = 0; stage < FSK_STAGE_COUNT; stage++) {
        const fsk_data *source = source_of(device, pack, stage);
        if (source->size == 0) continue;
        shaders[stage] = gl->CreateShader(kinds[stage]);
        set_source(device, shaders[stage], source);
        gl->CompileShader(shaders[stage]);
        gl->AttachShader(program, shaders[stage]);
    }
    if (device->caps.program_binary) gl->ProgramParameteri(program, GL_PROGRAM_BINARY_RETRIEVABLE_HINT, GL_TRUE);
    gl->LinkProgram(program);
    fsk_result result = is_linked(gl, program) ? FSK_OK : report_failure(device, program, shaders);
    for (fsk_stage stage = 0; stage < FSK_STAGE_COUNT; stage++) {
        if (!shaders[stage]) continue;
        gl->DetachShader(program, shaders[stage]);
        gl->DeleteShader(shaders[stage]);
    }
    return result;
}

static fsk_result link_program(gl_device *device, GLuint program, const fsk_shader_pack *pack) {
    if (!device->caps.program_binary) return link_from_source(device, program, pack);
    uint64_t source_hash = hash_source(device, pack);
    if (link_from_cache(device, program, source_hash)) return FSK_OK;
    fsk_result result = link_from_source(device, program, pack);
    return result == FSK_OK ? add_to_cache(device, program, source_hash) : result;
}

static void bind_block(const GladGLContext *gl, GLuint program, const char *name, GLuint slot) {
    GLuint index = gl->GetUniformBlockIndex(program, name);
    if (index != GL_INVALID_INDEX) gl->UniformBlockBinding(program, index, slot);
}

/* A resource that the code never reads has no location, and GL ignores a location of -1. */
static void assign_slots(const GladGLContext *gl, GLuint program, const fsk_reflection *reflection) {
    bind_block(gl, program, FSK_GLSL_DRAW_UNIFORMS, DRAW_UNIFORM_SLOT);
    if (reflection->workgroup_size[0]) return;
    gl->UseProgram(program);
    for (uint32_t i = 0; i < reflection->resource_count; i++) {
        unsigned slot = reflection->resources[i].slot;
        char name[32];
        if (reflection->resources[i].kind == FSK_RESOURCE_UNIFORM_BUFFER) {
            snprintf(name, sizeof name, FSK_GLSL_UNIFORM_BUFFER, slot);
            bind_block(gl, program, name, slot);
        } else {
            snprintf(name, sizeof name, FSK_GLSL_SAMPLED_TEXTURE, slot);
            gl->Uniform1i(gl->GetUniformLocation(program, name), (GLint)slot);
        }
    }
}

fsk_result fski_gl_create_program(gl_device *device, const fsk_backend_program *desc, void **created) {
    const GladGLContext *gl = &device->gl;
    gl_program *program = fsk_host_allocate(device->host, 1, sizeof *program);
    if (!program) return fski_gl_out_of_host_memory(device->host);
    program->name = gl->CreateProgram();
    fsk_result result = link_program(device, program->name, desc->pack);
    if (result != FSK_OK) {
        gl->DeleteProgram(program->name);
        fsk_host_free(device->host, program);
        return result;
    }
    fski_gl_label(device, GL_PROGRAM, program->name, desc->label);
    assign_slots(gl, program->name, &desc->pack->reflection);
    program->writes_point_size = !find_needless_point_size(device, source_of(device, desc->pack, FSK_STAGE_VERTEX));
    program->first_instance.location = gl->GetUniformLocation(program->name, FSK_GLSL_FIRST_INSTANCE);
    program->base_vertex.location = gl->GetUniformLocation(program->name, FSK_GLSL_BASE_VERTEX);
    *created = program;
    return FSK_OK;
}
