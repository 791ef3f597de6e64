/*
 * A Vulkan driver that stands on lavapipe, and takes every liberty of a discrete GPU that lavapipe does not. Being a
 * driver, it lies below the validation layer, which holds the backend to the limits that it claims. What the layer
 * cannot see, it complains of itself, on stderr.
 *
 * A test that links this library shares `strict` with the copy that the loader opens.
 */
#ifndef FRISKET_TESTS_STRICT_H
#define FRISKET_TESTS_STRICT_H

#include <stdbool.h>
#include <vulkan/vulkan_core.h>

enum { STRICT_VIDEO_HEAP, STRICT_SYSTEM_HEAP, STRICT_BAR_HEAP, STRICT_HEAP_COUNT };

typedef struct strict_state {
    /* Set these before an instance is made. Zero means the default. */
    VkDeviceSize heap_sizes[STRICT_HEAP_COUNT], largest_allocation;
    uint32_t most_allocations;

    /* Counts down at each call that may give `error`, and the one that reaches 0 does. A lost device stays lost. */
    long countdown;
    VkResult error;
    bool lost;

    VkDeviceSize heap_bytes[STRICT_HEAP_COUNT];
    uint32_t allocations;
    long objects, creations; /* Alive, and ever made. */
    long image_clears, pools_emptied, complaints;
} strict_state;

__attribute__((visibility("default"))) extern strict_state strict;

#endif
