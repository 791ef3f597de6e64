/* Pipelines, and the driver's cache of them. */
#include "device.h"

static const VkPrimitiveTopology topologies[FSK_TOPOLOGY_COUNT] = {
    [FSK_TOPOLOGY_TRIANGLES] = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
    [FSK_TOPOLOGY_TRIANGLE_STRIP] = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
    [FSK_TOPOLOGY_LINES] = VK_PRIMITIVE_TOPOLOGY_LINE_LIST,
    [FSK_TOPOLOGY_LINE_STRIP] = VK_PRIMITIVE_TOPOLOGY_LINE_STRIP,
    [FSK_TOPOLOGY_POINTS] = VK_PRIMITIVE_TOPOLOGY_POINT_LIST,
};

static const VkCullModeFlags cull_modes[FSK_CULL_MODE_COUNT] = {
    [FSK_CULL_NONE] = VK_CULL_MODE_NONE,
    [FSK_CULL_FRONT] = VK_CULL_MODE_FRONT_BIT,
    [FSK_CULL_BACK] = VK_CULL_MODE_BACK_BIT,
    [FSK_CULL_FRONT_AND_BACK] = VK_CULL_MODE_FRONT_AND_BACK,
};

static const VkStencilOp stencil_ops[FSK_STENCIL_OP_COUNT] = {
    [FSK_STENCIL_KEEP] = VK_STENCIL_OP_KEEP,
    [FSK_STENCIL_ZERO] = VK_STENCIL_OP_ZERO,
    [FSK_STENCIL_REPLACE] = VK_STENCIL_OP_REPLACE,
    [FSK_STENCIL_INVERT] = VK_STENCIL_OP_INVERT,
    [FSK_STENCIL_INCREMENT_CLAMP] = VK_STENCIL_OP_INCREMENT_AND_CLAMP,
    [FSK_STENCIL_DECREMENT_CLAMP] = VK_STENCIL_OP_DECREMENT_AND_CLAMP,
    [FSK_STENCIL_INCREMENT_WRAP] = VK_STENCIL_OP_INCREMENT_AND_WRAP,
    [FSK_STENCIL_DECREMENT_WRAP] = VK_STENCIL_OP_DECREMENT_AND_WRAP,
};

static const VkBlendFactor blend_factors[FSK_FACTOR_COUNT] = {
    [FSK_FACTOR_ZERO] = VK_BLEND_FACTOR_ZERO,
    [FSK_FACTOR_ONE] = VK_BLEND_FACTOR_ONE,
    [FSK_FACTOR_SRC] = VK_BLEND_FACTOR_SRC_COLOR,
    [FSK_FACTOR_ONE_MINUS_SRC] = VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR,
    [FSK_FACTOR_SRC_ALPHA] = VK_BLEND_FACTOR_SRC_ALPHA,
    [FSK_FACTOR_ONE_MINUS_SRC_ALPHA] = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
    [FSK_FACTOR_DST] = VK_BLEND_FACTOR_DST_COLOR,
    [FSK_FACTOR_ONE_MINUS_DST] = VK_BLEND_FACTOR_ONE_MINUS_DST_COLOR,
    [FSK_FACTOR_DST_ALPHA] = VK_BLEND_FACTOR_DST_ALPHA,
    [FSK_FACTOR_ONE_MINUS_DST_ALPHA] = VK_BLEND_FACTOR_ONE_MINUS_DST_ALPHA,
    [FSK_FACTOR_CONSTANT] = VK_BLEND_FACTOR_CONSTANT_COLOR,
    [FSK_FACTOR_ONE_MINUS_CONSTANT] = VK_BLEND_FACTOR_ONE_MINUS_CONSTANT_COLOR,
    [FSK_FACTOR_SRC_ALPHA_SATURATED] = VK_BLEND_FACTOR_SRC_ALPHA_SATURATE,
};

static const VkBlendOp blend_ops[FSK_BLEND_OP_COUNT] = {
    [FSK_BLEND_ADD] = VK_BLEND_OP_ADD,
    [FSK_BLEND_SUBTRACT] = VK_BLEND_OP_SUBTRACT,
    [FSK_BLEND_REVERSE_SUBTRACT] = VK_BLEND_OP_REVERSE_SUBTRACT,
    [FSK_BLEND_MIN] = VK_BLEND_OP_MIN,
    [FSK_BLEND_MAX] = VK_BLEND_OP_MAX,
};

typedef struct vertex_input {
    VkVertexInputBindingDescription buffers[FSK_MAX_VERTEX_BUFFERS];
    VkVertexInputAttributeDescription attributes[FSK_MAX_VERTEX_ATTRIBUTES];
    VkPipelineVertexInputStateCreateInfo info;
} vertex_input;

static void describe_input(const fsk_input_layout_desc *layout, vertex_input *input) {
    VkPipelineVertexInputStateCreateInfo *info = &input->info;
    *info = (VkPipelineVertexInputStateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                                                   .pVertexBindingDescriptions = input->buffers,
                                                   .pVertexAttributeDescriptions = input->attributes};
    for (uint32_t slot = 0; slot < FSK_MAX_VERTEX_BUFFERS; slot++) {
        const fsk_vertex_buffer_layout *buffer = &layout->buffers[slot];
        if (!buffer->stride) continue;
        input->buffers[info->vertexBindingDescriptionCount++] = (VkVertexInputBindingDescription){
            slot, buffer->stride, buffer->per_instance ? VK_VERTEX_INPUT_RATE_INSTANCE : VK_VERTEX_INPUT_RATE_VERTEX};
    }
    for (uint32_t location = 0; location < FSK_MAX_VERTEX_ATTRIBUTES; location++) {
        const fsk_vertex_attribute *attribute = &layout->attributes[location];
        if (!attribute->format) continue;
        input->attributes[info->vertexAttributeDescriptionCount++] = (VkVertexInputAttributeDescription){
            location, attribute->buffer, fski_vk_vertex_format(attribute->format), attribute->offset};
    }
}

static VkPipelineRasterizationStateCreateInfo rasterization_state(const fsk_megastate *state) {
    /* Vulkan judges the winding as seen, so the upside-down viewport needs no swap. */
    return (VkPipelineRasterizationStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = cull_modes[state->cull_mode],
        .frontFace = state->front_face == FSK_FRONT_CCW ? VK_FRONT_FACE_COUNTER_CLOCKWISE : VK_FRONT_FACE_CLOCKWISE,
        .depthBiasEnable = state->polygon_offset_factor != 0 || state->polygon_offset_units != 0,
        .depthBiasConstantFactor = state->polygon_offset_units,
        .depthBiasSlopeFactor = state->polygon_offset_factor,
        .lineWidth = 1};
}

static VkStencilOpState stencil_face(const fsk_megastate *state, const fsk_stencil_face *face) {
    return (VkStencilOpState){.failOp = stencil_ops[face->fail_op],
                              .passOp = stencil_ops[face->pass_op],
                              .depthFailOp = stencil_ops[face->depth_fail_op],
                              .compareOp = fski_vk_compare(face->compare),
                              .compareMask = state->stencil_read_mask,
                              .writeMask = state->stencil_write ? state->stencil_write_mask : 0};
}

static VkPipelineDepthStencilStateCreateInfo depth_stencil_state(const fsk_megastate *state) {
    return (VkPipelineDepthStencilStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = state->depth_write || state->depth_compare != FSK_COMPARE_ALWAYS,
        .depthWriteEnable = state->depth_write,
        .depthCompareOp = fski_vk_compare(state->depth_compare),
        .stencilTestEnable = state->stencil_write || state->stencil_front.compare != FSK_COMPARE_ALWAYS ||
                             state->stencil_back.compare != FSK_COMPARE_ALWAYS,
        .front = stencil_face(state, &state->stencil_front),
        .back = stencil_face(state, &state->stencil_back)};
}

static bool replaces(fsk_blend blend) {
    return blend.op == FSK_BLEND_ADD && blend.src == FSK_FACTOR_ONE && blend.dst == FSK_FACTOR_ZERO;
}

static VkPipelineColorBlendAttachmentState attachment_state(const fsk_attachment_state *state) {
    return (VkPipelineColorBlendAttachmentState){.blendEnable = !replaces(state->rgb) || !replaces(state->alpha),
                                                 .srcColorBlendFactor = blend_factors[state->rgb.src],
                                                 .dstColorBlendFactor = blend_factors[state->rgb.dst],
                                                 .colorBlendOp = blend_ops[state->rgb.op],
                                                 .srcAlphaBlendFactor = blend_factors[state->alpha.src],
                                                 .dstAlphaBlendFactor = blend_factors[state->alpha.dst],
                                                 .alphaBlendOp = blend_ops[state->alpha.op],
                                                 /* The two sets of channel bits are the same. */
                                                 .colorWriteMask = state->channel_write_mask};
}

static VkPipelineShaderStageCreateInfo shader_stage(VkShaderStageFlagBits stage, VkShaderModule module) {
    return (VkPipelineShaderStageCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                             .stage = stage,
                                             .module = module,
                                             .pName = "main"};
}

static fsk_result create_drawing(vk_device *device, const fsk_backend_pipeline *desc, VkPipeline *pipeline) {
    static const VkDynamicState pass_state[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR,
                                                VK_DYNAMIC_STATE_STENCIL_REFERENCE, VK_DYNAMIC_STATE_BLEND_CONSTANTS};
    static const VkPipelineDynamicStateCreateInfo dynamic = {.sType =
                                                                 VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                             .dynamicStateCount = FSKI_COUNT(pass_state),
                                                             .pDynamicStates = pass_state};
    static const VkPipelineViewportStateCreateInfo viewport = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};

    const vk_program *program = desc->program;
    const VkPipelineShaderStageCreateInfo stages[] = {
        shader_stage(VK_SHADER_STAGE_VERTEX_BIT, program->modules[FSK_STAGE_VERTEX]),
        shader_stage(VK_SHADER_STAGE_FRAGMENT_BIT, program->modules[FSK_STAGE_FRAGMENT])};
    vertex_input input;
    describe_input(&desc->input, &input);
    VkPipelineInputAssemblyStateCreateInfo assembly = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = topologies[desc->topology],
        .primitiveRestartEnable =
            desc->topology == FSK_TOPOLOGY_TRIANGLE_STRIP || desc->topology == FSK_TOPOLOGY_LINE_STRIP};
    VkPipelineRasterizationStateCreateInfo rasterization = rasterization_state(&desc->megastate);
    VkPipelineMultisampleStateCreateInfo multisample = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = (VkSampleCountFlagBits)desc->formats.sample_count};
    VkPipelineDepthStencilStateCreateInfo depth_stencil = depth_stencil_state(&desc->megastate);
    VkPipelineColorBlendAttachmentState attachments[FSK_MAX_COLOR_ATTACHMENTS];
    for (int i = 0; i < FSK_MAX_COLOR_ATTACHMENTS; i++)
        attachments[i] = attachment_state(&desc->megastate.attachments[i]);
    for (uint32_t i = 1; i < desc->formats.color_count && !device->adapter.features.independentBlend; i++)
        if (attachments[i].colorWriteMask != attachments[0].colorWriteMask ||
            attachments[i].blendEnable != attachments[0].blendEnable)
            return fsk_host_fail(device->host, FSK_ERROR_UNSUPPORTED,
                                 "without the independent_blend feature, the program must write every attachment");
    VkPipelineColorBlendStateCreateInfo blend = {.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                 .attachmentCount = desc->formats.color_count,
                                                 .pAttachments = attachments};

    VkGraphicsPipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                         .stageCount = FSKI_COUNT(stages),
                                         .pStages = stages,
                                         .pVertexInputState = &input.info,
                                         .pInputAssemblyState = &assembly,
                                         .pViewportState = &viewport,
                                         .pRasterizationState = &rasterization,
                                         .pMultisampleState = &multisample,
                                         .pDepthStencilState = &depth_stencil,
                                         .pColorBlendState = &blend,
                                         .pDynamicState = &dynamic,
                                         .layout = program->inputs.layout};
    FSKI_TRY(fski_vk_find_render_pass(device, &desc->formats, NULL, &info.renderPass));
    return VK_CALL(device, vkCreateGraphicsPipelines, device->handle, device->pipeline_cache, 1, &info, NULL, pipeline);
}

static fsk_result create_compute(vk_device *device, const vk_program *program, VkPipeline *pipeline) {
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = shader_stage(VK_SHADER_STAGE_COMPUTE_BIT, program->modules[FSK_STAGE_COMPUTE]),
        .layout = program->inputs.layout};
    return VK_CALL(device, vkCreateComputePipelines, device->handle, device->pipeline_cache, 1, &info, NULL, pipeline);
}

static void release_pipeline(vk_device *device, void *object) {
    device->vk.vkDestroyPipeline(device->handle, ((vk_pipeline *)object)->handle, NULL);
}

static fsk_result build_pipeline(vk_device *device, vk_pipeline *pipeline, const fsk_backend_pipeline *desc) {
    const vk_program *program = desc->program;
    pipeline->inputs = program->inputs;
    FSKI_TRY(program->modules[FSK_STAGE_COMPUTE] ? create_compute(device, program, &pipeline->handle)
                                                 : create_drawing(device, desc, &pipeline->handle));
    VK_LABEL(device, PIPELINE, pipeline->handle, desc->label);
    return FSK_OK;
}

fsk_result fski_vk_create_pipeline(void *self, const fsk_backend_pipeline *desc, void **pipeline) {
    FSKI_TRY(fski_vk_new_object(self, sizeof(vk_pipeline), release_pipeline, pipeline));
    return fski_vk_keep_if(self, build_pipeline(self, *pipeline, desc), pipeline);
}

fsk_result fski_vk_save_pipeline_cache(void *self, void **bytes, size_t *size) {
    vk_device *device = self;
    FSKI_TRY(VK_CALL(device, vkGetPipelineCacheData, device->handle, device->pipeline_cache, size, NULL));
    void *block = fsk_host_allocate(device->host, *size, 1);
    if (!block) return fski_vk_no_host_memory(device->host);
    fsk_result result = VK_CALL(device, vkGetPipelineCacheData, device->handle, device->pipeline_cache, size, block);
    if (result == FSK_OK) *bytes = block;
    else fsk_host_free(device->host, block);
    return result;
}
