/*
 * bench.h in hand-written Vulkan, as lean as it can be: one command buffer, push constants, descriptor sets made
 * in advance, a viewport set once, and per-draw calls that skip the loader's dispatch. Of Frisket it uses only the
 * pack parser, to get the same SPIR-V.
 */
#include "packs.h"

#include <frisket/shader_pack.h>

#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan.h>

#define MUST(call) ((call) < VK_SUCCESS ? bench_fail("failed: " #call) : (void)0)
#define LOAD(name) (PFN_##name) vkGetDeviceProcAddr(r->device, #name)

enum { MAX_LISTED = 16, MAX_ALLOCATIONS = BENCH_TEXTURES + 3, TARGET = BENCH_TEXTURES };

static const VkImageSubresourceRange whole_image = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

struct bench_renderer {
    const bench_work *work;
    VkInstance instance;
    VkPhysicalDevice physical;
    VkDevice device;
    VkQueue queue;
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkFence done;
    VkDeviceMemory allocations[MAX_ALLOCATIONS];
    int allocation_count;

    VkImage images[BENCH_TEXTURES + 1]; /* The textures, then the target. */
    VkImageView views[BENCH_TEXTURES + 1];
    VkBuffer transfer, corners;
    uint8_t *mapped; /* `transfer`, which serves uploads and the readback. */
    VkRenderPass render_pass;
    VkFramebuffer framebuffer;
    VkSampler sampler;
    VkDescriptorSetLayout set_layout;
    VkDescriptorPool set_pool;
    VkDescriptorSet sets[BENCH_TEXTURES];
    VkPipelineLayout layout;
    VkPipeline pipelines[BENCH_PIPELINES];

    PFN_vkCmdPushConstants push_constants;
    PFN_vkCmdBindPipeline bind_pipeline;
    PFN_vkCmdBindDescriptorSets bind_sets;
    PFN_vkCmdDraw draw;
};

/* The same choice as Frisket's: discrete, integrated, anything else, software. */
static VkPhysicalDevice fastest_adapter(VkInstance instance) {
    static const int ranks[] = {[VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU] = 2,
                                [VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU] = 1,
                                [VK_PHYSICAL_DEVICE_TYPE_CPU] = -1};
    VkPhysicalDevice adapters[MAX_LISTED], best = VK_NULL_HANDLE;
    uint32_t count = MAX_LISTED;
    MUST(vkEnumeratePhysicalDevices(instance, &count, adapters));
    int best_rank = -2;
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(adapters[i], &properties);
        if (ranks[properties.deviceType] <= best_rank) continue;
        best_rank = ranks[properties.deviceType];
        best = adapters[i];
    }
    if (!best) bench_fail("there is no Vulkan adapter");
    return best;
}

static uint32_t graphics_family(VkPhysicalDevice physical) {
    VkQueueFamilyProperties families[MAX_LISTED];
    uint32_t count = MAX_LISTED;
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    for (uint32_t i = 0; i < count; i++)
        if (families[i].queueFlags & VK_QUEUE_GRAPHICS_BIT) return i;
    bench_fail("there is no graphics queue");
}

static void create_device(bench_renderer *r) {
    VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_1};
    VkInstanceCreateInfo instance = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    MUST(vkCreateInstance(&instance, NULL, &r->instance));
    r->physical = fastest_adapter(r->instance);
    uint32_t family = graphics_family(r->physical);
    VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueFamilyIndex = family,
                                     .queueCount = 1, .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo device = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .queueCreateInfoCount = 1,
                                 .pQueueCreateInfos = &queue};
    MUST(vkCreateDevice(r->physical, &device, NULL, &r->device));
    vkGetDeviceQueue(r->device, family, 0, &r->queue);
    r->push_constants = LOAD(vkCmdPushConstants);
    r->bind_pipeline = LOAD(vkCmdBindPipeline);
    r->bind_sets = LOAD(vkCmdBindDescriptorSets);
    r->draw = LOAD(vkCmdDraw);

    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT, .queueFamilyIndex = family};
    MUST(vkCreateCommandPool(r->device, &pool, NULL, &r->pool));
    VkCommandBufferAllocateInfo one = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = r->pool,
                                       .commandBufferCount = 1};
    MUST(vkAllocateCommandBuffers(r->device, &one, &r->commands));
    MUST(vkCreateFence(r->device, &(VkFenceCreateInfo){VK_STRUCTURE_TYPE_FENCE_CREATE_INFO}, NULL, &r->done));
}

static VkDeviceMemory allocate(bench_renderer *r, const VkMemoryRequirements *needs, VkMemoryPropertyFlags flags) {
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(r->physical, &memory);
    for (uint32_t type = 0; type < memory.memoryTypeCount; type++) {
        if (!(needs->memoryTypeBits >> type & 1) || (memory.memoryTypes[type].propertyFlags & flags) != flags) continue;
        VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs->size, type};
        MUST(vkAllocateMemory(r->device, &info, NULL, &r->allocations[r->allocation_count]));
        return r->allocations[r->allocation_count++];
    }
    bench_fail("no memory type suits");
}

/* With `mapped`, the buffer is one that the host can use. */
static VkBuffer create_buffer(bench_renderer *r, VkDeviceSize size, VkBufferUsageFlags usage, uint8_t **mapped) {
    VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size,
                               .usage = usage | VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VkBuffer buffer;
    VkMemoryRequirements needs;
    MUST(vkCreateBuffer(r->device, &info, NULL, &buffer));
    vkGetBufferMemoryRequirements(r->device, buffer, &needs);
    VkDeviceMemory memory = allocate(r, &needs,
                                     mapped ? VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT
                                            : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    MUST(vkBindBufferMemory(r->device, buffer, memory, 0));
    if (mapped) MUST(vkMapMemory(r->device, memory, 0, size, 0, (void **)mapped));
    return buffer;
}

static void create_image(bench_renderer *r, int index, VkExtent3D size, VkImageUsageFlags usage) {
    VkImageCreateInfo image = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                               .imageType = VK_IMAGE_TYPE_2D,
                               .format = VK_FORMAT_R8G8B8A8_UNORM,
                               .extent = size,
                               .mipLevels = 1,
                               .arrayLayers = 1,
                               .samples = VK_SAMPLE_COUNT_1_BIT,
                               .usage = usage};
    VkMemoryRequirements needs;
    MUST(vkCreateImage(r->device, &image, NULL, &r->images[index]));
    vkGetImageMemoryRequirements(r->device, r->images[index], &needs);
    MUST(vkBindImageMemory(r->device, r->images[index], allocate(r, &needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT), 0));
    VkImageViewCreateInfo view = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = r->images[index],
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = image.format,
                                  .subresourceRange = whole_image};
    MUST(vkCreateImageView(r->device, &view, NULL, &r->views[index]));
}

static void create_target(bench_renderer *r) {
    create_image(r, TARGET, (VkExtent3D){BENCH_WIDTH, BENCH_HEIGHT, 1},
                 VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
    VkAttachmentDescription color = {.format = VK_FORMAT_R8G8B8A8_UNORM,
                                     .samples = VK_SAMPLE_COUNT_1_BIT,
                                     .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                     .finalLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
    VkSubpassDescription subpass = {.colorAttachmentCount = 1,
                                    .pColorAttachments =
                                        &(VkAttachmentReference){0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL}};
    VkSubpassDependency then_read = {0,
                                     VK_SUBPASS_EXTERNAL,
                                     VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                                     VK_PIPELINE_STAGE_TRANSFER_BIT,
                                     VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
                                     VK_ACCESS_TRANSFER_READ_BIT};
    VkRenderPassCreateInfo pass = {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                   .attachmentCount = 1,
                                   .pAttachments = &color,
                                   .subpassCount = 1,
                                   .pSubpasses = &subpass,
                                   .dependencyCount = 1,
                                   .pDependencies = &then_read};
    MUST(vkCreateRenderPass(r->device, &pass, NULL, &r->render_pass));
    VkFramebufferCreateInfo framebuffer = {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                           .renderPass = r->render_pass,
                                           .attachmentCount = 1,
                                           .pAttachments = &r->views[TARGET],
                                           .width = BENCH_WIDTH,
                                           .height = BENCH_HEIGHT,
                                           .layers = 1};
    MUST(vkCreateFramebuffer(r->device, &framebuffer, NULL, &r->framebuffer));
}

static void begin_commands(bench_renderer *r) {
    VkCommandBufferBeginInfo once = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                     .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    MUST(vkResetCommandPool(r->device, r->pool, 0));
    MUST(vkBeginCommandBuffer(r->commands, &once));
}

void bench_finish(bench_renderer *renderer) {
    VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                           .pCommandBuffers = &renderer->commands};
    MUST(vkEndCommandBuffer(renderer->commands));
    MUST(vkQueueSubmit(renderer->queue, 1, &submit, renderer->done));
    MUST(vkWaitForFences(renderer->device, 1, &renderer->done, VK_TRUE, UINT64_MAX));
    MUST(vkResetFences(renderer->device, 1, &renderer->done));
}

static void after_copies(bench_renderer *r, VkPipelineStageFlags stage, VkAccessFlags access) {
    VkMemoryBarrier written = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_TRANSFER_WRITE_BIT, access};
    vkCmdPipelineBarrier(r->commands, VK_PIPELINE_STAGE_TRANSFER_BIT, stage, 0, 1, &written, 0, NULL, 0, NULL);
}

static void upload_texture(bench_renderer *r, int index, VkDeviceSize offset) {
    create_image(r, index, (VkExtent3D){1, 1, 1}, VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT);
    VkImageMemoryBarrier change = {
        VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER, .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .newLayout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, .image = r->images[index], .subresourceRange = whole_image};
    vkCmdPipelineBarrier(r->commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, NULL, 0,
                         NULL, 1, &change);
    VkBufferImageCopy copy = {offset, .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                              .imageExtent = {1, 1, 1}};
    vkCmdCopyBufferToImage(r->commands, r->transfer, change.image, change.newLayout, 1, &copy);
    change.srcAccessMask = change.dstAccessMask;
    change.dstAccessMask = VK_ACCESS_SHADER_READ_BIT;
    change.oldLayout = change.newLayout;
    change.newLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    vkCmdPipelineBarrier(r->commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, 0, 0, NULL,
                         0, NULL, 1, &change);
}

static void upload(bench_renderer *r) {
    const bench_work *work = r->work;
    memcpy(r->mapped, work->corners, sizeof work->corners);
    memcpy(r->mapped + sizeof work->corners, work->texels, sizeof work->texels);
    r->corners = create_buffer(r, sizeof work->corners, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, NULL);
    begin_commands(r);
    vkCmdCopyBuffer(r->commands, r->transfer, r->corners, 1, &(VkBufferCopy){.size = sizeof work->corners});
    after_copies(r, VK_PIPELINE_STAGE_VERTEX_INPUT_BIT, VK_ACCESS_VERTEX_ATTRIBUTE_READ_BIT);
    for (int i = 0; i < BENCH_TEXTURES; i++)
        upload_texture(r, i, sizeof work->corners + (size_t)i * sizeof *work->texels);
    bench_finish(r);
}

static void create_sets(bench_renderer *r) {
    const VkDescriptorType type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    MUST(vkCreateSampler(r->device, &(VkSamplerCreateInfo){VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO}, NULL, &r->sampler));
    VkDescriptorSetLayoutCreateInfo layout = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = 1,
        .pBindings = &(VkDescriptorSetLayoutBinding){0, type, 1, VK_SHADER_STAGE_FRAGMENT_BIT}};
    MUST(vkCreateDescriptorSetLayout(r->device, &layout, NULL, &r->set_layout));
    VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = BENCH_TEXTURES,
                                       .poolSizeCount = 1, .pPoolSizes = &(VkDescriptorPoolSize){type, BENCH_TEXTURES}};
    MUST(vkCreateDescriptorPool(r->device, &pool, NULL, &r->set_pool));
    for (int i = 0; i < BENCH_TEXTURES; i++) {
        VkDescriptorSetAllocateInfo one = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL, r->set_pool, 1,
                                           &r->set_layout};
        MUST(vkAllocateDescriptorSets(r->device, &one, &r->sets[i]));
        VkDescriptorImageInfo image = {r->sampler, r->views[i], VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
        VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .dstSet = r->sets[i],
                                      .descriptorCount = 1, .descriptorType = type, .pImageInfo = &image};
        vkUpdateDescriptorSets(r->device, 1, &write, 0, NULL);
    }
}

static VkPipelineShaderStageCreateInfo create_stage(bench_renderer *r, VkShaderStageFlagBits stage, fsk_data spirv) {
    uint32_t *words = malloc(spirv.size);
    if (!words) bench_fail("out of memory");
    VkShaderModuleCreateInfo code = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = spirv.size,
                                     .pCode = memcpy(words, spirv.bytes, spirv.size)};
    VkPipelineShaderStageCreateInfo info = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = stage,
                                            .pName = "main"};
    MUST(vkCreateShaderModule(r->device, &code, NULL, &info.module));
    free(words);
    return info;
}

static void create_pipeline(bench_renderer *r, int index) {
    fsk_shader_pack pack;
    if (fsk_shader_pack_parse(NULL, bench_pack(r->work->kind, index), &pack) != FSK_OK)
        bench_fail("a shader pack is bad");
    VkPipelineShaderStageCreateInfo stages[] = {
        create_stage(r, VK_SHADER_STAGE_VERTEX_BIT, pack.code[FSK_STAGE_VERTEX][FSK_SHADER_SPIRV]),
        create_stage(r, VK_SHADER_STAGE_FRAGMENT_BIT, pack.code[FSK_STAGE_FRAGMENT][FSK_SHADER_SPIRV])};
    uint32_t inputs = r->corners ? 1 : 0;
    VkPipelineVertexInputStateCreateInfo input = {
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO, .vertexBindingDescriptionCount = inputs,
        .pVertexBindingDescriptions = &(VkVertexInputBindingDescription){.stride = 2 * sizeof(float)},
        .vertexAttributeDescriptionCount = inputs,
        .pVertexAttributeDescriptions = &(VkVertexInputAttributeDescription){.format = VK_FORMAT_R32G32_SFLOAT}};
    VkPipelineInputAssemblyStateCreateInfo assembly = {VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                                                       .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP};
    VkPipelineViewportStateCreateInfo viewport = {VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
                                                  .viewportCount = 1, .scissorCount = 1};
    VkPipelineDynamicStateCreateInfo dynamic = {
        VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, .dynamicStateCount = 2,
        .pDynamicStates = (VkDynamicState[]){VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR}};
    VkPipelineRasterizationStateCreateInfo raster = {VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
                                                     .lineWidth = 1};
    VkPipelineMultisampleStateCreateInfo samples = {VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                    .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    VkPipelineColorBlendStateCreateInfo blend = {
        VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, .attachmentCount = 1,
        .pAttachments = &(VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xF}};
    VkGraphicsPipelineCreateInfo info = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                         .stageCount = 2,
                                         .pStages = stages,
                                         .pVertexInputState = &input,
                                         .pInputAssemblyState = &assembly,
                                         .pViewportState = &viewport,
                                         .pRasterizationState = &raster,
                                         .pMultisampleState = &samples,
                                         .pColorBlendState = &blend,
                                         .pDynamicState = &dynamic,
                                         .layout = r->layout,
                                         .renderPass = r->render_pass};
    MUST(vkCreateGraphicsPipelines(r->device, VK_NULL_HANDLE, 1, &info, NULL, &r->pipelines[index]));
    for (int i = 0; i < 2; i++) vkDestroyShaderModule(r->device, stages[i].module, NULL);
}

bench_renderer *bench_open(const char *variant, const bench_work *work) {
    (void)variant;
    bench_renderer *r = calloc(1, sizeof *r);
    if (!r) bench_fail("out of memory");
    r->work = work;
    create_device(r);
    create_target(r);
    r->transfer = create_buffer(r, sizeof work->corners + sizeof work->texels + BENCH_PICTURE_BYTES,
                                VK_BUFFER_USAGE_TRANSFER_SRC_BIT, &r->mapped);

    VkPushConstantRange uniforms = {VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(bench_uniforms)};
    VkPipelineLayoutCreateInfo layout = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .pSetLayouts = &r->set_layout,
                                         .pPushConstantRanges = &uniforms};
    if (work->kind == BENCH_UNIFORMS) {
        layout.pushConstantRangeCount = 1;
    } else {
        upload(r);
        create_sets(r);
        layout.setLayoutCount = 1;
    }
    MUST(vkCreatePipelineLayout(r->device, &layout, NULL, &r->layout));
    for (int i = 0; i < bench_pipeline_count(work->kind); i++) create_pipeline(r, i);
    return r;
}

void bench_record(bench_renderer *renderer) {
    const bench_work *work = renderer->work;
    const VkPipelineBindPoint graphics = VK_PIPELINE_BIND_POINT_GRAPHICS;
    VkCommandBuffer commands = renderer->commands;
    VkRenderPassBeginInfo pass = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                  .renderPass = renderer->render_pass,
                                  .framebuffer = renderer->framebuffer,
                                  .renderArea.extent = {BENCH_WIDTH, BENCH_HEIGHT},
                                  .clearValueCount = 1,
                                  .pClearValues = &(VkClearValue){.color.uint32 = {0}}};
    begin_commands(renderer);
    vkCmdBeginRenderPass(commands, &pass, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdSetViewport(commands, 0, 1, &(VkViewport){0, BENCH_HEIGHT, BENCH_WIDTH, -BENCH_HEIGHT, 0, 1});
    vkCmdSetScissor(commands, 0, 1, &pass.renderArea);
    if (work->kind == BENCH_UNIFORMS) {
        renderer->bind_pipeline(commands, graphics, renderer->pipelines[0]);
        for (uint32_t i = 0; i < work->draws; i++) {
            renderer->push_constants(commands, renderer->layout, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(bench_uniforms),
                                     &work->uniforms[i]);
            renderer->draw(commands, 4, 1, 0, 0);
        }
    } else {
        vkCmdBindVertexBuffers(commands, 0, 1, &renderer->corners, &(VkDeviceSize){0});
        for (uint32_t i = 0; i < work->draws; i++) {
            renderer->bind_pipeline(commands, graphics, renderer->pipelines[i % BENCH_PIPELINES]);
            renderer->bind_sets(commands, graphics, renderer->layout, 0, 1, &renderer->sets[i % BENCH_TEXTURES], 0,
                                NULL);
            renderer->draw(commands, 4, 1, 4 * i, 0);
        }
    }
    vkCmdEndRenderPass(commands);
}

void bench_read(bench_renderer *renderer, uint8_t *pixels) {
    VkBufferImageCopy copy = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                              .imageExtent = {BENCH_WIDTH, BENCH_HEIGHT, 1}};
    begin_commands(renderer);
    vkCmdCopyImageToBuffer(renderer->commands, renderer->images[TARGET], VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                           renderer->transfer, 1, &copy);
    after_copies(renderer, VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
    bench_finish(renderer);
    memcpy(pixels, renderer->mapped, BENCH_PICTURE_BYTES);
}

void bench_close(bench_renderer *renderer) {
    VkDevice device = renderer->device;
    vkDestroyCommandPool(device, renderer->pool, NULL);
    vkDestroyFence(device, renderer->done, NULL);
    for (int i = 0; i < BENCH_PIPELINES; i++) vkDestroyPipeline(device, renderer->pipelines[i], NULL);
    vkDestroyPipelineLayout(device, renderer->layout, NULL);
    vkDestroyDescriptorPool(device, renderer->set_pool, NULL);
    vkDestroyDescriptorSetLayout(device, renderer->set_layout, NULL);
    vkDestroySampler(device, renderer->sampler, NULL);
    vkDestroyFramebuffer(device, renderer->framebuffer, NULL);
    vkDestroyRenderPass(device, renderer->render_pass, NULL);
    for (int i = 0; i <= TARGET; i++) {
        vkDestroyImageView(device, renderer->views[i], NULL);
        vkDestroyImage(device, renderer->images[i], NULL);
    }
    vkDestroyBuffer(device, renderer->transfer, NULL);
    vkDestroyBuffer(device, renderer->corners, NULL);
    for (int i = 0; i < renderer->allocation_count; i++) vkFreeMemory(device, renderer->allocations[i], NULL);
    vkDestroyDevice(device, NULL);
    vkDestroyInstance(renderer->instance, NULL);
    free(renderer);
}
