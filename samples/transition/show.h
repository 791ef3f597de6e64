/* What the files of frisket-transition share. Those in desktop/ need files, threads or the shader compiler. */
#ifndef FRISKET_SAMPLE_SHOW_H
#define FRISKET_SAMPLE_SHOW_H

#include "sample.h"

#include <frisket/transition.h>

enum { GALLERY_CARDS = 8 };

/* What the command line asks for. */
typedef struct request {
    const char *files[2], *effect;
    sample_list values, textures;
    const char *progress_text, *fit_text, *duration_text, *background_text, *raw_text, *start_text;
    bool list;

    float progress; /* Below 0 if it was not given. */
    fsk_fit fit;
    double duration;
    fsk_color background;
} request;

typedef struct show {
    request asked;
    struct desktop *desktop;

    fsk_canvas *canvas;
    fsk_path *path;
    fsk_transition *effect, *cards[GALLERY_CARDS];
    fsk_image *textures[FSK_MAX_EFFECT_PARAMETERS]; /* One for each --texture. */
    fsk_transition_frame pictures;
    fsk_point size; /* At which the drawn pictures are wanted. */

    double clock, last_time; /* The first stands still while it is paused. */
    bool paused, dragging;
    float pointer;
} show;

/* ---- request.c ---- */

/* Lists the options in `desc`, and later checks what they were given. */
void request_describe(request *asked, sample_desc *desc);
void request_check(const sample *app, request *asked);

/* Copies the NAME of NAME=VALUE, and gives the value. */
const char *request_split(const char *text, char name[FSK_MAX_EFFECT_NAME + 2]);

/* ---- scenery.c: the pictures for when none are given. `user` is the show. ---- */

void draw_day(void *user, fsk_canvas *canvas);
void draw_night(void *user, fsk_canvas *canvas);

/* ---- transition.c ---- */

/* Makes the canvas, and loads the effect and its textures. The pictures are the drawn ones until they are replaced. */
void show_open(sample *app);
void show_close(sample *app);

/* Loads FROM or TO as an image. The caller frees the pixels. */
fsk_bitmap show_load_picture(sample *app, int side);

/* Gives an effect what --set and --texture ask for. */
void show_configure(const show *self, fsk_transition *effect);

/* Draws the effect over all of a target. */
void show_draw(show *self, const sample_frame *frame, float progress);

/* ---- desktop/ ---- */

#ifdef WITH_DESKTOP
/* In place of sample_run(). */
int desktop_run(sample_desc desc, int argc, char **argv);
/* Before there is a device. It does the whole run, and gives its status, unless that is a window or one picture. */
int desktop_start(sample *app);
/* Loads --effect, and returns true, if that names a file. */
bool desktop_load_effect(sample *app);
/* Loads it again if it has changed. */
void desktop_watch_effect(sample *app, double time);
void desktop_close(sample *app);
#endif

#endif
