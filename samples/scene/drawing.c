/*
 * The drawing: three exhibits, each with a different clip, over a row of loose shapes.
 *
 * A clip can be in the tree too. Each one here is a sibling of what it clips, with a dashed stroke, so it is drawn,
 * picked and dragged as any other node is.
 */
#include "drawing.h"

#include <math.h>

enum { CARD_SIDE = 288, CARDS_TOP = 84, MARGIN = 24, LOOSE_SHAPES = 5 };

static const fsk_shadow SHADOW = {{0, 0, 0, 0.55F}, {0, 6}, 14};

static void add_label(fsk_node *parent, const char *text, fsk_point at, fsk_text_style style, uint32_t rgb) {
    add(parent,
        (fsk_node_desc){.shape = fsk_shape_text(text, at.x, at.y, &style), filled(rgb), .picking = FSK_PICKING_NEVER});
}

/* Gives the group that is clipped. Its origin is the card's centre. */
static fsk_node *add_exhibit(const sample_page *page, fsk_node *root, int column, const char *title,
                             const char *caption, fsk_node_desc clip, fsk_node_clip_flags flags) {
    static const float DASHES[] = {5, 4};
    const float half = CARD_SIDE / 2.0F, x = (float)(MARGIN + column * (CARD_SIDE + MARGIN)) + half;
    fsk_node *card = add(root, (fsk_node_desc){.transform = {1, 0, 0, 1, x, CARDS_TOP + half}});
    add(card, (fsk_node_desc){.shape = fsk_shape_rect((fsk_rect){-half, -half, CARD_SIDE, CARD_SIDE + 40}, CARD_RADIUS),
                              filled(CARD),
                              .picking = FSK_PICKING_NEVER});
    add_label(card, title, (fsk_point){16 - half, half + 7}, (fsk_text_style){page->bold, 13}, INK);
    add_label(card, caption, (fsk_point){16 - half, half + 24}, (fsk_text_style){page->regular, 11}, FAINT);

    clip.style =
        (fsk_style){.stroke.color = fsk_color_rgb(INK, 0.8F), .line = {1.25F, .dashes = DASHES, .dash_count = 2}};
    clip.z_index = 1;
    return add(card, (fsk_node_desc){.clip = add(card, clip), .clip_flags = flags});
}

/* The scene copies the gradient. */
static fsk_node *add_shaded(fsk_node *parent, const char *id, fsk_shape shape, uint32_t top, uint32_t bottom) {
    fsk_node *node = add(parent, (fsk_node_desc){.shape = shape, .id = id});
    fsk_rect box;
    fsk_node_get_bounds(node, FSK_BOUNDS_GEOMETRY, FSK_SPACE_LOCAL, &box);
    fsk_gradient_stop stops[] = {{0, fsk_color_rgb(top, 1)}, {1, fsk_color_rgb(bottom, 1)}};
    fsk_gradient shade = {.start = {0, box.y}, .end = {0, box.y + box.height}, .stops = stops, .stop_count = 2};
    fsk_node_set_style(node, &(fsk_style){.fill.gradient = &shade});
    return node;
}

static fsk_shape outline(const sample_page *page, const char *data) {
    fsk_path *path = page_path(page);
    fsk_path_add_svg(path, data);
    return fsk_shape_path(path);
}

static fsk_shape star(fsk_point points[10], float radius) {
    for (int i = 0; i < 10; i++) {
        float reach = i % 2 ? 0.48F * radius : radius, angle = (float)i * FSK_PI / 5;
        points[i] = (fsk_point){reach * sinf(angle), -reach * cosf(angle)};
    }
    return fsk_shape_polygon(points, 10);
}

static void add_porthole(const sample_page *page, fsk_node *root) {
    fsk_node *view = add_exhibit(page, root, 0, "A group, clipped by a circle", "What is clipped away cannot be picked",
                                 (fsk_node_desc){.shape = fsk_shape_circle(0, -8, 108), .id = "porthole"}, 0);
    add_shaded(view, "sky", fsk_shape_rect((fsk_rect){-144, -144, 288, 272}, CARD_RADIUS), 0x4B3AA8, 0xFF8F7A);
    add_shaded(view, "sun", fsk_shape_circle(24, -28, 36), 0xFFF0B8, AMBER);
    const fsk_point peaks[] = {{-144, 128}, {-144, 30}, {-66, -34}, {-6, 34}, {50, -4}, {144, 70}, {144, 128}};
    add_shaded(view, "mountains", fsk_shape_polygon(peaks, SAMPLE_COUNT(peaks)), 0x6A4BC4, 0x2C2360);
    add_shaded(view, "hills", outline(page, "M-144 128 V70 Q-70 26 0 64 T144 52 V128 Z"), 0x272058, 0x171334);
}

static void add_word(const sample_page *page, fsk_node *root) {
    fsk_text_style style = {page->bold, 124, FSK_TEXT_ALIGN_CENTER, FSK_TEXT_BASELINE_MIDDLE};
    fsk_node *bands = add_exhibit(page, root, 1, "Clipped by text", "Drag the word over the colours",
                                  (fsk_node_desc){.shape = fsk_shape_text("Clip", 0, -12, &style), .id = "word"}, 0);
    const uint32_t colors[] = {AMBER, ROSE, VIOLET, SKY, MINT};
    for (int i = 0; i < 15; i++) {
        fsk_node_desc band = {.shape = fsk_shape_rect((fsk_rect){-230, (float)(30 * i - 230), 460, 31}, 0),
                              filled(colors[i % 5])};
        fsk_node_rotate(add(bands, band), -0.5F);
    }
}

static void add_stencil(const sample_page *page, fsk_node *root) {
    fsk_point points[10];
    fsk_node *sheet = add_exhibit(page, root, 2, "An inverse clip", "The star is a hole: pick right through it",
                                  (fsk_node_desc){.shape = star(points, 74), .id = "hole"}, FSK_NODE_CLIP_INVERSE);
    add_shaded(sheet, "sheet", fsk_shape_rect((fsk_rect){-104, -112, 208, 208}, 28), MINT, 0x3F8CFF);
    fsk_node *ball = add_shaded(fsk_node_get_parent(sheet), "ball", fsk_shape_circle(30, 14, 44), AMBER, ROSE);
    fsk_node_set_parent(ball, fsk_node_get_parent(sheet), sheet);
}

static void add_loose_shapes(const sample_page *page, fsk_node *root) {
    fsk_point points[10];
    const fsk_point zigzag[] = {{-40, 16}, {-20, -16}, {0, 16}, {20, -16}, {40, 16}};
    fsk_style line = {.stroke.color = fsk_color_rgb(MINT, 1), .line = {5, FSK_CAP_ROUND, FSK_JOIN_ROUND}};
    fsk_node *shapes[LOOSE_SHAPES] = {
        add_shaded(root, "circle", fsk_shape_circle(0, 0, 26), SKY, 0x3F8CFF),
        add_shaded(root, "rectangle", fsk_shape_rect((fsk_rect){-36, -24, 72, 48}, 10), VIOLET, 0x6A4BC4),
        add_shaded(root, "star", star(points, 30), 0xFFE08A, AMBER),
        add_shaded(root, "heart", outline(page, "M0 26 C-52 -8 -18 -42 0 -14 C18 -42 52 -8 0 26 Z"), 0xFF9DB1, ROSE),
        add(root, (fsk_node_desc){.shape = fsk_shape_polyline(zigzag, SAMPLE_COUNT(zigzag)), line, .id = "zigzag"}),
    };
    for (int i = 0; i < LOOSE_SHAPES; i++) {
        fsk_node_translate(shapes[i], (float)(240 + 120 * i), 460);
        fsk_node_set_effects(shapes[i], &(fsk_effects){.shadow = SHADOW});
    }
}

void add_drawing(const sample_page *page, fsk_scene *scene) {
    fsk_node *root = fsk_scene_get_root(scene);
    add_label(root, "Scene", (fsk_point){MARGIN, 42}, (fsk_text_style){page->bold, 22}, INK);
    add_label(root, "A tree of nodes, redrawn only where it changes. The dashed outlines are clips.",
              (fsk_point){MARGIN, 64}, (fsk_text_style){page->regular, 13}, FAINT);
    add_porthole(page, root);
    add_word(page, root);
    add_stencil(page, root);
    add_loose_shapes(page, root);
}
