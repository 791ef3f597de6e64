/* Fitting into a program that has its own windows, GL context, Vulkan device or textures. */
#ifndef FRISKET_NATIVE_H
#define FRISKET_NATIVE_H

#include <frisket/resources.h>

FSK_BEGIN_DECLS

/** Any function, as GL and Vulkan loaders return them. */
typedef void (*fsk_proc)(void);

/** What the backends need from a windowing library. Leave out the half that it cannot do. */
typedef struct fsk_window_system {
    void *user;

    /**
     * Makes a context with no visible window, whose objects later windows share. NULL on failure.
     * Ask for reset notification: without it, a lost context goes unseen.
     */
    void *(*gl_open)(void *user, bool es, int major, int minor, bool debug);
    void (*gl_close)(void *user, void *context);
    /** Takes what `gl_open` gave, or a swap chain's window, or NULL for none. */
    void (*gl_make_current)(void *user, void *context_or_window);
    void *(*gl_get_current)(void *user);
    fsk_proc (*gl_get_proc)(void *user, const char *name);
    /** Swaps the window, which is current. */
    void (*gl_swap)(void *user, void *window, bool vsync);

    /** The instance extensions that surfaces need, or NULL if there can be none. */
    const char *const *(*vulkan_extensions)(void *user, uint32_t *count);
    /** Whether a queue family can present. The handles are a VkInstance and a VkPhysicalDevice. */
    bool (*vulkan_can_present)(void *user, void *instance, void *physical_device, uint32_t queue_family);
    /** Writes a VkSurfaceKHR to `surface`, and returns a VkResult. */
    int (*vulkan_create_surface)(void *user, void *instance, void *window, void *surface);
} fsk_window_system;

/**
 * The caller's GL 3.3 or ES 3.0 context, which must be current during every call on the device.
 * Each call puts back the GL state that it changes, but may clear a pending glGetError(). Transform feedback,
 * conditional rendering and occlusion queries must not be active.
 */
typedef struct fsk_gl_context {
    fsk_proc (*get_proc)(void *user, const char *name);
    void *user;
} fsk_gl_context;

/**
 * The caller's Vulkan 1.1 device. Frisket submits to the queue during its own calls only, and all
 * earlier work has been submitted when fsk_device_end_frame() returns.
 */
typedef struct fsk_vulkan_context {
    fsk_proc get_instance_proc_addr;
    void *instance, *physical_device, *device;
    uint32_t queue_family, queue_index; /**< A graphics queue. */
    const void *enabled_features;       /**< The VkPhysicalDeviceFeatures it was made with; NULL for none. */
} fsk_vulkan_context;

typedef enum fsk_origin { FSK_ORIGIN_TOP_LEFT, FSK_ORIGIN_BOTTOM_LEFT, FSK_ORIGIN_COUNT } fsk_origin;

typedef struct fsk_native_texture {
    uint64_t handle;        /**< A GL texture or framebuffer name, or a VkImage. */
    bool gl_framebuffer;    /**< `handle` names a framebuffer; 0 is the window's. */
    fsk_origin origin;      /**< Which row comes first. What GL programs draw starts at the bottom. */
    uint32_t vulkan_layout; /**< The VkImageLayout that the image is in between submissions. */
} fsk_native_texture;

/**
 * Makes a texture out of the caller's own, which `desc` describes, and which stays the caller's to delete.
 * A framebuffer, or a texture that starts at the bottom, must be 2D colour with one level; it is copied on
 * each use. A VkImage needs both transfer usages.
 */
FSK_API fsk_result fsk_texture_wrap(fsk_device *device, const fsk_texture_desc *desc, const fsk_native_texture *native,
                                    fsk_texture *texture);

/** Gives the driver's object behind a texture, for the caller's own GL or Vulkan code to read. */
FSK_API fsk_result fsk_texture_get_native(fsk_device *device, fsk_texture texture, fsk_native_texture *native);

FSK_END_DECLS
#endif
