/*
 * What every sample shares: the options, the device, a window or a picture file, and the frame loop.
 *
 *     int main(int argc, char **argv) {
 *         scene state = {0};
 *         sample_desc desc = {.name = "triangle", .help = "...", .state = &state, .init = init, .frame = frame};
 *         return sample_run(&desc, argc, argv);
 *     }
 *
 * Samples check no results: the first error sent to `host`, which the device has too, is printed and ends the
 * program with status 1. With FRISKET_DEBUG=1 the driver validates, and a warning or a leak also gives status 1.
 *
 * A sample can also run in a browser (docs/browser.md), where the page gives it a command line. There it has no
 * frisket::codecs, text or compiler: it reads pictures with sample_load_picture(), and is never headless.
 */
#ifndef FRISKET_SAMPLE_H
#define FRISKET_SAMPLE_H

#include <frisket/backends.h>
#include <frisket/codecs.h>

#define SAMPLE_COUNT(array) (sizeof(array) / sizeof *(array))
#define SAMPLE_BACKGROUND ((fsk_color){0.08F, 0.09F, 0.12F, 1})

enum { SAMPLE_MAX_OPTIONS = 12, SAMPLE_MAX_ARGUMENTS = 4, SAMPLE_KEY_COUNT = 512, SAMPLE_GO_ON = -1 };

typedef struct sample sample;

/* How a phone is held: degrees, as the W3C DeviceOrientation specification has them. */
typedef struct sample_orientation {
    bool known;    /* False on the desktop, and until a sensor has reported. */
    bool absolute; /* Alpha counts from north, and not from wherever the phone pointed at first. */
    float alpha, beta, gamma;
    float screen; /* The Screen Orientation angle: 90 when the phone has been turned anticlockwise. */
} sample_orientation;

typedef struct sample_frame {
    fsk_render_target target; /* RGBA8, taken to be premultiplied when it is saved. */
    int32_t width, height;    /* In pixels. */
    float scale;              /* Pixels per logical unit; 1 without a window. */
    double time;              /* Seconds since the first frame; `index` / 60 without a window. */
    int64_t index;
    float pointer_x, pointer_y;     /* In pixels; -1 when it is not over the window. */
    float wheel;                    /* Notches turned since the last frame; up is positive. */
    sample_orientation orientation; /* The latest, if the sample has `follows_orientation`. A change ends `sleep`. */
    uint32_t stencil_refs, clip_stamps; /* For the sample to fill in, for --stats. */
    /* For the sample to set: the next frame waits this many seconds, or less if there is input. INFINITY is allowed. */
    double sleep;
    bool unchanged; /* For the sample to set if it drew nothing: the window goes on showing the frame before. */
} sample_frame;

typedef enum sample_mouse_action {
    SAMPLE_MOUSE_MOVE,
    SAMPLE_MOUSE_PRESS,
    SAMPLE_MOUSE_RELEASE,
    SAMPLE_MOUSE_WHEEL,
    SAMPLE_MOUSE_LEAVE, /* The pointer has left the window. Moves go on coming while a button is held. */
    SAMPLE_MOUSE_PINCH, /* Two fingers, in a browser. One finger is the left button, which a second one releases. */
} sample_mouse_action;

typedef enum sample_button { SAMPLE_BUTTON_LEFT, SAMPLE_BUTTON_RIGHT, SAMPLE_BUTTON_MIDDLE } sample_button;

typedef struct sample_mouse {
    sample_mouse_action action;
    float x, y;           /* In logical units: pixels over the frame's `scale`. */
    float dx, dy;         /* Of a move: from where the event before was. */
    float wheel;          /* Notches; up is positive. */
    float pinch;          /* The fingers' distance over what it was at the event before: above 1 as they spread. */
    sample_button button; /* That was pressed or released. */
    bool held[3];         /* By button, after this event. */
    bool shift;
} sample_mouse;

typedef struct sample_list {
    const char *values[64];
    size_t count;
} sample_list;

/* `--name` sets `*flag`; or, if there is a `value_name`, `--name VALUE` sets `*value`. */
typedef struct sample_option {
    const char *name, *value_name, *help;
    bool *flag;
    const char **value;
    sample_list *list; /* In place of `value`, for an option that can be repeated. */
} sample_option;

/* A positional argument. One that is left out keeps the value it had. */
typedef struct sample_argument {
    const char *name, *help;
    const char **value;
    bool required;
} sample_argument;

typedef struct sample_desc {
    const char *name; /* Without "frisket-". */
    const char *help;
    sample_option options[SAMPLE_MAX_OPTIONS];
    sample_argument arguments[SAMPLE_MAX_ARGUMENTS];
    const char *files_help;   /* In place of arguments, the sample takes one or more files. */
    bool files_optional;      /* Or none. */
    bool follows_orientation; /* It reads the frame's `orientation`, so a browser turns the sensors on. */
    int32_t width, height;    /* Default: 960 by 540. */
    fsk_format depth_stencil; /* Default: none. */
    int32_t sample_count;     /* Default, and wherever the device lacks this count: 1. */
    void *state;

    /* Comes before there is a device. It returns SAMPLE_GO_ON, or a status with which the run ends. Optional. */
    int (*start)(sample *app);
    void (*init)(sample *app); /* Has the device; comes before the window or target is made. Optional. */
    void (*frame)(sample *app, sample_frame *frame);
    void (*shutdown)(sample *app);      /* Optional. */
    void (*abandon)(const sample *app); /* Comes in its place if the run fails, perhaps on another thread. Optional. */
    /* Gets every event in order, between frames, and none before the first. Optional. */
    void (*mouse)(sample *app, const sample_mouse *event);
} sample_desc;

struct sample {
    const sample_desc *desc;
    void *state; /* From `desc`. */
    fsk_host host;
    fsk_device *device;
    bool headless;
    fsk_bitmap picture; /* If a headless sample sets this, it is saved in place of the last frame, and then freed. */

    /* What the command line asked for. */
    char **files;
    size_t file_count;
    const char *backend; /* NULL for the default. */
    const char *out;     /* NULL for a window. */
    int32_t width, height;
    int32_t frames; /* 0 if not given: one without a window, else until it is closed. */
    bool size_given, stats, debug;

    /* The runner's own. */
    bool keys[SAMPLE_KEY_COUNT];
    bool warned, trying_display;
    char default_out[128];
};

/* Runs a sample, and returns its exit status. */
int sample_run(const sample_desc *desc, int argc, char **argv);

/* In `init`: replaces the default size, with a photo's own for example. --size still wins. */
void sample_set_default_size(sample *app, int32_t width, int32_t height);

/* Reads a picture, upright and in straight alpha: a PNG or JPEG file, or in a browser one that the page has decoded. */
fsk_bitmap sample_load_picture(const sample *app, const char *name);

/* Frees a picture that was loaded, or whose pixels came from sample_allocate(), and zeroes it. */
void sample_free_picture(const sample *app, fsk_bitmap *picture);

/* Whether a key went down since the last frame. Keys are GLFW's codes, so 'A' to 'Z', '0' to '9' and ' ' work. */
bool sample_key_pressed(const sample *app, int key);

/* The square at `index`, in reading order, of a grid that is centred in the frame: a viewport for one panel. */
fsk_viewport sample_panel(const sample_frame *frame, int32_t columns, int32_t rows, int32_t index);

/* Print one line and exit: with status 1, for bad input; and with status 2, for wrong usage. */
_Noreturn void sample_fail(const sample *app, const char *format, ...) FSK_PRINTF(2);
_Noreturn void sample_fail_usage(const sample *app, const char *format, ...) FSK_PRINTF(2);

/* Reads an option's value, which must be a whole number above 0. */
int32_t sample_read_count(const sample *app, const char *option, const char *text);

/* Reads WxH. Returns what follows it, or NULL. */
const char *sample_read_size(const char *text, int32_t *width, int32_t *height);

/* Zeroed memory, for fsk_host_free(). It never returns NULL. */
void *sample_allocate(const sample *app, size_t count, size_t item_size);

/* ---- The steps of sample_run(), for a sample that makes its own context and runs its own loop ---- */

/* Reads the command line into `app`, and sets up its host. It exits after --help or wrong usage. */
void sample_start(sample *app, const sample_desc *desc, int argc, char **argv);

/* The backend, host and validation that were asked for. */
fsk_device_desc sample_device_desc(const sample *app);

/* For when there is no display: sets `headless`, and makes `out` NAME.png unless it was given. */
void sample_go_headless(sample *app);

/* Milliseconds on a steady clock. */
double sample_clock_ms(void);

/* Saves to `out`, and says so if the user did not choose the name. */
void sample_save(const sample *app, const fsk_bitmap *picture);

/* Prints the line for --stats, if that was given, about the frame that `device` last ended. */
void sample_print_stats(const sample *app, const sample_frame *frame, double cpu_ms, double frame_ms);

/* Gives the exit status, once the device is destroyed. */
int sample_finish(const sample *app);

#endif
