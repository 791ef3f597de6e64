/* The Vulkan backend's device, and the entries of its table. <frisket/backend.h> says what each entry owes. */
#ifndef FRISKET_VULKAN_DEVICE_H
#define FRISKET_VULKAN_DEVICE_H

#include "adapter.h"
#include "barrier.h"
#include "debug.h"
#include "frames.h"

typedef struct vk_render_pass vk_render_pass;

struct vk_device {
    const fsk_host *host;
    vk_instance instance;
    vk_adapter adapter;
    fsk_window_system windows;
    bool adopted;

    VkDevice handle;
    VkQueue queue;
    struct VolkDeviceTable vk;
    VkPipelineCache pipeline_cache;
    VkFormat formats[FSK_FORMAT_COUNT]; /* After fallbacks. */

    VkCommandBuffer commands; /* The open batch's, or null. */
    vk_frames frames;
    vk_hazards hazards;
    vk_memory memory;
    vk_object *first_retired, *last_retired;
    VkDeviceSize retired_bytes;
    size_t wrapped_textures, samplers;
    vk_render_pass *render_passes;
    size_t render_pass_count, render_pass_capacity;
};

/* Fills in `device->formats`, and what `info` says of formats. Its limits are set already. */
fsk_result fski_vk_probe_formats(vk_device *device, bool force_depth_fallback, fsk_device_info *info);
VkFormat fski_vk_vertex_format(fsk_vertex_format format);
VkImageAspectFlags fski_vk_aspects(fsk_format format);
VkCompareOp fski_vk_compare(fsk_compare compare);

fsk_result fski_vk_create_buffer(void *self, const fsk_buffer_desc *desc, void **buffer);
fsk_result fski_vk_create_texture(void *self, const fsk_backend_texture *desc, void **texture);
fsk_result fski_vk_create_sampler(void *self, const fsk_sampler_desc *desc, void **sampler);
fsk_result fski_vk_create_render_target(void *self, const fsk_backend_target *desc, void **target);
fsk_result fski_vk_create_binding_layout(void *self, const fsk_backend_binding_layout *desc, void **layout);
fsk_result fski_vk_create_program(void *self, const fsk_backend_program *desc, void **program);
fsk_result fski_vk_create_bindings(void *self, const fsk_backend_bindings *desc, void **bindings);
fsk_result fski_vk_create_pipeline(void *self, const fsk_backend_pipeline *desc, void **pipeline);
fsk_result fski_vk_create_readback(void *self, const fsk_backend_readback *desc, void **readback);
fsk_result fski_vk_create_query_pool(void *self, const fsk_query_pool_desc *desc, void **pool);
fsk_result fski_vk_create_swap_chain(void *self, const fsk_swap_chain_desc *desc, void **chain);
void fski_vk_destroy(void *self, fsk_object_kind kind, void *object);

fsk_result fski_vk_update_buffer(void *self, void *buffer, size_t offset, fsk_data data);
fsk_result fski_vk_update_texture(void *self, void *texture, const fsk_texture_region *region, fsk_data data,
                                  size_t row_stride);
fsk_result fski_vk_copy_buffer(void *self, void *from, size_t from_offset, void *to, size_t to_offset, size_t size);
fsk_result fski_vk_copy_buffer_to_texture(void *self, void *buffer, size_t offset, size_t row_stride, void *texture,
                                          const fsk_texture_region *region);
fsk_result fski_vk_copy_texture_to_buffer(void *self, void *buffer, size_t offset, size_t row_stride, void *texture,
                                          const fsk_texture_region *region);
fsk_result fski_vk_copy_texture(void *self, void *from, const fsk_texture_region *from_region, void *to,
                                const fsk_texture_region *to_region);
fsk_result fski_vk_generate_mipmaps(void *self, void *texture);
fsk_result fski_vk_zero_level(void *self, void *texture, int32_t level);

fsk_result fski_vk_run_pass(void *self, const fsk_backend_pass *pass);
fsk_result fski_vk_present(void *self, void *chain, void *texture);
fsk_result fski_vk_submit(void *self, bool wait);

fsk_result fski_vk_fetch_readback(void *self, void *readback, bool wait, void *bytes);
fsk_result fski_vk_fetch_queries(void *self, void *pool, uint32_t first, uint32_t count, bool wait, uint64_t *results);
fsk_result fski_vk_get_native_texture(void *self, void *texture, fsk_native_texture *native);
fsk_result fski_vk_save_pipeline_cache(void *self, void **bytes, size_t *size);

#endif
