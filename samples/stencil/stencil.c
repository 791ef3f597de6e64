/*
 * Masks in the stencil buffer. There is one pipeline: each draw overrides just the megastate fields that its flags
 * name, and the device finds the driver's pipeline for the result in a cache.
 */
#include "sample.h"
#include "shape.pack.h"

enum { COLUMNS = 3, ROWS = 2 };

/* These two make up the shader's push_constant block. */
typedef struct paint {
    fsk_color top, bottom;
} paint;

typedef struct shape {
    float x, y, radius, dent, turn;
    int32_t corners;
} shape;

static const paint WARM = {{1, 0.85F, 0.2F, 1}, {0.95F, 0.15F, 0.45F, 1}};
static const paint COOL = {{0.3F, 0.95F, 0.85F, 1}, {0.25F, 0.3F, 0.95F, 1}};
static const paint FAINT = {{0.15F, 0.17F, 0.22F, 1}, {0.15F, 0.17F, 0.22F, 1}};

static const shape LEFT = {.x = -0.3F, .y = 0.15F, .radius = 0.65F, .corners = 96};
static const shape RIGHT = {.x = 0.3F, .y = -0.15F, .radius = 0.65F, .corners = 96};

typedef struct scene {
    fsk_program program;
    fsk_pipeline pipeline;
} scene;

static void fill(fsk_device *device, shape outline, paint colors) {
    const struct {
        paint colors;
        shape outline;
    } uniforms = {colors, outline};
    fsk_pass_set_uniforms(device, FSK_DATA(uniforms));
    fsk_pass_draw(device, &(fsk_draw){.count = 3 * (uint32_t)outline.corners});
}

static void set_stencil(fsk_device *device, fsk_stencil_face face, uint32_t reference) {
    fsk_megastate state = {.stencil_write = true, .stencil_front = face, .stencil_back = face};
    fsk_pass_set_megastate(device, FSK_MEGASTATE_STENCIL_WRITE | FSK_MEGASTATE_STENCIL_FACES, &state);
    fsk_pass_set_stencil_reference(device, reference);
}

/* Changes the stencil under a shape, which shows faintly. Naming a channel write mask of 0 would hide it. */
static void stamp(fsk_device *device, shape mask, fsk_stencil_op op, uint32_t reference) {
    set_stencil(device, (fsk_stencil_face){.pass_op = op}, reference);
    fill(device, mask, FAINT);
}

/* Paints the square around a shape, wherever `reference COMPARE stencil` holds. */
static void paint_through(fsk_device *device, shape around, paint colors, fsk_compare compare, uint32_t reference) {
    set_stencil(device, (fsk_stencil_face){.compare = compare}, reference);
    fill(device, (shape){around.x, around.y, around.radius * 1.4143F, .turn = 0.7854F, .corners = 4}, colors);
}

static void draw_mask(fsk_device *device, double time) {
    shape star = {.radius = 0.95F, .dent = 0.5F, .turn = (float)(0.4 * time), .corners = 10};
    stamp(device, star, FSK_STENCIL_REPLACE, 1);
    paint_through(device, star, WARM, FSK_COMPARE_EQUAL, 1);
}

/* Counts the discs over each pixel, and lets the compare choose: above 0 is the union, and 2 the intersection. */
static void draw_counted(fsk_device *device, fsk_compare compare, uint32_t count) {
    stamp(device, LEFT, FSK_STENCIL_INCREMENT_CLAMP, 0);
    stamp(device, RIGHT, FSK_STENCIL_INCREMENT_CLAMP, 0);
    paint_through(device, (shape){.radius = 1}, WARM, compare, count);
}

/* Two clips, each with its own content. If they share a reference, each one's content leaks into the other. */
static void draw_two_clips(fsk_device *device, uint32_t left_reference, uint32_t right_reference) {
    stamp(device, LEFT, FSK_STENCIL_REPLACE, left_reference);
    stamp(device, RIGHT, FSK_STENCIL_REPLACE, right_reference);
    paint_through(device, LEFT, WARM, FSK_COMPARE_EQUAL, left_reference);
    paint_through(device, RIGHT, COOL, FSK_COMPARE_EQUAL, right_reference);
}

static void draw(sample *app, sample_frame *frame) {
    const scene *self = app->state;
    fsk_device *device = app->device;
    fsk_pass_begin(device, &(fsk_pass_desc){.target = frame->target, .color[0].clear = SAMPLE_BACKGROUND});
    fsk_pass_set_pipeline(device, self->pipeline);
    for (int panel = 0; panel < COLUMNS * ROWS; panel++) {
        fsk_pass_set_viewport(device, sample_panel(frame, COLUMNS, ROWS, panel));
        switch (panel) {
        case 0: draw_mask(device, frame->time); break;
        case 1: draw_counted(device, FSK_COMPARE_LESS, 0); break;
        case 2: draw_counted(device, FSK_COMPARE_EQUAL, 2); break;
        case 3: draw_counted(device, FSK_COMPARE_EQUAL, 1); break;
        case 4: draw_two_clips(device, 1, 1); break;
        default: draw_two_clips(device, 1, 2); break;
        }
    }
    fsk_pass_end(device);
}

static void init(sample *app) {
    scene *self = app->state;
    fsk_program_create(app->device, &(fsk_program_desc){.pack = FSK_DATA(shape_pack)}, &self->program);
    fsk_pipeline_create(app->device, &(fsk_pipeline_desc){.program = self->program}, &self->pipeline);
}

static void destroy(sample *app) {
    const scene *self = app->state;
    fsk_pipeline_destroy(app->device, self->pipeline);
    fsk_program_destroy(app->device, self->program);
}

int main(int argc, char **argv) {
    scene state = {0};
    sample_desc desc = {.name = "stencil",
                        .help = "Top row: a mask, a union, an intersection.\n"
                                "Bottom row: exclusive or; two clips with one ref (wrong); with a ref each (right).",
                        .width = 900,
                        .height = 600,
                        .depth_stencil = FSK_FORMAT_D24_S8,
                        .sample_count = 4,
                        .state = &state,
                        .init = init,
                        .frame = draw,
                        .shutdown = destroy};
    return sample_run(&desc, argc, argv);
}
