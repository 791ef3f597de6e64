/*
 * Showing pictures in a window. <frisket/glfw.h> does all this for GLFW.
 *
 * A swap chain lends out an ordinary render target, which presenting copies to the window. So its pixels
 * last from frame to frame until the size changes, and can be sampled and read back.
 */
#ifndef FRISKET_SWAP_CHAIN_H
#define FRISKET_SWAP_CHAIN_H

#include <frisket/resources.h>

FSK_BEGIN_DECLS

typedef struct fsk_swap_chain_desc {
    const char *label;
    void *window;             /**< Whatever the device's fsk_window_system takes as a window. */
    fsk_format format;        /**< RGBA8 (the default) or RGBA8_SRGB. */
    fsk_format depth_stencil; /**< Default: none. */
    int32_t sample_count;     /**< Default: 1. */
    bool no_vsync;
} fsk_swap_chain_desc;

/** Creates a swap chain, on a device that was given a window system. A device can have several. */
FSK_API fsk_result fsk_swap_chain_create(fsk_device *device, const fsk_swap_chain_desc *desc, fsk_swap_chain *chain);

/** Destroys a swap chain and its target, outside a pass. Do this before the window goes. */
FSK_API fsk_result fsk_swap_chain_destroy(fsk_device *device, fsk_swap_chain chain);

/**
 * Gives the target for a window that is now this many pixels in size; a new size gives a new target.
 * If either side is 0, it gives zero and FSK_NOT_READY: skip the frame.
 */
FSK_API fsk_result fsk_swap_chain_acquire(fsk_device *device, fsk_swap_chain chain, int32_t width, int32_t height,
                                          fsk_render_target *target);

/** Sends earlier work to the GPU and shows the target last acquired. After a skipped frame it does nothing. */
FSK_API fsk_result fsk_swap_chain_present(fsk_device *device, fsk_swap_chain chain);

FSK_END_DECLS
#endif
