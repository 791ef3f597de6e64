/* A wave of cubes in one instanced draw, with the depth test, back-face culling and a multisampled target. */
#include "lit.pack.h"
#include "sample.h"

#define CGLM_FORCE_DEPTH_ZERO_TO_ONE
#include <cglm/cglm.h>

enum { FACES = 6, REACH = 5, SIDE = 2 * REACH + 1, CUBES = SIDE * SIDE };

typedef struct vertex {
    vec3 position, normal;
} vertex;

typedef struct instance {
    vec3 center, paint;
} instance;

typedef struct scene {
    fsk_buffer vertices, indices, instances, camera;
    fsk_program program;
    fsk_input_layout layout;
    fsk_pipeline pipeline;
    fsk_bindings bindings;
    bool inside_out;
} scene;

/* Each face winds counter-clockwise as seen from outside, which makes that its front. */
static void make_cube(fsk_device *device, scene *self) {
    static const uint16_t QUAD[6] = {0, 1, 2, 2, 1, 3};
    vertex vertices[FACES][4] = {0};
    uint16_t indices[FACES][6];
    for (int face = 0; face < FACES; face++) {
        int axis = face / 2;
        float sign = face % 2 ? -1 : 1;
        for (int corner = 0; corner < 4; corner++) {
            vertex *at = &vertices[face][corner];
            at->normal[axis] = at->position[axis] = sign;
            at->position[(axis + 1) % 3] = corner & 1 ? sign : -sign;
            at->position[(axis + 2) % 3] = corner & 2 ? 1 : -1;
        }
        for (int i = 0; i < 6; i++) indices[face][i] = (uint16_t)(4 * face + QUAD[i]);
    }
    fsk_buffer_create(device, &(fsk_buffer_desc){"vertices", .data = FSK_DATA(vertices)}, &self->vertices);
    fsk_buffer_create(device, &(fsk_buffer_desc){"indices", FSK_BUFFER_INDEX, .data = FSK_DATA(indices)},
                      &self->indices);
}

static void init(sample *app) {
    scene *self = app->state;
    fsk_device *device = app->device;
    make_cube(device, self);
    fsk_buffer_create(device, &(fsk_buffer_desc){"instances", .size = CUBES * sizeof(instance)}, &self->instances);
    fsk_buffer_create(device, &(fsk_buffer_desc){"camera", FSK_BUFFER_UNIFORM, sizeof(mat4)}, &self->camera);
    fsk_program_create(device, &(fsk_program_desc){.pack = FSK_DATA(lit_pack)}, &self->program);

    fsk_input_layout_desc layout = {
        .attributes = {{FSK_VERTEX_FLOAT3, offsetof(vertex, position), .buffer = 0},
                       {FSK_VERTEX_FLOAT3, offsetof(vertex, normal), .buffer = 0},
                       {FSK_VERTEX_FLOAT3, offsetof(instance, center), .buffer = 1},
                       {FSK_VERTEX_FLOAT3, offsetof(instance, paint), .buffer = 1}},
        .buffers[1].per_instance = true,
    };
    fsk_input_layout_create(device, &layout, &self->layout);
    fsk_pipeline_desc pipeline = {
        .program = self->program,
        .input_layout = self->layout,
        .megastate = {.depth_compare = FSK_COMPARE_LESS, .depth_write = true, .cull_mode = FSK_CULL_BACK},
    };
    fsk_pipeline_create(device, &pipeline, &self->pipeline);
    fsk_bindings_desc bindings = {.program = self->program, .entries = {{"Camera", self->camera}}};
    fsk_bindings_create(device, &bindings, &self->bindings);
}

/* Updating a buffer that the GPU may still be reading is safe: earlier draws see the old contents. */
static void move_cubes(fsk_device *device, const scene *self, float time) {
    instance cubes[CUBES], *next = cubes;
    for (int z = -REACH; z <= REACH; z++) {
        for (int x = -REACH; x <= REACH; x++) {
            float wave = cosf(0.9F * hypotf((float)x, (float)z) - 2 * time);
            *next++ = (instance){{(float)x, 0.8F * wave, (float)z}, {0.6F + 0.4F * wave, 0.6F, 0.6F - 0.4F * wave}};
        }
    }
    fsk_buffer_update(device, self->instances, 0, FSK_DATA(cubes));
}

static void move_camera(fsk_device *device, const scene *self, const sample_frame *frame) {
    float angle = 0.6F + 0.2F * (float)frame->time;
    mat4 projection, view, view_projection;
    glm_perspective(glm_rad(35), (float)frame->width / (float)frame->height, 1, 50, projection);
    glm_lookat((vec3){16 * sinf(angle), 11, 16 * cosf(angle)}, (vec3){0, -1, 0}, (vec3){0, 1, 0}, view);
    glm_mat4_mul(projection, view, view_projection);
    fsk_buffer_update(device, self->camera, 0, FSK_DATA(view_projection));
}

static void draw(sample *app, sample_frame *frame) {
    scene *self = app->state;
    fsk_device *device = app->device;
    if (sample_key_pressed(app, 'C')) self->inside_out = !self->inside_out;
    move_cubes(device, self, (float)frame->time);
    move_camera(device, self, frame);

    /* Nothing reads the depth after this pass, and saying so saves a tiled GPU from storing it. */
    fsk_pass_desc pass = {.target = frame->target, .color[0] = {.clear = SAMPLE_BACKGROUND}, .depth.discard = true};
    fsk_pass_begin(device, &pass);
    fsk_pass_set_pipeline(device, self->pipeline);
    if (self->inside_out)
        fsk_pass_set_megastate(device, FSK_MEGASTATE_CULL_MODE, &(fsk_megastate){.cull_mode = FSK_CULL_FRONT});
    fsk_pass_set_bindings(device, self->bindings);
    fsk_pass_set_vertex_buffer(device, 0, self->vertices, 0);
    fsk_pass_set_vertex_buffer(device, 1, self->instances, 0);
    fsk_pass_set_index_buffer(device, self->indices, FSK_INDEX_UINT16, 0);
    fsk_pass_draw_indexed(device, &(fsk_draw){.count = 6 * FACES, .instance_count = CUBES});
    fsk_pass_end(device);
}

static void destroy(sample *app) {
    const scene *self = app->state;
    const fsk_buffer buffers[] = {self->vertices, self->indices, self->instances, self->camera};
    fsk_bindings_destroy(app->device, self->bindings);
    fsk_pipeline_destroy(app->device, self->pipeline);
    fsk_input_layout_destroy(app->device, self->layout);
    fsk_program_destroy(app->device, self->program);
    for (size_t i = 0; i < SAMPLE_COUNT(buffers); i++) fsk_buffer_destroy(app->device, buffers[i]);
}

int main(int argc, char **argv) {
    scene state = {0};
    sample_desc desc = {
        .name = "cube",
        .help = "A wave of cubes in one draw: depth, culling, instancing and MSAA.",
        .options = {{"cull-front", NULL, "cull front faces, not back faces (the C key switches)", &state.inside_out}},
        .depth_stencil = FSK_FORMAT_D24,
        .sample_count = 4,
        .state = &state,
        .init = init,
        .frame = draw,
        .shutdown = destroy,
    };
    return sample_run(&desc, argc, argv);
}
