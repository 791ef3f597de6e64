/* The objects that more than one file looks into. */
#ifndef FRISKET_VULKAN_OBJECTS_H
#define FRISKET_VULKAN_OBJECTS_H

#include "memory.h"

typedef struct vk_object vk_object;

/* Frees what an object holds, however little of it was built, but not the object itself. */
typedef void vk_release_fn(vk_device *device, void *object);

/* The first member of every object. */
struct vk_object {
    vk_release_fn *release;
    VkDeviceSize bytes; /* Of GPU memory. */
    uint64_t retired_at;
    vk_object *next_retired;
};

/* Allocates an object, zero but for its header. */
fsk_result fski_vk_new_object(vk_device *device, size_t size, vk_release_fn *release, void **object);

/* Returns `result`. If that is a failure, frees the object, which no recorded command may use. */
fsk_result fski_vk_keep_if(vk_device *device, fsk_result result, void **object);

/* Frees the destroyed objects that waited for batches up to `serial`. */
void fski_vk_release_retired(vk_device *device, uint64_t serial);

typedef struct vk_buffer {
    vk_object object;
    vk_bound_buffer bound;
} vk_buffer;

typedef struct vk_texture {
    vk_object object;
    VkImage image;
    vk_allocation allocation; /* Zero if the image is the caller's. */
    VkImageView sampled_view;
    fsk_texture_kind kind;
    const fsk_format_info *texel;
    VkFormat format;
    VkImageAspectFlags aspects;
    int32_t width, height, depth, levels;
    bool wrapped;

    /* See barrier.c. */
    VkImageLayout layout, wanted;
    VkImageLayout resting, outside; /* When bound, and between batches. */
    bool moved;
    struct vk_texture *next_moved;
    struct vk_texture *mirror; /* The caller's bottom-up image, of which this is an upright copy. */
    bool mirror_stale;
} vk_texture;

static inline VkImageSubresourceRange whole_image(const vk_texture *texture) {
    return (VkImageSubresourceRange){texture->aspects, 0, (uint32_t)texture->levels, 0, VK_REMAINING_ARRAY_LAYERS};
}

static inline uint32_t layer_count(const vk_texture *texture) {
    return texture->kind == FSK_TEXTURE_3D ? 1 : (uint32_t)texture->depth;
}

/* Its z counts slices, but not layers. */
static inline VkOffset3D level_size(const vk_texture *texture, int32_t level) {
    int32_t slices = texture->kind == FSK_TEXTURE_3D ? texture->depth : 1;
    return (VkOffset3D){MAX(texture->width >> level, 1), MAX(texture->height >> level, 1), MAX(slices >> level, 1)};
}

static inline VkImageLayout attachment_layout(VkImageAspectFlags aspects) {
    return aspects & VK_IMAGE_ASPECT_COLOR_BIT ? VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL
                                               : VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
}

/* A view of some levels, of the texture's own kind if `layer` is negative, and else of that one layer or slice. */
fsk_result fski_vk_create_view(vk_device *device, const vk_texture *texture, VkImageAspectFlags aspects, int32_t level,
                               int32_t levels, int32_t layer, VkImageView *view);

/* Records the zeroing of some levels. It records nothing if it fails. */
fsk_result fski_vk_zero_levels(vk_device *device, vk_texture *texture, int32_t first, int32_t count);

/* Records a blit between images that are in the two transfer layouts. */
void fski_vk_blit(vk_device *device, VkImage from, VkImage to, const VkImageBlit *blit, VkFilter filter);

/* A copy between a region and a buffer. A `row_stride` of 0 means tight rows. */
VkBufferImageCopy fski_vk_buffer_image_copy(const vk_texture *texture, const fsk_texture_region *region,
                                            VkDeviceSize offset, size_t row_stride);

typedef struct vk_sampler {
    vk_object object;
    VkSampler handle;
} vk_sampler;

enum { MAX_ATTACHMENTS = 2 * FSK_MAX_COLOR_ATTACHMENTS + 1 };

typedef struct vk_target {
    vk_object object;
    VkFramebuffer framebuffer;
    VkExtent2D size;
    fsk_target_formats formats;
    /* The colours, then depth and stencil, then what the colours are resolved into. */
    vk_texture *textures[MAX_ATTACHMENTS];
    VkImageView views[MAX_ATTACHMENTS];
    uint32_t attachment_count;
    /* Where a colour is resolved into a texture of the target's own, and copied on from there. */
    struct {
        void *from, *to;
        fsk_texture_region region;
    } relays[FSK_MAX_COLOR_ATTACHMENTS];
} vk_target;

/* Records what follows a render pass. */
fsk_result fski_vk_finish_resolves(vk_device *device, const vk_target *target);

/* A render pass that loads and stores as `pass` says, or if that is NULL, any that suits the formats. */
fsk_result fski_vk_find_render_pass(vk_device *device, const fsk_target_formats *formats, const fsk_backend_pass *pass,
                                    VkRenderPass *render_pass);
void fski_vk_free_render_passes(vk_device *device);

typedef struct vk_binding_layout {
    vk_object object;
    VkDescriptorSetLayout set_layout;
    uint32_t resource_count, kind_counts[FSK_RESOURCE_KIND_COUNT];
    struct {
        fsk_resource_kind kind;
        uint32_t binding;
    } resources[FSK_MAX_BINDINGS];

    VkDescriptorPool *pools;
    size_t pool_count, pool_capacity;
    VkDescriptorSet *spare_sets; /* With room for every set of every pool. */
    size_t spare_count, spare_capacity;
} vk_binding_layout;

typedef struct vk_bindings {
    vk_object object;
    VkDescriptorSet set; /* Null if there are no resources. */
    uint32_t offset_count;
    vk_binding_layout *layout;
    VkImageView storage_views[FSK_MAX_STORAGE_TEXTURES];
    vk_texture *wrapped[FSK_MAX_SAMPLED_TEXTURES + FSK_MAX_STORAGE_TEXTURES];
    uint32_t storage_view_count, wrapped_count;
} vk_bindings;

/* What a pass needs of a program in order to set its bindings and uniforms. */
typedef struct vk_interface {
    const vk_binding_layout *bindings;
    VkPipelineLayout layout;
    VkShaderStageFlags uniform_stages;
} vk_interface;

typedef struct vk_program {
    vk_object object;
    VkShaderModule modules[FSK_STAGE_COUNT];
    vk_interface inputs;
} vk_program;

typedef struct vk_pipeline {
    vk_object object;
    VkPipeline handle;
    vk_interface inputs;
} vk_pipeline;

typedef struct vk_query_pool {
    vk_object object;
    VkQueryPool handle;
    fsk_query_kind kind;
    uint64_t serials[]; /* The batch that last used each query. */
} vk_query_pool;

#endif
