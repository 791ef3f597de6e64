/*
 * A device that draws into a <canvas> element through WebGL2, for programs built with Emscripten. Input stays
 * Emscripten's, or the page's. A WebGL context shares nothing, so each canvas has a device of its own.
 *
 * The browser may take a context away at any time. Calls then give FSK_ERROR_DEVICE_LOST: destroy the fsk_web, and
 * create another once the canvas has had its `webglcontextrestored` event.
 */
#ifndef FRISKET_WEB_H
#define FRISKET_WEB_H

#include <frisket/backends.h>

FSK_BEGIN_DECLS

/** A canvas element, its device and its swap chain. */
typedef struct fsk_web fsk_web;

typedef struct fsk_web_desc {
    const char *canvas;       /**< A CSS selector. Default: "canvas", the page's first. */
    fsk_device_desc device;   /**< With no window system or context. */
    fsk_format format;        /**< RGBA8 (the default) or RGBA8_SRGB. */
    fsk_format depth_stencil; /**< Default: none. */
    int32_t sample_count;     /**< Default: 1. */
    bool transparent;         /**< The page shows through, by the picture's premultiplied alpha. */
} fsk_web_desc;

/** Creates a device on a canvas; `desc` may be NULL. A browser with no WebGL2 gives FSK_ERROR_UNAVAILABLE. */
FSK_API fsk_result fsk_web_create(const fsk_web_desc *desc, fsk_web **web);

/** Destroys the device. The canvas stays, and can be given another. NULL is ignored. */
FSK_API void fsk_web_destroy(fsk_web *web);

/** The device, which lives until fsk_web_destroy(). */
FSK_API fsk_device *fsk_web_get_device(const fsk_web *web);

/**
 * Gives the canvas a pixel for each of the screen's that it covers now, and gives the target to draw this frame into.
 * While the canvas is hidden it gives zero and FSK_NOT_READY: skip the frame.
 */
FSK_API fsk_result fsk_web_acquire(fsk_web *web, fsk_render_target *target);

/** Shows the target last acquired, once the program returns to the browser. After a skipped frame it does nothing. */
FSK_API fsk_result fsk_web_present(fsk_web *web);

/** Pixels per CSS pixel in the target last acquired: devicePixelRatio, unless that would be too large to draw. */
FSK_API float fsk_web_get_scale(const fsk_web *web);

FSK_END_DECLS
#endif
