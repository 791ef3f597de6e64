/* Framebuffers, and what happens to their attachments as a pass begins and ends. */
#include "internal.h"

static GLenum attachment_point(const gl_texture *texture, uint32_t color_index) {
    if (texture->info->stencil) return GL_DEPTH_STENCIL_ATTACHMENT;
    return texture->info->depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0 + color_index;
}

void fski_gl_attach(const gl_device *device, GLenum binding, uint32_t color_index, const gl_texture *texture,
                    int32_t level, int32_t layer) {
    const GladGLContext *gl = &device->gl;
    GLenum point = attachment_point(texture, color_index);
    if (texture->target == GL_RENDERBUFFER) gl->FramebufferRenderbuffer(binding, point, GL_RENDERBUFFER, texture->name);
    else if (gl_is_layered(texture)) gl->FramebufferTextureLayer(binding, point, texture->name, level, layer);
    else gl->FramebufferTexture2D(binding, point, gl_face(texture, layer), texture->name, level);
}

void fski_gl_detach(const gl_device *device, GLenum binding, const gl_texture *texture) {
    device->gl.FramebufferRenderbuffer(binding, attachment_point(texture, 0), GL_RENDERBUFFER, 0);
    device->gl.BindFramebuffer(binding, 0); /* Drivers warn of an empty one that stays bound. */
}

void fski_gl_select_draw_buffers(const gl_device *device, uint32_t attachments) {
    GLenum buffers[FSK_MAX_COLOR_ATTACHMENTS];
    for (GLenum i = 0; i < FSKI_COUNT(buffers); i++)
        buffers[i] = attachments >> i & 1 ? GL_COLOR_ATTACHMENT0 + i : GL_NONE;
    device->gl.DrawBuffers(FSKI_COUNT(buffers), buffers);
}

static void attach(const gl_device *device, uint32_t color_index, const fsk_backend_attachment *attachment) {
    if (attachment->texture)
        fski_gl_attach(device, GL_FRAMEBUFFER, color_index, attachment->texture, attachment->level, attachment->layer);
}

/* Leaves it bound. `depth_stencil` may be NULL. */
static GLuint create_framebuffer(const gl_device *device, const fsk_backend_attachment *colors, uint32_t color_count,
                                 const fsk_backend_attachment *depth_stencil) {
    GLuint name = 0;
    device->gl.GenFramebuffers(1, &name);
    device->gl.BindFramebuffer(GL_FRAMEBUFFER, name);
    for (uint32_t i = 0; i < color_count; i++) attach(device, i, &colors[i]);
    if (depth_stencil) attach(device, 0, depth_stencil);
    /* Before GL 4.1, a framebuffer that names a missing attachment is incomplete. */
    fski_gl_select_draw_buffers(device, (1U << color_count) - 1);
    if (color_count == 0) device->gl.ReadBuffer(GL_NONE);
    return name;
}

fsk_result fski_gl_create_target(gl_device *device, const fsk_backend_target *desc, void **created) {
    gl_target *target = fsk_host_allocate(device->host, 1, sizeof *target);
    if (!target) return fski_gl_out_of_host_memory(device->host);
    target->desc = *desc;
    target->desc.label = NULL;
    target->framebuffer = create_framebuffer(device, desc->color, desc->formats.color_count, &desc->depth_stencil);
    fski_gl_label(device, GL_FRAMEBUFFER, target->framebuffer, desc->label);
    GLenum status = device->gl.CheckFramebufferStatus(GL_FRAMEBUFFER);
    for (uint32_t i = 0; i < desc->formats.color_count && status == GL_FRAMEBUFFER_COMPLETE; i++) {
        if (!desc->resolve[i].texture) continue;
        target->resolves[i] = create_framebuffer(device, &desc->resolve[i], 1, NULL);
        status = device->gl.CheckFramebufferStatus(GL_FRAMEBUFFER);
    }
    if (status != GL_FRAMEBUFFER_COMPLETE) {
        fski_gl_release_target(device, target);
        fsk_host_free(device->host, target);
        return fsk_host_fail(device->host, FSK_ERROR_DRIVER,
                             "the driver cannot draw into these attachments together (status 0x%04X)", status);
    }
    *created = target;
    return FSK_OK;
}

void fski_gl_release_target(gl_device *device, gl_target *target) {
    device->gl.DeleteFramebuffers(1, &target->framebuffer);
    device->gl.DeleteFramebuffers(FSKI_COUNT(target->resolves), target->resolves);
}

/* ---- Clearing ---- */

/* The nearest value that a channel of this many bytes holds: GL leaves the others undefined. */
static int64_t to_integer(float value, unsigned bytes, bool is_signed) {
    int64_t range = INT64_C(1) << 8 * bytes, least = is_signed ? -range / 2 : 0, most = least + range - 1;
    if ((double)value >= (double)most) return most;
    return (double)value > (double)least ? (int64_t)value : least;
}

static void clear_color(const GladGLContext *gl, GLint index, const fsk_format_info *info, fsk_color color) {
    const GLfloat floats[4] = {color.r, color.g, color.b, color.a};
    if (!gl_is_integer(info->type)) {
        gl->ClearBufferfv(GL_COLOR, index, floats);
        return;
    }
    bool is_signed = info->type == FSK_CHANNEL_TYPE_SINT;
    GLuint bits[4];
    for (size_t i = 0; i < 4; i++) bits[i] = (GLuint)to_integer(floats[i], gl_channel_bytes(info), is_signed);
    if (is_signed) gl->ClearBufferiv(GL_COLOR, index, (const GLint *)bits);
    else gl->ClearBufferuiv(GL_COLOR, index, bits);
}

/* The framebuffer is bound, and the scissor test is off. */
static void clear(const GladGLContext *gl, const fsk_backend_target *target, const fsk_backend_pass *pass) {
    /* On a clear, NVIDIA checks the last program against textures that have changed since, and may recompile it. */
    gl->UseProgram(0);
    gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    for (uint32_t i = 0; i < target->formats.color_count; i++)
        if (pass->color[i].load == FSK_LOAD_CLEAR)
            clear_color(gl, (GLint)i, ((const gl_texture *)target->color[i].texture)->info, pass->color[i].clear);

    const gl_texture *depth_stencil = target->depth_stencil.texture;
    if (!depth_stencil) return;
    bool depth = pass->depth.load == FSK_LOAD_CLEAR;
    bool stencil = pass->stencil.load == FSK_LOAD_CLEAR && depth_stencil->info->stencil;
    gl->DepthMask(GL_TRUE);
    gl->StencilMask(0xFF);
    if (depth && stencil) gl->ClearBufferfi(GL_DEPTH_STENCIL, 0, pass->depth.clear, pass->stencil.clear);
    else if (depth) gl->ClearBufferfv(GL_DEPTH, 0, &pass->depth.clear);
    else if (stencil) gl->ClearBufferiv(GL_STENCIL, 0, &(GLint){pass->stencil.clear});
}

void fski_gl_clear_by_drawing(gl_device *device, gl_texture *texture) {
    fsk_backend_target target = {.formats.color_count = texture->info->depth ? 0 : 1};
    fsk_backend_attachment *image = texture->info->depth ? &target.depth_stencil : target.color;
    image->texture = texture;
    for (image->level = 0; image->level < texture->levels; image->level++)
        for (image->layer = 0; image->layer < texture->depth; image->layer++) {
            GLuint name = create_framebuffer(device, target.color, target.formats.color_count, &target.depth_stencil);
            clear(&device->gl, &target, &(fsk_backend_pass){0});
            device->gl.DeleteFramebuffers(1, &name);
        }
}

/* ---- Passes ---- */

void fski_gl_begin_target(gl_device *device, const fsk_backend_pass *pass) {
    const gl_target *target = pass->target;
    uint32_t color_count = target->desc.formats.color_count;
    for (uint32_t i = 0; i < color_count; i++)
        if (pass->color[i].load == FSK_LOAD_KEEP) fski_gl_fetch_shadow(device, target->desc.color[i].texture);
    device->gl.BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    if (color_count > 1) fski_gl_select_draw_buffers(device, (1U << color_count) - 1);
    clear(&device->gl, &target->desc, pass);
}

static void resolve(const GladGLContext *gl, const gl_target *target) {
    GLint width = target->desc.width, height = target->desc.height;
    for (GLenum i = 0; i < target->desc.formats.color_count; i++) {
        gl->ReadBuffer(GL_COLOR_ATTACHMENT0 + i);
        gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, target->resolves[i]);
        gl->BlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
}

static void discard(const GladGLContext *gl, const fsk_backend_target *target, const fsk_backend_pass *pass) {
    GLenum points[FSK_MAX_COLOR_ATTACHMENTS + 2];
    GLsizei count = 0;
    for (GLenum i = 0; i < target->formats.color_count; i++)
        if (pass->color[i].discard && !((const gl_texture *)target->color[i].texture)->shadow)
            points[count++] = GL_COLOR_ATTACHMENT0 + i;
    const gl_texture *depth_stencil = target->depth_stencil.texture;
    if (depth_stencil && pass->depth.discard) points[count++] = GL_DEPTH_ATTACHMENT;
    if (depth_stencil && depth_stencil->info->stencil && pass->stencil.discard) points[count++] = GL_STENCIL_ATTACHMENT;
    if (count) gl->InvalidateFramebuffer(GL_DRAW_FRAMEBUFFER, count, points);
}

void fski_gl_end_target(gl_device *device, const fsk_backend_pass *pass) {
    const gl_target *target = pass->target;
    bool multisampled = target->desc.formats.sample_count > 1;
    if (multisampled) resolve(&device->gl, target);
    if (device->caps.invalidate) discard(&device->gl, &target->desc, pass);
    for (uint32_t i = 0; i < target->desc.formats.color_count; i++)
        fski_gl_store_shadow(device, (multisampled ? target->desc.resolve : target->desc.color)[i].texture);
}
