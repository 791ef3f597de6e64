/*
 * Presenting. Each window has a context of its own, which shares textures with the device's and does one thing:
 * copy the picture to the window, turning it over. Fences order the two contexts' work on the GPU.
 * WebGL shares nothing, so there the one window is the device's own context.
 */
#include "internal.h"

struct gl_swap_chain {
    void *window;
    bool vsync;
    GLuint framebuffer; /* In the window's context: framebuffers are not shared. */
    gl_texture plain;   /* An sRGB picture's bytes as RGBA8, which no driver converts in a blit. */
};

fsk_result fski_gl_create_swap_chain(void *self, const fsk_swap_chain_desc *desc, void **created) {
    const gl_device *device = self;
    if (device->caps.webgl && desc->window != device->window_context)
        return fsk_host_fail(device->host, FSK_ERROR_UNSUPPORTED, "a WebGL context draws into its own canvas only");
    gl_swap_chain *chain = fsk_host_allocate(device->host, 1, sizeof *chain);
    if (!chain) return fski_gl_out_of_host_memory(device->host);
    *chain = (gl_swap_chain){.window = desc->window, .vsync = !desc->no_vsync};
    *created = chain;
    return FSK_OK;
}

static bool switch_to(const gl_device *device, void *context_or_window) {
    const fsk_window_system *system = &device->window_system;
    system->gl_make_current(system->user, context_or_window);
    return system->gl_get_current(system->user) == context_or_window;
}

void fski_gl_release_swap_chain(gl_device *device, gl_swap_chain *chain) {
    fski_gl_release_texture(device, &chain->plain);
    if (!chain->framebuffer) return;
    if (switch_to(device, chain->window)) device->gl.DeleteFramebuffers(1, &chain->framebuffer);
    switch_to(device, device->window_context);
}

static fsk_result copy_to_plain(gl_device *device, gl_swap_chain *chain, const gl_texture *texture) {
    fsk_texture_region whole = fski_gl_whole_level(texture, 0);
    if (chain->plain.width != whole.width || chain->plain.height != whole.height) {
        fski_gl_release_texture(device, &chain->plain);
        FSKI_TRY(fski_gl_create_helper_texture(device, FSK_FORMAT_RGBA8, &whole, &chain->plain));
    }
    return fski_gl_copy_texture(device, texture, &whole, &chain->plain, &whole);
}

/* These two have the GPU finish one context's work before it starts on the other's. */

static GLsync hand_over(const gl_device *device) {
    if (device->caps.webgl) return NULL;
    GLsync done = device->gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    device->gl.Flush();
    return done;
}

static void take_over(const gl_device *device, GLsync done) {
    if (!done) return;
    device->gl.WaitSync(done, 0, GL_TIMEOUT_IGNORED);
    device->gl.DeleteSync(done);
}

void fski_gl_wait_for_window(gl_device *device) {
    take_over(device, device->presented);
    device->presented = NULL;
}

fsk_result fski_gl_present(gl_device *device, gl_swap_chain *chain, const gl_texture *texture) {
    const GladGLContext *gl = &device->gl;
    if (texture->info->srgb) {
        FSKI_TRY(copy_to_plain(device, chain, texture));
        texture = &chain->plain;
    }
    GLsync drawn = hand_over(device);
    bool current = device->caps.webgl || switch_to(device, chain->window);
    if (current || switch_to(device, device->window_context)) take_over(device, drawn);
    if (!current)
        return fsk_host_fail(device->host, FSK_ERROR_DRIVER, "the window's GL context could not be made current");
    if (!chain->framebuffer) {
        gl->GenFramebuffers(1, &chain->framebuffer);
        gl->Disable(GL_DITHER);
        if (device->caps.srgb_switch) gl->Disable(GL_FRAMEBUFFER_SRGB);
    }
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, chain->framebuffer);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    /* Attaching afresh is what makes another context's changes visible. */
    fski_gl_attach(device, GL_READ_FRAMEBUFFER, 0, texture, 0, 0);
    GLint width = texture->width, height = texture->height;
    gl->Viewport(0, 0, width, height); /* Some drivers notice a resize only here. */
    gl->BlitFramebuffer(0, 0, width, height, 0, height, width, 0, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    fski_gl_detach(device, GL_READ_FRAMEBUFFER, texture);
    device->window_system.gl_swap(device->window_system.user, chain->window, chain->vsync);
    device->presented = hand_over(device);
    return FSK_OK;
}
