#include "device.h"

/* With nearest mips, this stays on level 0 but still tells minification from magnification. */
#define LEVEL_0_ONLY 0.25F

VkCompareOp fski_vk_compare(fsk_compare compare) {
    static const VkCompareOp ops[FSK_COMPARE_COUNT] = {
        [FSK_COMPARE_ALWAYS] = VK_COMPARE_OP_ALWAYS,
        [FSK_COMPARE_NEVER] = VK_COMPARE_OP_NEVER,
        [FSK_COMPARE_LESS] = VK_COMPARE_OP_LESS,
        [FSK_COMPARE_LESS_EQUAL] = VK_COMPARE_OP_LESS_OR_EQUAL,
        [FSK_COMPARE_EQUAL] = VK_COMPARE_OP_EQUAL,
        [FSK_COMPARE_NOT_EQUAL] = VK_COMPARE_OP_NOT_EQUAL,
        [FSK_COMPARE_GREATER_EQUAL] = VK_COMPARE_OP_GREATER_OR_EQUAL,
        [FSK_COMPARE_GREATER] = VK_COMPARE_OP_GREATER,
    };
    return ops[compare];
}

static VkFilter filter_of(fsk_filter filter) {
    return filter == FSK_FILTER_LINEAR ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
}

static void release_sampler(vk_device *device, void *object) {
    device->vk.vkDestroySampler(device->handle, ((vk_sampler *)object)->handle, NULL);
    device->samplers--;
}

static fsk_result build_sampler(vk_device *device, vk_sampler *sampler, const fsk_sampler_desc *desc) {
    static const VkSamplerAddressMode wraps[FSK_WRAP_COUNT] = {
        [FSK_WRAP_CLAMP] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        [FSK_WRAP_REPEAT] = VK_SAMPLER_ADDRESS_MODE_REPEAT,
        [FSK_WRAP_MIRROR] = VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
    };
    /* Going past this limit is undefined, not an error. Those that wait to be destroyed count towards it. */
    uint32_t most = device->adapter.properties.limits.maxSamplerAllocationCount;
    if (++device->samplers > most) FSKI_TRY(fski_vk_submit(device, true));
    if (device->samplers > most)
        return fsk_host_fail(device->host, FSK_ERROR_LIMIT, "the driver allows %u samplers", most);

    bool mips = desc->mip_filter != FSK_MIP_NONE;
    VkSamplerCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                .magFilter = filter_of(desc->mag_filter),
                                .minFilter = filter_of(desc->min_filter),
                                .mipmapMode = desc->mip_filter == FSK_MIP_LINEAR ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                                                 : VK_SAMPLER_MIPMAP_MODE_NEAREST,
                                .addressModeU = wraps[desc->wrap_u],
                                .addressModeV = wraps[desc->wrap_v],
                                .addressModeW = wraps[desc->wrap_w],
                                .anisotropyEnable = desc->max_anisotropy > 1,
                                .maxAnisotropy = (float)desc->max_anisotropy,
                                .compareEnable = desc->comparison,
                                .compareOp = fski_vk_compare(desc->compare),
                                .minLod = mips ? desc->min_lod : MIN(desc->min_lod, LEVEL_0_ONLY),
                                .maxLod = mips ? desc->max_lod : LEVEL_0_ONLY};
    FSKI_TRY(VK_CREATE(device, vkCreateSampler, &info, &sampler->handle));
    VK_LABEL(device, SAMPLER, sampler->handle, desc->label);
    return FSK_OK;
}

fsk_result fski_vk_create_sampler(void *self, const fsk_sampler_desc *desc, void **sampler) {
    FSKI_TRY(fski_vk_new_object(self, sizeof(vk_sampler), release_sampler, sampler));
    return fski_vk_keep_if(self, build_sampler(self, *sampler, desc), sampler);
}
