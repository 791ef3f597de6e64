/*
 * Past each limit comes a refusal that names it, within a cap on memory and time. Those of files are in tests/programs,
 * and the conformance suite has the rest of the device's.
 */
#include "checked_host.h"

#include <frisket/backends.h>
#include <frisket/codecs.h>
#include <frisket/scene_text.h>
#include <frisket/svg.h>
#include <frisket/svg_export.h>

#include <sys/resource.h>

enum { MOST_MEGABYTES = 768, MOST_CPU_SECONDS = 30, LONGEST_IMAGE = 1 << 20 };

typedef struct fixture {
    checked_host host;
    fsk_device *device;
    fsk_canvas *canvas;
    fsk_canvas_frame frame;
    fsk_scene *scene;
    fsk_path *path;
} fixture;

/* Far less than any size that is claimed for it, so a call must refuse before it reads. */
static const uint8_t FEW_BYTES[4];

static int set_up(void **state) {
    fixture *self = *state = calloc(1, sizeof *self);
    const fsk_host *host = checked_host_reset(&self->host);
    fsk_texture_desc texture = {.width = 64, .height = 64, .usage = FSK_TEXTURE_ATTACHMENT};
    return fsk_device_create(&(fsk_device_desc){"null", .host = *host}, &self->device) ||
           fsk_canvas_create(self->device, &self->canvas) ||
           fsk_texture_create(self->device, &texture, &self->frame.texture) || fsk_scene_create(host, &self->scene) ||
           fsk_path_create(host, &self->path);
}

static int tear_down(void **state) {
    fixture *self = *state;
    fsk_path_destroy(self->path);
    fsk_scene_destroy(self->scene);
    fsk_canvas_destroy(self->canvas);
    fsk_device_destroy(self->device);
    bool leaked = self->host.blocks != 0;
    free(self);
    return leaked;
}

#define assert_refused(self, call, words)                                                                              \
    do {                                                                                                               \
        assert_int_equal(call, FSK_ERROR_LIMIT);                                                                       \
        assert_error_mentions(&(self)->host, words);                                                                   \
    } while (0)

static void the_device_refuses_before_it_allocates(void **state) {
    fixture *self = *state;
    fsk_buffer buffer;
    fsk_texture texture;
    fsk_query_pool pool;
    assert_refused(self, fsk_buffer_create(self->device, &(fsk_buffer_desc){.size = FSK_MAX_BUFFER_BYTES + 1}, &buffer),
                   "1073741824");
    assert_refused(
        self, fsk_texture_create(self->device, &(fsk_texture_desc){.width = INT32_MAX, .height = INT32_MAX}, &texture),
        "limit");
    assert_refused(self, fsk_query_pool_create(self->device, &(fsk_query_pool_desc){.count = UINT32_MAX}, &pool),
                   "4096");
}

static void an_image_may_be_as_long_as_its_limit_and_no_longer(void **state) {
    fixture *self = *state;
    fsk_image *image;
    fsk_scene_image *kept;
    fsk_image_desc desc = {
        .width = LONGEST_IMAGE + 1, .height = LONGEST_IMAGE, .pixels = FEW_BYTES, .no_mipmaps = true};
    assert_refused(self, fsk_image_create(self->canvas, &desc, &image), "1048576");
    assert_refused(self, fsk_scene_image_create(self->scene, &desc, &kept), "1048576");

    void *row = calloc(LONGEST_IMAGE, 4);
    desc = (fsk_image_desc){.width = LONGEST_IMAGE, .height = 1, .pixels = row, .no_mipmaps = true};
    assert_int_equal(fsk_image_create(self->canvas, &desc, &image), FSK_OK);
    free(row);
    fsk_canvas_begin(self->canvas, &self->frame);
    fsk_canvas_fill_rect(self->canvas, (fsk_rect){0, 0, 9, 9}, fsk_paint_pattern(&(fsk_pattern){image}));
    assert_refused(self, fsk_canvas_end(self->canvas), "pattern");
}

static fsk_result draw_nested_layers(fixture *self, int depth) {
    fsk_canvas_begin(self->canvas, &self->frame);
    for (int i = 0; i < depth; i++) fsk_canvas_begin_layer(self->canvas, NULL);
    fsk_canvas_fill_circle(self->canvas, 9, 9, 5, fsk_paint_rgb(0, 1));
    return fsk_canvas_end(self->canvas);
}

static void layers_nest_to_their_limit_and_no_deeper(void **state) {
    fixture *self = *state;
    assert_int_equal(draw_nested_layers(self, FSK_MAX_LAYER_DEPTH), FSK_OK);
    assert_refused(self, draw_nested_layers(self, FSK_MAX_LAYER_DEPTH + 1), "layers");
    assert_refused(self, draw_nested_layers(self, 1000000), "layers");
}

static void a_deep_scene_is_neither_drawn_in_layers_nor_saved(void **state) {
    fixture *self = *state;
    fsk_node_desc group = {fsk_scene_get_root(self->scene), .effects.isolate = true};
    for (int i = 0; i < 100000; i++)
        assert_int_equal(
            fsk_node_create(self->scene, &(fsk_node_desc){group.parent, .effects = group.effects}, &group.parent),
            FSK_OK);
    fsk_node_create(self->scene, &(fsk_node_desc){group.parent, fsk_shape_circle(9, 9, 5), .style.fill.color.a = 1},
                    NULL);
    char *text;
    assert_refused(self, fsk_scene_render(self->scene, self->canvas, &self->frame), "layers");
    assert_refused(self, fsk_scene_encode_svg(self->scene, NULL, &text, NULL), "240");
}

static void a_stroke_has_limits_on_its_dashes_and_its_outline(void **state) {
    fixture *self = *state;
    fsk_path_add_circle(self->path, 0, 0, 1e6F);
    fsk_stroke dotted = {.dashes = (float[]){1}, .dash_count = 1};
    assert_refused(self, fsk_path_add_stroke(self->path, self->path, &dotted, NULL, 0), "262144");
    fsk_stroke beads = {1000, FSK_CAP_ROUND, .dashes = (float[]){20}, .dash_count = 1};
    assert_refused(self, fsk_path_add_stroke(self->path, self->path, &beads, NULL, 0.01F), "8388608");
}

static void *refuse_large_blocks(void *refusals, void *block, size_t size) {
    if (size > 1 << 16) ++*(long *)refusals;
    else if (size) return realloc(block, size);
    else free(block);
    return NULL;
}

/* One line has all of these dashes, and each has caps of thousands of points. */
static void a_stroke_stops_where_it_fails(void **state) {
    fixture *self = *state;
    fsk_path_add_svg(self->path, "M0 0H500000");
    fsk_stroke beads = {1e9F, FSK_CAP_ROUND, .dashes = (float[]){1}, .dash_count = 1};
    assert_refused(self, fsk_path_add_stroke(self->path, self->path, &beads, NULL, 1e-3F), "8388608");

    long refusals = 0;
    fsk_path *outline;
    assert_int_equal(fsk_path_create(&(fsk_host){refuse_large_blocks, .user = &refusals}, &outline), FSK_OK);
    assert_int_equal(fsk_path_add_stroke(outline, self->path, &beads, NULL, 1e-3F), FSK_ERROR_OUT_OF_MEMORY);
    assert_int_equal(refusals, 1);
    fsk_path_destroy(outline);
}

static void texts_and_fonts_have_limits(void **state) {
    fixture *self = *state;
    fsk_fonts *fonts;
    fsk_text_style style = {0};
    assert_int_equal(fsk_fonts_create(&(fsk_fonts_desc){.host = self->host.host}, &fonts), FSK_OK);
    assert_refused(self,
                   fsk_font_create(fonts, &(fsk_font_desc){.data = {FEW_BYTES, FSK_MAX_FONT_BYTES + 1}}, &style.font),
                   "FSK_MAX_FONT_BYTES");
    assert_int_equal(fsk_font_create(fonts, &(fsk_font_desc){.family = "sans-serif"}, &style.font), FSK_OK);
    char *text = memset(calloc(FSK_MAX_TEXT_BYTES + 2, 1), 'a', FSK_MAX_TEXT_BYTES + 1);
    assert_refused(self, fsk_text_measure(text, &style, &(fsk_text_metrics){0}), "FSK_MAX_TEXT_BYTES");
    assert_refused(self,
                   fsk_node_create(self->scene, &(fsk_node_desc){.shape = fsk_shape_text(text, 0, 0, &style)}, NULL),
                   "FSK_MAX_TEXT_BYTES");
    free(text);
    fsk_node_destroy(fsk_scene_get_root(self->scene));
    fsk_font_destroy(style.font);
    fsk_fonts_destroy(fonts);
}

static void files_in_memory_have_limits_too(void **state) {
    fixture *self = *state;
    const fsk_host *host = &self->host.host;
    uint8_t pixel[4] = {0};
    void *bytes;
    size_t size;
    assert_refused(self, fsk_scene_decode_svg(self->scene, (fsk_data){FEW_BYTES, FSK_SVG_MAX_BYTES + 1}, NULL, NULL),
                   "134217728");
    assert_refused(self, fsk_bitmap_encode_png(host, &(fsk_bitmap){FSK_MAX_BITMAP_SIDE + 1, 1, pixel}, &bytes, &size),
                   "65535");
    assert_refused(self, fsk_bitmap_encode_png(host, &(fsk_bitmap){16385, 16384, pixel}, &bytes, &size), "268435456");
    assert_refused(self,
                   fsk_bitmap_decode(host, (fsk_data){"\x89PNG", FSK_MAX_BITMAP_FILE_BYTES + 1}, &(fsk_bitmap){0}),
                   "1073741824");
}

/* AddressSanitizer maps terabytes, so under it the most that was ever resident has to stand in for the cap. */
static int set_caps(void **state) {
    (void)state;
    const rlim_t bytes = (rlim_t)MOST_MEGABYTES << 20;
    return setrlimit(RLIMIT_CPU, &(struct rlimit){MOST_CPU_SECONDS, MOST_CPU_SECONDS}) ||
           (!SANITIZED && setrlimit(RLIMIT_DATA, &(struct rlimit){bytes, bytes}));
}

static void all_of_that_stayed_under_the_cap(void **state) {
    (void)state;
    struct rusage usage;
    assert_int_equal(getrusage(RUSAGE_SELF, &usage), 0);
    assert_in_range(usage.ru_maxrss / 1024, 0, MOST_MEGABYTES);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_device_refuses_before_it_allocates),
        TEST(an_image_may_be_as_long_as_its_limit_and_no_longer),
        TEST(layers_nest_to_their_limit_and_no_deeper),
        TEST(a_deep_scene_is_neither_drawn_in_layers_nor_saved),
        TEST(a_stroke_has_limits_on_its_dashes_and_its_outline),
        TEST(a_stroke_stops_where_it_fails),
        TEST(texts_and_fonts_have_limits),
        TEST(files_in_memory_have_limits_too),
        cmocka_unit_test(all_of_that_stayed_under_the_cap),
    };
    return cmocka_run_group_tests(tests, set_caps, NULL);
}
