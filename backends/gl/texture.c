/* Textures: our own, the caller's, and upright shadows of those of the caller's that cannot be used directly. */
#include "internal.h"

static int32_t halve(int32_t size, int32_t level) { return size >> level ? size >> level : 1; }

fsk_texture_region fski_gl_whole_level(const gl_texture *texture, int32_t level) {
    return (fsk_texture_region){
        .level = level,
        .width = halve(texture->width, level),
        .height = halve(texture->height, level),
        .depth = texture->target == GL_TEXTURE_3D ? halve(texture->depth, level) : texture->depth,
    };
}

/* ---- Storage ---- */

static void allocate_level(const GladGLContext *gl, const gl_texture *texture, int32_t level) {
    fsk_texture_region size = fski_gl_whole_level(texture, level);
    GLint internal = (GLint)texture->format.internal;
    GLenum layout = texture->format.layout ? texture->format.layout : GL_RGBA;
    GLenum type = texture->format.type ? texture->format.type : GL_UNSIGNED_BYTE;
    if (gl_is_layered(texture))
        gl->TexImage3D(texture->target, level, internal, size.width, size.height, size.depth, 0, layout, type, NULL);
    else
        for (int32_t face = 0; face < size.depth; face++)
            gl->TexImage2D(gl_face(texture, face), level, internal, size.width, size.height, 0, layout, type, NULL);
}

static void allocate_levels(const gl_device *device, const gl_texture *texture) {
    const GladGLContext *gl = &device->gl;
    GLenum target = texture->target, internal = texture->format.internal;
    gl->BindTexture(target, texture->name);
    /* Copies and image units want a texture that is complete by its own parameters, whatever its format.
     * They come first, since a driver that is given one level at a time plans its memory by them. */
    gl->TexParameteri(target, GL_TEXTURE_MAX_LEVEL, texture->levels - 1);
    gl->TexParameteri(target, GL_TEXTURE_MIN_FILTER, texture->levels > 1 ? GL_NEAREST_MIPMAP_NEAREST : GL_NEAREST);
    gl->TexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);

    if (!device->caps.texture_storage)
        for (int32_t level = 0; level < texture->levels; level++) allocate_level(gl, texture, level);
    else if (gl_is_layered(texture))
        gl->TexStorage3D(target, texture->levels, internal, texture->width, texture->height, texture->depth);
    else gl->TexStorage2D(target, texture->levels, internal, texture->width, texture->height);
}

/* Writes the same band of zeros again and again, so that a large texture needs little host memory. */
static fsk_result upload_zeros(gl_device *device, const gl_texture *texture, int32_t level) {
    const fsk_format_info *info = texture->info;
    fsk_texture_region whole = fski_gl_whole_level(texture, level), band = whole;
    size_t block_bytes = info->depth ? 8 : info->block_bytes; /* The most that GL's depth types take. */
    size_t row_bytes = gl_blocks(info, whole.width) * block_bytes, band_rows = MAX_ZERO_BYTES / row_bytes + 1;
    if (band_rows > gl_blocks(info, whole.height)) band_rows = gl_blocks(info, whole.height);
    void *zeros = fsk_host_allocate(device->host, band_rows, row_bytes);
    if (!zeros) return fski_gl_out_of_host_memory(device->host);

    int32_t band_height = (int32_t)band_rows * info->block_side;
    band.depth = 1;
    for (band.z = 0; band.z < whole.depth; band.z++)
        for (band.y = 0; band.y < whole.height; band.y += band_height) {
            band.height = whole.height - band.y < band_height ? whole.height - band.y : band_height;
            fski_gl_write_texels(device, texture, &band, zeros, gl_blocks(info, band.width) * info->block_bytes);
        }
    fsk_host_free(device->host, zeros);
    return FSK_OK;
}

fsk_result fski_gl_zero_level(gl_device *device, const gl_texture *texture, int32_t level) {
    if (device->caps.webgl) return FSK_OK; /* It zeroes colour itself, and depth was cleared at once. */
    if (!device->caps.clear_texture || texture->info->block_side > 1) return upload_zeros(device, texture, level);
    device->gl.ClearTexImage(texture->name, level, texture->format.layout, texture->format.type, NULL);
    return FSK_OK;
}

static fsk_result allocate_texture(gl_device *device, gl_texture *texture, const fsk_backend_texture *desc) {
    device->gl.GenTextures(1, &texture->name);
    allocate_levels(device, texture);
    FSKI_TRY(fski_gl_check_errors(device, "a texture"));
    fski_gl_label(device, GL_TEXTURE, texture->name, desc->desc.label);
    if (desc->blank) return FSK_OK;
    for (int32_t level = 0; level < texture->levels; level++) FSKI_TRY(fski_gl_zero_level(device, texture, level));
    return fski_gl_check_errors(device, "a texture");
}

static fsk_result allocate_samples(gl_device *device, gl_texture *texture, int32_t count, const char *label) {
    const GladGLContext *gl = &device->gl;
    texture->target = GL_RENDERBUFFER;
    gl->GenRenderbuffers(1, &texture->name);
    gl->BindRenderbuffer(GL_RENDERBUFFER, texture->name);
    gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, count, texture->format.internal, texture->width,
                                       texture->height);
    fsk_result result = fski_gl_check_errors(device, "a multisampled attachment");
    if (result != FSK_OK) return result;
    fski_gl_label(device, GL_RENDERBUFFER, texture->name, label);
    return FSK_OK;
}

/* ---- The caller's textures ---- */

static fsk_result check_native_framebuffer(gl_device *device, GLuint name) {
    const GladGLContext *gl = &device->gl;
    if (name && !gl->IsFramebuffer(name))
        return fsk_host_fail(device->host, FSK_ERROR_INVALID_ARGUMENT, "%u names no framebuffer in this context", name);
    gl->BindFramebuffer(GL_FRAMEBUFFER, name);
    if (gl->CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return fsk_host_fail(device->host, FSK_ERROR_INVALID_ARGUMENT, "framebuffer %u is not complete", name);
    if (gl_get_integer(gl, GL_SAMPLE_BUFFERS))
        return fsk_host_fail(device->host, FSK_ERROR_UNSUPPORTED,
                             "framebuffer %u is multisampled; wrap the one that it is resolved into", name);
    return FSK_OK;
}

static fsk_result check_native_texture(gl_device *device, GLuint name, GLenum target) {
    if (!device->gl.IsTexture(name))
        return fsk_host_fail(device->host, FSK_ERROR_INVALID_ARGUMENT, "%u names no texture in this context", name);
    device->gl.BindTexture(target, name);
    if (device->gl.GetError() != GL_NO_ERROR)
        return fsk_host_fail(device->host, FSK_ERROR_INVALID_ARGUMENT, "texture %u is of another kind", name);
    return FSK_OK;
}

static fsk_result wrap(gl_device *device, gl_texture *texture, const fsk_backend_texture *desc) {
    const fsk_native_texture *native = desc->native;
    GLuint name = (GLuint)native->handle;
    if (name != native->handle)
        return fsk_host_fail(device->host, FSK_ERROR_INVALID_ARGUMENT, "the handle is too large to be a GL name");
    fsk_result result = native->gl_framebuffer ? check_native_framebuffer(device, name)
                                               : check_native_texture(device, name, texture->target);
    if (result != FSK_OK) return result;

    texture->native = *native;
    if (!native->gl_framebuffer && native->origin == FSK_ORIGIN_TOP_LEFT) {
        texture->name = name;
        texture->borrowed = true;
        return FSK_OK;
    }
    if (!(fski_gl_format_abilities(device, desc->desc.format, 1) & FSK_FORMAT_CAN_RENDER))
        return fsk_host_fail(device->host, FSK_ERROR_UNSUPPORTED,
                             "%s cannot be turned upright, since this device cannot draw into it", texture->info->name);
    texture->shadow = true;
    device->shadow_count++;
    return allocate_texture(device, texture, desc);
}

static void bind_side(gl_device *device, GLenum binding, GLuint framebuffer, GLuint texture) {
    device->gl.BindFramebuffer(binding, framebuffer);
    device->gl.FramebufferTexture2D(binding, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
}

static void blit_shadow(gl_device *device, const gl_texture *texture, GLenum shadow_side, GLenum native_side) {
    const GladGLContext *gl = &device->gl;
    const fsk_native_texture *native = &texture->native;
    bind_side(device, shadow_side, device->scratch_framebuffers[0], texture->name);
    if (native->gl_framebuffer) gl->BindFramebuffer(native_side, (GLuint)native->handle);
    else bind_side(device, native_side, device->scratch_framebuffers[1], (GLuint)native->handle);

    /* A window is often sRGB without its owner knowing. With conversion off, the bytes go across as they are. */
    if (device->caps.srgb_switch) gl->Disable(GL_FRAMEBUFFER_SRGB);
    GLint width = texture->width, height = texture->height;
    GLint top = native->origin == FSK_ORIGIN_BOTTOM_LEFT ? height : 0;
    gl->BlitFramebuffer(0, 0, width, height, 0, top, width, height - top, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    if (device->caps.srgb_switch) gl->Enable(GL_FRAMEBUFFER_SRGB);

    fski_gl_detach(device, shadow_side, texture);
    if (!native->gl_framebuffer) fski_gl_detach(device, native_side, texture);
}

void fski_gl_fetch_shadow(gl_device *device, const gl_texture *texture) {
    if (texture && texture->shadow) blit_shadow(device, texture, GL_DRAW_FRAMEBUFFER, GL_READ_FRAMEBUFFER);
}

void fski_gl_store_shadow(gl_device *device, const gl_texture *texture) {
    if (texture && texture->shadow) blit_shadow(device, texture, GL_READ_FRAMEBUFFER, GL_DRAW_FRAMEBUFFER);
}

/* ---- Entries ---- */

/* `texture` is zero after a failure. */
static fsk_result build_texture(gl_device *device, const fsk_backend_texture *desc, gl_texture *texture) {
    static const GLenum targets[FSK_TEXTURE_KIND_COUNT] = {[FSK_TEXTURE_2D] = GL_TEXTURE_2D,
                                                           [FSK_TEXTURE_2D_ARRAY] = GL_TEXTURE_2D_ARRAY,
                                                           [FSK_TEXTURE_3D] = GL_TEXTURE_3D,
                                                           [FSK_TEXTURE_CUBE] = GL_TEXTURE_CUBE_MAP};
    *texture = (gl_texture){
        .target = targets[desc->desc.kind],
        .format = fski_gl_format(device, desc->desc.format),
        .info = fsk_format_describe(desc->desc.format),
        .read_format = fski_gl_read_format(device, desc->desc.format),
        .width = desc->desc.width,
        .height = desc->desc.height,
        .depth = desc->desc.depth,
        .levels = desc->desc.levels,
    };

    fski_gl_forget_errors(device);
    fsk_result result;
    if (desc->native) result = wrap(device, texture, desc);
    else if (desc->sample_count > 1) result = allocate_samples(device, texture, desc->sample_count, desc->desc.label);
    else result = allocate_texture(device, texture, desc);
    if (result != FSK_OK) {
        fski_gl_release_texture(device, texture);
        *texture = (gl_texture){0};
        return result;
    }
    if (!desc->native && gl_is_zeroed_by_drawing(device, desc)) fski_gl_clear_by_drawing(device, texture);
    if (!desc->native) texture->native.handle = texture->name;
    return FSK_OK;
}

fsk_result fski_gl_create_texture(gl_device *device, const fsk_backend_texture *desc, void **created) {
    gl_texture *texture = fsk_host_allocate(device->host, 1, sizeof *texture);
    if (!texture) return fski_gl_out_of_host_memory(device->host);
    fsk_result result = build_texture(device, desc, texture);
    if (result == FSK_OK) *created = texture;
    else fsk_host_free(device->host, texture);
    return result;
}

void fski_gl_release_texture(gl_device *device, gl_texture *texture) {
    if (texture->shadow) device->shadow_count--;
    if (texture->target == GL_RENDERBUFFER) device->gl.DeleteRenderbuffers(1, &texture->name);
    else if (!texture->borrowed) device->gl.DeleteTextures(1, &texture->name);
}

fsk_result fski_gl_create_helper_texture(gl_device *device, fsk_format format, const fsk_texture_region *size,
                                         gl_texture *texture) {
    const fsk_backend_texture desc = {.desc = {.label = "",
                                               .kind = size->depth > 1 ? FSK_TEXTURE_2D_ARRAY : FSK_TEXTURE_2D,
                                               .format = format,
                                               .width = size->width,
                                               .height = size->height,
                                               .depth = size->depth,
                                               .levels = 1},
                                      .blank = true};
    return build_texture(device, &desc, texture);
}

fsk_result fski_gl_generate_mipmaps(gl_device *device, const gl_texture *texture) {
    if (texture->levels == 1) return FSK_OK;
    device->gl.BindTexture(texture->target, texture->name);
    device->gl.GenerateMipmap(texture->target);
    return FSK_OK;
}
