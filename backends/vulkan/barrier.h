/* Implicit barriers and image layouts. Everything here records into the open batch. */
#ifndef FRISKET_VULKAN_BARRIER_H
#define FRISKET_VULKAN_BARRIER_H

#include "objects.h"

enum { MAX_TRANSFER_ACCESSES = 128 };

/* As a region's level: the whole texture. */
enum { WHOLE_TEXTURE = -1 };

typedef struct vk_access {
    const void *resource;
    fsk_texture_region box; /* A buffer's bytes lie along x. */
    bool write;
} vk_access;

typedef struct vk_hazards {
    bool transfers_only; /* Nothing but `accesses` has happened since the last barrier. */
    vk_access accesses[MAX_TRANSFER_ACCESSES];
    size_t access_count;
    vk_texture *moved; /* The textures that must be put back before the batch ends. */
} vk_hazards;

/* One end of a transfer: a range of a buffer, a region of a texture, or all zero for memory that nothing else uses. */
typedef struct vk_place {
    const vk_buffer *buffer;
    size_t offset, size;
    vk_texture *texture;
    const fsk_texture_region *region; /* NULL for all of it. */
} vk_place;

/* Makes a transfer safe to record, with its textures in the two transfer layouts. */
void fski_vk_before_transfer(vk_device *device, vk_place from, vk_place to);

/* Says that the next pass or dispatch has this texture bound. Only a wrapped texture needs it said. */
void fski_vk_will_bind(vk_device *device, vk_texture *texture);

/* Makes a render pass safe to begin, with its attachments in their layouts; or a dispatch, if `target` is NULL. */
void fski_vk_before_shading(vk_device *device, const vk_target *target);

/* Puts every texture back, and lets the host read what was written. */
void fski_vk_before_submit(vk_device *device);

/* Changes the layout of part of an image between two transfers, outside the scheme above. */
void fski_vk_change_layout(vk_device *device, VkImage image, uint32_t first_level, uint32_t levels, VkImageLayout from,
                           VkImageLayout to);

#endif
