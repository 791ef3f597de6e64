#include "values.h"

fsk_point take_point(fuzz_input *in) {
    float x = take_float(in);
    return (fsk_point){x, take_float(in)};
}

fsk_rect take_rect(fuzz_input *in) {
    fsk_point corner = take_point(in), size = take_point(in);
    return (fsk_rect){corner.x, corner.y, size.x, size.y};
}

fsk_matrix take_matrix(fuzz_input *in) {
    uint32_t kind = take_below(in, 4);
    if (kind == 0) return fsk_matrix_identity();
    fsk_point move = take_point(in), scale = kind > 1 ? take_point(in) : (fsk_point){1, 1};
    fsk_point shear = kind > 2 ? take_point(in) : (fsk_point){0, 0};
    return (fsk_matrix){scale.x, shear.x, shear.y, scale.y, move.x, move.y};
}

fsk_color take_color(fuzz_input *in) {
    float red = take_fraction(in);
    return (fsk_color){red, 0.5F, 1 - red, take_fraction(in)};
}

fsk_shadow take_shadow(fuzz_input *in) {
    return take_bool(in) ? (fsk_shadow){take_color(in), take_point(in), take_float(in)} : (fsk_shadow){0};
}

fsk_stroke take_stroke(fuzz_input *in, value_store *store) {
    fsk_stroke stroke = {.width = take_float(in)};
    if (!take_bool(in)) return stroke;
    stroke.cap = (fsk_cap)take_enum(in, FSK_CAP_SQUARE + 1);
    stroke.join = (fsk_join)take_enum(in, FSK_JOIN_BEVEL + 1);
    stroke.miter_limit = take_float(in);
    stroke.hairline = take_bool(in);
    stroke.dashes = store->dashes;
    stroke.dash_count = take_below(in, MOST_ITEMS);
    for (size_t i = 0; i < stroke.dash_count; i++) store->dashes[i] = take_float(in);
    if (stroke.dash_count) stroke.dash_offset = take_float(in);
    return stroke;
}

const fsk_gradient *take_gradient(fuzz_input *in, value_store *store) {
    store->gradient = (fsk_gradient){.kind = (fsk_gradient_kind)take_enum(in, FSK_GRADIENT_CONIC + 1),
                                     .start = take_point(in),
                                     .end = take_point(in),
                                     .start_radius = take_float(in),
                                     .end_radius = take_float(in),
                                     .angle = take_float(in),
                                     .stops = store->stops,
                                     .stop_count = take_below(in, MOST_ITEMS),
                                     .extend = (fsk_extend)take_enum(in, FSK_EXTEND_NONE + 1),
                                     .premultiplied = take_bool(in),
                                     .transform = take_matrix(in)};
    for (size_t i = 0; i < store->gradient.stop_count; i++)
        store->stops[i] = (fsk_gradient_stop){take_fraction(in), take_color(in)};
    return &store->gradient;
}

size_t take_filters(fuzz_input *in, value_store *store) {
    size_t count = take_below(in, 4);
    for (size_t i = 0; i < count; i++)
        store->filters[i] = (fsk_layer_filter){.kind = (fsk_layer_filter_kind)take_enum(in, FSK_LAYER_FILTER_SHADER),
                                               .deviation = take_point(in),
                                               .offset = take_point(in),
                                               .color = take_color(in),
                                               .parameters[FSK_FILTER_PARAMETERS - 1] = take_float(in)};
    return count;
}

fsk_image_desc take_image(fuzz_input *in) {
    static const uint8_t pixels[MOST_IMAGE_SIDE * MOST_IMAGE_SIDE * 4] = {1, 2, 3, 4};
    return (fsk_image_desc){.width = (int32_t)take_below(in, MOST_IMAGE_SIDE + 1),
                            .height = (int32_t)take_below(in, MOST_IMAGE_SIDE + 1),
                            .pixels = pixels,
                            .row_stride = take_bool(in) ? MOST_IMAGE_SIDE * 4 : 0,
                            .premultiplied = take_bool(in),
                            .no_mipmaps = take_bool(in)};
}

void take_path_call(fuzz_input *in, fsk_path *path) {
    uint32_t call = take_below(in, 13);
    fsk_point a = take_point(in), b = call >= 4 ? take_point(in) : a, c = call >= 8 ? take_point(in) : a;
    switch (call) {
    case 0: fsk_path_line_to(path, a.x, a.y); break;
    case 1: fsk_path_move_to(path, a.x, a.y); break;
    case 2: fsk_path_close(path); break;
    case 3: fsk_path_reset(path); break;
    case 4: fsk_path_quad_to(path, a.x, a.y, b.x, b.y); break;
    case 5: fsk_path_add_rect(path, (fsk_rect){a.x, a.y, b.x, b.y}); break;
    case 6: fsk_path_add_ellipse(path, a.x, a.y, b.x, b.y); break;
    case 7: fsk_path_add_circle(path, a.x, a.y, b.x); break;
    case 8: fsk_path_cubic_to(path, a.x, a.y, b.x, b.y, c.x, c.y); break;
    case 9: fsk_path_arc(path, a.x, a.y, b.x, c.x, c.y, take_bool(in)); break;
    case 10: fsk_path_arc_to(path, a.x, a.y, b.x, b.y, c.x); break;
    case 11: fsk_path_elliptical_arc_to(path, a.x, a.y, b.x, b.y > 0, take_bool(in), c.x, c.y); break;
    default: fsk_path_add_rounded_rect(path, (fsk_rect){a.x, a.y, b.x, b.y}, (float[]){c.x, c.y, c.y, 1});
    }
}

fuzz_easel fuzz_easel_open(fuzz_host *host) {
    fuzz_easel easel = {fuzz_device(host)};
    fsk_texture_desc desc = {.width = 101, .height = 70, .usage = FSK_TEXTURE_ATTACHMENT | FSK_TEXTURE_SAMPLED};
    REQUIRE(fsk_canvas_create(easel.device, &easel.canvas) == FSK_OK);
    REQUIRE(fsk_texture_create(easel.device, &desc, &easel.texture) == FSK_OK);
    return easel;
}

void fuzz_easel_close(const fuzz_easel *easel) {
    fsk_canvas_destroy(easel->canvas);
    fsk_texture_destroy(easel->device, easel->texture);
    fsk_device_destroy(easel->device);
}

fsk_canvas_frame take_frame(fuzz_input *in, const fuzz_easel *easel) {
    fsk_canvas_frame frame = {.texture = easel->texture};
    if (!take_bool(in)) return frame;
    frame.pixel_ratio = take_float(in);
    frame.load = (fsk_load)take_enum(in, FSK_LOAD_COUNT);
    frame.clear = take_color(in);
    return frame;
}
