/*
 * Transitions: an effect that turns one picture into another, written as those of the gl-transitions collection are.
 *
 *     fsk_transition_create(canvas, "wipe", &wipe);
 *     fsk_transition_set_text(wipe, "direction", "0, -1");
 *     ...
 *     fsk_transition_frame frame = {.from.image = day, .to.image = night, .progress = 0.25f};
 *     fsk_canvas_draw_transition(canvas, wipe, (fsk_rect){0, 0, 400, 300}, &frame);
 *
 * The built-in effects need no shader compiler. <frisket/effects.h> loads any other. docs/transitions.md has the rules.
 */
#ifndef FRISKET_TRANSITION_H
#define FRISKET_TRANSITION_H

#include <frisket/canvas.h>

FSK_BEGIN_DECLS

typedef struct fsk_transition fsk_transition;

enum {
    FSK_MAX_EFFECT_BYTES = 1 << 19,
    FSK_MAX_EFFECT_PARAMETERS = 64,
    FSK_MAX_EFFECT_TEXTURES = 8, /**< Among those. */
    FSK_MAX_EFFECT_NAME = 63,    /**< Bytes in a parameter's name. */
};

/** The name of a built-in effect, or NULL if `index` is past the last. */
FSK_API const char *fsk_transition_built_in(size_t index);

/** Creates a built-in effect for this canvas to draw. It follows the canvas to another device. */
FSK_API fsk_result fsk_transition_create(fsk_canvas *canvas, const char *name, fsk_transition **transition);

/** Destroys a transition, before its canvas or after. Earlier draws of it still show. NULL is ignored. */
FSK_API void fsk_transition_destroy(fsk_transition *transition);

/* ---- Parameters: an effect's loose uniforms. A change applies to later draws, and a refused one changes nothing. ----
 */

typedef enum fsk_parameter_kind {
    FSK_PARAMETER_FLOAT,
    FSK_PARAMETER_INT,
    FSK_PARAMETER_BOOL,
    FSK_PARAMETER_TEXTURE,
} fsk_parameter_kind;

typedef struct fsk_transition_parameter {
    char name[FSK_MAX_EFFECT_NAME + 1];
    const char *type; /**< As in GLSL, such as "ivec2". */
    fsk_parameter_kind kind;
    size_t count;    /**< Of numbers in its value: 0 for a texture. A matrix's go column by column. */
    float value[16]; /**< It starts as the effect's default, or else as zero. */
} fsk_transition_parameter;

/** A parameter, in the order declared, or NULL if `index` is past the last. It lasts as long as the transition. */
FSK_API const fsk_transition_parameter *fsk_transition_get_parameter(const fsk_transition *transition, size_t index);

/** Sets a parameter to all of its numbers, or to one for them all. An int is whole and within 2^24; a bool is 0 or 1.
 */
FSK_API fsk_result fsk_transition_set(fsk_transition *transition, const char *name, const float *values, size_t count);

/** Likewise from text, in any locale: "0.5", "true", "1, 0.5, 0" or "vec3(1, 0.5, 0)". */
FSK_API fsk_result fsk_transition_set_text(fsk_transition *transition, const char *name, const char *value);

/** Sets a texture to one of the canvas's images, which must last through the draws. NULL, as at first, is black. */
FSK_API fsk_result fsk_transition_set_image(fsk_transition *transition, const char *name, fsk_image *image);

/* ---- Drawing ---- */

/** How an image meets a rectangle of another shape. It is centred. */
typedef enum fsk_fit {
    FSK_FIT_COVER,   /**< Fills it, and is cropped. */
    FSK_FIT_CONTAIN, /**< Shows whole, between transparent bars. */
    FSK_FIT_STRETCH,
} fsk_fit;

/** Give an image, which can stand for a texture such as a video's frame; or a layer, as a function that draws it. */
typedef struct fsk_transition_source {
    fsk_image *image;
    /** Draws on transparency, from (0, 0) to the size of the transition's rectangle. It is not called if unseen. */
    void (*draw)(void *user, fsk_canvas *canvas);
    void *user;
    uint64_t cache_id; /**< Any number but 0 keeps what `draw` drew, as fsk_layer::cache_id does... */
    bool redraw;       /**< ...until this says that it has changed. */
} fsk_transition_source;

typedef struct fsk_transition_frame {
    fsk_transition_source from, to;
    float progress; /**< At 0 or below exactly `from` shows, and at 1 or above exactly `to`, whatever the effect. */
    fsk_fit fit;
} fsk_transition_frame;

/** Draws one frame of a transition over `rect` as an image would be, under all of the canvas's state. */
FSK_API void fsk_canvas_draw_transition(fsk_canvas *canvas, fsk_transition *transition, fsk_rect rect,
                                        const fsk_transition_frame *frame);

/** Draws a whole frame of the canvas, which must have none open: the transition, over all of `target`. */
FSK_API fsk_result fsk_transition_render(fsk_transition *transition, const fsk_canvas_frame *target,
                                         const fsk_transition_frame *frame);

/* ---- The two steps on either side of compiling an effect, for a program that packs its effects beforehand ---- */

/** Turns an effect into both stages of a Frisket shader, as text for fsk_host_free(). Messages name `path`. */
FSK_API fsk_result fsk_transition_translate(const fsk_host *host, const char *path, fsk_data effect, char **shader);

/** Creates a transition from an effect, whose parameters it reads, and the pack that was made from its translation. */
FSK_API fsk_result fsk_transition_create_packed(fsk_canvas *canvas, const char *path, fsk_data effect, fsk_data pack,
                                                fsk_transition **transition);

FSK_END_DECLS
#endif
