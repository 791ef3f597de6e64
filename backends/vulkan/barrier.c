/*
 * Work is of two kinds. A pass or a dispatch may touch anything, so it has one barrier before it and nothing is
 * tracked per draw. A transfer names what it touches, so a run of them shares one barrier until two overlap: a
 * frame's many small updates cost a single barrier.
 *
 * A texture has one layout throughout. It rests in the one that descriptors name, leaves it for a transfer or to
 * be an attachment, and goes back lazily, as part of the barrier before the next pass or the end of the batch.
 * The caller's own images have a further layout between batches, and only a batch that uses one touches it.
 */
#include "device.h"

enum { TRANSITIONS_PER_BARRIER = 16 };

#define ANY_ACCESS (VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT)

static VkImageMemoryBarrier transition(VkImage image, VkImageSubresourceRange range, VkImageLayout from,
                                       VkImageLayout to) {
    return (VkImageMemoryBarrier){.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                  .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                  .dstAccessMask = ANY_ACCESS,
                                  .oldLayout = from,
                                  .newLayout = to,
                                  .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                  .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                  .image = image,
                                  .subresourceRange = range};
}

static void emit(vk_device *device, const VkImageMemoryBarrier *transitions, uint32_t count, bool for_host) {
    VkMemoryBarrier memory = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                              .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                              .dstAccessMask = ANY_ACCESS | (for_host ? VK_ACCESS_HOST_READ_BIT : 0)};
    VkPipelineStageFlags later = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | (for_host ? VK_PIPELINE_STAGE_HOST_BIT : 0);
    device->vk.vkCmdPipelineBarrier(device->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, later, 0, 1, &memory, 0, NULL,
                                    count, transitions);
}

/* Orders all earlier work before all later work, and gives each texture the layout wanted for it. */
static void barrier(vk_device *device, bool ends_batch) {
    VkImageMemoryBarrier transitions[TRANSITIONS_PER_BARRIER];
    uint32_t count = 0;
    for (vk_texture **link = &device->hazards.moved; *link;) {
        vk_texture *texture = *link;
        if (texture->layout != texture->wanted) {
            if (count == TRANSITIONS_PER_BARRIER) {
                emit(device, transitions, count, false);
                count = 0;
            }
            transitions[count++] = transition(texture->image, whole_image(texture), texture->layout, texture->wanted);
            texture->layout = texture->wanted;
        }
        texture->moved = !ends_batch && (texture->mirror || texture->layout != texture->outside);
        if (texture->moved) link = &texture->next_moved;
        else *link = texture->next_moved;
    }
    emit(device, transitions, count, ends_batch);
    /* On an adopted device, the caller's own work may come between batches. */
    device->hazards.transfers_only = !ends_batch;
    device->hazards.access_count = 0;
}

static void enlist(vk_device *device, vk_texture *texture, VkImageLayout layout) {
    texture->wanted = layout;
    if (texture->moved) return;
    texture->moved = true;
    texture->next_moved = device->hazards.moved;
    device->hazards.moved = texture;
}

static void copy_upside_down(vk_device *device, vk_texture *from, vk_texture *to) {
    enlist(device, from, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    enlist(device, to, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    barrier(device, false);
    VkOffset3D size = level_size(from, 0);
    fski_vk_blit(device, from->image, to->image,
                 &(VkImageBlit){.srcSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                .srcOffsets = {{0, 0, 0}, size},
                                .dstSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                .dstOffsets = {{0, size.y, 0}, {size.x, 0, 1}}},
                 VK_FILTER_NEAREST);
    device->hazards.transfers_only = false;
}

static void want(vk_device *device, vk_texture *texture, VkImageLayout layout) {
    if (texture->mirror) {
        if (!texture->moved) copy_upside_down(device, texture->mirror, texture);
        texture->mirror_stale |=
            layout != VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL && layout != VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    }
    enlist(device, texture, layout);
}

static bool spans_overlap(int32_t a, int32_t a_length, int32_t b, int32_t b_length) {
    return a < b + b_length && b < a + a_length;
}

static bool conflict(const vk_access *first, const vk_access *second) {
    const fsk_texture_region *a = &first->box, *b = &second->box;
    if (first->resource != second->resource || !(first->write || second->write)) return false;
    if (a->level == WHOLE_TEXTURE || b->level == WHOLE_TEXTURE) return true;
    return a->level == b->level && spans_overlap(a->x, a->width, b->x, b->width) &&
           spans_overlap(a->y, a->height, b->y, b->height) && spans_overlap(a->z, a->depth, b->z, b->depth);
}

static vk_access access_to(const vk_place *place, bool write) {
    if (place->texture)
        return (vk_access){place->texture,
                           place->region ? *place->region : (fsk_texture_region){.level = WHOLE_TEXTURE}, write};
    return (vk_access){
        place->buffer, {.x = (int32_t)place->offset, .width = (int32_t)place->size, .height = 1, .depth = 1}, write};
}

static bool needs_transition(const vk_texture *texture) { return texture && texture->layout != texture->wanted; }

void fski_vk_before_transfer(vk_device *device, vk_place from, vk_place to) {
    vk_hazards *hazards = &device->hazards;
    if (from.texture) want(device, from.texture, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    if (to.texture) want(device, to.texture, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    vk_access read = access_to(&from, false), write = access_to(&to, true);

    bool needed = !hazards->transfers_only || needs_transition(from.texture) || needs_transition(to.texture) ||
                  hazards->access_count + 2 > MAX_TRANSFER_ACCESSES;
    for (size_t i = 0; i < hazards->access_count && !needed; i++)
        needed = conflict(&hazards->accesses[i], &read) || conflict(&hazards->accesses[i], &write);
    if (needed) barrier(device, false);

    if (read.resource) hazards->accesses[hazards->access_count++] = read;
    if (write.resource) hazards->accesses[hazards->access_count++] = write;
}

void fski_vk_will_bind(vk_device *device, vk_texture *texture) { want(device, texture, texture->resting); }

void fski_vk_before_shading(vk_device *device, const vk_target *target) {
    for (vk_texture *texture = device->hazards.moved; texture; texture = texture->next_moved)
        texture->wanted = texture->resting;
    for (uint32_t i = 0; target && i < target->attachment_count; i++)
        want(device, target->textures[i], attachment_layout(target->textures[i]->aspects));
    barrier(device, false);
    device->hazards.transfers_only = false;
}

void fski_vk_before_submit(vk_device *device) {
    /* A texture with a mirror stays in the list, whatever the copy's barrier does to the others. */
    for (vk_texture *texture = device->hazards.moved; texture; texture = texture->next_moved) {
        if (texture->mirror_stale) copy_upside_down(device, texture, texture->mirror);
        texture->mirror_stale = false;
    }
    for (vk_texture *texture = device->hazards.moved; texture; texture = texture->next_moved)
        texture->wanted = texture->outside;
    barrier(device, true);
}

void fski_vk_change_layout(vk_device *device, VkImage image, uint32_t first_level, uint32_t levels, VkImageLayout from,
                           VkImageLayout to) {
    VkImageSubresourceRange range = {VK_IMAGE_ASPECT_COLOR_BIT, first_level, levels, 0, VK_REMAINING_ARRAY_LAYERS};
    VkImageMemoryBarrier change = transition(image, range, from, to);
    emit(device, &change, 1, false);
}
