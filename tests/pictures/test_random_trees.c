/* What must hold of any scene, tried on seeded random trees and edits. FRISKET_TEST_SEEDS asks for more of them. */
#include "kit/forest.h"
#include "kit/stage.h"

#ifdef WITH_TEXT
#include "font_files.h"

#include <frisket/scene_text.h>
#endif

#include <math.h>

enum { WIDTH = 200, HEIGHT = 150 };

enum { SHAPES_AND_CLIPS = FOREST_CLIPS | FOREST_ODD_CLIPS | FOREST_DASHES | FOREST_HAIRLINES };

static const fsk_shape *text;

static int seed_count(int usual) {
    const char *asked = getenv("FRISKET_TEST_SEEDS");
    return asked ? (int)strtol(asked, NULL, 10) : usual;
}

/* Seeds from 1 up, and then those of `rare`, which ends with 0 or is NULL. Gives 0 when there are no more. */
static int nth_seed(int n, int usual, const int *rare) {
    int count = seed_count(usual);
    return n < count ? n + 1 : rare ? rare[n - count] : 0;
}

/* Odd seeds get a fractional zoom, and every third a pixel ratio. */
static forest *grow(stage *s, int seed, int node_count, unsigned features) {
    forest *f = forest_grow((forest_options){(uint64_t)seed, WIDTH, HEIGHT, node_count, features, text});
    s->frame.pixel_ratio = seed % 3 ? 1 : 1.25f;
    if (seed % 2) fsk_scene_set_camera(f->scene, (fsk_camera){{-7.3f, 4.6f}, 1.137f});
    return f;
}

/* ---- Partial redraw ---- */

/*
 * The full redraw is of a twin that has had the same edits but has never been drawn, so it shares no stale box or
 * picture. A cached picture that has moved is resampled, so there the same scene is drawn in full instead.
 */
static void expect_partial_to_equal_full(rig *r, unsigned features, int node_count, int seeds, const int *rare) {
    enum { FRAMES = 12 };
    stage kept = stage_open(r, WIDTH, HEIGHT, WHITE), fresh = stage_open(r, WIDTH, HEIGHT, WHITE);
    int partial_frames = 0;
    for (int n = 0, seed; (seed = nth_seed(n, seeds, rare)) != 0; n++) {
        kept.frame.clear = fresh.frame.clear = seed % 4 ? WHITE : (fsk_color){0.2f, 0.4f, 1, seed % 8 ? 0.6f : 0};
        forest *f = grow(&kept, seed, node_count, features);
        for (int frame = 0, edits = 0; frame < FRAMES; frame++) {
            picture_note("seed %d, frame %d", seed, frame);
            for (int i = 0; i < frame % 4; i++, edits++) {
                forest_edit(f);
                if (frame % 3 == 0) node_at(f->scene, 50, 50);
            }
            picture got = stage_show(&kept, f->scene), want;
            fsk_scene_stats stats = fsk_scene_get_stats(f->scene);
            partial_frames += stats.area_count && stats.areas[0].width * stats.areas[0].height < WIDTH * HEIGHT;
            if (features & FOREST_CACHED) {
                fsk_camera c = fsk_scene_get_camera(f->scene);
                fresh.frame.pixel_ratio = kept.frame.pixel_ratio;
                want = stage_show_node(&fresh, f->nodes[0], (fsk_matrix){c.zoom, 0, 0, c.zoom, c.pan.x, c.pan.y});
            } else {
                forest *twin = grow(&fresh, seed, node_count, features);
                for (int i = 0; i < edits; i++) forest_edit(twin);
                want = stage_show(&fresh, twin->scene);
                forest_fell(twin);
            }
            expect_like(got, want, (tolerance){.worst = 1});
        }
        forest_fell(f);
    }
    assert_true(partial_frames >= seed_count(seeds) * 2);
    stage_close(&kept);
    stage_close(&fresh);
}

static void partial_redraw_of_clipped_shapes_equals_full_redraw(void **state) {
    static const int rare[] = {227 /* the outside of a union that is out of view, within a round clip */, 0};
    expect_partial_to_equal_full(*state, SHAPES_AND_CLIPS | FOREST_TRANSLUCENCY, 25, 8, rare);
}

static void partial_redraw_of_crowds_equals_full_redraw(void **state) {
    expect_partial_to_equal_full(*state, FOREST_CROWDS | FOREST_CLIPS, 200, 3, NULL);
}

static void partial_redraw_with_every_effect_equals_full_redraw(void **state) {
    static const int rare[] = {290,  344, 346,      /* a column of pixels just between two nearest texels */
                               42,   368,           /* one pixel all but between two */
                               94,                  /* a layer that fills its clip, but not when only a part is drawn */
                               172,  256, 323, 390, /* a blur that shrinks its picture, inside a layer */
                               9,    72,  652,      /* a union of which only one part is in view */
                               985,                 /* a pixel all but between two texels of a pattern */
                               840,                 /* a pixel that a crisp edge covers all but exactly half of */
                               1157,                /* a filter that reads just between two of a sampler's steps */
                               0};
    expect_partial_to_equal_full(*state, FOREST_EVERYTHING & ~FOREST_CACHED, 20, 8, rare);
}

static void partial_redraw_of_cached_nodes_equals_full_redraw(void **state) {
    expect_partial_to_equal_full(*state, FOREST_CACHED | FOREST_CLIPS | FOREST_MASKS, 20, 4, NULL);
}

/* ---- Picking ---- */

static bool is_inside_one_color(picture p, int32_t x, int32_t y) {
    for (int32_t i = 0; i < 9; i++)
        if (memcmp(pixel_at(p, x + i % 3 - 1, y + i / 3 - 1), pixel_at(p, x, y), 4) != 0) return false;
    return true;
}

/* Text that is only stroked is picked by its box, which no pixels show. */
static void leave_out_stroked_text(const forest *f) {
    for (int i = 0; i < f->count; i++)
        if (fsk_node_get_kind(f->nodes[i]) == FSK_NODE_TEXT && fsk_node_get_picking(f->nodes[i]) != FSK_PICKING_OUTLINE)
            fsk_node_set_style(f->nodes[i], NULL);
}

static void picking_agrees_with_the_pixels_away_from_edges(void **state) {
    stage s = stage_open(*state, WIDTH, HEIGHT, CLEAR);
    int hits = 0, misses = 0;
    for (int seed = 1; seed <= seed_count(16); seed++) {
        bool crowded = seed % 4 == 0;
        forest *f = grow(&s, seed, crowded ? 200 : 30, SHAPES_AND_CLIPS | (crowded ? FOREST_CROWDS : 0));
        for (int round = 0; round < 3; round++) {
            for (int i = 0; i < 10 * round; i++) forest_edit(f);
            leave_out_stroked_text(f);
            picture p = stage_show(&s, f->scene);
            for (int32_t i = round; i < (WIDTH - 2) * (HEIGHT - 2); i += 13) {
                int32_t x = 1 + i % (WIDTH - 2), y = 1 + i / (WIDTH - 2);
                const uint8_t *pixel = pixel_at(p, x, y);
                if (!is_inside_one_color(p, x, y) || (pixel[3] != 0 && pixel[3] != 255)) continue;
                float ratio = s.frame.pixel_ratio;
                fsk_node *node = node_at(f->scene, ((float)x + 0.5f) / ratio, ((float)y + 0.5f) / ratio);
                long seen = pixel[3] ? pixel[0] << 16 | pixel[1] << 8 | pixel[2] : -1;
                if (seen != (node ? (long)forest_color_of(node) : -1))
                    fail_msg("seed %d, round %d: (%d, %d) shows %lx, but the pick is %s", seed, round, x, y, seen,
                             node ? fsk_node_get_id(node) : "nothing");
                *(node ? &hits : &misses) += 1;
            }
        }
        forest_fell(f);
    }
    assert_true(hits > 1000 && misses > 1000);
    stage_close(&s);
}

static bool is_leaf(const fsk_node *node) { return fsk_node_get_kind(node) != FSK_NODE_GROUP; }

static bool is_shown(const forest *f, const fsk_node *node) {
    while (node && node != f->nodes[0] && fsk_node_is_visible(node)) node = fsk_node_get_parent(node);
    return node == f->nodes[0];
}

/* Opacity changes neither clips, picks nor bounds. */
static picture show_alone(const stage *s, const forest *f, const fsk_node *leaf) {
    for (int i = 0; i < f->count; i++)
        if (is_leaf(f->nodes[i])) fsk_node_set_opacity(f->nodes[i], f->nodes[i] == leaf);
    return stage_show(s, f->scene);
}

/* Of the pixels wholly within a rectangle of the window, once it has grown by `margin` pixels. */
static int most_alpha(const stage *s, picture p, fsk_rect rect, float margin, bool outside) {
    float ratio = s->frame.pixel_ratio;
    int most = 0;
    for (int32_t y = 0; y < p.height; y++) {
        for (int32_t x = 0; x < p.width; x++) {
            bool within = (float)x >= rect.x * ratio - margin && (float)y >= rect.y * ratio - margin &&
                          (float)x + 1 <= (rect.x + rect.width) * ratio + margin &&
                          (float)y + 1 <= (rect.y + rect.height) * ratio + margin;
            if (within != outside && pixel_at(p, x, y)[3] > most) most = pixel_at(p, x, y)[3];
        }
    }
    return most;
}

static bool is_picked_in(const forest *f, fsk_rect area, const fsk_node *leaf) {
    fsk_node *found[FOREST_MAX_NODES];
    size_t count;
    assert_int_equal(fsk_scene_pick_all(f->scene, &(fsk_pick){area}, found, FOREST_MAX_NODES, &count), FSK_OK);
    while (count && found[count - 1] != leaf) count--;
    return count > 0;
}

static void picking_in_a_rectangle_finds_just_the_nodes_that_paint_there(void **state) {
    stage s = stage_open(*state, WIDTH, HEIGHT, CLEAR);
    int found = 0, passed_over = 0;
    for (int seed = 1; seed <= seed_count(6); seed++) {
        forest *f = grow(&s, seed, 25, SHAPES_AND_CLIPS);
        uint64_t numbers = (uint64_t)seed;
        leave_out_stroked_text(f);
        for (int i = 0; i < f->count; i++) {
            if (!is_leaf(f->nodes[i]) || !is_shown(f, f->nodes[i])) continue;
            picture p = show_alone(&s, f, f->nodes[i]);
            for (int k = 0; k < 12; k++) {
                fsk_rect area = {.x = random_between(&numbers, 3, 100)};
                area.y = random_between(&numbers, 3, 65);
                area.width = random_between(&numbers, 0, 55);
                area.height = random_between(&numbers, 0, 50);
                bool picked = is_picked_in(f, area, f->nodes[i]);
                if (picked ? most_alpha(&s, p, area, 2, false) == 0 : most_alpha(&s, p, area, 0, false) > 128)
                    fail_msg("seed %d: %s is%s picked in area %d", seed, fsk_node_get_id(f->nodes[i]),
                             picked ? "" : " not", k);
                *(picked ? &found : &passed_over) += 1;
            }
        }
        forest_fell(f);
    }
    assert_true(found > 30 && passed_over > 30);
    stage_close(&s);
}

/* ---- Bounds ---- */

/* Bounds are geometric. An edge fills out its last pixel, and a shadow or cached picture is resampled into the next. */
static int expect_within_bounds(const stage *s, picture p, const fsk_node *node, fsk_space space, int seed) {
    fsk_rect bounds;
    assert_int_equal(fsk_node_get_bounds(node, FSK_BOUNDS_PAINTED, space, &bounds), FSK_OK);
    int stray = most_alpha(s, p, bounds, 2, true);
    if (stray) fail_msg("seed %d: %s paints an alpha of %d outside its bounds", seed, fsk_node_get_id(node), stray);
    return most_alpha(s, p, bounds, 1, false) > 0;
}

static void bounds_contain_every_painted_pixel(void **state) {
    stage s = stage_open(*state, WIDTH, HEIGHT, CLEAR);
    static const int rare[] = {291 /* an image that misses its clip by less than a pixel */, 0};
    int painted = 0;
    for (int n = 0, seed; (seed = nth_seed(n, 6, rare)) != 0; n++) {
        forest *f = grow(&s, seed, 20, FOREST_EVERYTHING & ~FOREST_HAIRLINES);
        for (int i = 0; i < 10; i++) forest_edit(f);
        for (int i = 0; i < f->count; i++)
            painted += expect_within_bounds(&s, stage_show_node(&s, f->nodes[i], fsk_matrix_identity()), f->nodes[i],
                                            FSK_SPACE_PARENT, seed);
        forest_fell(f);

        f = grow(&s, seed, 20, SHAPES_AND_CLIPS);
        for (int i = 0; i < f->count; i++)
            if (is_leaf(f->nodes[i]) && is_shown(f, f->nodes[i]))
                painted +=
                    expect_within_bounds(&s, show_alone(&s, f, f->nodes[i]), f->nodes[i], FSK_SPACE_WINDOW, seed);
        forest_fell(f);
    }
    assert_true(painted > 50);
    stage_close(&s);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        PICTURE_TEST(partial_redraw_of_clipped_shapes_equals_full_redraw),
        PICTURE_TEST(partial_redraw_of_crowds_equals_full_redraw),
        PICTURE_TEST(partial_redraw_with_every_effect_equals_full_redraw),
        PICTURE_TEST(partial_redraw_of_cached_nodes_equals_full_redraw),
        PICTURE_TEST(picking_agrees_with_the_pixels_away_from_edges),
        PICTURE_TEST(picking_in_a_rectangle_finds_just_the_nodes_that_paint_there),
        PICTURE_TEST(bounds_contain_every_painted_pixel),
    };
#ifdef WITH_TEXT
    fsk_fonts *fonts;
    fsk_text_style style = {.size = 40};
    if (fsk_fonts_create(&(fsk_fonts_desc){.no_system_fonts = true}, &fonts) != FSK_OK ||
        fsk_font_create(fonts, &(fsk_font_desc){.path = SANS_FILE}, &style.font) != FSK_OK)
        return 1;
    fsk_shape word = fsk_shape_text("Bag", 0, 0, &style);
    text = &word;
#endif
    int failures = RUN_PICTURE_TESTS(tests, argc, argv);
#ifdef WITH_TEXT
    text = NULL;
    fsk_fonts_destroy(fonts);
#endif
    return failures;
}
