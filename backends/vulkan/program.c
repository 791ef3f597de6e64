/*
 * Programs: their modules, and a pipeline layout. Draw uniforms are one range of push constants, which the fragment
 * stage gets only if it declares them: on lavapipe, changing that stage's constants doubles the cost of a small draw.
 */
#include "device.h"

#include <string.h>

static void release_program(vk_device *device, void *object) {
    vk_program *program = object;
    device->vk.vkDestroyPipelineLayout(device->handle, program->inputs.layout, NULL);
    for (int stage = 0; stage < FSK_STAGE_COUNT; stage++)
        device->vk.vkDestroyShaderModule(device->handle, program->modules[stage], NULL);
}

static bool has_push_constants(const uint32_t *words, size_t count) {
    enum { HEADER_WORDS = 5, OP_VARIABLE = 59, STORAGE_CLASS_WORD = 3, PUSH_CONSTANT = 9 };
    /* An instruction's first word has its length above its opcode. */
    for (size_t at = HEADER_WORDS; at + STORAGE_CLASS_WORD < count; at += MAX(words[at] >> 16, 1))
        if ((words[at] & 0xFFFF) == OP_VARIABLE && words[at + STORAGE_CLASS_WORD] == PUSH_CONSTANT) return true;
    return false;
}

static fsk_result create_module(vk_device *device, vk_program *program, fsk_stage stage, fsk_data spirv) {
    static const VkShaderStageFlags bits[FSK_STAGE_COUNT] = {[FSK_STAGE_VERTEX] = VK_SHADER_STAGE_VERTEX_BIT,
                                                             [FSK_STAGE_FRAGMENT] = VK_SHADER_STAGE_FRAGMENT_BIT,
                                                             [FSK_STAGE_COMPUTE] = VK_SHADER_STAGE_COMPUTE_BIT};
    /* Vulkan reads words, which a pack does not align. */
    uint32_t *words = fsk_host_allocate(device->host, spirv.size, 1);
    if (!words) return fski_vk_no_host_memory(device->host);
    memcpy(words, spirv.bytes, spirv.size);
    /* The first stage always has the range, so that most programs' layouts agree. */
    if (stage != FSK_STAGE_FRAGMENT || has_push_constants(words, spirv.size / sizeof *words))
        program->inputs.uniform_stages |= bits[stage];
    VkShaderModuleCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = spirv.size, .pCode = words};
    fsk_result result = VK_CREATE(device, vkCreateShaderModule, &info, &program->modules[stage]);
    fsk_host_free(device->host, words);
    return result;
}

static fsk_result build_program(vk_device *device, vk_program *program, const fsk_backend_program *desc) {
    for (int stage = 0; stage < FSK_STAGE_COUNT; stage++) {
        fsk_data spirv = desc->pack->code[stage][FSK_SHADER_SPIRV];
        if (!spirv.size) continue;
        FSKI_TRY(create_module(device, program, (fsk_stage)stage, spirv));
        VK_LABEL(device, SHADER_MODULE, program->modules[stage], desc->label);
    }
    vk_interface *inputs = &program->inputs;
    inputs->bindings = desc->binding_layout;
    VkPushConstantRange uniforms = {inputs->uniform_stages, 0, FSK_MAX_DRAW_UNIFORM_BYTES};
    VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                       .setLayoutCount = 1,
                                       .pSetLayouts = &inputs->bindings->set_layout,
                                       .pushConstantRangeCount = 1,
                                       .pPushConstantRanges = &uniforms};
    return VK_CREATE(device, vkCreatePipelineLayout, &info, &inputs->layout);
}

fsk_result fski_vk_create_program(void *self, const fsk_backend_program *desc, void **program) {
    FSKI_TRY(fski_vk_new_object(self, sizeof(vk_program), release_program, program));
    return fski_vk_keep_if(self, build_program(self, *program, desc), program);
}
