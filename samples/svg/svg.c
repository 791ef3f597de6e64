/*
 * SVG files: shown in a window, turned into PNG or saved again, one or many at a time (batch.c).
 *
 * fsk_scene_load_svg() is all there is to reading one. From then on it is a scene like any other: the camera pans and
 * zooms it, fsk_scene_pick() finds what is under the pointer, and fsk_scene_save_svg() writes it out.
 */
#include "svg.h"

#include <frisket/svg_export.h>
#ifdef WITH_TEXT
#include <frisket/text.h>
#endif

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_PICTURE_SIDE = 16384, SMALLEST_WINDOW = 480, CLICK_SLACK = 4 };

static void on_message(void *user, const fsk_message *message) {
    program *self = user;
    if (message->severity == FSK_SEVERITY_INFO) return;
    bool is_error = message->severity == FSK_SEVERITY_ERROR;
    if (is_error && message->result == self->tolerated) return;
    self->failed |= is_error;
    fprintf(stderr, "%sfrisket-svg: %s%s\n", self->shows_progress ? "\r\33[K" : "",
            is_error ? "" : "warning: ", message->text);
}

/* ---- Loading ---- */

/* Rounds up, but not for the last digits of a size that was given in other units. */
static int32_t whole_pixels(double size) { return (int32_t)fmin(fmax(ceil(size - 1e-3), 1), INT32_MAX); }

bool load_drawing(const program *self, const char *file, drawing *loaded) {
    *loaded = (drawing){0};
    if (fsk_scene_create(&self->host, &loaded->scene) != FSK_OK) return false;
    fsk_svg_options options = {.fonts = self->fonts, .width = self->width};
    if (fsk_scene_load_svg(loaded->scene, file, &options, &loaded->svg) != FSK_OK) return false;

    bool empty = loaded->svg.width <= 0;
    double width = empty ? 1 : loaded->svg.width, height = empty ? 1 : loaded->svg.height;
    double zoom = self->width > 0 ? self->width / width : 1;
    loaded->width = whole_pixels(width * zoom);
    loaded->height = whole_pixels(height * zoom);
    return true;
}

/* The size was rounded up, so this stretches it a little. Otherwise an opaque drawing would get a see-through edge. */
void fill_picture(const drawing *loaded) {
    const fsk_svg *svg = &loaded->svg;
    if (svg->width > 0)
        fsk_node_scale(svg->node, (float)loaded->width / svg->width, (float)loaded->height / svg->height);
}

bool check_picture_size(const program *self, const char *file, const drawing *loaded, fsk_device *device) {
    int32_t most = fsk_device_get_info(device)->limits.texture_size;
    if (most > MAX_PICTURE_SIDE) most = MAX_PICTURE_SIDE;
    if (loaded->width <= most && loaded->height <= most) return true;
    fsk_host_fail(&self->host, FSK_ERROR_LIMIT,
                  "%s: a picture of %dx%d is past the limit of %d pixels a side; give a smaller --width", file,
                  loaded->width, loaded->height, most);
    return false;
}

/* ---- Picking and saving ---- */

/* Prints the id of the top element at a point of the window, or of the nearest one round it that has an id. */
static void print_id_at(const program *self, float x, float y) {
    fsk_node *node = NULL;
    fsk_scene_pick(self->drawing.scene, &(fsk_pick){.area = {x, y}}, &node);
    while (node && !fsk_node_get_id(node)) node = fsk_node_get_parent(node);
    if (node) puts(fsk_node_get_id(node));
    fflush(stdout);
}

/* A device is started only for what has to be embedded as a picture, such as an emoji. */
static void save_again(const sample *app) {
    program *self = app->state;
    const fsk_svg *svg = &self->drawing.svg;
    fsk_svg_export options = {.view = {0, 0, svg->width, svg->height}, .width = self->width};
    self->tolerated = FSK_ERROR_UNSUPPORTED;
    fsk_result result = fsk_scene_save_svg(self->drawing.scene, app->out, &options);
    self->tolerated = FSK_OK;
    if (result != FSK_ERROR_UNSUPPORTED) return;

    fsk_device *device;
    fsk_device_desc desc = sample_device_desc(app);
    fsk_device_create(&desc, &device);
    fsk_canvas_create(device, &options.canvas);
    fsk_scene_save_svg(self->drawing.scene, app->out, &options);
    fsk_canvas_destroy(options.canvas);
    fsk_device_destroy(device);
}

/* ---- The command line ---- */

static bool has_suffix(const char *name, const char *suffix) {
    return name && strlen(name) >= strlen(suffix) && strcasecmp(name + strlen(name) - strlen(suffix), suffix) == 0;
}

static fsk_point read_point(const sample *app, const char *text) {
    char *comma, *end = NULL;
    fsk_point point = {strtof(text, &comma)};
    if (comma != text && *comma == ',') point.y = strtof(comma + 1, &end);
    if (!end || end == comma + 1 || *end || !isfinite(point.x) || !isfinite(point.y))
        sample_fail_usage(app, "--pick takes a point, such as 120,45.5, not \"%s\"", text);
    return point;
}

static void check_options(const sample *app, program *self) {
    if (self->width_text) self->width = (float)sample_read_count(app, "--width", self->width_text);
    if (!!app->out + !!self->out_dir + !!self->pick > 1)
        sample_fail_usage(app, "give one of --out, --out-dir and --pick");
    if (app->file_count > 1 && !self->out_dir) sample_fail_usage(app, "more than one FILE needs --out-dir");
    if (app->size_given && (self->width_text || self->out_dir || self->pick || has_suffix(app->out, ".svg")))
        sample_fail_usage(app, "--size is for a window or one PNG, with no --width");
    if (self->out_dir && !*self->out_dir) sample_fail_usage(app, "--out-dir needs a folder's name");
    if (has_suffix(app->out, ".svgz")) sample_fail_usage(app, "--out writes PNG or plain SVG, not .svgz");
}

static void release(program *self) {
    fsk_scene_destroy(self->drawing.scene);
#ifdef WITH_TEXT
    fsk_fonts_destroy(self->fonts);
#endif
}

static int start(sample *app) {
    program *self = app->state;
    check_options(app, self);
    fsk_point point = self->pick ? read_point(app, self->pick) : (fsk_point){0};
    self->host = (fsk_host){.on_message = on_message, .user = self};
#ifdef WITH_TEXT
    fsk_fonts_create(&(fsk_fonts_desc){.host = self->host}, &self->fonts);
#endif

    if (self->out_dir) {
        convert_all(app);
    } else if (load_drawing(self, app->files[0], &self->drawing)) {
        if (self->pick) fill_picture(&self->drawing);
        if (self->pick) print_id_at(self, point.x, point.y);
        else if (has_suffix(app->out, ".svg")) save_again(app);
        else return SAMPLE_GO_ON;
    }
    release(self);
    return self->failed ? EXIT_FAILURE : sample_finish(app);
}

/* ---- One picture, or the window ---- */

static void init(sample *app) {
    program *self = app->state;
    const drawing *loaded = &self->drawing;
    if (app->headless && !app->size_given) {
        if (!check_picture_size(self, app->files[0], loaded, app->device)) _Exit(EXIT_FAILURE);
        fill_picture(loaded);
    }
    double grow = app->headless || self->width > 0 ? 1 : fmax(SMALLEST_WINDOW / fmax(loaded->width, loaded->height), 1);
    sample_set_default_size(app, whole_pixels(loaded->width * grow), whole_pixels(loaded->height * grow));
    fsk_canvas_create(app->device, &self->canvas);
}

/* Centres the drawing in the frame, as large as it fits. */
static void fit(program *self, const sample_frame *frame) {
    const fsk_svg *svg = &self->drawing.svg;
    float width = (float)frame->width / frame->scale, height = (float)frame->height / frame->scale;
    float zoom = svg->width > 0 ? fminf(fminf(width / svg->width, height / svg->height), 1e30f) : 1;
    fsk_point pan = {(width - zoom * svg->width) / 2, (height - zoom * svg->height) / 2};
    fsk_scene_set_camera(self->drawing.scene, (fsk_camera){pan, zoom});
    self->fitted_width = frame->width;
    self->fitted_height = frame->height;
}

static void draw(sample *app, sample_frame *frame) {
    program *self = app->state;
    bool resized = frame->width != self->fitted_width || frame->height != self->fitted_height;
    if ((!app->headless || app->size_given) && (resized || sample_key_pressed(app, '0'))) fit(self, frame);
    if (app->frames) fsk_scene_invalidate(self->drawing.scene, NULL); /* Counted frames are for timing. */

    fsk_canvas_frame target = {.target = frame->target, .pixel_ratio = frame->scale};
    if (!app->headless) target.clear = fsk_color_rgb(0xFFFFFF, 1);
    frame->unchanged = fsk_scene_render(self->drawing.scene, self->canvas, &target) == FSK_NOT_READY;
    if (self->failed) _Exit(EXIT_FAILURE);
    frame->sleep = INFINITY;
    fsk_canvas_stats stats = fsk_canvas_get_stats(self->canvas);
    frame->stencil_refs = stats.stencil_refs;
    frame->clip_stamps = stats.clip_stamps;
}

static void on_mouse(sample *app, const sample_mouse *event) {
    program *self = app->state;
    fsk_scene *scene = self->drawing.scene;
    fsk_camera camera = fsk_scene_get_camera(scene);
    if (event->action == SAMPLE_MOUSE_PRESS) {
        self->dragged = 0;
    } else if (event->action == SAMPLE_MOUSE_RELEASE) {
        if (event->button == SAMPLE_BUTTON_LEFT && self->dragged < CLICK_SLACK) print_id_at(self, event->x, event->y);
    } else if (event->action == SAMPLE_MOUSE_WHEEL) {
        float factor = powf(1.2f, event->wheel), shown = camera.zoom * factor * self->drawing.svg.width;
        if (factor < 1 ? shown > 8 : shown < 1e7f) fsk_scene_zoom_at(scene, (fsk_point){event->x, event->y}, factor);
    } else if (event->held[SAMPLE_BUTTON_LEFT] || event->held[SAMPLE_BUTTON_MIDDLE]) {
        self->dragged += hypotf(event->dx, event->dy);
        fsk_scene_set_camera(scene, (fsk_camera){{camera.pan.x + event->dx, camera.pan.y + event->dy}, camera.zoom});
    }
}

static void shut_down(sample *app) {
    program *self = app->state;
    release(self);
    fsk_canvas_destroy(self->canvas);
}

int main(int argc, char **argv) {
    program state = {0};
    sample_desc desc = {
        .name = "svg",
        .help = "Shows an SVG file, or converts files to PNG. An --out that ends in .svg saves the scene again.\n"
                "In the window, drag to pan, turn the wheel to zoom, press 0 to fit, and click to print an id.",
        .files_help = "SVG or SVGZ files; more than one needs --out-dir",
        .options = {{"out-dir", "DIR", "convert each FILE to DIR/STEM.png", .value = &state.out_dir},
                    {"width", "N", "draw N pixels wide, in proportion (default: the file's own size)",
                     .value = &state.width_text},
                    {"pick", "X,Y", "print the id of the top element at this point of the picture",
                     .value = &state.pick}},
        .depth_stencil = FSK_FORMAT_D24_S8,
        .state = &state,
        .start = start,
        .init = init,
        .frame = draw,
        .mouse = on_mouse,
        .shutdown = shut_down,
    };
    return sample_run(&desc, argc, argv);
}
