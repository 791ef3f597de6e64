/* Failing the nth call with an error that the specification allows it, and counting what is made and destroyed. */
#include "hooks.h"

#include <string.h>

/* A function's parameters, and the same as arguments. */
/* NOLINTBEGIN(bugprone-macro-parentheses): these are types. */
#define TAKES1(A) (A a), (a)
#define TAKES2(A, B) (A a, B b), (a, b)
#define TAKES3(A, B, C) (A a, B b, C c), (a, b, c)
#define TAKES4(A, B, C, D) (A a, B b, C c, D d), (a, b, c, d)
#define TAKES5(A, B, C, D, E) (A a, B b, C c, D d, E e), (a, b, c, d, e)
#define TAKES6(A, B, C, D, E, F) (A a, B b, C c, D d, E e, F f), (a, b, c, d, e, f)
#define TAKES7(A, B, C, D, E, F, G) (A a, B b, C c, D d, E e, F f, G g), (a, b, c, d, e, f, g)
#define TAKES8(A, B, C, D, E, F, G, H) (A a, B b, C c, D d, E e, F f, G g, H h), (a, b, c, d, e, f, g, h)
/* NOLINTEND(bugprone-macro-parentheses) */

enum { HOST = 1, DEVICE = 2, MEMORY = HOST | DEVICE, LOST = 4, ANY = MEMORY | LOST };

/* clang-format off */
#define CALLS(X)                                                                                                       \
    X(vkGetPhysicalDeviceImageFormatProperties, MEMORY, TAKES7(VkPhysicalDevice, VkFormat, VkImageType, VkImageTiling, \
        VkImageUsageFlags, VkImageCreateFlags, VkImageFormatProperties *))                                             \
    X(vkCreateDevice, ANY, TAKES4(VkPhysicalDevice, const VkDeviceCreateInfo *, const VkAllocationCallbacks *,         \
        VkDevice *))                                                                                                   \
    X(vkAllocateMemory, MEMORY, TAKES4(VkDevice, const VkMemoryAllocateInfo *, const VkAllocationCallbacks *,          \
        VkDeviceMemory *))                                                                                             \
    X(vkMapMemory, MEMORY, TAKES6(VkDevice, VkDeviceMemory, VkDeviceSize, VkDeviceSize, VkMemoryMapFlags, void **))    \
    X(vkInvalidateMappedMemoryRanges, MEMORY, TAKES3(VkDevice, uint32_t, const VkMappedMemoryRange *))                 \
    X(vkBindBufferMemory, MEMORY, TAKES4(VkDevice, VkBuffer, VkDeviceMemory, VkDeviceSize))                            \
    X(vkBindImageMemory, MEMORY, TAKES4(VkDevice, VkImage, VkDeviceMemory, VkDeviceSize))                              \
    X(vkAllocateCommandBuffers, MEMORY, TAKES3(VkDevice, const VkCommandBufferAllocateInfo *, VkCommandBuffer *))      \
    X(vkAllocateDescriptorSets, MEMORY, TAKES3(VkDevice, const VkDescriptorSetAllocateInfo *, VkDescriptorSet *))      \
    X(vkGetPipelineCacheData, MEMORY, TAKES4(VkDevice, VkPipelineCache, size_t *, void *))                             \
    X(vkBeginCommandBuffer, MEMORY, TAKES2(VkCommandBuffer, const VkCommandBufferBeginInfo *))                         \
    X(vkEndCommandBuffer, MEMORY, TAKES1(VkCommandBuffer))                                                             \
    X(vkResetFences, DEVICE, TAKES3(VkDevice, uint32_t, const VkFence *))                                              \
    X(vkGetFenceStatus, ANY, TAKES2(VkDevice, VkFence))                                                                \
    X(vkWaitForFences, ANY, TAKES5(VkDevice, uint32_t, const VkFence *, VkBool32, uint64_t))                           \
    X(vkGetQueryPoolResults, ANY, TAKES8(VkDevice, VkQueryPool, uint32_t, uint32_t, size_t, void *, VkDeviceSize,      \
        VkQueryResultFlags))                                                                                           \
    X(vkGetPhysicalDeviceSurfaceCapabilitiesKHR, MEMORY, TAKES3(VkPhysicalDevice, VkSurfaceKHR,                        \
        VkSurfaceCapabilitiesKHR *))                                                                                   \
    X(vkCreateSwapchainKHR, ANY, TAKES4(VkDevice, const VkSwapchainCreateInfoKHR *, const VkAllocationCallbacks *,     \
        VkSwapchainKHR *))                                                                                             \
    X(vkGetSwapchainImagesKHR, MEMORY, TAKES4(VkDevice, VkSwapchainKHR, uint32_t *, VkImage *))                        \
    X(vkAcquireNextImageKHR, ANY, TAKES6(VkDevice, VkSwapchainKHR, uint64_t, VkSemaphore, VkFence, uint32_t *))        \
    X(vkQueuePresentKHR, ANY, TAKES2(VkQueue, const VkPresentInfoKHR *))

#define PLAIN_OBJECTS(X) X(Buffer) X(CommandPool) X(DescriptorPool) X(DescriptorSetLayout) X(Fence) X(Framebuffer)     \
    X(Image) X(ImageView) X(PipelineCache) X(PipelineLayout) X(QueryPool) X(RenderPass) X(Sampler) X(Semaphore)        \
    X(ShaderModule)

#define OTHERS(X) X(vkCreateGraphicsPipelines, ) X(vkCreateComputePipelines, ) X(vkDestroyPipeline, )                  \
    X(vkQueueSubmit, ) X(vkQueueWaitIdle, ) X(vkResetCommandPool, ) X(vkCmdClearColorImage, )
/* clang-format on */

#define NEXT_MEMBERS(Kind) NEXT_MEMBER(vkCreate##Kind, ) NEXT_MEMBER(vkDestroy##Kind, )

static struct { CALLS(NEXT_MEMBER) PLAIN_OBJECTS(NEXT_MEMBERS) OTHERS(NEXT_MEMBER) } next;

/* A submission that reported a loss counts as made, and nothing has waited for it yet. */
static bool may_be_running;

static VkResult planned(int possible) {
    int planned_kind = strict.error == VK_ERROR_DEVICE_LOST          ? LOST
                       : strict.error == VK_ERROR_OUT_OF_HOST_MEMORY ? HOST
                                                                     : DEVICE;
    if (strict.lost && possible & LOST) return VK_ERROR_DEVICE_LOST;
    if (!(possible & planned_kind) || strict.countdown == 0 || --strict.countdown > 0) return VK_SUCCESS;
    strict.lost = planned_kind == LOST;
    return strict.error;
}

static VkResult count_creation(VkResult code) {
    strict.objects += code == VK_SUCCESS;
    strict.creations += code == VK_SUCCESS;
    return code;
}

static void count_destruction(bool exists, const char *kind) {
    strict.objects -= exists;
    strict_require(!may_be_running || strcmp(kind, "CommandPool") != 0, "commands were destroyed while they may run");
}

#define DEFINE_CALL_WITH(function, possible, parameters, arguments)                                                    \
    static VkResult hook_##function parameters {                                                                       \
        VkResult code = planned(possible);                                                                             \
        return code ? code : next.function arguments;                                                                  \
    }
#define DEFINE_CALL(function, possible, ...) DEFINE_CALL_WITH(function, possible, __VA_ARGS__)

#define DEFINE_DESTROY(Kind)                                                                                           \
    static void hook_vkDestroy##Kind(VkDevice device, Vk##Kind object, const VkAllocationCallbacks *callbacks) {       \
        count_destruction(object != VK_NULL_HANDLE, #Kind);                                                            \
        next.vkDestroy##Kind(device, object, callbacks);                                                               \
    }

/* A creation that fails may leave anything in the handle. */
#define DEFINE_OBJECT(Kind)                                                                                            \
    static VkResult hook_vkCreate##Kind(VkDevice device, const Vk##Kind##CreateInfo *info,                             \
                                        const VkAllocationCallbacks *callbacks, Vk##Kind *object) {                    \
        VkResult code = planned(MEMORY);                                                                               \
        memset(object, 0xEE, sizeof(uint64_t));                                                                        \
        return count_creation(code ? code : next.vkCreate##Kind(device, info, callbacks, object));                     \
    }                                                                                                                  \
    DEFINE_DESTROY(Kind)

#define DEFINE_PIPELINE(Kind)                                                                                          \
    static VkResult hook_vkCreate##Kind##Pipelines(VkDevice device, VkPipelineCache cache, uint32_t count,             \
                                                   const Vk##Kind##PipelineCreateInfo *info,                           \
                                                   const VkAllocationCallbacks *callbacks, VkPipeline *pipeline) {     \
        VkResult code = planned(MEMORY);                                                                               \
        *pipeline = VK_NULL_HANDLE;                                                                                    \
        return count_creation(code ? code                                                                              \
                                   : next.vkCreate##Kind##Pipelines(device, cache, count, info, callbacks, pipeline)); \
    }

CALLS(DEFINE_CALL)
PLAIN_OBJECTS(DEFINE_OBJECT)
DEFINE_PIPELINE(Graphics)
DEFINE_PIPELINE(Compute)
DEFINE_DESTROY(Pipeline)

static VkResult hook_vkQueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo *info, VkFence fence) {
    VkResult code = planned(ANY);
    may_be_running |= code == VK_ERROR_DEVICE_LOST;
    return code ? code : next.vkQueueSubmit(queue, count, info, fence);
}

static VkResult hook_vkQueueWaitIdle(VkQueue queue) {
    may_be_running = false;
    VkResult code = next.vkQueueWaitIdle(queue);
    return strict.lost ? VK_ERROR_DEVICE_LOST : code;
}

static VkResult hook_vkResetCommandPool(VkDevice device, VkCommandPool pool, VkCommandPoolResetFlags flags) {
    VkResult code = planned(DEVICE);
    strict.pools_emptied += flags == VK_COMMAND_POOL_RESET_RELEASE_RESOURCES_BIT;
    return code ? code : next.vkResetCommandPool(device, pool, flags);
}

static void hook_vkCmdClearColorImage(VkCommandBuffer commands, VkImage image, VkImageLayout layout,
                                      const VkClearColorValue *color, uint32_t count,
                                      const VkImageSubresourceRange *ranges) {
    strict.image_clears++;
    next.vkCmdClearColorImage(commands, image, layout, color, count, ranges);
}

#define HOOK_BOTH_IF_NAMED(Kind) HOOK_IF_NAMED(vkCreate##Kind, ) HOOK_IF_NAMED(vkDestroy##Kind, )

PFN_vkVoidFunction strict_hook_faults(const char *name, PFN_vkVoidFunction below) {
    CALLS(HOOK_IF_NAMED)
    PLAIN_OBJECTS(HOOK_BOTH_IF_NAMED)
    OTHERS(HOOK_IF_NAMED)
    return below;
}
