/* The panorama for when none is given: lake.glsl draws each face of a cube, which then goes the way of any photo. */
#include "lake.pack.h"
#include "sources.h"

enum { SIDE = 1024 };

/* As in the shader's push_constant block. */
typedef struct face_axes {
    float ahead[4], right[4], down[4];
} face_axes;

sheet paint_panorama(const sample *app) {
    fsk_device *device = app->device;
    fsk_program program;
    fsk_pipeline pipeline;
    fsk_render_target target;
    fsk_render_target_desc desc = {"lake", SIDE, SIDE, .color[0].format = FSK_FORMAT_RGBA8};
    fsk_program_create(device, &(fsk_program_desc){"lake", FSK_DATA(lake_pack)}, &program);
    fsk_pipeline_create(device, &(fsk_pipeline_desc){.program = program}, &pipeline);
    fsk_render_target_create(device, &desc, &target);
    fsk_render_target_describe(device, target, &desc);

    size_t size = (size_t)SIDE * SIDE * 4;
    fsk_bitmap picture = {SIDE, SIDE, sample_allocate(app, size, 1), .premultiplied = true};
    sheet whole = sheet_create(app, CUBE_FACES, SIDE, SIDE);
    for (int32_t face = 0; face < CUBE_FACES; face++) {
        face_axes axes = {0};
        for (int i = 0; i < 3; i++) {
            axes.ahead[i] = CUBE[face].ahead[i];
            axes.right[i] = CUBE[face].right[i];
            axes.down[i] = CUBE[face].down[i];
        }
        fsk_pass_begin(device, &(fsk_pass_desc){.target = target});
        fsk_pass_set_pipeline(device, pipeline);
        fsk_pass_set_uniforms(device, FSK_DATA(axes));
        fsk_pass_draw(device, &(fsk_draw){.count = 3});
        fsk_pass_end(device);
        fsk_texture_read(device, desc.color[0].texture, NULL, picture.pixels, size);
        sheet_set_face(&whole, face, &picture, 0, 0);
    }
    sample_free_picture(app, &picture);
    fsk_render_target_destroy(device, target);
    fsk_pipeline_destroy(device, pipeline);
    fsk_program_destroy(device, program);
    return whole;
}
