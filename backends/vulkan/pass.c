/* Recording a pass. Nearly every one of the front end's commands is one Vulkan command. */
#include "device.h"

typedef struct recorder {
    vk_device *device;
    VkCommandBuffer commands;
    VkExtent2D size; /* The target's. */
    const uint8_t *data;
    VkPipelineBindPoint bind_point;
    vk_interface inputs; /* The bound pipeline's. */
    /* The last of each, and the uniform stages of the pipeline that it was given to. */
    const fsk_command *bindings, *uniforms;
    VkShaderStageFlags bindings_for, uniforms_for;
} recorder;

static VkBuffer buffer_of(const fsk_command *command) {
    return ((const vk_buffer *)command->as.buffer.object)->bound.handle;
}

static VkQueryPool pool_of(const fsk_command *command) {
    return ((const vk_query_pool *)command->as.query.pool)->handle;
}

/* Does what may not be done inside a render pass. Most passes need none of it. */
static void prepare(vk_device *device, const fsk_backend_pass *pass) {
    if (!pass->has_queries && !device->wrapped_textures) return;
    for (const fsk_command *command = pass->commands; command < pass->commands + pass->command_count; command++) {
        if (command->kind == FSK_COMMAND_BEGIN_QUERY || command->kind == FSK_COMMAND_TIMESTAMP) {
            vk_query_pool *pool = command->as.query.pool;
            pool->serials[command->as.query.index] = fski_vk_latest_serial(device);
            device->vk.vkCmdResetQueryPool(device->commands, pool->handle, command->as.query.index, 1);
        } else if (command->kind == FSK_COMMAND_BINDINGS) {
            const vk_bindings *bindings = command->as.bindings.object;
            for (uint32_t i = 0; i < bindings->wrapped_count; i++) fski_vk_will_bind(device, bindings->wrapped[i]);
        }
    }
}

static VkClearColorValue clear_color(fsk_format format, fsk_color color) {
    const float channels[] = {color.r, color.g, color.b, color.a};
    fsk_channel_type type = fsk_format_describe(format)->type;
    VkClearColorValue value;
    for (int i = 0; i < 4; i++) {
        /* In this order, NaN becomes the lower bound. */
        double channel = channels[i];
        if (type == FSK_CHANNEL_TYPE_UINT) value.uint32[i] = (uint32_t)MIN(MAX(channel, 0), UINT32_MAX);
        else if (type == FSK_CHANNEL_TYPE_SINT) value.int32[i] = (int32_t)MIN(MAX(channel, INT32_MIN), INT32_MAX);
        else value.float32[i] = channels[i];
    }
    return value;
}

static void begin_render_pass(vk_device *device, const fsk_backend_pass *pass, VkRenderPass render_pass) {
    const vk_target *target = pass->target;
    uint32_t colors = target->formats.color_count;
    VkClearValue clears[FSK_MAX_COLOR_ATTACHMENTS + 1] = {0};
    for (uint32_t i = 0; i < colors; i++) clears[i].color = clear_color(target->formats.color[i], pass->color[i].clear);
    clears[colors].depthStencil = (VkClearDepthStencilValue){pass->depth.clear, pass->stencil.clear};
    VkRenderPassBeginInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                  .renderPass = render_pass,
                                  .framebuffer = target->framebuffer,
                                  .renderArea = {.extent = target->size},
                                  .clearValueCount = target->formats.depth_stencil ? colors + 1 : colors,
                                  .pClearValues = clears};
    fski_vk_before_shading(device, target);
    device->vk.vkCmdBeginRenderPass(device->commands, &info, VK_SUBPASS_CONTENTS_INLINE);
}

static inline void set_bindings(recorder *pass, const fsk_command *command) {
    static const uint32_t no_offsets[FSK_MAX_UNIFORM_BUFFERS] = {0};
    const vk_bindings *bindings = command->as.bindings.object;
    if (!bindings->set) return;
    pass->bindings = command;
    pass->bindings_for = pass->inputs.uniform_stages;
    /* Lavapipe allocates for any array of offsets, even an empty one. */
    const uint32_t *offsets = NULL;
    fsk_pass_data_range given = command->as.bindings.offsets;
    if (bindings->offset_count) offsets = given.size ? (const void *)(pass->data + given.offset) : no_offsets;
    pass->device->vk.vkCmdBindDescriptorSets(pass->commands, pass->bind_point, pass->inputs.layout, 0, 1,
                                             &bindings->set, bindings->offset_count, offsets);
}

static inline void set_uniforms(recorder *pass, const fsk_command *command) {
    pass->uniforms = command;
    pass->uniforms_for = pass->inputs.uniform_stages;
    pass->device->vk.vkCmdPushConstants(pass->commands, pass->inputs.layout, pass->uniforms_for, 0,
                                        command->as.data.size, pass->data + command->as.data.offset);
}

static void set_pipeline(recorder *pass, const vk_pipeline *pipeline) {
    pass->inputs = pipeline->inputs;
    pass->device->vk.vkCmdBindPipeline(pass->commands, pass->bind_point, pipeline->handle);
    /* To Vulkan, layouts with different push constant stages share neither constants nor sets. */
    VkShaderStageFlags stages = pass->inputs.uniform_stages;
    if (pass->uniforms && pass->uniforms_for != stages) set_uniforms(pass, pass->uniforms);
    if (!pass->bindings || pass->bindings_for == stages) return;
    const vk_bindings *bindings = pass->bindings->as.bindings.object;
    if (bindings->layout == pass->inputs.bindings) set_bindings(pass, pass->bindings);
}

static void set_viewport(const recorder *pass, const fsk_viewport *viewport) {
    /* Its negative height turns y up in clip space, and leaves pixels starting at the top. */
    const fsk_irect *rect = &viewport->rect;
    VkViewport flipped = {.x = (float)rect->x,
                          .y = (float)(rect->y + rect->height),
                          .width = (float)rect->width,
                          .height = (float)-rect->height,
                          .minDepth = viewport->min_depth,
                          .maxDepth = viewport->max_depth};
    pass->device->vk.vkCmdSetViewport(pass->commands, 0, 1, &flipped);
}

static void set_scissor(const recorder *pass, const fsk_irect *rect) {
    VkRect2D scissor = {{rect->x, rect->y}, {(uint32_t)rect->width, (uint32_t)rect->height}};
    pass->device->vk.vkCmdSetScissor(pass->commands, 0, 1, &scissor);
}

static void set_blend_constant(const recorder *pass, fsk_color color) {
    pass->device->vk.vkCmdSetBlendConstants(pass->commands, (const float[]){color.r, color.g, color.b, color.a});
}

static void clear_stencil(const recorder *pass, uint32_t value) {
    VkClearAttachment stencil = {.aspectMask = VK_IMAGE_ASPECT_STENCIL_BIT, .clearValue.depthStencil.stencil = value};
    VkClearRect all = {.rect.extent = pass->size, .layerCount = 1};
    pass->device->vk.vkCmdClearAttachments(pass->commands, 1, &stencil, 1, &all);
}

static void record(recorder *pass, const fsk_command *command) {
    const struct VolkDeviceTable *vk = &pass->device->vk;
    VkCommandBuffer commands = pass->commands;
    const fsk_draw *draw = &command->as.draw;
    switch (command->kind) {
    case FSK_COMMAND_PIPELINE: set_pipeline(pass, command->as.object); break;
    case FSK_COMMAND_BINDINGS: set_bindings(pass, command); break;
    case FSK_COMMAND_UNIFORMS: set_uniforms(pass, command); break;
    case FSK_COMMAND_VERTEX_BUFFER:
        vk->vkCmdBindVertexBuffers(commands, command->as.buffer.slot, 1, &(VkBuffer){buffer_of(command)},
                                   &(VkDeviceSize){command->as.buffer.offset});
        break;
    case FSK_COMMAND_INDEX_BUFFER:
        vk->vkCmdBindIndexBuffer(commands, buffer_of(command), command->as.buffer.offset,
                                 command->as.buffer.index_type == FSK_INDEX_UINT16 ? VK_INDEX_TYPE_UINT16
                                                                                   : VK_INDEX_TYPE_UINT32);
        break;
    case FSK_COMMAND_VIEWPORT: set_viewport(pass, &command->as.viewport); break;
    case FSK_COMMAND_SCISSOR: set_scissor(pass, &command->as.scissor); break;
    case FSK_COMMAND_STENCIL_REFERENCE:
        vk->vkCmdSetStencilReference(commands, VK_STENCIL_FACE_FRONT_AND_BACK, command->as.value);
        break;
    case FSK_COMMAND_BLEND_CONSTANT: set_blend_constant(pass, command->as.color); break;
    case FSK_COMMAND_CLEAR_STENCIL: clear_stencil(pass, command->as.value); break;
    case FSK_COMMAND_DRAW:
        vk->vkCmdDraw(commands, draw->count, draw->instance_count, draw->first, draw->first_instance);
        break;
    case FSK_COMMAND_DRAW_INDEXED:
        vk->vkCmdDrawIndexed(commands, draw->count, draw->instance_count, draw->first, draw->base_vertex,
                             draw->first_instance);
        break;
    case FSK_COMMAND_DRAW_INDIRECT:
        vk->vkCmdDrawIndirect(commands, buffer_of(command), command->as.buffer.offset, 1, sizeof(fsk_indirect_draw));
        break;
    case FSK_COMMAND_DRAW_INDEXED_INDIRECT:
        vk->vkCmdDrawIndexedIndirect(commands, buffer_of(command), command->as.buffer.offset, 1,
                                     sizeof(fsk_indirect_indexed_draw));
        break;
    case FSK_COMMAND_DISPATCH:
        fski_vk_before_shading(pass->device, NULL);
        vk->vkCmdDispatch(commands, command->as.workgroups[0], command->as.workgroups[1], command->as.workgroups[2]);
        break;
    case FSK_COMMAND_DISPATCH_INDIRECT:
        fski_vk_before_shading(pass->device, NULL);
        vk->vkCmdDispatchIndirect(commands, buffer_of(command), command->as.buffer.offset);
        break;
    case FSK_COMMAND_BEGIN_QUERY: vk->vkCmdBeginQuery(commands, pool_of(command), command->as.query.index, 0); break;
    case FSK_COMMAND_END_QUERY: vk->vkCmdEndQuery(commands, pool_of(command), command->as.query.index); break;
    case FSK_COMMAND_TIMESTAMP:
        vk->vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool_of(command),
                                command->as.query.index);
        break;
    case FSK_COMMAND_PUSH_DEBUG_GROUP:
        fski_vk_push_group(&pass->device->instance, commands, (const char *)pass->data + command->as.data.offset);
        break;
    case FSK_COMMAND_POP_DEBUG_GROUP: fski_vk_pop_group(&pass->device->instance, commands); break;
    case FSK_COMMAND_KIND_COUNT: break;
    }
}

fsk_result fski_vk_run_pass(void *self, const fsk_backend_pass *pass) {
    vk_device *device = self;
    const vk_target *target = pass->target;
    VkRenderPass render_pass = VK_NULL_HANDLE;
    if (target) FSKI_TRY(fski_vk_find_render_pass(device, &target->formats, pass, &render_pass));
    FSKI_TRY(fski_vk_record(device));
    device->frames.load.pass_commands += pass->command_count;

    recorder state = {.device = device,
                      .commands = device->commands,
                      .size = target ? target->size : (VkExtent2D){0},
                      .data = pass->data.bytes,
                      .bind_point = target ? VK_PIPELINE_BIND_POINT_GRAPHICS : VK_PIPELINE_BIND_POINT_COMPUTE};
    if (*pass->label) fski_vk_push_group(&device->instance, state.commands, pass->label);
    prepare(device, pass);
    if (target) begin_render_pass(device, pass, render_pass);
    for (size_t i = 0, count = pass->command_count; i < count; i++) record(&state, &pass->commands[i]);
    if (target) device->vk.vkCmdEndRenderPass(state.commands);
    if (*pass->label) fski_vk_pop_group(&device->instance, state.commands);
    return target ? fski_vk_finish_resolves(device, target) : FSK_OK;
}
