/* An effect from a file, which is loaded again when it changes. */
#include "desktop.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static const double SECONDS_BETWEEN_LOOKS = 0.1;

static void on_message(void *user, const fsk_message *message) {
    const sample *app = user;
    const effect_file *self = &((const show *)app->state)->desktop->effect;
    if (self->reloading && message->severity == FSK_SEVERITY_ERROR)
        fprintf(stderr, "frisket-transition: %s\n", message->text);
    else self->on_message(user, message);
}

void effect_file_begin(effect_file *self, sample *app) {
    self->on_message = app->host.on_message;
    app->host.on_message = on_message;
}

void effect_file_end(effect_file *self) {
    fsk_compiler_destroy(self->compiler);
    fsk_host_free(NULL, self->text.bytes);
}

bool desktop_load_effect(sample *app) {
    show *state = app->state;
    effect_file *self = &state->desktop->effect;
    const char *path = state->asked.effect;
    if (!path || !strpbrk(path, "./")) return false;
    fsk_compiler_create(&app->host, &self->compiler);
    /* Only a window needs the text, and a pipe can be read but once. */
    struct stat status;
    if (!app->headless && stat(path, &status) == 0 && S_ISREG(status.st_mode))
        fsk_file_read(NULL, path, FSK_MAX_EFFECT_BYTES, NULL, &self->text);
    fsk_transition_load(state->canvas, self->compiler, (fsk_shader_source){path}, &state->effect);
    return true;
}

/* It compares the text, since two saves can share a time stamp. While an editor saves, the file may be gone or empty.
 */
static bool has_changed(effect_file *self, const char *path) {
    fsk_file now;
    fsk_file_read(NULL, path, FSK_MAX_EFFECT_BYTES, NULL, &now);
    bool changed = now.size && (now.size != self->text.size || memcmp(now.bytes, self->text.bytes, now.size) != 0);
    fsk_host_free(NULL, changed ? self->text.bytes : now.bytes);
    if (changed) self->text = now;
    return changed;
}

void desktop_watch_effect(sample *app, double time) {
    show *state = app->state;
    effect_file *self = &state->desktop->effect;
    if (!self->text.bytes || time - self->read_at < SECONDS_BETWEEN_LOOKS) return;
    self->read_at = time;
    if (!has_changed(self, state->asked.effect)) return;

    fsk_transition *effect;
    self->reloading = true;
    if (fsk_transition_load(state->canvas, self->compiler, (fsk_shader_source){state->asked.effect}, &effect) ==
        FSK_OK) {
        show_configure(state, effect);
        fsk_transition_destroy(state->effect);
        state->effect = effect;
        fprintf(stderr, "frisket-transition: loaded %s again\n", state->asked.effect);
    }
    self->reloading = false;
}
