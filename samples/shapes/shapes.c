/*
 * Fills, strokes and paints. Each card is one function, which draws from its own top left.
 * A paint, a stroke and a gradient are plain values: there is nothing to create, bind or free.
 */
#include "page.h"

#include <math.h>

enum { TILE = 64, WHITE = 0xFFFFFF };

typedef struct scene {
    sample_page page;
    fsk_path *heart, *star, *knot; /* Each is round the origin. */
    fsk_image *tile;
} scene;

static void fill_at(fsk_canvas *canvas, const fsk_path *path, float x, float y, fsk_fill_rule rule, fsk_paint paint) {
    fsk_canvas_save(canvas);
    fsk_canvas_translate(canvas, x, y);
    fsk_canvas_fill_path(canvas, path, rule, paint);
    fsk_canvas_restore(canvas);
}

/* The common shapes have calls of their own, and are one quad each. Anything else is a path. */
static void fills(const scene *self) {
    fsk_canvas *canvas = self->page.canvas;
    fsk_canvas_fill_rounded_rect(canvas, (fsk_rect){20, 28, 50, 50}, 12, solid(SKY));
    fsk_canvas_fill_circle(canvas, 110, 53, 26, solid(MINT));
    fsk_canvas_fill_ellipse(canvas, 175, 53, 28, 18, solid(VIOLET));
    fill_at(canvas, self->heart, 45, 126, FSK_FILL_NONZERO, solid(ROSE));
    fill_at(canvas, self->star, 110, 128, FSK_FILL_NONZERO, solid(AMBER));
    fill_at(canvas, self->star, 175, 128, FSK_FILL_EVEN_ODD, solid(AMBER));
}

/* A stroke is painted once even where it overlaps itself, so a translucent one has no dark joints. */
static void strokes(const scene *self) {
    static const fsk_stroke PENS[] = {
        {16, FSK_CAP_BUTT, FSK_JOIN_MITER}, {16, FSK_CAP_ROUND, FSK_JOIN_ROUND}, {16, FSK_CAP_SQUARE, FSK_JOIN_BEVEL}};
    static const uint32_t COLORS[] = {AMBER, ROSE, SKY};
    fsk_canvas *canvas = self->page.canvas;
    fsk_path *zigzag = page_path(&self->page);
    fsk_path_add_svg(zigzag, "M30 52 l32 -24 l32 24 l32 -24 l32 24 l32 -24");
    for (size_t i = 0; i < SAMPLE_COUNT(PENS); i++) {
        fsk_canvas_stroke_path(canvas, zigzag, &PENS[i], fsk_paint_rgb(COLORS[i], 0.8F));
        fsk_canvas_stroke_path(canvas, zigzag, &(fsk_stroke){.hairline = true}, solid(WHITE));
        fsk_canvas_translate(canvas, 0, 48);
    }
}

static void dashes(const scene *self) {
    fsk_canvas *canvas = self->page.canvas;
    float time = self->page.time;
    fsk_canvas_translate(canvas, 110, 92);

    /* A dash of no length, with round caps, is a dot. */
    fsk_stroke dots = {3, FSK_CAP_ROUND, .dashes = (float[]){0, 2 * FSK_PI * 76 / 60}, .dash_count = 2};
    dots.dash_offset = 8 * time;
    fsk_canvas_stroke_circle(canvas, 0, 0, 76, &dots, solid(FAINT));

    float length = fsk_path_get_length(self->knot), head = length * fmodf(0.45F + 0.12F * time, 1);
    fsk_stroke track = {2, .dashes = (float[]){0.006F * length, 0.004F * length}, .dash_count = 2};
    fsk_canvas_stroke_path(canvas, self->knot, &track, solid(VIOLET));

    /* One long dash slides along the path, and a bead keeps to its front. */
    fsk_stroke worm = {7, FSK_CAP_ROUND, FSK_JOIN_ROUND, .dashes = (float[]){0.4F * length, 0.6F * length}, 2};
    worm.dash_offset = 0.4F * length - head;
    fsk_canvas_stroke_path(canvas, self->knot, &worm, solid(MINT));
    fsk_point bead;
    fsk_path_get_point_at(self->knot, head, &bead, NULL);
    fsk_canvas_fill_circle(canvas, bead.x, bead.y, 7, solid(WHITE));
}

static void gradients(const scene *self) {
    fsk_canvas *canvas = self->page.canvas;
    fsk_color amber = fsk_color_rgb(AMBER, 1), rose = fsk_color_rgb(ROSE, 1), violet = fsk_color_rgb(VIOLET, 1);
    fsk_color sky = fsk_color_rgb(SKY, 1), mint = fsk_color_rgb(MINT, 1);

    fsk_gradient_stop dusk[] = {{0, amber}, {0.5F, rose}, {1, violet}};
    fsk_gradient linear = fsk_gradient_linear(30, 18, 98, 86, dusk, 3);
    fsk_canvas_fill_rounded_rect(canvas, (fsk_rect){30, 18, 68, 68}, 16, fsk_paint_gradient(&linear));

    /* From a point off the centre to the rim. */
    fsk_gradient_stop shine[] = {{0, fsk_color_rgb(WHITE, 1)}, {0.35F, sky}, {1, fsk_color_rgb(0x23308F, 1)}};
    fsk_gradient radial = fsk_gradient_radial(156, 52, 36, shine, 3);
    radial.start = (fsk_point){144, 38};
    fsk_canvas_fill_circle(canvas, 156, 52, 35, fsk_paint_gradient(&radial));

    fsk_gradient_stop wheel[] = {{0, amber}, {0.2F, rose}, {0.4F, violet}, {0.6F, sky}, {0.8F, mint}, {1, amber}};
    fsk_gradient conic = fsk_gradient_conic(64, 132, self->page.time, wheel, 6);
    fsk_canvas_stroke_circle(canvas, 64, 132, 27, &(fsk_stroke){16}, fsk_paint_gradient(&conic));

    fsk_gradient_stop sea[] = {{0, mint}, {1, fsk_color_rgb(0x1B5E8C, 1)}};
    fsk_gradient ripples = fsk_gradient_radial(122, 166, 12, sea, 2);
    ripples.extend = FSK_EXTEND_REFLECT;
    fsk_canvas_fill_rounded_rect(canvas, (fsk_rect){122, 98, 68, 68}, 16, fsk_paint_gradient(&ripples));
}

/* A pattern has a transform of its own, and paints strokes as it does fills. */
static void patterns(const scene *self) {
    fsk_canvas *canvas = self->page.canvas;
    fsk_pattern upright = {self->tile, {.a = 0.5F, .d = 0.5F, .e = 14, .f = 16}};
    fsk_canvas_fill_rounded_rect(canvas, (fsk_rect){14, 16, 192, 64}, 8, fsk_paint_pattern(&upright));

    float angle = 0.5F + 0.2F * self->page.time, c = 0.25F * cosf(angle), s = 0.25F * sinf(angle);
    fsk_pattern turned = {self->tile, {c, s, -s, c, 110, 128}};
    fsk_path *wave = page_path(&self->page);
    fsk_path_add_svg(wave, "M32 138 C58 100 84 110 110 128 S162 156 188 118");
    fsk_canvas_stroke_path(canvas, wave, &(fsk_stroke){36, FSK_CAP_ROUND}, fsk_paint_pattern(&turned));
}

static void blend_modes(const scene *self) {
    static const char *const NAMES[] = {"normal", "multiply",   "screen",     "overlay",    "darken",     "lighten",
                                        "dodge",  "burn",       "hard light", "soft light", "difference", "exclusion",
                                        "hue",    "saturation", "color",      "luminosity"};
    fsk_canvas *canvas = self->page.canvas;
    fsk_gradient_stop stops[] = {{0, fsk_color_rgb(0x9BE8FF, 1)}, {1, fsk_color_rgb(0x3B2A9E, 1)}};
    for (int i = 0; i < 16; i++) {
        int column = i % 8, row = i / 8;
        float x = (float)(15 + 54 * column), y = (float)(16 + 80 * row);
        fsk_gradient backdrop = {.start = {x, y}, .end = {x, y + 54}, .stops = stops, .stop_count = 2};
        fsk_canvas_fill_rounded_rect(canvas, (fsk_rect){x, y, 48, 54}, 8, fsk_paint_gradient(&backdrop));

        fsk_canvas_set_composite(canvas,
                                 (fsk_composite)(i ? FSK_COMPOSITE_MULTIPLY + i - 1 : FSK_COMPOSITE_SOURCE_OVER));
        fsk_canvas_fill_circle(canvas, x + 24, y + 27, 19, solid(0xFF8A3D));
        fsk_canvas_set_composite(canvas, FSK_COMPOSITE_SOURCE_OVER);
        page_text(&self->page, NAMES[i], x + 24, y + 68, (fsk_text_style){.size = 9.5F, FSK_TEXT_ALIGN_CENTER}, FAINT);
    }
}

/* The shadow of a rounded rectangle or a circle is one more quad. Any other shape's is blurred in a small layer. */
static void shadows(const scene *self) {
    fsk_canvas *canvas = self->page.canvas;
    fsk_canvas_fill_rounded_rect(canvas, (fsk_rect){14, 16, 192, 80}, 8, solid(INK));
    for (int i = 0; i < 3; i++) {
        float lift = (float)(1 + 3 * i);
        fsk_canvas_set_shadow(canvas, (fsk_shadow){fsk_color_rgb(0x1A2550, 0.45F), {0, lift}, .blur = 2 * lift});
        fsk_canvas_fill_rounded_rect(canvas, (fsk_rect){(float)(28 + 60 * i), 31, 44, 44}, 10, solid(WHITE));
    }

    /* With no offset, a shadow is a glow. */
    float glow = 14 + 4 * sinf(3 * self->page.time);
    fsk_canvas_set_shadow(canvas, (fsk_shadow){fsk_color_rgb(ROSE, 1), .blur = glow});
    fill_at(canvas, self->heart, 68, 136, FSK_FILL_NONZERO, solid(ROSE));
    fsk_canvas_set_shadow(canvas, (fsk_shadow){fsk_color_rgb(0x00B4FF, 1), .blur = glow});
    fsk_canvas_stroke_circle(canvas, 152, 136, 20, &(fsk_stroke){6}, solid(0xBFEBFF));
}

static void draw(sample *app, sample_frame *frame) {
    static const struct {
        void (*draw)(const scene *self);
        int column, row, span;
        const char *title, *caption;
    } CARDS[] = {
        {fills, 0, 0, 1, "Fills", "Shapes, paths and both fill rules"},
        {strokes, 1, 0, 1, "Strokes", "Caps, joins and hairlines"},
        {dashes, 2, 0, 1, "Dashes", "Offsets, and the point at a length"},
        {gradients, 3, 0, 1, "Gradients", "Linear, radial, conic, reflected"},
        {patterns, 0, 1, 1, "Patterns", "Any image, under any transform"},
        {blend_modes, 1, 1, 2, "Blend modes", "The sixteen of CSS: one orange disc over one blue gradient"},
        {shadows, 3, 1, 1, "Shadows", "Under any fill or stroke"},
    };
    scene *self = app->state;
    page_begin(&self->page, app, frame);
    page_title(&self->page, "Shapes", "Antialiased by coverage, with no multisampling");
    for (size_t i = 0; i < SAMPLE_COUNT(CARDS); i++) {
        page_begin_card(&self->page, CARDS[i].column, CARDS[i].row, CARDS[i].span, CARDS[i].title, CARDS[i].caption);
        CARDS[i].draw(self);
        fsk_canvas_restore(self->page.canvas);
    }
    page_end(&self->page, frame);
}

/* Petals, where a circle round the tile's centre overlaps those round its corners. */
static void make_tile(scene *self) {
    static const float GROUND[] = {70, 52, 160}, PETAL[] = {255, 180, 84};
    uint8_t pixels[TILE][TILE][4];
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            float half = TILE / 2.0F, u = fabsf((float)x + 0.5F - half), v = fabsf((float)y + 0.5F - half);
            float depth = half - fmaxf(hypotf(u, v), hypotf(half - u, half - v));
            float petal = fminf(fmaxf(depth + 0.5F, 0), 1);
            for (int c = 0; c < 3; c++) pixels[y][x][c] = (uint8_t)lroundf(GROUND[c] + petal * (PETAL[c] - GROUND[c]));
            pixels[y][x][3] = 255;
        }
    }
    fsk_image_create(self->page.canvas, &(fsk_image_desc){"tile", TILE, TILE, pixels}, &self->tile);
}

static void init(sample *app) {
    scene *self = app->state;
    page_create(app, &self->page);
    make_tile(self);

    fsk_path_create(&app->host, &self->heart);
    fsk_path_add_svg(self->heart,
                     "M0 -14 C-8 -32 -27 -24 -27 -8 C-27 6 -10 17 0 25 C10 17 27 6 27 -8 C27 -24 8 -32 0 -14z");

    /* A line with no point before it starts the contour. */
    fsk_path_create(&app->host, &self->star);
    for (int i = 0; i < 5; i++) {
        float angle = 0.8F * FSK_PI * (float)i;
        fsk_path_line_to(self->star, 30 * sinf(angle), -30 * cosf(angle));
    }

    fsk_path_create(&app->host, &self->knot);
    for (int i = 0; i < 240; i++) {
        float t = 2 * FSK_PI * (float)i / 240;
        fsk_path_line_to(self->knot, 21 * (sinf(t) + 2 * sinf(2 * t)), 21 * (cosf(t) - 2 * cosf(2 * t)));
    }
    fsk_path_close(self->knot);
}

static void destroy(sample *app) {
    scene *self = app->state;
    fsk_path_destroy(self->heart);
    fsk_path_destroy(self->star);
    fsk_path_destroy(self->knot);
    page_destroy(&self->page); /* The canvas takes its images with it. */
}

int main(int argc, char **argv) {
    scene state = {0};
    sample_desc desc = {
        .name = "shapes",
        .help = "Fills, strokes, dashes, gradients, patterns, blend modes and shadows.",
        .width = 960,
        .height = 540,
        .depth_stencil = FSK_FORMAT_D24_S8,
        .state = &state,
        .init = init,
        .frame = draw,
        .shutdown = destroy,
    };
    return sample_run(&desc, argc, argv);
}
