/* Choosing what a run does, where there are files to do it with. */
#include "desktop.h"

#include <stdio.h>
#include <string.h>

static void print_parameter(const fsk_transition_parameter *parameter) {
    printf("%s %s", parameter->type, parameter->name);
    for (size_t i = 0; i < parameter->count; i++) {
        fputs(i ? ", " : " = ", stdout);
        if (parameter->kind == FSK_PARAMETER_BOOL) fputs(parameter->value[i] != 0 ? "true" : "false", stdout);
        else printf(parameter->kind == FSK_PARAMETER_INT ? "%.0f" : "%.7g", (double)parameter->value[i]);
    }
    putchar('\n');
}

static void list(sample *app) {
    const show *state = app->state;
    const fsk_transition_parameter *parameter;
    show_configure(state, state->effect);
    for (size_t i = 0; !state->asked.effect && fsk_transition_built_in(i); i++) puts(fsk_transition_built_in(i));
    for (size_t i = 0; (parameter = fsk_transition_get_parameter(state->effect, i)) != NULL; i++)
        print_parameter(parameter);
}

/* A run with neither a window nor the runner's one picture. */
static int run_alone(sample *app, void (*job)(sample *app)) {
    fsk_device_desc desc = sample_device_desc(app);
    app->headless = true;
    fsk_device_create(&desc, &app->device);
    show_open(app);
    job(app);
    show_close(app);
    fsk_device_destroy(app->device);
    return sample_finish(app);
}

int desktop_start(sample *app) {
    show *state = app->state;
    const request *asked = &state->asked;
    effect_file_begin(&state->desktop->effect, app);
    if (asked->start_text && !asked->raw_text) sample_fail_usage(app, "--start needs --raw");
    if (asked->list) {
        app->backend = "null";
        return run_alone(app, list);
    }
    if (!asked->raw_text && app->out && strcmp(app->out, "-") == 0) sample_fail_usage(app, "--out - needs --raw");
    if (!asked->raw_text && !(app->out && sink_find_number(app->out))) return SAMPLE_GO_ON;

    batch_check(app);
    staging files;
    staging_begin(&files, app);
    state->desktop->staging = &files;
    int status = run_alone(app, batch_run);
    staging_end(&files, app, status == 0);
    state->desktop->staging = NULL;
    return status;
}

void desktop_close(sample *app) { effect_file_end(&((show *)app->state)->desktop->effect); }

static void abandon(const sample *app) {
    staging *files = ((const show *)app->state)->desktop->staging;
    if (files) staging_abandon(files);
}

int desktop_run(sample_desc desc, int argc, char **argv) {
    struct desktop desktop = {0};
    show *state = desc.state;
    state->desktop = &desktop;
    desc.abandon = abandon;
    int status = sample_run(&desc, argc, argv);
    state->desktop = NULL;
    return status;
}
