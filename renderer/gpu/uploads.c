#include "gpu/uploads.h"

#include "basics.h"

#include <string.h>

static size_t next_power_of_two(size_t size, size_t least) {
    while (least < size) least *= 2;
    return least;
}

static fsk_result out_of_memory(fsk_device *device) {
    return fsk_host_fail(fsk_device_get_host(device), FSK_ERROR_OUT_OF_MEMORY,
                         "the canvas ran out of memory while sending its draws");
}

static fsk_result upload_records(fski_uploads *uploads, fsk_device *device, fsk_data records) {
    if (records.size == 0) return FSK_OK;
    if (records.size > uploads->records_size) {
        fsk_buffer_desc desc = {.label = "canvas quads", .size = next_power_of_two(records.size, 1 << 16)};
        fsk_buffer_destroy(device, uploads->records);
        uploads->records_size = 0;
        FSKI_TRY(fsk_buffer_create(device, &desc, &uploads->records));
        uploads->records_size = desc.size;
    }
    return fsk_buffer_update(device, uploads->records, 0, records);
}

static fsk_result grow_tape(fski_tape *tape, fsk_device *device, fsk_format format, size_t rows) {
    int32_t limit = fsk_device_get_info(device)->limits.texture_size;
    if (rows > (size_t)limit)
        return fsk_host_fail(
            fsk_device_get_host(device), FSK_ERROR_LIMIT,
            "one draw has %zu edge pixels, and this device's coverage atlas holds %zu: draw it in parts",
            rows * FSKI_ATLAS_WIDTH, (size_t)limit * FSKI_ATLAS_WIDTH);
    /* A full list is a little over a power of two. */
    int32_t height = fski_min((int32_t)(next_power_of_two(rows * 4 / 5 + 1, 32) * 5 / 4), limit);
    fsk_texture_desc desc = {.label = format == FSK_FORMAT_R8 ? "canvas coverage" : "canvas gradients",
                             .format = format,
                             .width = FSKI_ATLAS_WIDTH,
                             .height = height};
    fski_source_destroy(&tape->source, device);
    tape->rows = 0;
    FSKI_TRY(fsk_texture_create(device, &desc, &tape->source.texture));
    tape->rows = height;
    return FSK_OK;
}

static fsk_result upload_tape(fski_tape *tape, fsk_device *device, fsk_format format, fski_bytes *bytes) {
    size_t row_bytes = (size_t)FSKI_ATLAS_WIDTH * fsk_format_describe(format)->block_bytes;
    size_t rows = (bytes->count + row_bytes - 1) / row_bytes, padding = rows * row_bytes - bytes->count;
    if (rows == 0) return FSK_OK;
    if (rows > (size_t)tape->rows) FSKI_TRY(grow_tape(tape, device, format, rows));
    if (!FSKI_ARRAY_ROOM(fsk_device_get_host(device), *bytes, padding)) return out_of_memory(device);
    memset(bytes->items + bytes->count, 0, padding);
    return fsk_texture_update(device, tape->source.texture, &(fsk_texture_region){.height = (int32_t)rows},
                              (fsk_data){bytes->items, rows * row_bytes}, 0);
}

fsk_result fski_upload(fski_uploads *uploads, fsk_device *device, fski_draw_list *list, fsk_data *records) {
    if (!fski_draw_list_gather(list, records)) return out_of_memory(device);
    FSKI_TRY(upload_records(uploads, device, *records));
    FSKI_TRY(upload_tape(&uploads->ramps, device, FSK_FORMAT_RGBA8, &list->ramps.bytes));
    FSKI_TRY(upload_tape(&uploads->atlas, device, FSK_FORMAT_R8, &list->atlas.bytes));
    /* Every program declares the atlas, so there has to be one. */
    return uploads->atlas.rows ? FSK_OK : grow_tape(&uploads->atlas, device, FSK_FORMAT_R8, 1);
}

void fski_uploads_release(fski_uploads *uploads, fsk_device *device) {
    fsk_buffer_destroy(device, uploads->records);
    fski_source_destroy(&uploads->atlas.source, device);
    fski_source_destroy(&uploads->ramps.source, device);
}
