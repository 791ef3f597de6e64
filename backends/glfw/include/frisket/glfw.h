/*
 * Windows that suit the chosen backend, through GLFW. Input stays GLFW's: include <GLFW/glfw3.h> and use
 * the window's handle. As GLFW requires, call these functions on the main thread. A GL context that is current
 * during a call on the device must be one of GLFW's; it is put back afterwards.
 */
#ifndef FRISKET_GLFW_H
#define FRISKET_GLFW_H

#include <frisket/backends.h>

FSK_BEGIN_DECLS

struct GLFWwindow;

/** A device that can show pictures in GLFW's windows. */
typedef struct fsk_glfw fsk_glfw;

/** A GLFW window and its swap chain. */
typedef struct fsk_window fsk_window;

/**
 * Initialises GLFW and creates a device as fsk_device_create() does; `desc` may be NULL.
 * Returns FSK_ERROR_UNAVAILABLE only if there is no display, so that the caller can go on headless.
 * If there is a display but no backend starts on it, the result is FSK_ERROR_UNSUPPORTED.
 */
FSK_API fsk_result fsk_glfw_create(const fsk_device_desc *desc, fsk_glfw **glfw);

/**
 * Closes any windows still open and destroys the device. NULL is ignored. GLFW stays initialised, since
 * the rest of the program may be using it.
 */
FSK_API void fsk_glfw_destroy(fsk_glfw *glfw);

/** The device, which lives until fsk_glfw_destroy(). */
FSK_API fsk_device *fsk_glfw_get_device(const fsk_glfw *glfw);

typedef struct fsk_window_desc {
    const char *title;        /**< UTF-8. Default: "Frisket". */
    int32_t width, height;    /**< In logical units. Default: 960 by 540. */
    fsk_format format;        /**< RGBA8 (the default) or RGBA8_SRGB. */
    fsk_format depth_stencil; /**< Default: none. */
    int32_t sample_count;     /**< Default: 1. */
    bool no_vsync;
} fsk_window_desc;

/** Opens a resizable window; `desc` may be NULL. A device can have several. It resets GLFW's window hints. */
FSK_API fsk_result fsk_window_open(fsk_glfw *glfw, const fsk_window_desc *desc, fsk_window **window);

/** Closes a window. Inside a pass that is refused, and the window stays. NULL is ignored. */
FSK_API fsk_result fsk_window_close(fsk_window *window);

/**
 * Gives the target to draw this frame into, at the window's present size in pixels. While the window has
 * no pixels, it gives zero and FSK_NOT_READY: skip the frame, and wait for events.
 */
FSK_API fsk_result fsk_window_acquire(fsk_window *window, fsk_render_target *target);

/** Shows the target last acquired. After a skipped frame it does nothing. */
FSK_API fsk_result fsk_window_present(fsk_window *window);

/** Pixels per logical unit, on the display that the window is on now. */
FSK_API float fsk_window_get_scale(const fsk_window *window);

/** GLFW's window, for input. Its user pointer and callbacks are the caller's; do not destroy it. */
FSK_API struct GLFWwindow *fsk_window_get_handle(const fsk_window *window);

FSK_END_DECLS
#endif
