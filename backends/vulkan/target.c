/*
 * Render targets and render passes.
 *
 * barrier.c puts attachments in their layouts, so a render pass depends on formats, loads and stores alone, and
 * a device needs few. All with the same formats are compatible: a framebuffer or pipeline is made for any of them.
 */
#include "device.h"

#include <string.h>

/* In the masks of a key, a colour's bit is its index. */
enum { DEPTH_BIT = FSK_MAX_COLOR_ATTACHMENTS, STENCIL_BIT };

typedef struct pass_key {
    fsk_target_formats formats;
    uint32_t kept, discarded;
} pass_key;

struct vk_render_pass {
    pass_key key;
    VkRenderPass handle;
};

static void note_action(pass_key *key, uint32_t bit, fsk_load load, bool discard) {
    if (load == FSK_LOAD_KEEP) key->kept |= 1U << bit;
    if (discard) key->discarded |= 1U << bit;
}

static pass_key make_key(const fsk_target_formats *formats, const fsk_backend_pass *pass) {
    pass_key key = {.formats = *formats};
    if (!pass) return key;
    for (uint32_t i = 0; i < formats->color_count; i++)
        note_action(&key, i, pass->color[i].load, pass->color[i].discard);
    if (formats->depth_stencil) {
        note_action(&key, DEPTH_BIT, pass->depth.load, pass->depth.discard);
        note_action(&key, STENCIL_BIT, pass->stencil.load, pass->stencil.discard);
    }
    return key;
}

static VkAttachmentLoadOp load_op(const pass_key *key, uint32_t bit) {
    return key->kept >> bit & 1 ? VK_ATTACHMENT_LOAD_OP_LOAD : VK_ATTACHMENT_LOAD_OP_CLEAR;
}

static VkAttachmentStoreOp store_op(const pass_key *key, uint32_t bit) {
    return key->discarded >> bit & 1 ? VK_ATTACHMENT_STORE_OP_DONT_CARE : VK_ATTACHMENT_STORE_OP_STORE;
}

typedef struct attachment_list {
    VkAttachmentDescription descriptions[MAX_ATTACHMENTS];
    VkAttachmentReference references[MAX_ATTACHMENTS];
    uint32_t count;
} attachment_list;

static VkAttachmentDescription *add_attachment(const vk_device *device, attachment_list *list, fsk_format format,
                                               int32_t samples, VkAttachmentLoadOp load, VkAttachmentStoreOp store) {
    VkImageLayout layout = attachment_layout(fski_vk_aspects(format));
    list->references[list->count] = (VkAttachmentReference){list->count, layout};
    list->descriptions[list->count] = (VkAttachmentDescription){.format = device->formats[format],
                                                                .samples = (VkSampleCountFlagBits)samples,
                                                                .loadOp = load,
                                                                .storeOp = store,
                                                                .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                                                .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                                                .initialLayout = layout,
                                                                .finalLayout = layout};
    return &list->descriptions[list->count++];
}

static fsk_result create_render_pass(vk_device *device, const pass_key *key, VkRenderPass *render_pass) {
    const fsk_target_formats *formats = &key->formats;
    attachment_list list = {0};
    VkSubpassDescription subpass = {.colorAttachmentCount = formats->color_count, .pColorAttachments = list.references};
    for (uint32_t i = 0; i < formats->color_count; i++)
        add_attachment(device, &list, formats->color[i], formats->sample_count, load_op(key, i), store_op(key, i));
    if (formats->depth_stencil) {
        subpass.pDepthStencilAttachment = &list.references[list.count];
        VkAttachmentDescription *depth = add_attachment(device, &list, formats->depth_stencil, formats->sample_count,
                                                        load_op(key, DEPTH_BIT), store_op(key, DEPTH_BIT));
        depth->stencilLoadOp = load_op(key, STENCIL_BIT);
        depth->stencilStoreOp = store_op(key, STENCIL_BIT);
    }
    if (formats->sample_count > 1) {
        subpass.pResolveAttachments = &list.references[list.count];
        for (uint32_t i = 0; i < formats->color_count; i++)
            add_attachment(device, &list, formats->color[i], 1, VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                           VK_ATTACHMENT_STORE_OP_STORE);
    }
    VkRenderPassCreateInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                   .attachmentCount = list.count,
                                   .pAttachments = list.descriptions,
                                   .subpassCount = 1,
                                   .pSubpasses = &subpass};
    return VK_CREATE(device, vkCreateRenderPass, &info, render_pass);
}

fsk_result fski_vk_find_render_pass(vk_device *device, const fsk_target_formats *formats, const fsk_backend_pass *pass,
                                    VkRenderPass *render_pass) {
    pass_key key = make_key(formats, pass);
    for (size_t i = 0; i < device->render_pass_count; i++) {
        if (memcmp(&device->render_passes[i].key, &key, sizeof key) != 0) continue;
        *render_pass = device->render_passes[i].handle;
        return FSK_OK;
    }
    if (!fsk_host_reserve(device->host, &device->render_passes, &device->render_pass_capacity,
                          device->render_pass_count + 1, sizeof(vk_render_pass)))
        return fski_vk_no_host_memory(device->host);
    FSKI_TRY(create_render_pass(device, &key, render_pass));
    device->render_passes[device->render_pass_count++] = (vk_render_pass){key, *render_pass};
    return FSK_OK;
}

void fski_vk_free_render_passes(vk_device *device) {
    for (size_t i = 0; i < device->render_pass_count; i++)
        device->vk.vkDestroyRenderPass(device->handle, device->render_passes[i].handle, NULL);
    fsk_host_free(device->host, device->render_passes);
}

static void release_target(vk_device *device, void *object) {
    vk_target *target = object;
    device->vk.vkDestroyFramebuffer(device->handle, target->framebuffer, NULL);
    for (uint32_t i = 0; i < target->attachment_count; i++)
        device->vk.vkDestroyImageView(device->handle, target->views[i], NULL);
    for (int i = 0; i < FSK_MAX_COLOR_ATTACHMENTS; i++)
        if (target->relays[i].from) fski_vk_destroy(device, FSK_OBJECT_TEXTURE, target->relays[i].from);
}

static fsk_result attach(vk_device *device, vk_target *target, const fsk_backend_attachment *attachment) {
    vk_texture *texture = attachment->texture;
    if (!texture) return FSK_OK;
    uint32_t index = target->attachment_count++;
    target->textures[index] = texture;
    return fski_vk_create_view(device, texture, texture->aspects, attachment->level, 1, attachment->layer,
                               &target->views[index]);
}

/* Lavapipe 22.3 resolves into layer 0, whichever the view names. Any other layer is reached by a copy. */
static fsk_result attach_resolve(vk_device *device, vk_target *target, const fsk_backend_target *desc, uint32_t index) {
    const fsk_backend_attachment *resolve = &desc->resolve[index];
    if (!resolve->texture || resolve->layer == 0) return attach(device, target, resolve);
    fsk_backend_texture relay = {.desc = {.label = desc->label,
                                          .format = desc->formats.color[index],
                                          .usage = FSK_TEXTURE_ATTACHMENT,
                                          .width = desc->width,
                                          .height = desc->height,
                                          .depth = 1,
                                          .levels = 1},
                                 .sample_count = 1,
                                 .blank = true};
    FSKI_TRY(fski_vk_create_texture(device, &relay, &target->relays[index].from));
    target->relays[index].to = resolve->texture;
    target->relays[index].region =
        (fsk_texture_region){resolve->level, 0, 0, resolve->layer, desc->width, desc->height, 1};
    return attach(device, target, &(fsk_backend_attachment){.texture = target->relays[index].from});
}

fsk_result fski_vk_finish_resolves(vk_device *device, const vk_target *target) {
    const fsk_texture_region whole = {
        .width = (int32_t)target->size.width, .height = (int32_t)target->size.height, .depth = 1};
    for (int i = 0; i < FSK_MAX_COLOR_ATTACHMENTS; i++)
        if (target->relays[i].from)
            FSKI_TRY(fski_vk_copy_texture(device, target->relays[i].from, &whole, target->relays[i].to,
                                          &target->relays[i].region));
    return FSK_OK;
}

static fsk_result build_target(vk_device *device, vk_target *target, const fsk_backend_target *desc) {
    target->formats = desc->formats;
    target->size = (VkExtent2D){(uint32_t)desc->width, (uint32_t)desc->height};
    for (uint32_t i = 0; i < desc->formats.color_count; i++) FSKI_TRY(attach(device, target, &desc->color[i]));
    FSKI_TRY(attach(device, target, &desc->depth_stencil));
    for (uint32_t i = 0; i < desc->formats.color_count; i++) FSKI_TRY(attach_resolve(device, target, desc, i));

    VkFramebufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                    .attachmentCount = target->attachment_count,
                                    .pAttachments = target->views,
                                    .width = target->size.width,
                                    .height = target->size.height,
                                    .layers = 1};
    FSKI_TRY(fski_vk_find_render_pass(device, &desc->formats, NULL, &info.renderPass));
    FSKI_TRY(VK_CREATE(device, vkCreateFramebuffer, &info, &target->framebuffer));
    VK_LABEL(device, FRAMEBUFFER, target->framebuffer, desc->label);
    return FSK_OK;
}

fsk_result fski_vk_create_render_target(void *self, const fsk_backend_target *desc, void **target) {
    FSKI_TRY(fski_vk_new_object(self, sizeof(vk_target), release_target, target));
    return fski_vk_keep_if(self, build_target(self, *target, desc), target);
}
