#include "mesh.h"

fsk_buffer use_mesh(test *t, const char *shader, fsk_topology topology, fsk_data vertices) {
    fsk_input_layout layout = NEW(input_layout, "mesh", {{FSK_VERTEX_FLOAT4}, {FSK_VERTEX_FLOAT4, 16}});
    fsk_buffer buffer = NEW(buffer, "vertices", .data = vertices);
    OK(fsk_pass_set_pipeline(t->device, NEW(pipeline, "mesh", program_of(t, shader), layout, topology)));
    OK(fsk_pass_set_vertex_buffer(t->device, 0, buffer, 0));
    return buffer;
}

image draw_mesh(test *t, const char *shader, fsk_topology topology, fsk_data vertices) {
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    BEGIN(target);
    use_mesh(t, shader, topology, vertices);
    OK(fsk_pass_draw(t->device, &(fsk_draw){.count = (uint32_t)(vertices.size / sizeof(vertex))}));
    END();
    return read_target(t, target);
}

void use_index_grid(test *t) {
    static const uint32_t counting[SIDE] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    fsk_input_layout layout =
        NEW(input_layout, "grid", {{FSK_VERTEX_UINT}, {FSK_VERTEX_UINT, .buffer = 1}}, .buffers[1].per_instance = true);
    OK(fsk_pass_set_pipeline(t->device, NEW(pipeline, "grid", program_of(t, "indices"), layout, FSK_TOPOLOGY_POINTS)));
    OK(fsk_pass_set_vertex_buffer(t->device, 0, NEW(buffer, "columns", .data = FSK_DATA(counting)), 0));
    OK(fsk_pass_set_vertex_buffer(t->device, 1, NEW(buffer, "rows", .data = FSK_DATA(counting)), 0));
}

void paint_index_grid(image grid, fsk_irect vertices_by_instances) {
    fsk_irect rect = vertices_by_instances;
    for (int32_t y = rect.y; y < rect.y + rect.height; y++)
        for (int32_t x = rect.x; x < rect.x + rect.width; x++) *pixel_at(grid, x, y) = RGBA(x, y, 0, 1);
}

void expect_index_grid(test *t, fsk_render_target target, fsk_irect vertices_by_instances, const char *where) {
    image expected = new_image(t, SIDE, SIDE, CLEAR);
    paint_index_grid(expected, vertices_by_instances);
    expect_image(t, expected, read_values(t, target, FSK_SCALAR_UINT), 0, where);
}

fsk_buffer new_index_buffer(test *t, fsk_index_type type, const uint32_t *indices, size_t count) {
    uint16_t *narrow = scratch(t, count * sizeof *narrow);
    for (size_t i = 0; i < count; i++) narrow[i] = (uint16_t)indices[i];
    fsk_data data = type == FSK_INDEX_UINT16 ? (fsk_data){narrow, 2 * count} : (fsk_data){indices, 4 * count};
    return NEW(buffer, "indices", FSK_BUFFER_INDEX, .data = data);
}
