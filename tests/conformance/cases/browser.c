/* Canvas elements, lost and adopted contexts, and the rules that WebGL adds to ES. Built only for the browser. */
#include "runner/clock.h"
#include "topics.h"

#include <frisket/web.h>

#include <GLES3/gl3.h>
#include <emscripten/html5.h>
#include <string.h>

enum { WIDTH = 32, HEIGHT = 24, UNPACK_FLIP_Y_WEBGL = 0x9240 };

/* clang-format off */

EM_JS(void, add_canvas, (const char *id, int width, int height), {
    document.body.append(Object.assign(document.createElement("canvas"), {id: UTF8ToString(id), width, height}));
})

EM_JS(void, style_canvas, (const char *id, const char *style), {
    document.getElementById(UTF8ToString(id)).style = UTF8ToString(style);
})

EM_JS(void, set_pixel_ratio, (double ratio), { window.devicePixelRatio = ratio; })

EM_JS(void, remove_canvas, (void *id), { document.getElementById(UTF8ToString(id)).remove(); })

/* What the page gets from the canvas, with straight alpha. */
EM_JS(void, copy_canvas, (const char *id, int width, int height, uint8_t *pixels), {
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(document.getElementById(UTF8ToString(id)), 0, 0);
    HEAPU8.set(context.getImageData(0, 0, width, height).data, pixels);
})

/* Loses the context now, and has it restored as soon as the page runs. */
EM_JS(void, lose_context, (const char *id), {
    const canvas = document.getElementById(UTF8ToString(id));
    const extension = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    canvas.addEventListener("webglcontextlost", () => setTimeout(() => extension.restoreContext()));
    extension.loseContext();
})

EM_JS(bool, is_context_lost, (const char *id), {
    return document.getElementById(UTF8ToString(id)).getContext("webgl2").isContextLost();
})

/* clang-format on */

/* ---- Canvases ---- */

static void destroy_web(void *web) { fsk_web_destroy(web); }

/* `selector` is # and an id. */
static void new_canvas(test *t, const char *selector) {
    need_results(t);
    set_pixel_ratio(1);
    add_canvas(selector + 1, WIDTH, HEIGHT);
    defer(t, remove_canvas, (char *)selector + 1);
}

static fsk_web *open_web(test *t, fsk_web_desc desc) {
    rig *next = add_rig(t);
    desc.device = rig_prepare(next, t->options, (fsk_device_desc){0});
    fsk_web *web = NULL;
    fsk_result result = fsk_web_create(&desc, &web);
    next->device = fsk_web_get_device(web);
    next->owner = web;
    next->destroy_owner = destroy_web;
    switch_device(t, next);
    expect_success(t, result, "fsk_web_create", HERE);
    return web;
}

static fsk_web *open_canvas(test *t, fsk_web_desc desc) {
    new_canvas(t, desc.canvas);
    return open_web(t, desc);
}

static fsk_render_target acquire(test *t, fsk_web *web, int32_t width, int32_t height) {
    fsk_render_target target;
    fsk_render_target_desc desc;
    OK(fsk_web_acquire(web, &target));
    OK(fsk_render_target_describe(t->device, target, &desc));
    CHECK(desc.width == width && desc.height == height);
    return target;
}

static image read_canvas(test *t, const char *id) {
    image shown = new_image(t, t->width, t->height, CLEAR);
    size_t count = 4 * (size_t)t->width * (size_t)t->height;
    uint8_t *bytes = scratch(t, count);
    copy_canvas(id, t->width, t->height, bytes);
    for (size_t i = 0; i < count; i++) shown.pixels[i / 4].c[i % 4] = bytes[i];
    return shown;
}

static void present_art(test *t, fsk_web *web, int32_t width, int32_t height, const char *art) {
    BEGIN(acquire(t, web, width, height));
    show(t, art_texture(t, art), WHOLE);
    END();
    OK(fsk_web_present(web));
}

static void shows_frames_upright(test *t) {
    fsk_web *web = open_canvas(t, (fsk_web_desc){"#a", .transparent = t->with[0]});
    present_art(t, web, WIDTH, HEIGHT, "RG/B.");
    EXPECT_ART(read_canvas(t, "a"), t->with[0] ? "RG/B." : "RG/BK");
    present_art(t, web, WIDTH, HEIGHT, "CM/YW");
    EXPECT_ART(read_canvas(t, "a"), "CM/YW");
}

static void half_grey(test *t) {
    fsk_web *web = open_canvas(t, (fsk_web_desc){"#a", .format = t->with[0]});
    BEGIN(acquire(t, web, WIDTH, HEIGHT), .color[0].clear = {0.5F, 0.5F, 0.5F, 1});
    END();
    OK(fsk_web_present(web));
    double grey = t->with[0] == FSK_FORMAT_RGBA8 ? 127.5 : 255 * (1.055 * pow(0.5, 1 / 2.4) - 0.055);
    EXPECT_COLOR(read_canvas(t, "a"), RGBA(grey, grey, grey, 255), 1);
}

static void stencil_and_samples(test *t) {
    fsk_web *web = open_canvas(t, (fsk_web_desc){"#a", .depth_stencil = FSK_FORMAT_D24_S8, .sample_count = 4});
    BEGIN(acquire(t, web, WIDTH, HEIGHT));
    use(t, "solid");
    STATE(STENCIL_FLAGS, BOTH_FACES(.pass_op = FSK_STENCIL_INVERT), .stencil_write = true);
    QUAD(RECT(0, 0, WIDTH / 2, HEIGHT), RED);
    STATE(STENCIL_FLAGS, BOTH_FACES(FSK_COMPARE_EQUAL));
    QUAD(WHOLE, GREEN);
    END();
    OK(fsk_web_present(web));
    EXPECT_ART(read_canvas(t, "a"), "RG");
}

static void follows_size_and_pixel_ratio(test *t) {
    fsk_web *web = open_canvas(t, (fsk_web_desc){"#a"});
    set_pixel_ratio(2);
    for (int frame = 0; frame < 3; frame++) acquire(t, web, 2 * WIDTH, 2 * HEIGHT); /* CSS has given it no size. */
    style_canvas("a", "width: 20px; height: 8px");
    set_pixel_ratio(1.5);
    present_art(t, web, 30, 12, "RG/BW");
    EXPECT_ART(read_canvas(t, "a"), "RG/BW");
    CHECK(fsk_web_get_scale(web) == 1.5F);

    fsk_render_target target;
    style_canvas("a", "display: none");
    CHECK(fsk_web_acquire(web, &target) == FSK_NOT_READY && target.id == 0);
    OK(fsk_web_present(web));

    style_canvas("a", "width: 100000px; height: 1px");
    CHECK(fsk_web_acquire(web, &target) == FSK_OK &&
          fsk_web_get_scale(web) * 100000 <= (float)t->info->limits.texture_size + 1);
}

static void two_side_by_side(test *t) {
    fsk_web *first = open_canvas(t, (fsk_web_desc){"#a"});
    rig *first_rig = t->rig;
    present_art(t, open_canvas(t, (fsk_web_desc){"#b"}), WIDTH, HEIGHT, "B/Y");
    switch_device(t, first_rig);
    present_art(t, first, WIDTH, HEIGHT, "RG");
    EXPECT_ART(read_canvas(t, "a"), "RG");
    EXPECT_ART(read_canvas(t, "b"), "B/Y");
}

static void misuse(test *t) {
    const fsk_host *host = fsk_device_get_host(t->device);
    fsk_web *web;
    fsk_plugin *plugin;
    INVALID("#absent", fsk_web_create(&(fsk_web_desc){"#absent", {.host = *host}}, &web));
    INVALID("body", fsk_web_create(&(fsk_web_desc){"body", {.host = *host}}, &web));
    INVALID("[[", fsk_web_create(&(fsk_web_desc){"[[", {.host = *host}}, &web));
    REFUSED(IO, "browser", fsk_plugin_load(host, "trace.so", &plugin));
    open_canvas(t, (fsk_web_desc){"#a"});
    REFUSED_NEW(UNSUPPORTED, swap_chain, &web);
}

/* With `t->with[0]`, the device makes no call until the context is back. */
static void lost_and_restored(test *t) {
    fsk_web *web = open_canvas(t, (fsk_web_desc){"#a", .format = FSK_FORMAT_RGBA8_SRGB});
    present_art(t, web, WIDTH, HEIGHT, "R");
    fsk_buffer buffer = NEW(buffer, .size = 4);
    lose_context("a");
    if (t->with[0]) AWAIT(is_context_lost("a") ? FSK_NOT_READY : FSK_OK);
    REFUSED(DEVICE_LOST, "lost", fsk_buffer_update(t->device, buffer, 0, FSK_DATA("abc")));
    CHECK(fsk_web_present(web) == FSK_ERROR_DEVICE_LOST);
    rig *lost = t->rig;
    rig_close(lost);
    CHECK(lost->live_blocks == 0);

    AWAIT(is_context_lost("a") ? FSK_NOT_READY : FSK_OK);
    present_art(t, open_web(t, (fsk_web_desc){"#a"}), WIDTH, HEIGHT, "G/B");
    EXPECT_ART(read_canvas(t, "a"), "G/B");
}

/* ---- The caller's context ---- */

static fsk_proc get_proc(void *user, const char *name) {
    (void)user;
    return (fsk_proc)(uintptr_t)emscripten_webgl_get_proc_address(name);
}

static void destroy_context(void *context) {
    emscripten_webgl_make_context_current(0);
    emscripten_webgl_destroy_context((EMSCRIPTEN_WEBGL_CONTEXT_HANDLE)(intptr_t)context);
}

static GLint get_integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

static void adopts_a_context(test *t) {
    new_canvas(t, "#a");
    EmscriptenWebGLContextAttributes attributes = {.alpha = true, .premultipliedAlpha = true, .majorVersion = 2};
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context("#a", &attributes);
    defer(t, destroy_context, (void *)(intptr_t)context);
    emscripten_webgl_make_context_current(context);
    GLuint indices;
    glGenBuffers(1, &indices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
    glPixelStorei(UNPACK_FLIP_Y_WEBGL, true);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 1, 1);
    glStencilFunc(GL_LESS, 7, 0x0F);

    open_device(t, (fsk_device_desc){.gl_context = &(fsk_gl_context){get_proc}});
    NEW(buffer, .usage = FSK_BUFFER_INDEX, .size = 4);
    fsk_texture_desc desc = {.usage = FSK_TEXTURE_ATTACHMENT, .width = WIDTH, .height = HEIGHT};
    fsk_texture canvas = wrap_texture(t, &desc, &(fsk_native_texture){0, true, FSK_ORIGIN_BOTTOM_LEFT});
    BEGIN(NEW(render_target, .color[0].texture = canvas));
    show(t, art_texture(t, "RG/BW"), WHOLE);
    END();
    EXPECT_ART(read_canvas(t, "a"), "RG/BW");
    CHECK(get_integer(GL_ELEMENT_ARRAY_BUFFER_BINDING) == (GLint)indices && get_integer(UNPACK_FLIP_Y_WEBGL));
    CHECK(glIsEnabled(GL_SCISSOR_TEST) && get_integer(GL_STENCIL_FUNC) == GL_LESS && get_integer(GL_STENCIL_REF) == 7);

    /* The browser's errors are heard, which is what lets every other case notice one. */
    glEnable(GL_TEXTURE_2D);
    CHECK(fsk_device_end_frame(t->device) == FSK_OK && t->rig->warnings == 1 && strstr(t->rig->messages, "0x0500"));
    rig_forget_messages(t->rig);
}

/* ---- What WebGL forbids, and the backend does all the same ---- */

enum { UPDATED, COPIED_FROM_A_BUFFER, COPIED_FROM_A_TEXTURE };

static void indices_arrive_every_way(test *t) {
    const uint16_t corners[] = {0, 1, 2, 3, 4, 5}, all[] = {0, 0, 0, 1, 2, 3, 4, 5};
    fsk_buffer buffer = NEW(buffer, .usage = FSK_BUFFER_INDEX | FSK_BUFFER_VERTEX, .size = sizeof all);
    if (t->with[0] == UPDATED) OK(fsk_buffer_update(t->device, buffer, 4, FSK_DATA(corners)));
    else if (t->with[0] == COPIED_FROM_A_BUFFER)
        OK(fsk_buffer_copy(t->device, NEW(buffer, .data = FSK_DATA(corners)), 0, buffer, 4, sizeof corners));
    else
        OK(fsk_texture_copy_to_buffer(t->device, NEW(texture, .width = 1, .height = 3, .data = FSK_DATA(corners)), NULL,
                                      buffer, 4, 0));
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    BEGIN(target);
    use(t, "solid");
    set_quad(t, (quad){LEFT, RED});
    OK(fsk_pass_set_vertex_buffer(t->device, 0, buffer, 0));
    OK(fsk_pass_set_index_buffer(t->device, buffer, FSK_INDEX_UINT16, 4));
    OK(fsk_pass_draw_indexed(t->device, &(fsk_draw){.count = 6}));
    END();
    EXPECT_TARGET(target, "R.");
    EXPECT_BUFFER(buffer, FSK_DATA(all));
}

static void texels_need_no_alignment(test *t) {
    const uint32_t values[] = {0x01020304, 0x05060708};
    char *odd = memcpy((char *)scratch(t, 1 + sizeof values) + 1, values, sizeof values);
    fsk_texture texture =
        NEW(texture, .format = FSK_FORMAT_R32_UINT, .width = 1, .height = 2, .data = {odd, sizeof values});
    uint32_t read[2];
    OK(fsk_texture_read(t->device, texture, NULL, read, sizeof read));
    EXPECT_BYTES(FSK_DATA(values), read);
}

static void depth_starts_as_zero(test *t) {
    fsk_texture depth = NEW(texture, .format = t->with[0], .usage = FSK_TEXTURE_SAMPLED | FSK_TEXTURE_ATTACHMENT,
                            .width = 4, .height = 4, .levels = 2);
    for (int32_t level = 0; level < 2; level++) EXPECT_COLOR(fetch_level(t, depth, level), GREY(0), 0);
}

void add_browser_cases(suite *s) {
    add_with(s, shows_frames_upright, WITH(false), "browser/canvas/opaque");
    add_with(s, shows_frames_upright, WITH(true), "browser/canvas/transparent");
    add_with(s, half_grey, WITH(FSK_FORMAT_RGBA8), "browser/canvas/half-grey/linear");
    add_with(s, half_grey, WITH(FSK_FORMAT_RGBA8_SRGB), "browser/canvas/half-grey/srgb");
    add(s, stencil_and_samples, "browser/canvas/stencil-and-samples");
    add(s, follows_size_and_pixel_ratio, "browser/canvas/follows-size-and-pixel-ratio");
    add(s, two_side_by_side, "browser/canvas/two-side-by-side");
    add(s, misuse, "browser/canvas/misuse");
    add_with(s, lost_and_restored, WITH(false), "browser/lost/noticed-at-once");
    add_with(s, lost_and_restored, WITH(true), "browser/lost/noticed-after-restoring");
    add(s, adopts_a_context, "browser/adopts-a-context");
    add_with(s, indices_arrive_every_way, WITH(UPDATED), "browser/indices/updated");
    add_with(s, indices_arrive_every_way, WITH(COPIED_FROM_A_BUFFER), "browser/indices/copied-from-a-buffer");
    add_with(s, indices_arrive_every_way, WITH(COPIED_FROM_A_TEXTURE), "browser/indices/copied-from-a-texture");
    add(s, texels_need_no_alignment, "browser/texels-need-no-alignment");
    add_with(s, depth_starts_as_zero, WITH(FSK_FORMAT_D16), "browser/depth-starts-as-zero/d16");
    add_with(s, depth_starts_as_zero, WITH(FSK_FORMAT_D32F_S8), "browser/depth-starts-as-zero/d32f-s8");
}
