/*
 * The stored form of a shader pack, for its reader here and its writer in the compiler. docs/shaders.md describes it.
 *
 * Every later release must open today's packs. So an enum is stored as its index in a table below, never as its own
 * value, and those tables only ever grow at the end.
 */
#ifndef FRISKET_SHADER_PACK_FORMAT_H
#define FRISKET_SHADER_PACK_FORMAT_H

#include "../common/basics.h"

#include <frisket/shader_pack.h>

#define FSKI_TAG(a, b, c, d) ((a) | (b) << 8 | (c) << 16 | (d) << 24)

enum {
    FSKI_PACK_MAGIC = FSKI_TAG('F', 'S', 'K', 'P'),
    FSKI_PACK_VERSION = 1,
    FSKI_PACK_HEADER_BYTES = 16, /* magic, version, size, checksum */

    FSKI_PACK_CODE = FSKI_TAG('C', 'O', 'D', 'E'),
    FSKI_PACK_INPUT = FSKI_TAG('I', 'N', 'P', 'T'),
    FSKI_PACK_OUTPUT = FSKI_TAG('O', 'U', 'T', 'P'),
    FSKI_PACK_RESOURCE = FSKI_TAG('R', 'S', 'R', 'C'),
    FSKI_PACK_SIZES = FSKI_TAG('S', 'I', 'Z', 'E'),

    FSKI_PACK_COMPARISON = 1 << 0,
    FSKI_PACK_WRITABLE = 1 << 1,
};

static const int FSKI_PACK_STAGES[] = {FSK_STAGE_VERTEX, FSK_STAGE_FRAGMENT, FSK_STAGE_COMPUTE};
static const int FSKI_PACK_LANGUAGES[] = {FSK_SHADER_SPIRV, FSK_SHADER_GLSL, FSK_SHADER_GLSL_ES};
static const int FSKI_PACK_SCALARS[] = {FSK_SCALAR_FLOAT, FSK_SCALAR_UINT, FSK_SCALAR_INT};
static const int FSKI_PACK_RESOURCE_KINDS[] = {FSK_RESOURCE_UNIFORM_BUFFER, FSK_RESOURCE_SAMPLED_TEXTURE,
                                               FSK_RESOURCE_STORAGE_BUFFER, FSK_RESOURCE_STORAGE_TEXTURE};
static const int FSKI_PACK_TEXTURE_KINDS[] = {FSK_TEXTURE_2D, FSK_TEXTURE_2D_ARRAY, FSK_TEXTURE_3D, FSK_TEXTURE_CUBE};
static const int FSKI_PACK_FORMATS[] = {FSK_FORMAT_NONE,        FSK_FORMAT_RGBA8,        FSK_FORMAT_RGBA8_SNORM,
                                        FSK_FORMAT_RGBA8_UINT,  FSK_FORMAT_RGBA8_SINT,   FSK_FORMAT_RGBA16_UINT,
                                        FSK_FORMAT_RGBA16_SINT, FSK_FORMAT_RGBA16_FLOAT, FSK_FORMAT_R32_UINT,
                                        FSK_FORMAT_R32_SINT,    FSK_FORMAT_R32_FLOAT,    FSK_FORMAT_RGBA32_UINT,
                                        FSK_FORMAT_RGBA32_SINT, FSK_FORMAT_RGBA32_FLOAT};

/* As frisket-shaderc takes them. */
static const char *const FSKI_LANGUAGE_NAMES[FSK_SHADER_LANGUAGE_COUNT] = {
    [FSK_SHADER_SPIRV] = "spirv", [FSK_SHADER_GLSL] = "glsl", [FSK_SHADER_GLSL_ES] = "glsl-es"};

/* How many resources of each kind a program may have. */
static const uint32_t FSKI_RESOURCE_LIMITS[FSK_RESOURCE_KIND_COUNT] = {
    [FSK_RESOURCE_UNIFORM_BUFFER] = FSK_MAX_UNIFORM_BUFFERS,
    [FSK_RESOURCE_SAMPLED_TEXTURE] = FSK_MAX_SAMPLED_TEXTURES,
    [FSK_RESOURCE_STORAGE_BUFFER] = FSK_MAX_STORAGE_BUFFERS,
    [FSK_RESOURCE_STORAGE_TEXTURE] = FSK_MAX_STORAGE_TEXTURES,
};

/* 32-bit FNV-1a of all that follows the header. */
static inline uint32_t fski_pack_checksum(const uint8_t *pack, size_t size) {
    uint32_t hash = 2166136261U;
    for (size_t i = FSKI_PACK_HEADER_BYTES; i < size; i++) hash = (hash ^ pack[i]) * 16777619U;
    return hash;
}

#endif
