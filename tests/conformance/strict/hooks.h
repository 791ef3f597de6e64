/* Each file lists the functions that it stands in for as HOOKS(X), and reaches those below it through `next`. */
#ifndef FRISKET_TESTS_STRICT_HOOKS_H
#define FRISKET_TESTS_STRICT_HOOKS_H

#include "strict.h"

enum { ATOM_BYTES = 256, GRAPHICS_FAMILY = 2 };

#define NEXT_MEMBER(function, ...) PFN_##function function;

/* For the body of one of the three below. */
#define HOOK_IF_NAMED(function, ...)                                                                                   \
    if (strict_is_named(name, #function)) {                                                                            \
        next.function = (PFN_##function)below;                                                                         \
        return (PFN_vkVoidFunction)hook_##function;                                                                    \
    }

/* These give what to call in place of `below`, which may be `below` itself. */
PFN_vkVoidFunction strict_hook_adapter(const char *name, PFN_vkVoidFunction below);
PFN_vkVoidFunction strict_hook_memory(const char *name, PFN_vkVoidFunction below);
PFN_vkVoidFunction strict_hook_faults(const char *name, PFN_vkVoidFunction below);

/* Also by the name that the function had in its extension. */
bool strict_is_named(const char *name, const char *function);

void strict_require(bool holds, const char *rule);

VkDeviceSize strict_largest_allocation(void);
uint32_t strict_most_allocations(void);

#endif
