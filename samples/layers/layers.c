/*
 * Layers, and the two ways to mix the program's own device draws into a canvas.
 * A layer is a group that is drawn to a texture of its own, and then meets the page as one picture.
 */
#include "cube.pack.h"
#include "page.h"
#include "plasma.pack.h"
#include "ripple.pack.h"

#define CGLM_FORCE_DEPTH_ZERO_TO_ONE
#include <cglm/cglm.h>

#include <stdio.h>

enum { PAGE_WIDTH = 960, PAGE_HEIGHT = 540, MOTES = 5000, TIMED_FRAMES = 48 };
enum { BACKGROUND_ID = 1 }; /* A cached layer's id is any number but 0. */

typedef struct scene {
    sample_page page;
    fsk_path *star;
    fsk_program ripple, cube_program, plasma_program;
    fsk_pipeline cube, plasma;
    bool no_cache;
    double last_clock_ms;
    float frame_ms[TIMED_FRAMES];
} scene;

static const fsk_rect PICTURE = {14, 16, 192, 152}; /* Within a card. */

/* ---- A cached layer. In two frames out of three begin_layer returns false, and the 5,000 draws are skipped. ---- */

static void background(const scene *self) {
    static const uint32_t COLORS[] = {SKY, VIOLET, ROSE};
    fsk_canvas *canvas = self->page.canvas;
    fsk_layer layer = {.cache_id = BACKGROUND_ID, .redraw_every = 3, .redraw = self->no_cache};
    if (fsk_canvas_begin_layer(canvas, &layer)) {
        for (int i = 0; i < MOTES; i++) {
            /* A sunflower's seeds: each is the golden angle on from the last. */
            float distance = 11 * sqrtf((float)i), angle = (float)(2.399963229728653 * i + 0.03 * self->page.time);
            float swell = 0.5F + 0.5F * sinf(distance / 40 - self->page.time);
            float x = 244 + distance * cosf(angle), y = 276 + distance * sinf(angle);
            float alpha = 0.4F * glm_smoothstep(10, 150, y); /* Faint behind the heading. */
            fsk_canvas_fill_circle(canvas, x, y, 1 + 3 * swell, fsk_paint_rgb(COLORS[i % 3], alpha));
        }
    }
    fsk_canvas_end_layer(canvas);
}

/* ---- A hosted layer: a pass of our own, with depth and MSAA, that the canvas then clips like any image. ---- */

static void draw_cube(void *user, const fsk_hosted_target *hosted) {
    const scene *self = user;
    mat4 matrix;
    glm_perspective(glm_rad(40), (float)hosted->width / (float)hosted->height, 1, 20, matrix);
    glm_translate_z(matrix, -8);
    glm_rotate_x(matrix, 0.55F + 0.2F * sinf(self->page.time), matrix);
    glm_rotate_y(matrix, 0.7F + 0.6F * self->page.time, matrix);

    fsk_pass_begin(hosted->device, &(fsk_pass_desc){.target = hosted->target, .depth.discard = true});
    fsk_pass_set_pipeline(hosted->device, self->cube);
    fsk_pass_set_uniforms(hosted->device, FSK_DATA(matrix));
    fsk_pass_draw(hosted->device, &(fsk_draw){.count = 36});
    fsk_pass_end(hosted->device);
}

static void hosted_cube(scene *self) {
    fsk_canvas *canvas = self->page.canvas;
    fsk_canvas_save(canvas);
    fsk_canvas_translate(canvas, 244, 276);

    fsk_canvas_save(canvas);
    fsk_canvas_clip_path(canvas, self->star, 0);
    fsk_gradient_stop stops[] = {{0, fsk_color_rgb(0x5A3FD0, 1)}, {1, fsk_color_rgb(0x1D1850, 1)}};
    fsk_gradient glow = {FSK_GRADIENT_RADIAL, .end_radius = 200, .stops = stops, .stop_count = 2};
    fsk_canvas_fill_circle(canvas, 0, 0, 201, fsk_paint_gradient(&glow));
    fsk_canvas_draw_hosted(canvas, &(fsk_hosted_layer){{-220, -220, 440, 440}, .sample_count = 4, draw_cube, self});
    fsk_canvas_restore(canvas);

    fsk_canvas_stroke_path(canvas, self->star, &(fsk_stroke){3, .join = FSK_JOIN_ROUND}, solid(INK));
    fsk_canvas_fill_rounded_rect(canvas, (fsk_rect){-130, 200, 260, 48}, CARD_RADIUS, solid(CARD));
    page_text(&self->page, "Hosted layer", 0, 220, (fsk_text_style){self->page.bold, 13, FSK_TEXT_ALIGN_CENTER}, INK);
    page_text(&self->page, "A 3D pass with depth, in a star clip", 0, 237,
              (fsk_text_style){.size = 11, FSK_TEXT_ALIGN_CENTER}, FAINT);
    fsk_canvas_restore(canvas);
}

/* ---- Filters ---- */

static void sunset(const scene *self, float horizon) {
    fsk_canvas *canvas = self->page.canvas;
    fsk_gradient_stop stops[] = {{0, fsk_color_rgb(0x3B2A9E, 1)}, {1, fsk_color_rgb(ROSE, 1)}};
    fsk_gradient sky = {.start = {0, PICTURE.y}, .end = {0, horizon}, .stops = stops, .stop_count = 2};
    fsk_canvas_fill_rect(canvas, (fsk_rect){0, 0, CARD_WIDTH, CARD_PICTURE_HEIGHT}, fsk_paint_gradient(&sky));
    fsk_canvas_fill_circle(canvas, 120, 68, 24, solid(0xFFE3A3));
    fsk_path *hills = page_path(&self->page);
    fsk_path_add_svg(hills, "M0 110 V78 L40 52 L62 74 L74 66 L112 98 H140 L178 70 L220 92 V110z");
    fsk_canvas_fill_path(canvas, hills, FSK_FILL_NONZERO, solid(0x241A5C));
}

/* The program's own shader, ripple.glsl, runs over the children. The clip applies once, to the result. */
static void shader_filter(scene *self) {
    const float horizon = 102;
    fsk_canvas *canvas = self->page.canvas;
    fsk_layer_filter ripple = {FSK_LAYER_FILTER_SHADER, .program = self->ripple, .reach = 16,
                               .parameters = {horizon, self->page.time}};
    fsk_canvas_clip_rounded_rect(canvas, PICTURE, 8, 0);
    if (fsk_canvas_begin_layer(canvas, &(fsk_layer){.filters = &ripple, .filter_count = 1})) sunset(self, horizon);
    fsk_canvas_end_layer(canvas);
}

static void discs(fsk_canvas *canvas, float x, float y, const fsk_layer_filter *filter) {
    if (fsk_canvas_begin_layer(canvas, &(fsk_layer){.filters = filter, .filter_count = filter != NULL})) {
        fsk_canvas_fill_circle(canvas, x, y - 11, 19, solid(AMBER));
        fsk_canvas_fill_circle(canvas, x - 14, y + 11, 19, solid(ROSE));
        fsk_canvas_fill_circle(canvas, x + 14, y + 11, 19, solid(SKY));
    }
    fsk_canvas_end_layer(canvas);
}

static void built_in_filters(scene *self) {
    static const fsk_layer_filter GREY = {
        FSK_LAYER_FILTER_COLOR_MATRIX,
        .parameters = {0.3F, 0.6F, 0.1F, 0, 0, 0.3F, 0.6F, 0.1F, 0, 0, 0.3F, 0.6F, 0.1F, 0, 0, 0, 0, 0, 1, 0}};
    fsk_canvas *canvas = self->page.canvas;
    float blur = 3 + 2.5F * sinf(2 * self->page.time);
    discs(canvas, 64, 54, &(fsk_layer_filter){FSK_LAYER_FILTER_BLUR, {blur, blur}});
    discs(canvas, 156, 54, &(fsk_layer_filter){FSK_LAYER_FILTER_DROP_SHADOW, {3, 3}, {5, 6}, fsk_color_rgb(VIOLET, 1)});
    discs(canvas, 64, 134, &GREY);

    /* The group fades as one: no disc shows through another. */
    fsk_canvas_set_global_alpha(canvas, 0.5F);
    discs(canvas, 156, 134, NULL);
}

/* ---- A mask: whatever is drawn after begin_mask says how much of the children shows. ---- */

static void mask(scene *self) {
    fsk_canvas *canvas = self->page.canvas;
    if (fsk_canvas_begin_layer(canvas, &(fsk_layer){.bounds = PICTURE})) {
        fsk_gradient_stop stops[] = {{0, fsk_color_rgb(MINT, 1)}, {1, fsk_color_rgb(VIOLET, 1)}};
        fsk_gradient wash = {.start = {30, 0}, .end = {190, 0}, .stops = stops, .stop_count = 2};
        for (int i = 0; i < 24; i++) {
            float reach = 46 + 30 * sinf(0.7F * (float)i + 2 * self->page.time);
            fsk_rect bar = {(float)(15 + 8 * i), 92 - reach, 6, 2 * reach};
            fsk_canvas_fill_rounded_rect(canvas, bar, 3, fsk_paint_gradient(&wash));
        }

        fsk_canvas_begin_mask(canvas, FSK_MASK_ALPHA);
        fsk_gradient_stop fade[] = {{0.3F, {0, 0, 0, 1}}, {1, {0, 0, 0, 0}}};
        fsk_gradient spot = {FSK_GRADIENT_RADIAL, .end_radius = 1, .stops = fade, .stop_count = 2,
                             .transform = {.a = 100, .d = 76, .e = 110, .f = 92}};
        fsk_canvas_fill_rect(canvas, PICTURE, fsk_paint_gradient(&spot));
    }
    fsk_canvas_end_layer(canvas);
}

/* ---- A draw in the canvas's own pass. It needs no texture: the stencil clips it, with a hard edge. ---- */

static void draw_plasma(void *user, const fsk_canvas_pass *pass) {
    const scene *self = user;
    struct {
        fsk_matrix to_clip_space;
        float size[2], time[4];
    } uniforms = {pass->to_clip_space, {CARD_WIDTH, CARD_PICTURE_HEIGHT}, {self->page.time}};
    fsk_canvas_pass_set_pipeline(pass, self->plasma);
    fsk_pass_set_uniforms(pass->device, FSK_DATA(uniforms));
    fsk_pass_draw(pass->device, &(fsk_draw){.count = 4});
}

static void in_pass(scene *self) {
    fsk_canvas *canvas = self->page.canvas;
    fsk_path *gear = page_path(&self->page);
    for (int i = 0; i < 20; i++) {
        float angle = 0.1F * FSK_PI * (float)i + 0.2F * self->page.time;
        fsk_path_arc(gear, 110, 92, i % 2 ? 58 : 74, angle - 0.11F, angle + 0.11F, false);
    }
    fsk_path_close(gear);
    fsk_path_add_circle(gear, 110, 92, 22);

    fsk_canvas_save(canvas);
    fsk_canvas_clip_path(canvas, gear, FSK_CLIP_EVEN_ODD);
    fsk_canvas_draw_in_pass(canvas, draw_plasma, self);
    fsk_canvas_restore(canvas);
    fsk_canvas_stroke_path(canvas, gear, &(fsk_stroke){2.5F, .join = FSK_JOIN_ROUND}, solid(INK));
}

/* ---- The page ---- */

/* The time from each frame to the next. In a window, the display may set the pace. */
static void frame_time(scene *self, int64_t index) {
    double now = sample_clock_ms();
    if (index > 0) self->frame_ms[(index - 1) % TIMED_FRAMES] = (float)(now - self->last_clock_ms);
    self->last_clock_ms = now;
    if (index == 0) return;

    int count = index < TIMED_FRAMES ? (int)index : TIMED_FRAMES;
    float mean = 0;
    for (int i = 0; i < count; i++) mean += self->frame_ms[i] / (float)count;
    fsk_canvas *canvas = self->page.canvas;
    fsk_canvas_fill_rounded_rect(canvas, (fsk_rect){724, 14, CARD_WIDTH, 36}, 8, solid(CARD));
    for (int i = 0; i < count; i++) {
        float height = fminf(12 * self->frame_ms[i] / mean, 24);
        fsk_canvas_fill_rect(canvas, (fsk_rect){(float)(732 + 3 * i), 44 - height, 2, height}, solid(MINT));
    }
    char text[32];
    snprintf(text, sizeof text, "%.1f ms", (double)mean);
    page_text(&self->page, text, 936, 37, (fsk_text_style){.size = 12, FSK_TEXT_ALIGN_RIGHT, .features = "tnum"}, INK);
}

static void draw(sample *app, sample_frame *frame) {
    static const struct {
        void (*draw)(scene *self);
        const char *title, *caption;
    } CARDS[] = {
        {shader_filter, "Shader filter", "The water is the sample’s GLSL"},
        {built_in_filters, "Built-in filters", "Blur, shadow, matrix, opacity"},
        {mask, "Mask", "Bars, through a soft ellipse"},
        {in_pass, "Draw in the pass", "Our pipeline, the canvas’s stencil"},
    };
    scene *self = app->state;
    if (sample_key_pressed(app, 'C')) self->no_cache = !self->no_cache;
    page_begin(&self->page, app, frame);
    background(self);
    page_title(&self->page, "Layers",
               self->no_cache ? "The 5,000 circles behind are drawn in every frame"
                              : "The 5,000 circles behind are drawn in every third frame");
    hosted_cube(self);
    for (int i = 0; i < 4; i++) {
        page_begin_card(&self->page, 2 + i % 2, i / 2, 1, CARDS[i].title, CARDS[i].caption);
        CARDS[i].draw(self);
        fsk_canvas_restore(self->page.canvas);
    }
    frame_time(self, frame->index);
    page_end(&self->page, frame);
}

static void init(sample *app) {
    scene *self = app->state;
    fsk_device *device = app->device;
    page_create(app, &self->page);
    fsk_path_create(&app->host, &self->star);
    for (int i = 0; i < 10; i++) {
        float angle = 0.2F * FSK_PI * (float)i, radius = i % 2 ? 104 : 200;
        fsk_path_line_to(self->star, radius * sinf(angle), -radius * cosf(angle));
    }
    fsk_path_close(self->star);

    fsk_program_create(device, &(fsk_program_desc){.pack = FSK_DATA(ripple_pack)}, &self->ripple);
    fsk_program_create(device, &(fsk_program_desc){.pack = FSK_DATA(cube_pack)}, &self->cube_program);
    fsk_program_create(device, &(fsk_program_desc){.pack = FSK_DATA(plasma_pack)}, &self->plasma_program);
    fsk_pipeline_desc cube = {"cube", self->cube_program,
                              .megastate = {.depth_compare = FSK_COMPARE_LESS, .depth_write = true}};
    fsk_pipeline_create(device, &cube, &self->cube);
    fsk_pipeline_desc plasma = {"plasma", self->plasma_program, .topology = FSK_TOPOLOGY_TRIANGLE_STRIP};
    fsk_pipeline_create(device, &plasma, &self->plasma);
}

static void destroy(sample *app) {
    scene *self = app->state;
    page_destroy(&self->page);
    fsk_path_destroy(self->star);
    fsk_pipeline_destroy(app->device, self->cube);
    fsk_pipeline_destroy(app->device, self->plasma);
    fsk_program_destroy(app->device, self->ripple);
    fsk_program_destroy(app->device, self->cube_program);
    fsk_program_destroy(app->device, self->plasma_program);
}

int main(int argc, char **argv) {
    scene state = {0};
    sample_desc desc = {
        .name = "layers",
        .help = "Cached, hosted, filtered and masked layers, and a device draw in the canvas's pass.",
        .options = {{"no-cache", NULL, "draw the background in every frame (the C key switches)", &state.no_cache}},
        .width = PAGE_WIDTH,
        .height = PAGE_HEIGHT,
        .depth_stencil = FSK_FORMAT_D24_S8,
        .state = &state,
        .init = init,
        .frame = draw,
        .shutdown = destroy,
    };
    return sample_run(&desc, argc, argv);
}
