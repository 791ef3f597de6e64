/* The command line, and the messages that end a run. */
#include "sample.h"

#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STATUS_FAILED = 1, STATUS_USAGE = 2 };
enum { DEFAULT_WIDTH = 960, DEFAULT_HEIGHT = 540, COMMON_OPTIONS = 6, FIRST_OPTION = 256 };

/* Not exit(): an error can arrive from inside a driver, whose exit handlers would then wait on their own locks. */
static _Noreturn void stop(const sample *app, int status, const char *format, va_list arguments) {
    fprintf(stderr, "frisket-%s: ", app->desc->name);
    vfprintf(stderr, format, arguments);
    fputs(status == STATUS_USAGE ? "; see --help\n" : "\n", stderr);
    fflush(NULL);
    if (app->desc->abandon) app->desc->abandon(app);
    _Exit(status);
}

void sample_fail(const sample *app, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    stop(app, STATUS_FAILED, format, arguments);
}

void sample_fail_usage(const sample *app, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    stop(app, STATUS_USAGE, format, arguments);
}

static void on_message(void *user, const fsk_message *message) {
    sample *app = user;
    if (message->severity == FSK_SEVERITY_ERROR) {
        if (app->trying_display && message->result == FSK_ERROR_UNAVAILABLE) return;
        sample_fail(app, "%s", message->text);
    }
    if (message->severity != FSK_SEVERITY_WARNING || !app->debug) return;
    fprintf(stderr, "frisket-%s: warning: %s\n", app->desc->name, message->text);
    app->warned = true;
}

static void print_entry(const char *dashes, const char *name, const char *value_name, const char *help) {
    char usage[128];
    snprintf(usage, sizeof usage, "%s%s %s", dashes, name, value_name ? value_name : "");
    printf("  %-24s %s\n", usage, help ? help : "");
}

static size_t count_arguments(const sample_desc *desc) {
    size_t count = 0;
    while (count < SAMPLE_MAX_ARGUMENTS && desc->arguments[count].name) count++;
    return count;
}

static void print_help(const sample_desc *desc, const sample_option *options) {
    const sample_argument *arguments = desc->arguments, *end = arguments + count_arguments(desc);
    printf("Usage: frisket-%s [OPTIONS]", desc->name);
    for (const sample_argument *at = arguments; at < end; at++) printf(at->required ? " %s" : " [%s]", at->name);
    if (desc->files_help) fputs(desc->files_optional ? " [FILE...]" : " FILE...", stdout);
    printf("\n%s\n\n", desc->help);
    if (desc->files_help) print_entry("", "FILE", NULL, desc->files_help);
    for (const sample_argument *at = arguments; at < end; at++) print_entry("", at->name, NULL, at->help);
    for (; options->name; options++) print_entry("--", options->name, options->value_name, options->help);
    printf("\nEscape closes the window. With no display and no --out, the picture goes to %s.png.\n", desc->name);
}

/* Returns the index of the first positional argument. */
static int read_options(const sample *app, const sample_option *options, int argc, char **argv) {
    struct option table[SAMPLE_MAX_OPTIONS + COMMON_OPTIONS + 1] = {0};
    for (int i = 0; options[i].name; i++)
        table[i] = (struct option){options[i].name, options[i].value_name != NULL, NULL, FIRST_OPTION + i};
    for (int found; (found = getopt_long(argc, argv, ":h", table, NULL)) != -1;) {
        if (found == ':') sample_fail_usage(app, "%s needs a value", argv[optind - 1]);
        if (found == '?' && optopt >= FIRST_OPTION)
            sample_fail_usage(app, "--%s takes no value", options[optopt - FIRST_OPTION].name);
        if (found == '?' && optopt) sample_fail_usage(app, "there is no option -%c", optopt);
        if (found == '?') sample_fail_usage(app, "there is no option %s", argv[optind - 1]);
        if (found == 'h' || strcmp(options[found - FIRST_OPTION].name, "help") == 0) {
            print_help(app->desc, options);
            exit(EXIT_SUCCESS);
        }
        const sample_option *option = &options[found - FIRST_OPTION];
        if (option->list && option->list->count == SAMPLE_COUNT(option->list->values))
            sample_fail_usage(app, "--%s is given over %zu times", option->name, option->list->count);
        if (option->list) option->list->values[option->list->count++] = optarg;
        else if (option->value_name) *option->value = optarg;
        else *option->flag = true;
    }
    return optind;
}

static void read_arguments(sample *app, size_t given, char **values) {
    if (app->desc->files_help) {
        if (!given && !app->desc->files_optional) sample_fail_usage(app, "FILE is missing");
        app->files = values;
        app->file_count = given;
        return;
    }
    size_t count = count_arguments(app->desc);
    if (given > count) sample_fail_usage(app, "\"%s\" is one argument too many", values[count]);
    for (size_t i = 0; i < count; i++) {
        const sample_argument *argument = &app->desc->arguments[i];
        if (i < given) *argument->value = values[i];
        else if (argument->required) sample_fail_usage(app, "%s is missing", argument->name);
    }
}

/* Reads a whole number above 0. Returns what follows it, or NULL. */
static const char *read_count(const char *text, int32_t *count) {
    if (*text < '0' || *text > '9') return NULL;
    char *end;
    long long value = strtoll(text, &end, 10);
    if (value < 1 || value > INT32_MAX) return NULL;
    *count = (int32_t)value;
    return end;
}

int32_t sample_read_count(const sample *app, const char *option, const char *text) {
    int32_t count = 0;
    const char *rest = read_count(text, &count);
    if (!rest || *rest) sample_fail_usage(app, "%s takes a whole number above 0, not \"%s\"", option, text);
    return count;
}

const char *sample_read_size(const char *text, int32_t *width, int32_t *height) {
    const char *rest = read_count(text, width);
    return rest && (*rest == 'x' || *rest == 'X') ? read_count(rest + 1, height) : NULL;
}

static void read_size(sample *app, const char *text) {
    const char *rest = sample_read_size(text, &app->width, &app->height);
    if (!rest || *rest) sample_fail_usage(app, "--size takes a width and a height, such as 800x600, not \"%s\"", text);
    app->size_given = true;
}

static void check_backend(const sample *app) {
    static const char *const NAMES[] = {"auto", "vulkan", "gl", "gles", "null"};
    for (size_t i = 0; i < SAMPLE_COUNT(NAMES); i++)
        if (strcmp(app->backend, NAMES[i]) == 0) return;
    sample_fail_usage(app, "--backend takes auto, vulkan, gl, gles or null, not \"%s\"", app->backend);
}

void sample_start(sample *app, const sample_desc *desc, int argc, char **argv) {
    const char *debug = getenv("FRISKET_DEBUG"), *size = NULL, *frames = NULL;
    *app = (sample){.desc = desc,
                    .state = desc->state,
                    .host = {.on_message = on_message, .user = app},
                    .width = desc->width ? desc->width : DEFAULT_WIDTH,
                    .height = desc->height ? desc->height : DEFAULT_HEIGHT,
                    .debug = debug && *debug && strcmp(debug, "0") != 0};
    const sample_option common[COMMON_OPTIONS] = {
        {"backend", "NAME", "auto, vulkan, gl, gles or null (default: FRISKET_BACKEND, else auto)",
         .value = &app->backend},
        {"out", "FILE.png", "draw without a window, and save the last frame", .value = &app->out},
        {"size", "WxH", "the size of the picture or window", .value = &size},
        {"frames", "N", "stop after N frames (default: 1 without a window)", .value = &frames},
        {"stats", NULL, "print one line of JSON about the last frame", .flag = &app->stats},
        {"help", NULL, "show this help"},
    };
    sample_option options[SAMPLE_MAX_OPTIONS + COMMON_OPTIONS + 1] = {0};
    size_t own = 0;
    for (; own < SAMPLE_MAX_OPTIONS && desc->options[own].name; own++) options[own] = desc->options[own];
    memcpy(&options[own], common, sizeof common);

    int first = read_options(app, options, argc, argv);
    read_arguments(app, (size_t)(argc - first), argv + first);
    if (app->backend) check_backend(app);
    if (app->out && !*app->out) sample_fail_usage(app, "--out needs a file name");
    if (size) read_size(app, size);
    if (frames) app->frames = sample_read_count(app, "--frames", frames);
    app->headless = app->out != NULL;
}

int sample_finish(const sample *app) {
    if (fflush(stdout) != 0 || ferror(stdout)) sample_fail(app, "cannot write to standard output");
    return app->warned ? STATUS_FAILED : EXIT_SUCCESS;
}
