/*
 * The Vulkan 1.1 backend: its table, and opening and closing a device.
 *
 * One queue does everything. frames.c says when work is submitted, barrier.c how it is ordered, and memory.c where
 * resources lie; the other files each hold one kind of object.
 */
#include "builtin.h"
#include "device.h"

/* Push constants need no alignment of their own, so this is the least that the contract allows. */
enum { DRAW_UNIFORM_ALIGNMENT = 16 };

static fsk_result create_device(vk_device *device, bool windows) {
    const float priority = 1;
    const char *const swap_chains = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = device->adapter.queue_family,
                                     .queueCount = 1,
                                     .pQueuePriorities = &priority};
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .enabledExtensionCount = windows ? 1 : 0,
                               .ppEnabledExtensionNames = &swap_chains,
                               .pEnabledFeatures = &device->adapter.features};
    VkDevice handle = VK_NULL_HANDLE;
    FSKI_TRY(VK_CALL(&device->instance, vkCreateDevice, device->adapter.handle, &info, NULL, &handle));
    device->handle = handle;
    return FSK_OK;
}

static fsk_result start(vk_device *device, const fsk_backend_config *config) {
    const fsk_vulkan_context *adopted = config->vulkan_context;
    device->host = config->host;
    device->adopted = adopted != NULL;
    if (config->window_system) device->windows = *config->window_system;
    FSKI_TRY(fski_vk_open_instance(&device->instance, config));
    FSKI_TRY(fski_vk_choose_adapter(&device->instance, config, &device->adapter));
    if (adopted) device->handle = adopted->device;
    else FSKI_TRY(create_device(device, config->window_system != NULL));

    fski_vk_load_device(&device->instance, device->handle, &device->vk);
    device->vk.vkGetDeviceQueue(device->handle, device->adapter.queue_family, adopted ? adopted->queue_index : 0,
                                &device->queue);
    fski_vk_open_memory(device);
    VkPipelineCacheCreateInfo cache = {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                                       .initialDataSize = config->pipeline_cache.size,
                                       .pInitialData = config->pipeline_cache.bytes};
    FSKI_TRY(VK_CREATE(device, vkCreatePipelineCache, &cache, &device->pipeline_cache));
    return fski_vk_open_frames(device);
}

static fsk_result describe(vk_device *device, const fsk_backend_config *config, fsk_backend_traits *traits) {
    const vk_adapter *adapter = &device->adapter;
    fsk_device_info *info = &traits->info;
    traits->draw_uniform_alignment = DRAW_UNIFORM_ALIGNMENT;
    traits->unread_languages = FSK_ALL_SHADER_LANGUAGES ^ 1 << FSK_SHADER_SPIRV;
    info->features = (fsk_features){
        .compute = (adapter->queue.queueFlags & VK_QUEUE_COMPUTE_BIT) != 0,
        .indirect = true,
        .independent_blend = adapter->features.independentBlend,
        .timestamps = adapter->queue.timestampValidBits > 0,
        .windows = device->windows.vulkan_create_surface && device->vk.vkCreateSwapchainKHR,
        .query_wait = true,
        .reversed_depth_range = true,
        .driver_debug = device->instance.validated && device->instance.messenger,
    };
    info->limits = fski_vk_limits(adapter);
    FSKI_TRY(fski_vk_probe_formats(device, config->force_depth_fallback, info));
    return fski_vk_name_adapter(&device->instance, adapter, &info->adapter);
}

static void close_device(void *self) {
    vk_device *device = self;
    if (device->handle) {
        fski_vk_close_frames(device);
        fski_vk_free_render_passes(device);
        fski_vk_trim_memory(device);
        device->vk.vkDestroyPipelineCache(device->handle, device->pipeline_cache, NULL);
        if (!device->adopted) device->vk.vkDestroyDevice(device->handle, NULL);
    }
    fski_vk_close_instance(&device->instance);
    fsk_host_free(device->host, device);
}

static fsk_result open_device(const fsk_backend_config *config, fsk_backend_traits *traits, void **self) {
    if (config->gl_context)
        return fsk_host_fail(config->host, FSK_ERROR_UNAVAILABLE, "Vulkan cannot adopt a GL context");
    vk_device *device = fsk_host_allocate(config->host, 1, sizeof *device);
    if (!device) return fski_vk_no_host_memory(config->host);
    fsk_result result = start(device, config);
    if (result == FSK_OK) result = describe(device, config, traits);
    if (result == FSK_OK) *self = device;
    else close_device(device);
    return result;
}

const fsk_backend fski_vulkan_backend = {
    .version = FSK_BACKEND_VERSION,
    .name = "vulkan",
    .list_adapters = fski_vk_list_adapters,
    .open = open_device,
    .close = close_device,
    .create_buffer = fski_vk_create_buffer,
    .create_texture = fski_vk_create_texture,
    .create_sampler = fski_vk_create_sampler,
    .create_render_target = fski_vk_create_render_target,
    .create_binding_layout = fski_vk_create_binding_layout,
    .create_program = fski_vk_create_program,
    .create_bindings = fski_vk_create_bindings,
    .create_pipeline = fski_vk_create_pipeline,
    .create_readback = fski_vk_create_readback,
    .create_query_pool = fski_vk_create_query_pool,
    .create_swap_chain = fski_vk_create_swap_chain,
    .destroy = fski_vk_destroy,
    .update_buffer = fski_vk_update_buffer,
    .update_texture = fski_vk_update_texture,
    .copy_buffer = fski_vk_copy_buffer,
    .copy_buffer_to_texture = fski_vk_copy_buffer_to_texture,
    .copy_texture_to_buffer = fski_vk_copy_texture_to_buffer,
    .copy_texture = fski_vk_copy_texture,
    .generate_mipmaps = fski_vk_generate_mipmaps,
    .run_pass = fski_vk_run_pass,
    .present = fski_vk_present,
    .submit = fski_vk_submit,
    .fetch_readback = fski_vk_fetch_readback,
    .fetch_queries = fski_vk_fetch_queries,
    .get_native_texture = fski_vk_get_native_texture,
    .save_pipeline_cache = fski_vk_save_pipeline_cache,
    .zero_level = fski_vk_zero_level,
};
