#include "names.h"
#include "state.h"

static bool same_resource(const fsk_shader_resource *a, const fsk_shader_resource *b) {
    return a->kind == b->kind && a->binding == b->binding && a->slot == b->slot && a->size == b->size &&
           a->texture_kind == b->texture_kind && a->scalar == b->scalar && a->format == b->format &&
           a->comparison == b->comparison && a->writable == b->writable && strcmp(a->name, b->name) == 0;
}

bool fski_binding_layout_suits(const fski_binding_layout *layout, const fsk_reflection *reflection) {
    if (layout->compute != fski_is_compute(reflection) || layout->resource_count != reflection->resource_count)
        return false;
    for (size_t i = 0; i < layout->resource_count; i++)
        if (!same_resource(&layout->resources[i], &reflection->resources[i])) return false;
    return true;
}

static fski_binding_layout *copy_from(const fsk_host *host, const fsk_reflection *reflection) {
    uint32_t count = reflection->resource_count;
    size_t size = sizeof(fski_binding_layout) + count * sizeof(fsk_shader_resource);
    for (size_t i = 0; i < count; i++) size += fski_name_size(reflection->resources[i].name);
    fski_binding_layout *layout = fsk_host_allocate(host, 1, size);
    if (!layout) return NULL;

    layout->compute = fski_is_compute(reflection);
    layout->resource_count = count;
    char *names = (char *)&layout->resources[count];
    for (size_t i = 0; i < count; i++) {
        layout->resources[i] = reflection->resources[i];
        fski_keep_name(&layout->resources[i].name, &names);
    }
    return layout;
}

fsk_result fski_binding_layout_acquire(fsk_device *device, const fsk_reflection *reflection,
                                       fski_binding_layout **layout) {
    fski_binding_layout *found = device->binding_layouts;
    while (found && !fski_binding_layout_suits(found, reflection)) found = found->next;
    if (!found) {
        found = copy_from(&device->host, reflection);
        if (!found) return fski_fail_memory(device);
        fsk_backend_binding_layout request = {found->resources, found->resource_count, found->compute};
        fsk_result result = FSKI_CREATE(device, create_binding_layout, &request, &found->native);
        if (result < 0) {
            fsk_host_free(&device->host, found);
            return result;
        }
        found->next = device->binding_layouts;
        device->binding_layouts = found;
    }
    found->references++;
    *layout = found;
    return FSK_OK;
}

void fski_binding_layout_release(fsk_device *device, fski_binding_layout *layout) {
    if (!layout || --layout->references > 0) return;
    fski_binding_layout **link = &device->binding_layouts;
    while (*link != layout) link = &(*link)->next;
    *link = layout->next;
    fski_release_native(device, FSK_OBJECT_BINDING_LAYOUT, layout->native);
    fsk_host_free(&device->host, layout);
}
