/* Fills the device's table of entry points, and works out what they can do. */
#include "internal.h"

#include <string.h>

/* ES gives an extension's functions a suffix. Filed under their core names, they need no second code path. */
static void alias_es_extensions(GladGLContext *gl) {
    gl->ClipControl = gl->ClipControlEXT;
    gl->QueryCounter = gl->QueryCounterEXT;
    gl->GetQueryObjectui64v = gl->GetQueryObjectui64vEXT;
    if (gl->ES_VERSION_3_2) return;

    if (gl->EXT_robustness) gl->GetGraphicsResetStatus = gl->GetGraphicsResetStatusEXT;
    if (gl->KHR_robustness) gl->GetGraphicsResetStatus = gl->GetGraphicsResetStatusKHR;
    gl->CopyImageSubData = gl->CopyImageSubDataEXT;
    gl->DebugMessageCallback = gl->DebugMessageCallbackKHR;
    gl->DebugMessageControl = gl->DebugMessageControlKHR;
    gl->GetPointerv = gl->GetPointervKHR;
    gl->ObjectLabel = gl->ObjectLabelKHR;
    gl->PushDebugGroup = gl->PushDebugGroupKHR;
    gl->PopDebugGroup = gl->PopDebugGroupKHR;
    gl->Enablei = gl->EnableiOES;
    gl->Disablei = gl->DisableiOES;
    gl->IsEnabledi = gl->IsEnablediOES;
    gl->ColorMaski = gl->ColorMaskiOES;
    gl->BlendEquationSeparatei = gl->BlendEquationSeparateiOES;
    gl->BlendFuncSeparatei = gl->BlendFuncSeparateiOES;
}

static gl_caps find_es_caps(const GladGLContext *gl) {
    GLint timestamp_bits = 0;
    if (gl->EXT_disjoint_timer_query) gl->GetQueryivEXT(GL_TIMESTAMP, GL_QUERY_COUNTER_BITS, &timestamp_bits);
    bool indexed = gl->ES_VERSION_3_2 || gl->OES_draw_buffers_indexed;
    return (gl_caps){
        .es = true,
        .compute = gl->ES_VERSION_3_1,
        .debug = gl->ES_VERSION_3_2 || gl->KHR_debug,
        .timestamps = timestamp_bits > 0,
        .texture_storage = true,
        .copy_image = gl->ES_VERSION_3_2 || gl->EXT_copy_image,
        .invalidate = true,
        .program_binary = true,
        .sample_count_query = true,
        .indexed_masks = indexed,
        .indexed_blend = indexed,
        .srgb_switch = gl->EXT_sRGB_write_control,
        .clip_control = gl->EXT_clip_control,
        .clip_distances = gl->EXT_clip_cull_distance ? gl_get_integer(gl, GL_MAX_CLIP_DISTANCES) : 0,
    };
}

static void alias_desktop_extensions(GladGLContext *gl) {
    if (!gl->GetGraphicsResetStatus) gl->GetGraphicsResetStatus = gl->GetGraphicsResetStatusARB;
    if (gl->VERSION_4_0) return;
    gl->BlendEquationSeparatei = gl->BlendEquationSeparateiARB;
    gl->BlendFuncSeparatei = gl->BlendFuncSeparateiARB;
}

static gl_caps find_desktop_caps(const GladGLContext *gl) {
    GLint timestamp_bits = 0;
    gl->GetQueryiv(GL_TIMESTAMP, GL_QUERY_COUNTER_BITS, &timestamp_bits);
    return (gl_caps){
        .compatibility = gl_get_integer(gl, GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT,
        .compute = gl->VERSION_4_3,
        .debug = gl->VERSION_4_3 || gl->KHR_debug,
        .timestamps = timestamp_bits > 0,
        .texture_storage = gl->VERSION_4_2 || gl->ARB_texture_storage,
        .clear_texture = gl->VERSION_4_4 || gl->ARB_clear_texture,
        .copy_image = gl->VERSION_4_3 || gl->ARB_copy_image,
        .invalidate = gl->VERSION_4_3 || gl->ARB_invalidate_subdata,
        .program_binary = gl->VERSION_4_1 || gl->ARB_get_program_binary,
        .sample_count_query = gl->VERSION_4_2 || gl->ARB_internalformat_query,
        .indexed_masks = true,
        .indexed_blend = gl->VERSION_4_0 || gl->ARB_draw_buffers_blend,
        .srgb_switch = true,
        .clip_control = gl->VERSION_4_5 || gl->ARB_clip_control,
        .viewport_array = gl->VERSION_4_1 || gl->ARB_viewport_array,
        .clip_distances = gl_get_integer(gl, GL_MAX_CLIP_DISTANCES),
    };
}

static int load_entry_points(GladGLContext *gl, bool es, GLADuserptrloadfunc get_proc, void *user) {
#ifdef __EMSCRIPTEN__
    return es && fski_webgl_load(gl, get_proc, user);
#else
    return (es ? gladLoadGLES2ContextUserPtr : gladLoadGLContextUserPtr)(gl, get_proc, user);
#endif
}

/* `caps.es` and `caps.webgl` say which API is wanted. */
fsk_result fski_gl_load(gl_device *device, GLADuserptrloadfunc get_proc, void *user) {
    GladGLContext *gl = &device->gl;
    bool es = device->caps.es, webgl = device->caps.webgl;
    PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)get_proc(user, "glGetString");
    const char *version = get_string ? (const char *)get_string(GL_VERSION) : NULL;
    if (!version) return fsk_host_fail(device->host, FSK_ERROR_UNAVAILABLE, "no GL context is current on this thread");

    memset(gl, 0, sizeof *gl);
    bool is_es = strstr(version, "OpenGL ES") == version;
    if (is_es == es && !load_entry_points(gl, es, get_proc, user))
        return fsk_host_fail(device->host, FSK_ERROR_DRIVER, "the entry points of \"%s\" did not load", version);
    if (!gl->VERSION_3_3 && !gl->ES_VERSION_3_0)
        return fsk_host_fail(device->host, FSK_ERROR_UNAVAILABLE, "the context is \"%s\", and %s or later is needed",
                             version, es ? "OpenGL ES 3.0" : "desktop OpenGL 3.3");

    (es ? alias_es_extensions : alias_desktop_extensions)(gl);
    device->caps = es ? find_es_caps(gl) : find_desktop_caps(gl);
    device->caps.webgl = webgl;
    /* WebGL cannot be asked where blending is on, so a caller's state could not be put back. */
    if (webgl && device->caller_state) device->caps.indexed_masks = device->caps.indexed_blend = false;
    device->caps.anisotropy = gl->VERSION_4_6 || gl->EXT_texture_filter_anisotropic;
    device->caps.draw_buffers = gl_get_integer(gl, GL_MAX_DRAW_BUFFERS);
    if (device->caps.program_binary)
        device->caps.program_binary = gl_get_integer(gl, GL_NUM_PROGRAM_BINARY_FORMATS) > 0;
    return FSK_OK;
}
