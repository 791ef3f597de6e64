/* An SVG document: loaded, drawn, picked, saved, and loaded again. */
#include "fonts.h"
#include "values.h"

#include <frisket/svg.h>
#include <frisket/svg_export.h>

#include <string.h>

static void use(fuzz_host *host, fsk_scene *scene, const fsk_svg_options *options, bool outlines) {
    host->allocations = 0;
    fuzz_easel easel = fuzz_easel_open(host);
    CHECKED(host, fsk_scene_render(scene, easel.canvas, &(fsk_canvas_frame){.texture = easel.texture}));
    fsk_node *picked;
    CHECKED(host, fsk_scene_pick(scene, &(fsk_pick){{20, 20}}, &picked));

    fsk_svg_export how = {
        .view = {0, 0, 64, 64}, .picture_scale = 1, .text_as_outlines = outlines, .canvas = easel.canvas};
    char *text;
    size_t size;
    if (CHECKED(host, fsk_scene_encode_svg(scene, &how, &text, &size)) == FSK_OK) {
        /* What was saved is well formed, whatever names and text it holds. */
        REQUIRE(CHECKED(host, fsk_scene_decode_svg(scene, (fsk_data){text, size}, options, NULL)) !=
                FSK_ERROR_BAD_DATA);
        fsk_host_free(&host->host, text);
    }
    fuzz_easel_close(&easel);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    open_fonts_once();
    fuzz_host host;
    fsk_scene *scene;
    REQUIRE(fsk_scene_create(fuzz_host_begin(&host), &scene) == FSK_OK);
    fsk_svg_options options = {.fonts = shared_fonts, .no_linked_images = true};
    if (CHECKED(&host, fsk_scene_decode_svg(scene, (fsk_data){bytes, size}, &options, NULL)) == FSK_OK)
        use(&host, scene, &options, size % 2);
    else REQUIRE(fsk_node_get_child_count(fsk_scene_get_root(scene)) == 0);
    fsk_scene_destroy(scene);
    fuzz_host_end(&host);
    return 0;
}

/* ---- Mutation. Nearly every blind change to XML breaks it, so most changes keep to its grammar. ---- */

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);

typedef struct stretch {
    size_t start, end;
} stretch;

static size_t next_below(uint64_t *state, size_t count) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*state >> 33) % count;
}

static bool is_one_of(uint8_t byte, const char *set) { return byte && strchr(set, byte); }

/* The run of bytes round `at` that are all in the set, or all outside it. */
static stretch stretch_at(fsk_data text, size_t at, const char *set, bool inside) {
    const uint8_t *bytes = text.bytes;
    stretch found = {at, at};
    while (found.start > 0 && is_one_of(bytes[found.start - 1], set) == inside) found.start--;
    while (found.end < text.size && is_one_of(bytes[found.end], set) == inside) found.end++;
    return found;
}

static size_t replace(uint8_t *bytes, size_t size, size_t capacity, stretch old, fsk_data new) {
    size_t grown = size - (old.end - old.start) + new.size;
    if (grown > capacity) return size;
    memmove(bytes + old.start + new.size, bytes + old.end, size - old.end);
    memcpy(bytes + old.start, new.bytes, new.size);
    return grown;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    static const char *const numbers[] = {"0",    "-1",   "1e-6",  "1e-38", "1e5", "3e9",
                                          "1e19", "3e38", "-3e38", ".01",   "50%"};
    uint64_t state = seed;
    size_t kind = next_below(&state, 8);
    if (size == 0 || kind == 0) return LLVMFuzzerMutate(bytes, size, capacity);
    fsk_data text = {bytes, size};
    size_t at = next_below(&state, size), from = next_below(&state, size);
    if (kind <= 3) {
        while (at < size && !is_one_of(bytes[at], "0123456789")) at++;
        const char *number = numbers[next_below(&state, COUNT(numbers))];
        return replace(bytes, size, capacity, stretch_at(text, at, "0123456789.", true),
                       (fsk_data){number, strlen(number)});
    }
    /* Either a value or a piece of text is changed, or a line, which in the seeds is whole elements, is copied. */
    const char *borders = kind <= 6 ? "\"<>" : "\n";
    stretch old = stretch_at(text, at, borders, false),
            source = kind == 4 || kind == 5 ? old : stretch_at(text, from, borders, false);
    uint8_t part[512];
    size_t length = source.end - source.start < sizeof part ? source.end - source.start : sizeof part;
    memcpy(part, bytes + source.start, length);
    if (kind <= 5) length = LLVMFuzzerMutate(part, length, sizeof part);
    if (kind == 7) old.end = old.start;
    return replace(bytes, size, capacity, old, (fsk_data){part, length});
}
