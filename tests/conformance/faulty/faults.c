/* Mistakes that a backend's author might really make. checks/test_faults.py names the case that catches each. */
#include "faulty.h"

/* ---- Pipelines ---- */

static void ignore_stencil_write_mask(fsk_backend_pipeline *p) { p->megastate.stencil_write_mask = 0xFF; }

static void read_zero_mask_as_all(fsk_backend_pipeline *p) {
    if (p->megastate.stencil_read_mask == 0) p->megastate.stencil_read_mask = 0xFF;
}

static void swap_stencil_faces(fsk_backend_pipeline *p) {
    fsk_stencil_face front = p->megastate.stencil_front;
    p->megastate.stencil_front = p->megastate.stencil_back;
    p->megastate.stencil_back = front;
}

static void clamp_instead_of_wrapping(fsk_backend_pipeline *p) {
    fsk_stencil_op *op = &p->megastate.stencil_front.pass_op;
    if (*op == FSK_STENCIL_INCREMENT_WRAP) *op = FSK_STENCIL_INCREMENT_CLAMP;
}

static void ignore_depth_fail_op(fsk_backend_pipeline *p) {
    p->megastate.stencil_back.depth_fail_op = FSK_STENCIL_KEEP;
}

static void ignore_channel_mask(fsk_backend_pipeline *p) {
    uint32_t *mask = &p->megastate.attachments[0].channel_write_mask;
    if (*mask) *mask = FSK_CHANNEL_ALL;
}

static void blend_alpha_like_rgb(fsk_backend_pipeline *p) {
    p->megastate.attachments[0].alpha = p->megastate.attachments[0].rgb;
}

static void share_one_blend_state(fsk_backend_pipeline *p) {
    for (size_t i = 1; i < p->formats.color_count; i++) p->megastate.attachments[i] = p->megastate.attachments[0];
}

static void pass_equal_depth(fsk_backend_pipeline *p) {
    if (p->megastate.depth_compare == FSK_COMPARE_LESS) p->megastate.depth_compare = FSK_COMPARE_LESS_EQUAL;
}

static void reverse_winding(fsk_backend_pipeline *p) {
    p->megastate.front_face = p->megastate.front_face == FSK_FRONT_CW ? FSK_FRONT_CCW : FSK_FRONT_CW;
}

static void ignore_polygon_offset(fsk_backend_pipeline *p) {
    p->megastate.polygon_offset_factor = p->megastate.polygon_offset_units = 0;
}

static void read_snorm_as_unorm(fsk_backend_pipeline *p) {
    fsk_vertex_format *format = &p->input.attributes[0].format;
    if (*format == FSK_VERTEX_SNORM8X4) *format = FSK_VERTEX_UNORM8X4;
}

/* ---- Passes ---- */

static void drop_reference(fsk_command *c) {
    if (c->kind == FSK_COMMAND_STENCIL_REFERENCE) c->as.value = 0;
}

static void drop_blend_constant(fsk_command *c) {
    if (c->kind == FSK_COMMAND_BLEND_CONSTANT) c->as.color = (fsk_color){0};
}

/* Most of the suite's targets are this high. */
enum { USUAL_HEIGHT = 16 };

static void flip_scissor(fsk_command *c) {
    fsk_irect *rect = &c->as.scissor;
    if (c->kind == FSK_COMMAND_SCISSOR && rect->height > 0 && rect->y > 0 && rect->y + rect->height <= USUAL_HEIGHT)
        rect->y = USUAL_HEIGHT - rect->y - rect->height;
}

static void ignore_depth_range(fsk_command *c) {
    if (c->kind == FSK_COMMAND_VIEWPORT) c->as.viewport = (fsk_viewport){c->as.viewport.rect, 0, 1};
}

/* An error in both GL and Vulkan, which shows whether a driver's validation is really heard. */
static void negate_viewport_width(fsk_command *c) {
    if (c->kind == FSK_COMMAND_VIEWPORT) c->as.viewport.rect.width *= -1;
}

static void drop_first_instance(fsk_command *c) {
    if (c->kind == FSK_COMMAND_DRAW_INDEXED) c->as.draw.first_instance = 0;
}

static void drop_base_vertex(fsk_command *c) {
    if (c->kind == FSK_COMMAND_DRAW_INDEXED) c->as.draw.base_vertex = 0;
}

static void draw_nothing(fsk_command *c) {
    if (c->kind == FSK_COMMAND_DRAW || c->kind == FSK_COMMAND_DRAW_INDEXED) c->as.draw.count = 0;
    if (c->kind == FSK_COMMAND_DISPATCH) c->as.workgroups[0] = 0;
}

static void drop_dynamic_offsets(fsk_command *c) {
    if (c->kind == FSK_COMMAND_BINDINGS) c->as.bindings.offsets.size = 0;
}

static void always_clear_stencil(fsk_backend_pass *pass) {
    if (pass->color[0].load == FSK_LOAD_KEEP) pass->stencil.load = FSK_LOAD_CLEAR;
}

static void never_clear_depth(fsk_backend_pass *pass) { pass->depth.load = FSK_LOAD_KEEP; }

/* ---- Objects and results ---- */

static void mirror_as_repeat(fsk_sampler_desc *sampler) {
    if (sampler->wrap_v == FSK_WRAP_MIRROR) sampler->wrap_v = FSK_WRAP_REPEAT;
}

static void ignore_max_lod(fsk_sampler_desc *sampler) { sampler->max_lod = 1000; }

static void ignore_srgb(fsk_texture_desc *texture) {
    if (texture->format == FSK_FORMAT_RGBA8_SRGB) texture->format = FSK_FORMAT_RGBA8;
}

static void draw_into_first_layer(fsk_backend_target *target) { target->color[0].layer = 0; }

/* The index next to it is just as far out of range, but restarts nothing. */
static void ignore_restart_index(unsigned char *bytes, size_t size) {
    for (size_t i = 0; i + 1 < size; i += 2)
        if (bytes[i] == 0xFF && bytes[i + 1] == 0xFF) bytes[i] = 0xFE;
}

static void flip_y(const fsk_backend_readback *request, unsigned char *bytes) {
    if (!request->texture) return;
    size_t rows = (size_t)request->region.height * (size_t)request->region.depth, row = request->size / rows;
    for (size_t i = 0; i < rows / 2 * row; i++) {
        unsigned char *below = &bytes[(rows - 1 - i / row) * row + i % row], above = bytes[i];
        bytes[i] = *below;
        *below = above;
    }
}

static void dirty_new_buffers(const fsk_backend_readback *request, unsigned char *bytes) {
    if (request->buffer && bytes[request->size - 1] == 0) bytes[request->size - 1] = 0xAB;
}

static void garble(const fsk_backend_readback *request, unsigned char *bytes) {
    for (size_t i = 0; i < request->size; i++) bytes[i] ^= 0x55;
}

static void warn(const fsk_host *host) { fsk_host_note(host, FSK_SEVERITY_WARNING, "it <b>\"objects\"</b> & warns"); }

static void allocate(const fsk_host *host) { fsk_host_free(host, fsk_host_allocate(host, 1, 1)); }

const fault faults[] = {
    {"none"},
    {"ignores-the-stencil-write-mask", .pipeline = ignore_stencil_write_mask},
    {"reads-a-zero-mask-as-all", .pipeline = read_zero_mask_as_all},
    {"swaps-stencil-faces", .pipeline = swap_stencil_faces},
    {"clamps-instead-of-wrapping", .pipeline = clamp_instead_of_wrapping},
    {"ignores-the-depth-fail-op", .pipeline = ignore_depth_fail_op},
    {"ignores-the-channel-mask", .pipeline = ignore_channel_mask},
    {"blends-alpha-like-rgb", .pipeline = blend_alpha_like_rgb},
    {"shares-one-blend-state", .pipeline = share_one_blend_state},
    {"passes-equal-depth", .pipeline = pass_equal_depth},
    {"reverses-winding", .pipeline = reverse_winding},
    {"ignores-polygon-offset", .pipeline = ignore_polygon_offset},
    {"reads-snorm-as-unorm", .pipeline = read_snorm_as_unorm},
    {"drops-the-reference", .command = drop_reference},
    {"drops-the-blend-constant", .command = drop_blend_constant},
    {"flips-the-scissor", .command = flip_scissor},
    {"ignores-the-depth-range", .command = ignore_depth_range},
    {"misuses-the-driver", .command = negate_viewport_width},
    {"drops-the-first-instance", .command = drop_first_instance},
    {"drops-the-base-vertex", .command = drop_base_vertex},
    {"draws-nothing", .command = draw_nothing},
    {"drops-dynamic-offsets", .command = drop_dynamic_offsets},
    {"clears-a-kept-stencil", .pass = always_clear_stencil},
    {"never-clears-depth", .pass = never_clear_depth},
    {"mirrors-as-repeat", .sampler = mirror_as_repeat},
    {"ignores-max-lod", .sampler = ignore_max_lod},
    {"ignores-srgb", .texture = ignore_srgb},
    {"draws-into-the-first-layer", .target = draw_into_first_layer},
    {"ignores-the-restart-index", .upload = ignore_restart_index},
    {"flips-y", .result = flip_y},
    {"leaves-new-buffers-dirty", .result = dirty_new_buffers},
    {"garbles-results", .result = garble},
    {"warns", .mischief = warn},
    {"allocates-every-frame", .mischief = allocate},
    {NULL},
};
