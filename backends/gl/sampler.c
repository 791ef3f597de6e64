#include "internal.h"

static void configure(const gl_device *device, GLuint name, const fsk_sampler_desc *desc, fsk_mip_filter mip_filter) {
    static const GLint filters[FSK_MIP_FILTER_COUNT][FSK_FILTER_COUNT] = {
        [FSK_MIP_LINEAR] = {GL_LINEAR_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_LINEAR},
        [FSK_MIP_NEAREST] = {GL_LINEAR_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_NEAREST},
        [FSK_MIP_NONE] = {GL_LINEAR, GL_NEAREST},
    };
    static const GLint wraps[FSK_WRAP_COUNT] = {
        [FSK_WRAP_CLAMP] = GL_CLAMP_TO_EDGE, [FSK_WRAP_REPEAT] = GL_REPEAT, [FSK_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    const GladGLContext *gl = &device->gl;
    gl->SamplerParameteri(name, GL_TEXTURE_MIN_FILTER, filters[mip_filter][desc->min_filter]);
    gl->SamplerParameteri(name, GL_TEXTURE_MAG_FILTER, filters[FSK_MIP_NONE][desc->mag_filter]);
    gl->SamplerParameteri(name, GL_TEXTURE_WRAP_S, wraps[desc->wrap_u]);
    gl->SamplerParameteri(name, GL_TEXTURE_WRAP_T, wraps[desc->wrap_v]);
    gl->SamplerParameteri(name, GL_TEXTURE_WRAP_R, wraps[desc->wrap_w]);
    gl->SamplerParameterf(name, GL_TEXTURE_MIN_LOD, desc->min_lod);
    if (desc->max_lod > 0) gl->SamplerParameterf(name, GL_TEXTURE_MAX_LOD, desc->max_lod);
    if (desc->max_anisotropy > 1) gl->SamplerParameterf(name, GL_TEXTURE_MAX_ANISOTROPY, (float)desc->max_anisotropy);
    if (desc->comparison) {
        gl->SamplerParameteri(name, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        gl->SamplerParameteri(name, GL_TEXTURE_COMPARE_FUNC, (GLint)fski_gl_compare(desc->compare));
    }
    fski_gl_label(device, GL_SAMPLER, name, desc->label);
}

fsk_result fski_gl_create_sampler(gl_device *device, const fsk_sampler_desc *desc, void **created) {
    gl_sampler *sampler = fsk_host_allocate(device->host, 1, sizeof *sampler);
    if (!sampler) return fski_gl_out_of_host_memory(device->host);
    device->gl.GenSamplers(FSKI_COUNT(sampler->names), sampler->names);
    if (!sampler->names[1]) {
        fsk_host_free(device->host, sampler);
        return fsk_host_fail(device->host, FSK_ERROR_DRIVER, "the driver made no sampler");
    }
    configure(device, sampler->names[0], desc, desc->mip_filter);
    configure(device, sampler->names[1], desc, FSK_MIP_NONE);
    *created = sampler;
    return FSK_OK;
}
