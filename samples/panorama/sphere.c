/*
 * The sheet is cut into pages, which are the layers of one array texture. Each page repeats the last row and column of
 * those before it, so the four texels of a bilinear fetch always lie in one page, and the cuts leave no trace.
 * Pages have a size that every device allows, so a panorama takes the same road on all of them.
 */
#include "sphere.h"

#include "sphere.pack.h"

enum { MAX_PAGE_SIDE = 2048 };

/* These two are as in the shader. */
typedef struct sheet_layout {
    float levels[MAX_LEVELS][4];
    float page_step[2], page_columns, last_level;
    int32_t is_cube, padding[3];
} sheet_layout;

typedef struct view {
    float first_ray[4], step_right[4], step_down[4];
} view;

static int32_t divide_up(int32_t a, int32_t b) { return (a + b - 1) / b; }

static fsk_texture upload_pages(fsk_device *device, const fsk_bitmap *picture, sheet_layout *layout) {
    int32_t columns = divide_up(picture->width - 1, MAX_PAGE_SIDE - 1), across = divide_up(picture->width - 1, columns);
    int32_t rows = divide_up(picture->height - 1, MAX_PAGE_SIDE - 1), down = divide_up(picture->height - 1, rows);
    layout->page_step[0] = (float)across;
    layout->page_step[1] = (float)down;
    layout->page_columns = (float)columns;

    fsk_texture pages;
    fsk_texture_desc desc = {"panorama", FSK_TEXTURE_2D_ARRAY, .width = across + 1, .height = down + 1,
                             .depth = columns * rows};
    fsk_texture_create(device, &desc, &pages);
    size_t stride = (size_t)picture->width * 4;
    for (int32_t page = 0; page < desc.depth; page++) {
        int32_t left = page % columns * across, top = page / columns * down;
        fsk_texture_region region = {.z = page, .depth = 1};
        if (left + desc.width > picture->width) region.width = picture->width - left;
        if (top + desc.height > picture->height) region.height = picture->height - top;
        size_t start = (size_t)top * stride + (size_t)left * 4;
        fsk_data rest = {picture->pixels + start, (size_t)picture->height * stride - start};
        fsk_texture_update(device, pages, &region, rest, stride);
        fsk_device_end_frame(device); /* Or a copy of every page would be waiting at once. */
    }
    return pages;
}

sphere sphere_create(fsk_device *device, const sheet *source) {
    sheet_layout layout = {.last_level = (float)(source->level_count - 1), .is_cube = source->face_count > 1};
    for (int32_t i = 0; i < source->level_count; i++) {
        const fsk_irect *place = &source->levels[i];
        glm_vec4_ucopy((vec4){(float)place->x, (float)place->y, (float)place->width, (float)place->height},
                       layout.levels[i]);
    }
    sphere self = {.pages = upload_pages(device, &source->picture, &layout)};
    fsk_buffer_create(device, &(fsk_buffer_desc){"layout", FSK_BUFFER_UNIFORM, .data = FSK_DATA(layout)}, &self.layout);
    fsk_program_create(device, &(fsk_program_desc){"sphere", FSK_DATA(sphere_pack)}, &self.program);
    fsk_pipeline_create(device, &(fsk_pipeline_desc){.program = self.program}, &self.pipeline);
    fsk_bindings_desc bindings = {.program = self.program,
                                  .entries = {{"pages", .texture = self.pages}, {"Layout", .buffer = self.layout}}};
    fsk_bindings_create(device, &bindings, &self.bindings);
    return self;
}

void sphere_destroy(fsk_device *device, const sphere *self) {
    fsk_bindings_destroy(device, self->bindings);
    fsk_pipeline_destroy(device, self->pipeline);
    fsk_program_destroy(device, self->program);
    fsk_buffer_destroy(device, self->layout);
    fsk_texture_destroy(device, self->pages);
}

void sphere_draw(fsk_device *device, const sphere *self, const sample_frame *frame, const camera *eye) {
    mat3 axes;
    camera_get_axes(eye, axes);
    float width = (float)frame->width, height = (float)frame->height, pixel = 2 * (float)tan(eye->fov / 2) / height;
    view rays = {0};
    for (int i = 0; i < 3; i++) {
        rays.step_right[i] = pixel * axes[0][i];
        rays.step_down[i] = -pixel * axes[1][i];
        rays.first_ray[i] = -axes[2][i] - (width * rays.step_right[i] + height * rays.step_down[i]) / 2;
    }
    fsk_pass_begin(device, &(fsk_pass_desc){"sphere", frame->target});
    fsk_pass_set_pipeline(device, self->pipeline);
    fsk_pass_set_bindings(device, self->bindings);
    fsk_pass_set_uniforms(device, FSK_DATA(rays));
    fsk_pass_draw(device, &(fsk_draw){.count = 3});
    fsk_pass_end(device);
}
