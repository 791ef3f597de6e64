/* Where the Vulkan backend does more than pass a command on. The validation layer watches every test. */
#include "checked_host.h"

#include <frisket/backends.h>

#include <early.pack.h>
#include <late.pack.h>
#include <untextured.pack.h>

#define assert_ok(call) assert_int_equal(call, FSK_OK)
#define TRY(call)                                                                                                      \
    do {                                                                                                               \
        fsk_result tried = (call);                                                                                     \
        if (tried != FSK_OK) return tried;                                                                             \
    } while (0)

enum { EARLY, LATE, UNTEXTURED, PROGRAMS, WIDTH = 8 };

static const fsk_color yellow = {1, 1, 0, 1};
static const uint8_t cyan_texel[] = {0, 255, 255, 255}, yellow_texel[] = {255, 255, 0, 255},
                     green_texel[] = {0, 255, 0, 255};

typedef struct fixture {
    checked_host checked;
    int findings;
    fsk_device *device;
    fsk_pipeline pipelines[PROGRAMS];
    fsk_buffer corners;
    fsk_bindings cyan;
    fsk_texture picture; /* Level 1 is what is drawn. */
    fsk_render_target target;
} fixture;

static void count_findings(void *user, const fsk_message *message) {
    checked_on_message(user, message);
    if (message->severity != FSK_SEVERITY_WARNING || strncmp(message->text, "Vulkan:", 7) != 0) return;
    print_error("%s\n", message->text);
    ((fixture *)user)->findings++;
}

static fsk_result create_pipelines(fixture *self, fsk_binding image) {
    const fsk_data packs[PROGRAMS] = {FSK_DATA(early_pack), FSK_DATA(late_pack), FSK_DATA(untextured_pack)};
    fsk_device *device = self->device;
    fsk_pipeline_desc desc = {0};
    TRY(fsk_input_layout_create(device, &(fsk_input_layout_desc){.attributes[0].format = FSK_VERTEX_FLOAT2},
                                &desc.input_layout));
    for (int i = PROGRAMS - 1; i >= 0; i--) {
        TRY(fsk_program_create(device, &(fsk_program_desc){.pack = packs[i]}, &desc.program));
        TRY(fsk_pipeline_create(device, &desc, &self->pipelines[i]));
    }
    return fsk_bindings_create(device, &(fsk_bindings_desc){.program = desc.program, .entries = {image}}, &self->cyan);
}

static fsk_result create_scene(fixture *self, int32_t samples, int32_t layer) {
    static const float corners[] = {-1, -1, 3, -1, -1, 3};
    fsk_device *device = self->device;
    fsk_binding image = {"image"};
    TRY(fsk_texture_create(device, &(fsk_texture_desc){.width = 1, .height = 1, .data = FSK_DATA(cyan_texel)},
                           &image.texture));
    TRY(create_pipelines(self, image));
    TRY(fsk_buffer_create(device, &(fsk_buffer_desc){.data = FSK_DATA(corners)}, &self->corners));
    fsk_texture_desc picture = {.kind = FSK_TEXTURE_2D_ARRAY,
                                .usage = FSK_TEXTURE_ATTACHMENT,
                                .width = 2 * WIDTH,
                                .height = 2,
                                .depth = 2,
                                .levels = 2};
    TRY(fsk_texture_create(device, &picture, &self->picture));
    fsk_render_target_desc target = {.sample_count = samples, .color[0] = {self->picture, .level = 1, .layer = layer}};
    return fsk_render_target_create(device, &target, &self->target);
}

static fsk_result begin(const fixture *self) {
    TRY(fsk_pass_begin(self->device, &(fsk_pass_desc){.target = self->target}));
    TRY(fsk_pass_set_vertex_buffer(self->device, 0, self->corners, 0));
    TRY(fsk_pass_set_bindings(self->device, self->cyan));
    TRY(fsk_pass_set_uniforms(self->device, FSK_DATA(yellow)));
    return fsk_pass_set_pipeline(self->device, self->pipelines[EARLY]);
}

static fsk_result finish(const fixture *self, int32_t layer, uint8_t texels[WIDTH][4]) {
    TRY(fsk_pass_end(self->device));
    return fsk_texture_read(self->device, self->picture, &(fsk_texture_region){.level = 1, .z = layer, .depth = 1},
                            texels, WIDTH * 4);
}

static fsk_result draw_resolved(fixture *self, int32_t layer) {
    uint8_t texels[WIDTH][4];
    TRY(create_scene(self, 4, layer));
    TRY(begin(self));
    TRY(fsk_pass_draw(self->device, &(fsk_draw){.count = 3}));
    TRY(finish(self, layer, texels));
    for (int x = 0; x < WIDTH; x++) assert_memory_equal(texels[x], green_texel, 4);
    return FSK_OK;
}

static fsk_result open_device(fixture *self, long failing_allocation) {
    fsk_device_desc desc = {.backend = "vulkan", .host = *checked_host_reset(&self->checked), .debug = true};
    desc.host.on_message = count_findings;
    self->checked.failing_allocation = failing_allocation;
    return fsk_device_create(&desc, &self->device);
}

static void close_device(fixture *self) {
    fsk_device_destroy(self->device);
    assert_int_equal(self->checked.blocks, 0);
    assert_int_equal(self->findings, 0);
}

static void uniforms_and_bindings_outlast_programs_that_read_them_in_other_stages(void **state) {
    (void)state;
    static const int order[WIDTH] = {EARLY, LATE, EARLY, UNTEXTURED, LATE, UNTEXTURED, EARLY, LATE};
    fixture self = {0};
    uint8_t texels[WIDTH][4];
    assert_ok(open_device(&self, 0));
    assert_true(fsk_device_get_info(self.device)->features.driver_debug);
    assert_ok(create_scene(&self, 1, 0));
    assert_ok(begin(&self));
    for (int x = 0; x < WIDTH; x++) {
        assert_ok(fsk_pass_set_pipeline(self.device, self.pipelines[order[x]]));
        assert_ok(fsk_pass_set_scissor(self.device, (fsk_irect){x, 0, 1, 1}));
        assert_ok(fsk_pass_draw(self.device, &(fsk_draw){.count = 3}));
    }
    assert_ok(finish(&self, 0, texels));
    for (int x = 0; x < WIDTH; x++)
        assert_memory_equal(texels[x], order[x] == UNTEXTURED ? yellow_texel : green_texel, 4);
    close_device(&self);
}

static void samples_resolve_into_a_level_of_any_layer(void **state) {
    (void)state;
    fixture self = {0};
    assert_ok(open_device(&self, 0));
    assert_ok(draw_resolved(&self, 0));
    assert_ok(draw_resolved(&self, 1));
    close_device(&self);
}

static void indices_past_the_vertices_do_no_harm(void **state) {
    (void)state;
    /* What the first two triangles cover is undefined, but the last covers everything. */
    static const uint32_t indices[] = {3, 1000, 0x00FFFFFF, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFE, 0, 1, 2};
    fixture self = {0};
    fsk_buffer buffer;
    uint8_t texels[WIDTH][4];
    assert_ok(open_device(&self, 0));
    assert_ok(create_scene(&self, 1, 0));
    assert_ok(fsk_buffer_create(self.device, &(fsk_buffer_desc){.usage = FSK_BUFFER_INDEX, .data = FSK_DATA(indices)},
                                &buffer));
    assert_ok(begin(&self));
    assert_ok(fsk_pass_set_index_buffer(self.device, buffer, FSK_INDEX_UINT32, 0));
    assert_ok(fsk_pass_draw_indexed(self.device, &(fsk_draw){.count = sizeof indices / sizeof *indices}));
    assert_ok(finish(&self, 0, texels));
    for (int x = 0; x < WIDTH; x++) assert_memory_equal(texels[x], green_texel, 4);
    close_device(&self);
}

static void each_allocation_can_fail_with_one_error_and_no_leak(void **state) {
    (void)state;
    fsk_result result = FSK_ERROR_OUT_OF_MEMORY;
    for (long failing = 1; result != FSK_OK; failing++) {
        fixture self = {0};
        result = open_device(&self, failing);
        if (result == FSK_OK) result = draw_resolved(&self, 1);
        assert_int_equal(result, self.checked.allocations < failing ? FSK_OK : FSK_ERROR_OUT_OF_MEMORY);
        assert_int_equal(self.checked.errors, result != FSK_OK);
        close_device(&self);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(uniforms_and_bindings_outlast_programs_that_read_them_in_other_stages),
        cmocka_unit_test(samples_resolve_into_a_level_of_any_layer),
        cmocka_unit_test(indices_past_the_vertices_do_no_harm),
        cmocka_unit_test(each_allocation_can_fail_with_one_error_and_no_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
