/*
 * Binding layouts and bindings: one descriptor set each.
 *
 * A layout has its own pools, allocates all of a pool's sets at once, and hands them out and takes them back.
 * So a pool can neither run out nor fragment.
 */
#include "device.h"

enum { SETS_PER_POOL = 32 };

static const VkDescriptorType descriptor_types[FSK_RESOURCE_KIND_COUNT] = {
    [FSK_RESOURCE_UNIFORM_BUFFER] = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC,
    [FSK_RESOURCE_SAMPLED_TEXTURE] = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
    [FSK_RESOURCE_STORAGE_BUFFER] = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
    [FSK_RESOURCE_STORAGE_TEXTURE] = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
};

static void release_layout(vk_device *device, void *object) {
    vk_binding_layout *layout = object;
    for (size_t i = 0; i < layout->pool_count; i++)
        device->vk.vkDestroyDescriptorPool(device->handle, layout->pools[i], NULL);
    device->vk.vkDestroyDescriptorSetLayout(device->handle, layout->set_layout, NULL);
    fsk_host_free(device->host, layout->pools);
    fsk_host_free(device->host, layout->spare_sets);
}

static fsk_result build_layout(vk_device *device, vk_binding_layout *layout, const fsk_backend_binding_layout *desc) {
    VkShaderStageFlags stages =
        desc->compute ? VK_SHADER_STAGE_COMPUTE_BIT : VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;
    layout->resource_count = desc->resource_count;
    VkDescriptorSetLayoutBinding bindings[FSK_MAX_BINDINGS];
    for (uint32_t i = 0; i < desc->resource_count; i++) {
        const fsk_shader_resource *resource = &desc->resources[i];
        layout->resources[i].kind = resource->kind;
        layout->resources[i].binding = resource->binding;
        layout->kind_counts[resource->kind]++;
        bindings[i] = (VkDescriptorSetLayoutBinding){resource->binding, descriptor_types[resource->kind], 1, stages};
    }
    VkDescriptorSetLayoutCreateInfo set = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                           .bindingCount = desc->resource_count,
                                           .pBindings = bindings};
    return VK_CREATE(device, vkCreateDescriptorSetLayout, &set, &layout->set_layout);
}

fsk_result fski_vk_create_binding_layout(void *self, const fsk_backend_binding_layout *desc, void **layout) {
    FSKI_TRY(fski_vk_new_object(self, sizeof(vk_binding_layout), release_layout, layout));
    return fski_vk_keep_if(self, build_layout(self, *layout, desc), layout);
}

static fsk_result add_pool(vk_device *device, vk_binding_layout *layout) {
    size_t pools = layout->pool_count + 1;
    if (!fsk_host_reserve(device->host, &layout->pools, &layout->pool_capacity, pools, sizeof(VkDescriptorPool)) ||
        !fsk_host_reserve(device->host, &layout->spare_sets, &layout->spare_capacity, pools * SETS_PER_POOL,
                          sizeof(VkDescriptorSet)))
        return fski_vk_no_host_memory(device->host);

    VkDescriptorPoolSize sizes[FSK_RESOURCE_KIND_COUNT];
    VkDescriptorPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = SETS_PER_POOL, .pPoolSizes = sizes};
    for (int kind = 0; kind < FSK_RESOURCE_KIND_COUNT; kind++)
        if (layout->kind_counts[kind])
            sizes[info.poolSizeCount++] =
                (VkDescriptorPoolSize){descriptor_types[kind], layout->kind_counts[kind] * SETS_PER_POOL};
    VkDescriptorSetLayout layouts[SETS_PER_POOL];
    for (int i = 0; i < SETS_PER_POOL; i++) layouts[i] = layout->set_layout;
    VkDescriptorSetAllocateInfo sets = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                        .descriptorSetCount = SETS_PER_POOL,
                                        .pSetLayouts = layouts};
    FSKI_TRY(VK_CREATE(device, vkCreateDescriptorPool, &info, &sets.descriptorPool));
    fsk_result result = VK_CALL(device, vkAllocateDescriptorSets, device->handle, &sets, layout->spare_sets);
    if (result != FSK_OK) {
        device->vk.vkDestroyDescriptorPool(device->handle, sets.descriptorPool, NULL);
        return result;
    }
    layout->pools[layout->pool_count++] = sets.descriptorPool;
    layout->spare_count = SETS_PER_POOL;
    return FSK_OK;
}

static void release_bindings(vk_device *device, void *object) {
    vk_bindings *bindings = object;
    for (uint32_t i = 0; i < bindings->storage_view_count; i++)
        device->vk.vkDestroyImageView(device->handle, bindings->storage_views[i], NULL);
    if (bindings->set) bindings->layout->spare_sets[bindings->layout->spare_count++] = bindings->set;
}

static fsk_result describe_image(vk_device *device, vk_bindings *bindings, fsk_resource_kind kind,
                                 const fsk_backend_binding *entry, VkDescriptorImageInfo *image) {
    vk_texture *texture = entry->texture;
    if (texture->wrapped) bindings->wrapped[bindings->wrapped_count++] = texture;
    *image = (VkDescriptorImageInfo){.imageView = texture->sampled_view, .imageLayout = texture->resting};
    if (kind == FSK_RESOURCE_SAMPLED_TEXTURE) {
        image->sampler = ((const vk_sampler *)entry->sampler)->handle;
        return FSK_OK;
    }
    FSKI_TRY(fski_vk_create_view(device, texture, texture->aspects, entry->level, 1, -1, &image->imageView));
    bindings->storage_views[bindings->storage_view_count++] = image->imageView;
    return FSK_OK;
}

static fsk_result build_bindings(vk_device *device, vk_bindings *bindings, const fsk_backend_bindings *desc) {
    vk_binding_layout *layout = bindings->layout = desc->binding_layout;
    if (!layout->resource_count) return FSK_OK;
    if (!layout->spare_count) FSKI_TRY(add_pool(device, layout));
    bindings->offset_count = layout->kind_counts[FSK_RESOURCE_UNIFORM_BUFFER];
    bindings->set = layout->spare_sets[--layout->spare_count];
    VK_LABEL(device, DESCRIPTOR_SET, bindings->set, desc->label);

    VkWriteDescriptorSet writes[FSK_MAX_BINDINGS];
    VkDescriptorBufferInfo buffers[FSK_MAX_BINDINGS];
    VkDescriptorImageInfo images[FSK_MAX_BINDINGS];
    for (uint32_t i = 0; i < layout->resource_count; i++) {
        const fsk_backend_binding *entry = &desc->entries[i];
        const vk_buffer *buffer = entry->buffer;
        fsk_resource_kind kind = layout->resources[i].kind;
        if (buffer) buffers[i] = (VkDescriptorBufferInfo){buffer->bound.handle, entry->offset, entry->size};
        else FSKI_TRY(describe_image(device, bindings, kind, entry, &images[i]));
        writes[i] = (VkWriteDescriptorSet){.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                           .dstSet = bindings->set,
                                           .dstBinding = layout->resources[i].binding,
                                           .descriptorCount = 1,
                                           .descriptorType = descriptor_types[kind],
                                           .pImageInfo = buffer ? NULL : &images[i],
                                           .pBufferInfo = buffer ? &buffers[i] : NULL};
    }
    device->vk.vkUpdateDescriptorSets(device->handle, layout->resource_count, writes, 0, NULL);
    return FSK_OK;
}

fsk_result fski_vk_create_bindings(void *self, const fsk_backend_bindings *desc, void **bindings) {
    FSKI_TRY(fski_vk_new_object(self, sizeof(vk_bindings), release_bindings, bindings));
    return fski_vk_keep_if(self, build_bindings(self, *bindings, desc), bindings);
}
