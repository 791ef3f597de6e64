/*
 * The sheet is cut into pages, of a size that every device allows. Each repeats the last row and column of those before
 * it, so the four texels of a bilinear fetch always lie in one page, and the cuts leave no trace.
 *
 * Pages are the layers of an array texture: a book. Drivers also limit a texture's bytes, so a photo of over about 85
 * megapixels takes several. A pixel is a weighted sum of texels, so each book is drawn in turn and adds its share.
 */
#include "sphere.h"

#include "sphere.pack.h"

enum { MAX_PAGE_SIDE = 2048, PAGES_IN_A_BOOK = 32 };

/* These two are as in the shader. */
typedef struct sheet_layout {
    float levels[MAX_LEVELS][4];
    float page_step[2], page_columns, last_level;
    int32_t is_cube, padding[3];
} sheet_layout;

typedef struct view {
    float first_ray[3], first_page, step_right[3], page_count, step_down[4];
} view;

/* How one side of the sheet is cut. A page is one texel longer than the step. */
typedef struct cuts {
    int32_t count, step;
} cuts;

static int32_t divide_up(int32_t a, int32_t b) { return (a + b - 1) / b; }

static cuts cut_evenly(int32_t length) {
    int32_t count = divide_up(length - 1, MAX_PAGE_SIDE - 1);
    return (cuts){count, divide_up(length - 1, count)};
}

static fsk_texture upload_book(fsk_device *device, const fsk_bitmap *picture, cuts across, cuts down, int32_t first) {
    int32_t remaining = across.count * down.count - first;
    fsk_texture pages;
    fsk_texture_desc desc = {"panorama", FSK_TEXTURE_2D_ARRAY, .width = across.step + 1, .height = down.step + 1,
                             .depth = remaining < PAGES_IN_A_BOOK ? remaining : PAGES_IN_A_BOOK};
    fsk_texture_create(device, &desc, &pages);
    size_t stride = (size_t)picture->width * 4;
    for (int32_t page = first; page < first + desc.depth; page++) {
        int32_t left = page % across.count * across.step, top = page / across.count * down.step;
        fsk_texture_region region = {.z = page - first, .depth = 1};
        if (left + desc.width > picture->width) region.width = picture->width - left;
        if (top + desc.height > picture->height) region.height = picture->height - top;
        size_t start = (size_t)top * stride + (size_t)left * 4;
        fsk_data rest = {picture->pixels + start, (size_t)picture->height * stride - start};
        fsk_texture_update(device, pages, &region, rest, stride);
    }
    return pages;
}

sphere sphere_create(const sample *app, const sheet *source) {
    fsk_device *device = app->device;
    cuts across = cut_evenly(source->picture.width), down = cut_evenly(source->picture.height);
    sheet_layout layout = {.page_step = {(float)across.step, (float)down.step},
                           .page_columns = (float)across.count,
                           .last_level = (float)(source->level_count - 1),
                           .is_cube = source->face_count > 1};
    for (int32_t i = 0; i < source->level_count; i++) {
        const fsk_irect *place = &source->levels[i];
        glm_vec4_ucopy((vec4){(float)place->x, (float)place->y, (float)place->width, (float)place->height},
                       layout.levels[i]);
    }
    sphere self = {.book_count = divide_up(across.count * down.count, PAGES_IN_A_BOOK)};
    fsk_buffer_create(device, &(fsk_buffer_desc){"layout", FSK_BUFFER_UNIFORM, .data = FSK_DATA(layout)}, &self.layout);
    fsk_program_create(device, &(fsk_program_desc){"sphere", FSK_DATA(sphere_pack)}, &self.program);
    const fsk_blend add = {FSK_BLEND_ADD, FSK_FACTOR_ONE, FSK_FACTOR_ONE};
    fsk_pipeline_desc pipeline = {.program = self.program, .megastate.attachments[0] = {add, add}};
    fsk_pipeline_create(device, &pipeline, &self.pipeline);

    self.books = sample_allocate(app, (size_t)self.book_count, sizeof *self.books);
    for (int32_t i = 0; i < self.book_count; i++) {
        fsk_texture pages = self.books[i].pages =
            upload_book(device, &source->picture, across, down, i * PAGES_IN_A_BOOK);
        fsk_bindings_desc bindings = {.program = self.program,
                                      .entries = {{"pages", .texture = pages}, {"Layout", .buffer = self.layout}}};
        fsk_bindings_create(device, &bindings, &self.books[i].bindings);
    }
    return self;
}

void sphere_destroy(const sample *app, const sphere *self) {
    for (int32_t i = 0; i < self->book_count; i++) {
        fsk_bindings_destroy(app->device, self->books[i].bindings);
        fsk_texture_destroy(app->device, self->books[i].pages);
    }
    fsk_host_free(&app->host, self->books);
    fsk_pipeline_destroy(app->device, self->pipeline);
    fsk_program_destroy(app->device, self->program);
    fsk_buffer_destroy(app->device, self->layout);
}

void sphere_draw(fsk_device *device, const sphere *self, const sample_frame *frame, const camera *eye) {
    mat3 axes;
    camera_get_axes(eye, axes);
    float width = (float)frame->width, height = (float)frame->height, pixel = 2 * (float)tan(eye->fov / 2) / height;
    view rays = {.page_count = PAGES_IN_A_BOOK};
    for (int i = 0; i < 3; i++) {
        rays.step_right[i] = pixel * axes[0][i];
        rays.step_down[i] = -pixel * axes[1][i];
        rays.first_ray[i] = -axes[2][i] - (width * rays.step_right[i] + height * rays.step_down[i]) / 2;
    }
    fsk_pass_begin(device, &(fsk_pass_desc){"sphere", frame->target});
    fsk_pass_set_pipeline(device, self->pipeline);
    for (int32_t i = 0; i < self->book_count; i++) {
        rays.first_page = (float)(i * PAGES_IN_A_BOOK);
        fsk_pass_set_bindings(device, self->books[i].bindings);
        fsk_pass_set_uniforms(device, FSK_DATA(rays));
        fsk_pass_draw(device, &(fsk_draw){.count = 3});
    }
    fsk_pass_end(device);
}
