#include "device.h"

#include <string.h>

static void release_program(vk_device *device, void *object) {
    vk_program *program = object;
    for (int stage = 0; stage < FSK_STAGE_COUNT; stage++)
        device->vk.vkDestroyShaderModule(device->handle, program->modules[stage], NULL);
}

static fsk_result create_module(vk_device *device, fsk_data spirv, VkShaderModule *module) {
    /* Vulkan reads words, which a pack does not align. */
    uint32_t *words = fsk_host_allocate(device->host, spirv.size, 1);
    if (!words) return fski_vk_no_host_memory(device->host);
    memcpy(words, spirv.bytes, spirv.size);
    VkShaderModuleCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = spirv.size, .pCode = words};
    fsk_result result = VK_CREATE(device, vkCreateShaderModule, &info, module);
    fsk_host_free(device->host, words);
    return result;
}

static fsk_result build_program(vk_device *device, vk_program *program, const fsk_backend_program *desc) {
    program->layout = desc->binding_layout;
    for (int stage = 0; stage < FSK_STAGE_COUNT; stage++) {
        fsk_data spirv = desc->pack->code[stage][FSK_SHADER_SPIRV];
        if (!spirv.size) continue;
        TRY(create_module(device, spirv, &program->modules[stage]));
        VK_LABEL(device, SHADER_MODULE, program->modules[stage], desc->label);
    }
    return FSK_OK;
}

fsk_result fski_vk_create_program(void *self, const fsk_backend_program *desc, void **program) {
    TRY(fski_vk_new_object(self, sizeof(vk_program), release_program, program));
    return fski_vk_keep_if(self, build_program(self, *program, desc), program);
}
