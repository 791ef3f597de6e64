/*
 * The canvas: immediate 2D drawing, antialiased, and clipped to any path.
 *
 *     fsk_canvas_begin(canvas, &(fsk_canvas_frame){.target = target});
 *     fsk_canvas_clip_path(canvas, star, 0);
 *     fsk_canvas_draw_image(canvas, photo, (fsk_rect){0, 0, 400, 300});
 *     fsk_canvas_end(canvas);
 *
 * It behaves as HTML Canvas 2D does unless a comment says otherwise. The origin is the top left, colours are sRGB
 * with straight alpha, and what is drawn is premultiplied. A draw with a NaN or an infinity in its shape, colour or
 * transform is ignored, and a clip with one is empty.
 *
 * The calls between begin and end return nothing. The first that fails sends its message to the device's host, the
 * rest of the frame is skipped, and fsk_canvas_end() returns the error. The next frame starts afresh.
 *
 * The canvas opens passes of its own during any of its calls, so the caller must have none open.
 * <frisket/layers.h> has groups, filters and masks, and ways to mix in device draws.
 */
#ifndef FRISKET_CANVAS_H
#define FRISKET_CANVAS_H

#include <frisket/device.h>
#include <frisket/paint.h>

FSK_BEGIN_DECLS

typedef struct fsk_canvas fsk_canvas;

/** Creates a canvas, which must be destroyed before its device. It builds what it needs on first use. */
FSK_API fsk_result fsk_canvas_create(fsk_device *device, fsk_canvas **canvas);

/** Destroys a canvas, and those of its images that are left. An open frame is dropped. NULL is ignored. */
FSK_API void fsk_canvas_destroy(fsk_canvas *canvas);

/** The device that it draws with, or NULL. */
FSK_API fsk_device *fsk_canvas_get_device(const fsk_canvas *canvas);

/**
 * Moves a canvas to another device, between frames, with its images and the scenes that it draws. The old device may
 * be lost, and can be destroyed afterwards. With NULL the canvas has none, for when the old one has to go before the
 * new one can be made. The devices' hosts must have the same allocator. After a failure it is still on the old one.
 */
FSK_API fsk_result fsk_canvas_set_device(fsk_canvas *canvas, fsk_device *device);

/**
 * Frees working memory, caches and cached layers now, between frames: before a long sleep, for example. A canvas that
 * goes on drawing gives memory back by itself, 120 frames after a spike.
 */
FSK_API fsk_result fsk_canvas_trim(fsk_canvas *canvas);

/* ---- Frames ---- */

/** Give a render target or a texture. */
typedef struct fsk_canvas_frame {
    /**
     * The canvas draws into its first colour attachment, and overwrites its stencil. For a target with no stencil
     * it brings its own, and then draws into the resolved texture if the target is multisampled.
     */
    fsk_render_target target;
    fsk_texture texture; /**< With the attachment usage. Its first level and layer are drawn into. */
    float pixel_ratio;   /**< Pixels per unit. Default: 1. */
    fsk_load load;       /**< FSK_LOAD_KEEP draws over what is there, and leaves the target's depth alone. */
    fsk_color clear;     /**< Default: transparent. */
} fsk_canvas_frame;

/** Starts a frame, with no transform, no clip and no saved states. */
FSK_API fsk_result fsk_canvas_begin(fsk_canvas *canvas, const fsk_canvas_frame *frame);

/** Ends the frame and hands the last of it to the device. Presenting and fsk_device_end_frame() are the caller's. */
FSK_API fsk_result fsk_canvas_end(fsk_canvas *canvas);

/** How many frames have ended since it came to its device. Caches that serve a canvas can age by this. */
FSK_API uint64_t fsk_canvas_count_frames(const fsk_canvas *canvas);

/** How the clips of the open or the last frame used the stencil. The device's statistics have the draws. */
typedef struct fsk_canvas_stats {
    uint32_t stencil_refs; /**< Waves: groups of clips that shared a ref. It can pass 255. */
    uint32_t clip_stamps;  /**< Clips that were written into the stencil. */
    uint32_t clip_repairs; /**< Parts of those that were written again, after another had landed on them. */
} fsk_canvas_stats;

/** Gives the counts so far. */
FSK_API fsk_canvas_stats fsk_canvas_get_stats(const fsk_canvas *canvas);

/** For debugging: paints each pixel, whatever the clip, in a colour that stands for its stencil ref, if it has one. */
FSK_API void fsk_canvas_show_stencil(fsk_canvas *canvas, float opacity);

/* ---- State ---- */

/** Saves the transform, clip, global alpha, operator, shadow and image filter. Only memory limits the depth. */
FSK_API void fsk_canvas_save(fsk_canvas *canvas);

/** Goes back to the state last saved. With none saved it does nothing. */
FSK_API void fsk_canvas_restore(fsk_canvas *canvas);

/** Moves the origin. */
FSK_API void fsk_canvas_translate(fsk_canvas *canvas, float x, float y);

/** Scales about the origin. */
FSK_API void fsk_canvas_scale(fsk_canvas *canvas, float x, float y);

/** Turns clockwise about the origin. */
FSK_API void fsk_canvas_rotate(fsk_canvas *canvas, float radians);

/** Applies `matrix` to what is drawn, before the present transform. Under one that is not finite, shapes are empty. */
FSK_API void fsk_canvas_transform(fsk_canvas *canvas, fsk_matrix matrix);

/** Replaces the transform. The pixel ratio still applies after it. */
FSK_API void fsk_canvas_set_transform(fsk_canvas *canvas, fsk_matrix matrix);

/** The transform, without the pixel ratio. */
FSK_API fsk_matrix fsk_canvas_get_transform(const fsk_canvas *canvas);

/** Multiplies the alpha of each later draw. It starts at 1, and is clamped to 0..1. */
FSK_API void fsk_canvas_set_global_alpha(fsk_canvas *canvas, float alpha);

/** Chooses how later draws meet what is there. It starts as FSK_COMPOSITE_SOURCE_OVER. */
FSK_API void fsk_canvas_set_composite(fsk_canvas *canvas, fsk_composite composite);

/**
 * Gives each later draw a shadow, unless that would lie exactly under it. That of a rectangle, rounded rectangle or
 * circle in one colour is worked out directly; any other costs a small layer.
 */
FSK_API void fsk_canvas_set_shadow(fsk_canvas *canvas, fsk_shadow shadow);

/* ---- Filling ---- */

/** Makes a rectangle transparent, within the clip, whatever the global alpha, operator and shadow. */
FSK_API void fsk_canvas_clear_rect(fsk_canvas *canvas, fsk_rect rect);

/** Fills a rectangle. */
FSK_API void fsk_canvas_fill_rect(fsk_canvas *canvas, fsk_rect rect, fsk_paint paint);

/** Fills a rectangle with round corners. The radius shrinks to fit. */
FSK_API void fsk_canvas_fill_rounded_rect(fsk_canvas *canvas, fsk_rect rect, float radius, fsk_paint paint);

/** Fills a circle. */
FSK_API void fsk_canvas_fill_circle(fsk_canvas *canvas, float center_x, float center_y, float radius, fsk_paint paint);

/** Fills an ellipse. */
FSK_API void fsk_canvas_fill_ellipse(fsk_canvas *canvas, float center_x, float center_y, float radius_x, float radius_y,
                                     fsk_paint paint);

/** Fills a path, closing its open contours. The path may be changed as soon as this returns. */
FSK_API void fsk_canvas_fill_path(fsk_canvas *canvas, const fsk_path *path, fsk_fill_rule rule, fsk_paint paint);

/* ---- Stroking ---- */

/**
 * Strokes a path, under the present transform. `stroke` may be NULL, for a solid line 1 unit wide. Where a stroke
 * crosses itself it is still painted once. The path and the dashes may be changed as soon as this returns.
 */
FSK_API void fsk_canvas_stroke_path(fsk_canvas *canvas, const fsk_path *path, const fsk_stroke *stroke,
                                    fsk_paint paint);

/** Strokes a straight line. */
FSK_API void fsk_canvas_stroke_line(fsk_canvas *canvas, float x0, float y0, float x1, float y1,
                                    const fsk_stroke *stroke, fsk_paint paint);

/** Strokes a rectangle's border. Half of the width lies outside it. */
FSK_API void fsk_canvas_stroke_rect(fsk_canvas *canvas, fsk_rect rect, const fsk_stroke *stroke, fsk_paint paint);

/** Strokes the border of a rectangle with round corners. The radius shrinks to fit. */
FSK_API void fsk_canvas_stroke_rounded_rect(fsk_canvas *canvas, fsk_rect rect, float radius, const fsk_stroke *stroke,
                                            fsk_paint paint);

/** Strokes a circle. Dashes go clockwise from its rightmost point. */
FSK_API void fsk_canvas_stroke_circle(fsk_canvas *canvas, float center_x, float center_y, float radius,
                                      const fsk_stroke *stroke, fsk_paint paint);

/* ---- Clipping ---- */

/** FSK_CLIP_ bits. 0 is a smooth clip to the inside, by the nonzero rule. */
typedef uint32_t fsk_clip_flags;

enum {
    FSK_CLIP_EVEN_ODD = 1 << 0,
    FSK_CLIP_HARD = 1 << 1,    /**< No antialiasing: a pixel is inside if the shape covers at least half of it. */
    FSK_CLIP_INVERSE = 1 << 2, /**< Keeps the outside. */
};

/** Narrows the clip to a path, until the next restore. Only memory limits how many clips there are, and how deep. */
FSK_API void fsk_canvas_clip_path(fsk_canvas *canvas, const fsk_path *path, fsk_clip_flags flags);

/** Narrows the clip to a rectangle. */
FSK_API void fsk_canvas_clip_rect(fsk_canvas *canvas, fsk_rect rect, fsk_clip_flags flags);

/** Narrows the clip to a rectangle with round corners. */
FSK_API void fsk_canvas_clip_rounded_rect(fsk_canvas *canvas, fsk_rect rect, float radius, fsk_clip_flags flags);

/** Narrows the clip to a circle. */
FSK_API void fsk_canvas_clip_circle(fsk_canvas *canvas, float center_x, float center_y, float radius,
                                    fsk_clip_flags flags);

/* ---- Images ---- */

/**
 * Give pixels and their size, or a texture. So that it outlives a lost device, an image keeps a copy of its pixels in
 * host memory. `borrow_pixels` or `restore` spares it that.
 */
typedef struct fsk_image_desc {
    const char *label;
    int32_t width, height; /**< Up to 1,048,576 each, whatever the device's texture limit. */
    const void *pixels;    /**< RGBA8, top row first. They are copied. */
    size_t row_stride;     /**< A multiple of 4. Default: tight rows. */
    bool premultiplied;    /**< Default: straight alpha. */
    bool no_mipmaps;       /**< Saves memory, and time in each update, for an image that is never shrunk much. */
    /**
     * The caller's own 2D texture, premultiplied and not in an sRGB format, with its own mipmaps if it has any.
     * It is read at some time up to fsk_canvas_end(), and must last and not change until then.
     */
    fsk_texture texture;

    bool borrow_pixels; /**< The pixels, and those of each update, last unchanged until the next update or the end. */
    /**
     * Is called when the image is drawn and the device lacks it. It returns what fsk_image_update() or
     * fsk_image_set_texture() does, or another error to fail the frame with, and makes no other call on the canvas.
     */
    fsk_result (*restore)(void *user, fsk_image *image);
    void *user;
} fsk_image_desc;

/** Creates an image for this canvas to draw. Small ones share textures, so mixing them costs no draw calls. */
FSK_API fsk_result fsk_image_create(fsk_canvas *canvas, const fsk_image_desc *desc, fsk_image **image);

/** Replaces all the pixels, with others of the same size and kind. Earlier draws keep the old ones. */
FSK_API fsk_result fsk_image_update(fsk_image *image, const void *pixels, size_t row_stride);

/** Gives an image that was made from a texture another one, of any size. Earlier draws keep the old one. */
FSK_API fsk_result fsk_image_set_texture(fsk_image *image, fsk_texture texture);

/** Destroys an image. Earlier draws of it still show. NULL is ignored. */
FSK_API void fsk_image_destroy(fsk_image *image);

/** The whole image as a rectangle: (0, 0) and its size. */
FSK_API fsk_rect fsk_image_get_rect(const fsk_image *image);

typedef enum fsk_image_filter {
    FSK_IMAGE_FILTER_MIPMAPS, /**< Bilinear, and from mipmaps when shrunk. */
    FSK_IMAGE_FILTER_BILINEAR,
    FSK_IMAGE_FILTER_NEAREST,
} fsk_image_filter;

/** Chooses how later images are sampled. It starts as FSK_IMAGE_FILTER_MIPMAPS. */
FSK_API void fsk_canvas_set_image_filter(fsk_canvas *canvas, fsk_image_filter filter);

/** Draws a whole image, stretched over `to`. */
FSK_API void fsk_canvas_draw_image(fsk_canvas *canvas, fsk_image *image, fsk_rect to);

/**
 * Draws the texels in `from`, stretched over `to`. Where `from` reaches past the image, nothing is drawn.
 * Texels outside `from` do not bleed in, except through mipmaps whose texels straddle its border.
 */
FSK_API void fsk_canvas_draw_image_part(fsk_canvas *canvas, fsk_image *image, fsk_rect from, fsk_rect to);

FSK_END_DECLS
#endif
