/*
 * Making a context current costs some drivers more than a whole small pass. So while the device's is not current,
 * the work that frames are made of is only written down, and the next entry that needs the context does it first.
 * A frame then switches once, when it ends.
 *
 * The backlog has a fixed size. Work that does not fit is done at once: beside copying that much, a switch is cheap.
 */
#include "internal.h"

#include <stdalign.h>

enum { BACKLOG_BYTES = 1 << 20 };

/* What it points to follows it. */
typedef struct chore {
    enum { UPDATE_BUFFER, UPDATE_TEXTURE, COPY_TEXTURE, RUN_PASS } kind;
    size_t end; /* In the backlog. */
    union {
        struct {
            const gl_buffer *buffer;
            size_t offset, size;
        } bytes;
        struct {
            const gl_texture *from, *to;
            fsk_texture_region from_region, to_region;
            size_t row_bytes;
        } texels;
        fsk_backend_pass pass;
    } as;
} chore;

fsk_result fski_gl_open_backlog(gl_device *device) {
    if (device->caller_state || device->caps.webgl) return FSK_OK;
    if (fsk_host_reserve(device->host, &device->backlog.bytes, &device->backlog.capacity, BACKLOG_BYTES, 1))
        return FSK_OK;
    return fski_gl_out_of_host_memory(device->host);
}

/* Adds a chore with `size` bytes after it, or gives NULL. */
static chore *add(gl_device *device, const chore *added, size_t size) {
    size_t start = device->backlog.size, room = device->backlog.capacity - start;
    if (room < sizeof *added || size > room - sizeof *added || device->loss || fski_gl_is_current(device)) return NULL;
    chore *kept = memcpy(device->backlog.bytes + start, added, sizeof *added);
    kept->end = device->backlog.size = start + sizeof *kept + size + -size % alignof(chore);
    device->has_unsent_work = true;
    return kept;
}

bool fski_gl_defer_buffer_update(gl_device *device, const gl_buffer *buffer, size_t offset, fsk_data data) {
    chore *kept = add(device, &(chore){UPDATE_BUFFER, .as.bytes = {buffer, offset, data.size}}, data.size);
    if (kept) memcpy(kept + 1, data.bytes, data.size);
    return kept != NULL;
}

bool fski_gl_defer_texture_update(gl_device *device, const gl_texture *texture, const fsk_texture_region *region,
                                  const void *texels, size_t row_stride) {
    size_t row_bytes = gl_blocks(texture->info, region->width) * texture->info->block_bytes;
    size_t rows = gl_blocks(texture->info, region->height) * (size_t)region->depth;
    const chore update = {UPDATE_TEXTURE, .as.texels = {.to = texture, .to_region = *region, .row_bytes = row_bytes}};
    chore *kept = add(device, &update, rows * row_bytes);
    if (kept) fski_pack_rows(kept + 1, texels, rows, row_bytes, row_stride);
    return kept != NULL;
}

/* The other ways of copying allocate, and running out of memory there should not lose the device. */
bool fski_gl_defer_texture_copy(gl_device *device, const gl_texture *from, const fsk_texture_region *from_region,
                                const gl_texture *to, const fsk_texture_region *to_region) {
    return gl_copies_directly(device, from, to) &&
           add(device, &(chore){COPY_TEXTURE, .as.texels = {from, to, *from_region, *to_region}}, 0);
}

static void *keep(unsigned char **room, const void *bytes, size_t size) {
    void *copy = *room;
    if (size) memcpy(copy, bytes, size);
    *room += size;
    return copy;
}

bool fski_gl_defer_pass(gl_device *device, const fsk_backend_pass *pass) {
    size_t command_bytes = pass->command_count * sizeof *pass->commands, label_bytes = strlen(pass->label) + 1;
    chore *kept = add(device, &(chore){RUN_PASS, .as.pass = *pass}, command_bytes + pass->data.size + label_bytes);
    if (!kept) return false;
    unsigned char *room = (unsigned char *)(kept + 1);
    kept->as.pass.commands = keep(&room, pass->commands, command_bytes);
    kept->as.pass.data.bytes = keep(&room, pass->data.bytes, pass->data.size);
    kept->as.pass.label = keep(&room, pass->label, label_bytes);
    return true;
}

static fsk_result run(gl_device *device, const chore *next) {
    switch (next->kind) {
    case UPDATE_BUFFER:
        return fski_gl_update_buffer(device, next->as.bytes.buffer, next->as.bytes.offset,
                                     (fsk_data){next + 1, next->as.bytes.size});
    case UPDATE_TEXTURE:
        return fski_gl_update_texture(device, next->as.texels.to, &next->as.texels.to_region, next + 1,
                                      next->as.texels.row_bytes);
    case COPY_TEXTURE:
        return fski_gl_copy_texture(device, next->as.texels.from, &next->as.texels.from_region, next->as.texels.to,
                                    &next->as.texels.to_region);
    default: return fski_gl_run_pass(device, &next->as.pass);
    }
}

void fski_gl_run_backlog(gl_device *device) {
    if (device->backlog.size == 0) return;
    fsk_result result = FSK_OK;
    for (size_t at = 0; at < device->backlog.size && result == FSK_OK;) {
        const chore *next = (const void *)(device->backlog.bytes + at);
        result = run(device, next);
        at = next->end;
    }
    device->backlog.size = 0;
    /* Calls that have succeeded are undone, and nothing says which. */
    if (fski_gl_ran_out(device) || result != FSK_OK) device->loss = "the GPU ran out of memory in earlier work";
}
