#include "gpu/pages.h"

/* A shared page takes images of up to this many cells a side. Its cells are 16 or 32 texels wide. */
enum { MAX_CELLS_A_SIDE = 24, SMALL_CELL = 16, LARGE_CELL = 32 };

/* Rows a power of two apart fall in the same sets of a processor's cache, which slows software drivers. */
enum { ROW_SKEW = 16 };

static uint64_t bits(int32_t first, int32_t count) { return (((uint64_t)1 << count) - 1) << first; }

/* Flips the slot's cells between free and taken. */
static void toggle(const fski_slot *slot) {
    int32_t cell = slot->page->cell, x = slot->box.x0 / cell, columns = (slot->box.x1 + cell - 1) / cell - x;
    for (int32_t y = slot->box.y0 / cell; y * cell < slot->box.y1; y++) slot->page->taken[y] ^= bits(x, columns);
}

static bool find_room(fski_page *page, int32_t width, int32_t height, fski_slot *slot) {
    int32_t cell = page->cell, columns = (width + cell - 1) / cell, rows = (height + cell - 1) / cell;
    for (int32_t y = 0; y + rows <= FSKI_PAGE_CELLS; y++) {
        uint64_t starts = UINT64_MAX;
        for (int32_t i = 0; i < rows && starts; i++) starts &= ~page->taken[y + i];
        for (int32_t i = 1; i < columns && starts; i++) starts &= starts >> 1;
        if (!starts) continue;
        int32_t x = __builtin_ctzll(starts);
        *slot = (fski_slot){page, {x * cell, y * cell, x * cell + width, y * cell + height}};
        toggle(slot);
        return true;
    }
    return false;
}

static void destroy(fski_pages *pages, fski_page *page) {
    fski_source_destroy(&page->source, pages->device);
    fsk_host_free(fsk_device_get_host(pages->device), page);
}

void fski_pages_drop_spare(fski_pages *pages) {
    if (pages->spare) destroy(pages, pages->spare);
    pages->spare = NULL;
}

fsk_result fski_pages_take(fski_pages *pages, const char *label, int32_t width, int32_t height, fski_slot *slot) {
    int32_t side = fski_max(width, height);
    int32_t cell = side <= MAX_CELLS_A_SIDE / 2 * SMALL_CELL ? SMALL_CELL
                   : side <= MAX_CELLS_A_SIDE * LARGE_CELL   ? LARGE_CELL
                                                             : 0;
    for (fski_page *page = pages->first; page && cell; page = page->next)
        if (page->cell == cell && find_room(page, width, height, slot)) return FSK_OK;

    if (pages->spare && pages->spare->width == width && pages->spare->height == height) {
        *slot = (fski_slot){pages->spare, {0, 0, width, height}};
        pages->spare = NULL;
        return FSK_OK;
    }
    fski_pages_drop_spare(pages);

    const fsk_host *host = fsk_device_get_host(pages->device);
    fski_page *page = fsk_host_allocate(host, 1, sizeof *page);
    if (!page) return fsk_host_fail(host, FSK_ERROR_OUT_OF_MEMORY, "fsk_image_create: out of memory");
    page->cell = cell;
    int32_t limit = fsk_device_get_info(pages->device)->limits.texture_size;
    page->width = cell ? fski_min(cell * FSKI_PAGE_CELLS + ROW_SKEW, limit) : width;
    page->height = cell ? cell * FSKI_PAGE_CELLS : height;
    fsk_texture_desc desc = {.label = cell ? "canvas images" : label, .width = page->width, .height = page->height};
    fsk_result result = fsk_texture_create(pages->device, &desc, &page->source.texture);
    if (result < FSK_OK) {
        fsk_host_free(host, page);
        return result;
    }
    *slot = (fski_slot){page, {0, 0, width, height}};
    if (cell) {
        toggle(slot);
        page->next = pages->first;
        pages->first = page;
    }
    return FSK_OK;
}

void fski_pages_give_back(fski_pages *pages, const fski_slot *slot) {
    fski_page *page = slot->page;
    if (!page) return;
    if (!page->cell) {
        fski_pages_drop_spare(pages);
        pages->spare = page;
        return;
    }
    toggle(slot);
    for (int y = 0; y < FSKI_PAGE_CELLS; y++)
        if (page->taken[y]) return;
    fski_page **link = &pages->first;
    while (*link != page) link = &(*link)->next;
    *link = page->next;
    destroy(pages, page);
}
