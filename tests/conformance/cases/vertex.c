/* Vertex formats, and how attributes lie in buffers. */
#include "kit/mesh.h"
#include "topics.h"

static void attribute_format(test *t) {
    static const char *const shaders[] = {"attribute_float", "attribute_uint", "attribute_int"};
    const fsk_vertex_format_info *info = fsk_vertex_format_describe(t->with[0]);
    channel_layout layout = {info->type, info->channels, (size_t)info->bytes / info->channels};
    fsk_scalar scalar = scalar_of(info->type);
    fsk_data values = random_elements(t, layout, SIDE, t->with[0]);

    fsk_render_target target = new_value_target(t, SIDE, SIDE);
    BEGIN(target);
    OK(fsk_pass_set_pipeline(t->device, NEW(pipeline, info->name, program_of(t, shaders[scalar]),
                                            NEW(input_layout, info->name, {{t->with[0]}}), FSK_TOPOLOGY_POINTS)));
    OK(fsk_pass_set_vertex_buffer(t->device, 0, NEW(buffer, "values", .data = values), 0));
    OK(fsk_pass_draw(t->device, &(fsk_draw){.count = SIDE}));
    END();

    image first_row = read_values(t, target, scalar);
    first_row.height = 1;
    /* Before 4.2, GL maps signed values by (2c + 1) / (2^b - 1), which is up to a whole step from the later rule. */
    double tolerance = channel_step(layout) / (info->type == FSK_CHANNEL_TYPE_SNORM ? 1 : 2);
    EXPECT_IMAGE(decode_elements(t, layout, values.bytes, SIDE, 1), first_row, tolerance);
}

/* Two attributes in each of eight buffers, which all differ in stride, attribute offsets and starting offset. */
static void every_location_and_slot(test *t) {
    enum { WORDS = 2048 };
    uint32_t *counting = scratch(t, WORDS * sizeof *counting);
    for (uint32_t i = 0; i < WORDS; i++) counting[i] = i;
    fsk_buffer buffer = NEW(buffer, "counting", .data = {counting, WORDS * sizeof *counting});

    fsk_input_layout_desc desc = {"everything"};
    image expected = new_image(t, SIDE, SIDE, CLEAR);
    for (uint32_t location = 0; location < FSK_MAX_VERTEX_ATTRIBUTES; location++) {
        uint32_t slot = (location * 3) % FSK_MAX_VERTEX_BUFFERS, stride = FSK_MAX_VERTEX_STRIDE - 20 * slot;
        desc.attributes[location] = (fsk_vertex_attribute){FSK_VERTEX_UINT, 4 * location, slot};
        desc.buffers[slot] = (fsk_vertex_buffer_layout){stride, .per_instance = slot == 5};
        for (uint32_t x = 0; x < SIDE; x++) {
            uint32_t word = 100 * slot + (slot == 5 ? location : x) * stride / 4 + location;
            *pixel_at(expected, (int32_t)x, (int32_t)location) = RGBA(word, 0, 0, 1);
        }
    }

    fsk_render_target target = new_value_target(t, SIDE, SIDE);
    BEGIN(target);
    OK(fsk_pass_set_pipeline(t->device, NEW(pipeline, "everything", program_of(t, "every_location"),
                                            new_input_layout(t, &desc, HERE), FSK_TOPOLOGY_POINTS)));
    for (uint32_t slot = 0; slot < FSK_MAX_VERTEX_BUFFERS; slot++)
        OK(fsk_pass_set_vertex_buffer(t->device, slot, buffer, 400 * slot));
    OK(fsk_pass_draw(t->device, &(fsk_draw){.count = SIDE, .instance_count = SIDE}));
    END();
    EXPECT_IMAGE(expected, read_values(t, target, FSK_SCALAR_UINT), 0);
}

static const vertex two_strips[] = {AT(0, 0), AT(0, 16), AT(4, 0),  AT(4, 16),
                                    AT(8, 0), AT(8, 16), AT(12, 0), AT(12, 16)};

static fsk_pipeline new_strip_pipeline(test *t, fsk_input_layout layout) {
    return NEW(pipeline, "strip", program_of(t, "mesh"), layout, FSK_TOPOLOGY_TRIANGLE_STRIP);
}

/* The second layout reads the same buffer at twice the stride, and takes its colour from an instanced slot. */
static void buffers_outlive_layouts(test *t) {
    const vertex spaced[] = {AT(0, 0),  AT(0, 16), AT(4, 0),  AT(4, 16), AT(8, 0),   AT(0, 0),
                             AT(8, 16), AT(0, 0),  AT(12, 0), AT(0, 0),  AT(12, 16), AT(0, 0)};
    const uint8_t green[] = {0, 255, 0, 255};
    fsk_input_layout other = NEW(input_layout, "other", {{FSK_VERTEX_FLOAT2}, {FSK_VERTEX_UNORM8X4, .buffer = 3}},
                                 {{2 * sizeof(vertex)}, [3].per_instance = true});
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    BEGIN(target);
    OK(fsk_pass_set_vertex_buffer(t->device, 3, NEW(buffer, "green", .data = FSK_DATA(green)), 0));
    use_mesh(t, "mesh", FSK_TOPOLOGY_TRIANGLE_STRIP, FSK_DATA(spaced));
    OK(fsk_pass_draw(t->device, &(fsk_draw){.count = 4}));
    fill(t, STRIPE(3), BLUE);
    OK(fsk_pass_set_pipeline(t->device, new_strip_pipeline(t, other)));
    OK(fsk_pass_draw(t->device, &(fsk_draw){.count = 4, .first = 2}));
    END();
    EXPECT_TARGET(target, "W.GB");
}

/* The buffer ends with the last vertex's attributes, halfway through its stride. */
static void last_stride_may_be_short(test *t) {
    const vertex spaced[] = {AT(0, 0), AT(0, 0), AT(0, 16), AT(0, 0), AT(8, 0), AT(0, 0), AT(8, 16)};
    fsk_input_layout layout =
        NEW(input_layout, "spaced", {{FSK_VERTEX_FLOAT4}, {FSK_VERTEX_FLOAT4, 16}}, {{2 * sizeof(vertex)}});
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    BEGIN(target);
    OK(fsk_pass_set_pipeline(t->device, new_strip_pipeline(t, layout)));
    OK(fsk_pass_set_vertex_buffer(t->device, 0, NEW(buffer, .data = FSK_DATA(spaced)), 0));
    OK(fsk_pass_draw(t->device, &(fsk_draw){.count = 4}));
    END();
    EXPECT_TARGET(target, "W.");
}

static void offset_changes_between_draws(test *t) {
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    BEGIN(target);
    fsk_buffer buffer = use_mesh(t, "mesh", FSK_TOPOLOGY_TRIANGLE_STRIP, FSK_DATA(two_strips));
    OK(fsk_pass_draw(t->device, &(fsk_draw){.count = 4}));
    OK(fsk_pass_set_vertex_buffer(t->device, 0, buffer, 4 * sizeof(vertex)));
    OK(fsk_pass_draw(t->device, &(fsk_draw){.count = 4}));
    END();
    EXPECT_TARGET(target, "W.W.");
}

/* Nothing is bound to the slot of the attribute that the program does not read. */
static void pipeline_copies_what_it_reads(test *t) {
    fsk_input_layout layout =
        NEW(input_layout, "generous",
            {{FSK_VERTEX_FLOAT4}, {FSK_VERTEX_FLOAT4, 16}, [7] = {FSK_VERTEX_HALF2, .buffer = 2}});
    fsk_pipeline pipeline = new_strip_pipeline(t, layout);
    DESTROY(input_layout, layout);
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    BEGIN(target);
    OK(fsk_pass_set_pipeline(t->device, pipeline));
    OK(fsk_pass_set_vertex_buffer(t->device, 0, NEW(buffer, .data = FSK_DATA(two_strips)), 0));
    OK(fsk_pass_draw(t->device, &(fsk_draw){.count = 8}));
    END();
    EXPECT_TARGET(target, "WWW.");
}

void add_vertex_cases(suite *s) {
    for (uint32_t format = FSK_VERTEX_FLOAT; format < FSK_VERTEX_FORMAT_COUNT; format++)
        add_with(s, attribute_format, WITH(format), "vertex/format/%s", fsk_vertex_format_describe(format)->name);
    add(s, every_location_and_slot, "vertex/every-location-and-slot");
    add(s, buffers_outlive_layouts, "vertex/buffers-outlive-layouts");
    add(s, last_stride_may_be_short, "vertex/last-stride-may-be-short");
    add(s, offset_changes_between_draws, "vertex/offset-changes-between-draws");
    add(s, pipeline_copies_what_it_reads, "vertex/pipeline-copies-what-it-reads");
}
