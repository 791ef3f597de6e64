/*
 * Transitions: one effect between two pictures, or with no arguments all the built-in ones side by side.
 *
 * show_draw() fills a target with one call, and draw_gallery() draws transitions as part of a canvas's frame.
 * docs/transitions.md has the rest.
 */
#include "show.h"

#include <math.h>

/* Each picture stays for this share of the duration. */
static const double HOLD = 0.3;

void show_configure(const show *self, fsk_transition *effect) {
    const request *asked = &self->asked;
    char name[FSK_MAX_EFFECT_NAME + 2];
    for (size_t i = 0; i < asked->values.count; i++) {
        const char *value = request_split(asked->values.values[i], name);
        fsk_transition_set_text(effect, name, value);
    }
    const fsk_transition_parameter *parameter;
    for (size_t i = 0; (parameter = fsk_transition_get_parameter(effect, i)) != NULL; i++)
        if (parameter->kind == FSK_PARAMETER_TEXTURE)
            fsk_transition_set_image(effect, parameter->name, self->pictures.from.image);
    for (size_t i = 0; i < asked->textures.count; i++) {
        request_split(asked->textures.values[i], name);
        fsk_transition_set_image(effect, name, self->textures[i]);
    }
}

static fsk_bitmap load_image(sample *app, const char *file, fsk_image **image) {
    const show *self = app->state;
    fsk_bitmap picture = sample_load_picture(app, file);
    fsk_image_create(self->canvas, &(fsk_image_desc){file, picture.width, picture.height, picture.pixels}, image);
    return picture;
}

fsk_bitmap show_load_picture(sample *app, int side) {
    show *self = app->state;
    fsk_transition_source *source = side ? &self->pictures.to : &self->pictures.from;
    *source = (fsk_transition_source){0};
    return load_image(app, self->asked.files[side], &source->image);
}

void show_open(sample *app) {
    show *self = app->state;
    fsk_canvas_create(app->device, &self->canvas);
    fsk_path_create(&app->host, &self->path);
    self->pictures = (fsk_transition_frame){.from = {.draw = draw_day, .user = self, .cache_id = 1},
                                            .to = {.draw = draw_night, .user = self, .cache_id = 2},
                                            .fit = self->asked.fit};
    for (size_t i = 0; i < self->asked.textures.count; i++) {
        char name[FSK_MAX_EFFECT_NAME + 2];
        fsk_bitmap picture = load_image(app, request_split(self->asked.textures.values[i], name), &self->textures[i]);
        sample_free_picture(app, &picture);
    }
#ifdef WITH_DESKTOP
    if (desktop_load_effect(app)) return;
#endif
    fsk_transition_create(self->canvas, self->asked.effect ? self->asked.effect : "fade", &self->effect);
}

void show_close(sample *app) {
    show *self = app->state;
    for (int i = 0; i < GALLERY_CARDS; i++) fsk_transition_destroy(self->cards[i]);
    fsk_transition_destroy(self->effect);
    fsk_path_destroy(self->path);
    fsk_canvas_destroy(self->canvas);
#ifdef WITH_DESKTOP
    desktop_close(app);
#endif
}

void show_draw(show *self, const sample_frame *frame, float progress) {
    self->size = (fsk_point){(float)frame->width, (float)frame->height};
    self->pictures.progress = progress;
    fsk_transition_render(self->effect, &(fsk_canvas_frame){frame->target, .clear = self->asked.background},
                          &self->pictures);
}

static void draw_gallery(show *self, const sample_frame *frame, float progress) {
    int columns = frame->width > frame->height ? 4 : 2, rows = GALLERY_CARDS / columns;
    float gap = roundf(fminf((float)frame->width, (float)frame->height) / 32);
    fsk_point step = {floorf(((float)frame->width - gap) / (float)columns),
                      floorf(((float)frame->height - gap) / (float)rows)};
    self->size = (fsk_point){step.x - gap, step.y - gap};
    self->pictures.progress = progress;
    fsk_canvas_begin(self->canvas, &(fsk_canvas_frame){.target = frame->target, .clear = SAMPLE_BACKGROUND});
    for (int i = 0; i < GALLERY_CARDS; i++) {
        int column = i % columns, row = i / columns;
        fsk_rect card = {gap + step.x * (float)column, gap + step.y * (float)row, self->size.x, self->size.y};
        fsk_canvas_save(self->canvas);
        fsk_canvas_clip_rounded_rect(self->canvas, card, gap, 0);
        fsk_canvas_draw_transition(self->canvas, self->cards[i], card, &self->pictures);
        fsk_canvas_restore(self->canvas);
    }
    fsk_canvas_end(self->canvas);
}

/* ---- In a window, or as one picture ---- */

static int start(sample *app) {
    show *self = app->state;
    request_check(app, &self->asked);
#ifdef WITH_DESKTOP
    return desktop_start(app);
#else
    return SAMPLE_GO_ON;
#endif
}

static void init(sample *app) {
    show *self = app->state;
    request *asked = &self->asked;
    show_open(app);
    for (int side = 0; side < 2 && asked->files[0]; side++) {
        fsk_bitmap picture = show_load_picture(app, side);
        if (side == 0) sample_set_default_size(app, picture.width, picture.height);
        /* What is drawn is premultiplied, which rounds translucent colours. So an end that fits is saved as it came. */
        if (app->headless && asked->progress == (float)side && asked->background.a == 0 &&
            picture.width == app->width && picture.height == app->height)
            app->picture = picture;
        else sample_free_picture(app, &picture);
    }
    show_configure(self, self->effect);
    if (!app->headless) asked->background.a = 1;
    for (size_t i = 0; i < GALLERY_CARDS && !asked->files[0] && !asked->effect; i++)
        fsk_transition_create(self->canvas, fsk_transition_built_in(i), &self->cards[i]);
}

static void swap_pictures(show *self) {
    fsk_transition_source from = self->pictures.from;
    self->pictures.from = self->pictures.to;
    self->pictures.to = from;
}

/* It plays from one picture to the other, and then from that to the first. */
static float play(sample *app, const sample_frame *frame) {
    show *self = app->state;
    self->paused ^= sample_key_pressed(app, ' ');
    if (!self->paused) self->clock += (frame->time - self->last_time) / self->asked.duration;
    self->last_time = frame->time;
    if (self->dragging) self->clock = HOLD + fminf(fmaxf(self->pointer * frame->scale / (float)frame->width, 0), 1);
    if (self->clock > 1 + HOLD) {
        self->clock = fmod(self->clock, 1 + HOLD);
        swap_pictures(self);
    }
    return (float)(self->clock - HOLD);
}

static void draw_frame(sample *app, sample_frame *frame) {
    show *self = app->state;
#ifdef WITH_DESKTOP
    if (!app->headless) desktop_watch_effect(app, frame->time);
#endif
    float progress = self->asked.progress >= 0 ? self->asked.progress : app->headless ? 0.5f : play(app, frame);
    if (self->cards[0]) draw_gallery(self, frame, progress);
    else show_draw(self, frame, progress);
    if (self->asked.progress >= 0 || self->paused) frame->sleep = 0.1;
}

static void on_mouse(sample *app, const sample_mouse *event) {
    show *self = app->state;
    self->dragging = event->held[SAMPLE_BUTTON_LEFT];
    self->pointer = event->x;
}

int main(int argc, char **argv) {
    show state = {0};
    sample_desc desc = {
        .name = "transition",
        .help =
            "Turns one picture into another. Drag to move through it; Space pauses. An effect's file is loaded again\n"
            "when it changes. With --out frame%03d.png it saves --frames pictures, from the one end to the other,\n"
            "and with --raw it joins two videos over that many (default: 30).",
        .state = &state,
        .start = start,
        .init = init,
        .frame = draw_frame,
        .shutdown = show_close,
        .mouse = on_mouse,
    };
    request_describe(&state.asked, &desc);
#ifdef WITH_DESKTOP
    return desktop_run(desc, argc, argv);
#else
    return sample_run(&desc, argc, argv);
#endif
}
