/*
 * A viewer for 360 degree photos. A device pass draws the sphere (sphere.c), and the canvas then keeps those pixels
 * and draws its dials over them (dials.c). Nothing is drawn unless the view has changed.
 */
#include "dials.h"
#include "sources.h"
#include "sphere.h"

#include <math.h>
#include <stdlib.h>

#define ZOOM_PER_NOTCH 1.15

enum { DEFAULT_FOV = 70, MIN_FOV = 1, MAX_FOV = 170 };

/* GLFW's codes. */
enum { KEY_RIGHT = 262, KEY_LEFT, KEY_DOWN, KEY_UP };

typedef struct viewer {
    const char *orientation_text, *fov_text;
    bool hide_dials;

    sphere globe;
    fsk_canvas *canvas;
    fsk_path *path;
    camera home, eye;
    sample_frame shown; /* The last frame that was drawn. */
    bool moved;
} viewer;

/* Reads finite numbers with commas between them. Returns how many there are, or 0 if that is not all of the text. */
static size_t read_numbers(const char *text, float *numbers, size_t most) {
    for (size_t count = 0; count < most;) {
        char *end;
        numbers[count] = strtof(text, &end);
        if (end == text || !isfinite(numbers[count++])) break;
        if (*end != ',') return *end ? 0 : count;
        text = end + 1;
    }
    return 0;
}

static int start(sample *app) {
    viewer *self = app->state;
    float angles[4] = {0, 90, 0, 0}, fov = DEFAULT_FOV;
    if (app->file_count > 1 && app->file_count != CUBE_FACES)
        sample_fail_usage(app, "give one picture, or the six faces of a cube, not %zu files", app->file_count);
    if (self->orientation_text && read_numbers(self->orientation_text, angles, 4) < 3)
        sample_fail_usage(app, "--orientation takes three or four angles, such as 30,60,20, not \"%s\"",
                          self->orientation_text);
    if (self->fov_text && (!read_numbers(self->fov_text, &fov, 1) || fov < MIN_FOV || fov > MAX_FOV))
        sample_fail_usage(app, "--fov takes degrees from %d to %d, not \"%s\"", MIN_FOV, MAX_FOV, self->fov_text);
    self->home.fov = glm_rad(fov);
    camera_aim(&self->home,
               &(sample_orientation){.alpha = angles[0], .beta = angles[1], .gamma = angles[2], .screen = angles[3]});
    self->eye = self->home;
    return SAMPLE_GO_ON;
}

static void init(sample *app) {
    viewer *self = app->state;
    sheet whole = app->file_count ? read_panorama(app) : paint_panorama(app);
    sheet_finish(&whole);
    self->globe = sphere_create(app, &whole);
    sample_free_picture(app, &whole.picture);
    fsk_canvas_create(app->device, &self->canvas);
    fsk_path_create(&app->host, &self->path);
}

static void on_mouse(sample *app, const sample_mouse *event) {
    viewer *self = app->state;
    if (event->action == SAMPLE_MOUSE_WHEEL) {
        camera_zoom(&self->eye, pow(ZOOM_PER_NOTCH, event->wheel));
    } else if (event->action == SAMPLE_MOUSE_PINCH) {
        camera_zoom(&self->eye, event->pinch);
    } else if (event->action == SAMPLE_MOUSE_MOVE && event->held[SAMPLE_BUTTON_LEFT]) {
        float height = (float)self->shown.height, unit = 2 * self->shown.scale / height;
        vec2 to = {unit * event->x - (float)self->shown.width / height, 1 - unit * event->y};
        camera_drag(&self->eye, (vec2){to[0] - unit * event->dx, to[1] + unit * event->dy}, to);
    } else {
        return;
    }
    self->moved = true;
}

/* -1, 0 or 1. */
static int read_keys(const sample *app, int less, int more) {
    return (int)sample_key_pressed(app, more) - (int)sample_key_pressed(app, less);
}

static void on_keys(const sample *app, viewer *self) {
    int right = read_keys(app, KEY_LEFT, KEY_RIGHT), up = read_keys(app, KEY_DOWN, KEY_UP);
    int closer = read_keys(app, '-', '=');
    bool home = sample_key_pressed(app, '0'), dials = sample_key_pressed(app, 'D');
    if (right || up) camera_turn(&self->eye, right * self->eye.fov / 6, up * self->eye.fov / 6);
    if (closer) camera_zoom(&self->eye, pow(ZOOM_PER_NOTCH, closer));
    if (home) self->eye = self->home;
    self->hide_dials ^= dials;
    self->moved |= right || up || closer || home || dials;
}

static bool looks_the_same(const sample_frame *a, const sample_frame *b) {
    const sample_orientation *p = &a->orientation, *q = &b->orientation;
    return a->target.id == b->target.id && a->width == b->width && a->height == b->height && a->scale == b->scale &&
           p->known == q->known && p->alpha == q->alpha && p->beta == q->beta && p->gamma == q->gamma &&
           p->screen == q->screen;
}

static void draw(sample *app, sample_frame *frame) {
    viewer *self = app->state;
    on_keys(app, self);
    if (frame->orientation.known) camera_follow(&self->eye, &frame->orientation);
    frame->sleep = INFINITY;
    /* A run of so many frames is for timing them. */
    frame->unchanged = !self->moved && !app->frames && looks_the_same(frame, &self->shown);
    if (frame->unchanged) return;
    self->shown = *frame;
    self->moved = false;

    sphere_draw(app->device, &self->globe, frame, &self->eye);
    if (self->hide_dials) return;
    fsk_canvas_begin(self->canvas,
                     &(fsk_canvas_frame){.target = frame->target, .pixel_ratio = frame->scale, .load = FSK_LOAD_KEEP});
    draw_dials(self->canvas, self->path, &self->eye, (float)frame->width / frame->scale,
               (float)frame->height / frame->scale);
    fsk_canvas_end(self->canvas);
    fsk_canvas_stats stats = fsk_canvas_get_stats(self->canvas);
    frame->stencil_refs = stats.stencil_refs;
    frame->clip_stamps = stats.clip_stamps;
}

static void shut_down(sample *app) {
    viewer *self = app->state;
    fsk_path_destroy(self->path);
    fsk_canvas_destroy(self->canvas);
    sphere_destroy(app, &self->globe);
}

int main(int argc, char **argv) {
    viewer state = {0};
    sample_desc desc = {
        .name = "panorama",
        .help =
            "Shows a 360 degree photo from the inside. Drag or use the arrows to look round, and the wheel, + or -\n"
            "to zoom; 0 goes back to the first view. With no file it shows a generated landscape.",
        .files_help = "a 2:1 equirectangular photo; or cube faces +x -x +y -y +z -z, as one strip or six files",
        .files_optional = true,
        .follows_orientation = true,
        .options = {{"orientation", "A,B,G[,S]", "W3C alpha, beta, gamma and screen angle (default: 0,90,0,0, north)",
                     .value = &state.orientation_text},
                    {"fov", "DEGREES", "the view's height, from 1 to 170 (default: 70)", .value = &state.fov_text},
                    {"no-dials", NULL, "leave out the compass and the level (key: D)", .flag = &state.hide_dials}},
        .depth_stencil = FSK_FORMAT_D24_S8,
        .state = &state,
        .start = start,
        .init = init,
        .frame = draw,
        .shutdown = shut_down,
        .mouse = on_mouse,
    };
    return sample_run(&desc, argc, argv);
}
