/* Drawing from vertex buffers. */
#ifndef CONFORMANCE_MESH_H
#define CONFORMANCE_MESH_H

#include "draw.h"

/** For the programs of shaders/mesh.glsl. */
typedef struct vertex {
    float position[4], color[4];
} vertex;

/** A white vertex at a place on the usual target, in pixels. */
/* clang-format off */
#define AT(x, y) {{(float)(x) / 8 - 1, 1 - (float)(y) / 8, 0, 1}, {1, 1, 1, 1}}
/* clang-format on */

/** Sets a pipeline for `vertex`, and a new buffer of these vertices, which it returns. */
fsk_buffer use_mesh(test *t, const char *shader, fsk_topology topology, fsk_data vertices);

/** Draws all the vertices into a new target of the usual size, and reads that. */
image draw_mesh(test *t, const char *shader, fsk_topology topology, fsk_data vertices);

/*
 * The index grid shows which vertices and instances were drawn. Vertex V of instance I is a point in column V
 * and row I of a value target, put there by its attributes; it writes gl_VertexIndex and gl_InstanceIndex.
 */

void use_index_grid(test *t);

/** Marks what drawing these vertices and instances leaves in the grid. */
void paint_index_grid(image grid, fsk_irect vertices_by_instances);

#define EXPECT_INDEX_GRID(target, rect) expect_index_grid(t, target, rect, HERE)
void expect_index_grid(test *t, fsk_render_target target, fsk_irect vertices_by_instances, const char *where);

/** A buffer of indices of either size. */
fsk_buffer new_index_buffer(test *t, fsk_index_type type, const uint32_t *indices, size_t count);

#endif
