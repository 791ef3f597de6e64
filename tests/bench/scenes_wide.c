/* Scenes as real programs draw them, so that speed is not a matter of the nine alone. */
#include "scene_kit.h"

static const scene_color INK = {24, 24, 40, 255}, RULE = {200, 204, 212, 255}, WHITE = {255, 255, 255, 255};

static void line(context *c, point from, point to, float width, scene_color k) {
    path_reset(c);
    path_to(c, from.x, from.y);
    path_to(c, to.x, to.y);
    c->p->stroke_path(c->p, &c->path, width, k);
}

static void word(context *c, point at, int letters, int size) {
    char s[32];
    label(c, s, letters, 2);
    c->p->draw_text(c->p, s, at.x, at.y, size, INK);
}

static void gradient_rect(context *c, float x, float y, float w, float h, uint8_t alpha) {
    scene_gradient g = {x, y, x + w, y + h, color(c, alpha), {0}};
    g.c1 = color(c, alpha);
    c->p->fill_rect_gradient(c->p, x, y, w, h, &g);
}

/* A ragged coast. */
static void path_country(context *c, point at, float radius, int points) {
    float drift = 0;
    path_reset(c);
    for (int i = 0; i < points; i++) {
        drift = 0.95f * drift + uniform(c, -0.05f, 0.05f);
        float a = TAU * (float)i / (float)points, r = radius * (1 + drift);
        path_to(c, at.x + r * cosf(a), at.y + r * sinf(a));
    }
    path_verb(c, SCENE_CLOSE);
}

/* One thing of any kind, about `size` across. */
static void anything(context *c, point at, float size) {
    painter *p = c->p;
    int kind = pick(c, 6);
    if (kind == 0) {
        shape(c, at, size / 2, size);
    } else if (kind == 1) {
        p->draw_image(p, pick(c, SCENE_IMAGE_COUNT), at.x - size / 2, at.y - size / 2, size, size);
    } else if (kind == 2) {
        word(c, at, 4, 13);
    } else if (kind == 3) {
        gradient_rect(c, at.x - size / 2, at.y - size / 4, size, size / 2, 220);
    } else {
        path_blob(c, at, size / 2, 0);
        if (kind == 4) p->fill_path(p, &c->path, color(c, 200));
        else p->stroke_path(p, &c->path, 2, color(c, 255));
    }
}

static void zoom_about(painter *p, point at, float zoom) {
    p->transform(p, (const float[6]){zoom, 0, 0, zoom, at.x * (1 - zoom), at.y * (1 - zoom)});
}

/* ---- Interfaces ---- */

static void almost_empty(context *c) {
    c->p->fill_rrect(c->p, 560, 330, 160, 44, 8, color(c, 255));
    word(c, (point){590, 358}, 8, 16);
}

static void interleaved(context *c) {
    for (int n = scaled(c, 6000); n--;) {
        point at = position(c);
        anything(c, at, uniform(c, 12, 48));
    }
}

static void lists(context *c) {
    painter *p = c->p;
    for (int i = 0, n = scaled(c, 4); i < n; i++) {
        float x = 12 + 316 * (float)(i % 4);
        p->fill_rrect(p, x, 12, 304, 696, 12, (scene_color){244, 246, 250, 255});
        p->save(p);
        p->clip_rrect(p, x, 12, 304, 696, 12);
        for (int row = 0; row < 19; row++) {
            float y = -10 + 40 * (float)row;
            if (row % 2) p->fill_rect(p, x, y, 304, 40, (scene_color){228, 234, 246, 255});
            p->save(p);
            p->clip_circle(p, x + 24, y + 20, 15);
            p->draw_image(p, row % SCENE_IMAGE_COUNT, x + 9, y + 5, 30, 30);
            p->restore(p);
            word(c, (point){x + 48, y + 17}, 12, 14);
            word(c, (point){x + 48, y + 33}, 24, 11);
            path_star(c, (point){x + 284, y + 20}, 5, 9, 4, 0);
            p->fill_path(p, &c->path, color(c, 255));
            line(c, (point){x + 48, y + 40}, (point){x + 304, y + 40}, 1, RULE);
        }
        p->restore(p);
    }
}

/* Each cell cuts its text off. */
static void spreadsheet(context *c) {
    painter *p = c->p;
    for (int i = 0, n = scaled(c, 16 * 36); i < n; i++) {
        float x = 80 * (float)(i % 16), y = 20 * (float)(i / 16 % 36);
        if (pick(c, 4) == 0) p->fill_rect(p, x, y, 80, 20, color(c, 60));
        p->save(p);
        p->clip_rrect(p, x + 1, y + 1, 78, 18, 0);
        word(c, (point){x + 4, y + 14}, 4 + pick(c, 8), 12);
        p->restore(p);
    }
    for (int i = 0; i < 16; i++) line(c, (point){80 * (float)i, 0}, (point){80 * (float)i, PAGE_HEIGHT}, 1, RULE);
    for (int i = 0; i < 36; i++) line(c, (point){0, 20 * (float)i}, (point){PAGE_WIDTH, 20 * (float)i}, 1, RULE);
}

static void prose(context *c) {
    for (int i = 0, n = scaled(c, 44); i < n; i++) {
        char s[160], *end = s;
        while (end < s + 144) {
            for (int letters = 2 + pick(c, 8); letters--;) *end++ = (char)('a' + pick(c, 26));
            *end++ = ' ';
        }
        *end = 0;
        c->p->draw_text(c->p, s, 8, 18 + 16 * (float)(i % 44), 14, INK);
    }
}

static void headings(context *c) {
    for (int n = scaled(c, 60); n--;) {
        point at = position(c);
        word(c, (point){at.x - 200, at.y}, 6, 48 + 24 * pick(c, 4));
    }
}

static void turned_labels(context *c) {
    for (int n = scaled(c, 500); n--;) {
        point at = position(c);
        c->p->save(c->p);
        place(c->p, at, uniform(c, -1.5f, 1.5f));
        word(c, (point){0, 0}, 7, 14);
        c->p->restore(c->p);
    }
}

static void windows(context *c) {
    painter *p = c->p;
    gradient_rect(c, 0, 0, PAGE_WIDTH, PAGE_HEIGHT, 255);
    for (int n = scaled(c, 16); n--;) {
        point at = position(c);
        float x = at.x - 250, y = at.y - 170;
        p->fill_rrect(p, x - 3, y + 1, 506, 346, 13, (scene_color){0, 0, 0, 50});
        p->save(p);
        p->clip_rrect(p, x, y, 500, 340, 10);
        p->fill_rect(p, x, y, 500, 340, WHITE);
        gradient_rect(c, x, y, 500, 28, 255);
        for (int row = 0; row < 14; row++) word(c, (point){x + 12, y + 50 + 21 * (float)row}, 24, 13);
        p->draw_image(p, n % SCENE_IMAGE_COUNT, x + 280, y + 60, 200, 200);
        p->restore(p);
    }
}

/* ---- Charts and maps ---- */

static void scatter(context *c) {
    for (int i = 0, n = scaled(c, 20000); i < n; i++) {
        path_star(c, position(c), 2 + i % 3, 4, 2.5f, 0);
        c->p->fill_path(c->p, &c->path, color(c, 200));
    }
}

static void heat_map(context *c) {
    for (int i = 0, n = scaled(c, 256 * 144); i < n; i++)
        c->p->fill_rect(c->p, 5 * (float)(i % 256), 5 * (float)(i / 256 % 144), 5, 5, color(c, 255));
}

static void candles(context *c) {
    for (int i = 0, n = scaled(c, 2400); i < n; i++) {
        float x = 3 + 4.25f * (float)(i % 300), y = 45 + 90 * (float)(i / 300 % 8) + uniform(c, -15, 15);
        float reach = uniform(c, 4, 28);
        scene_color k = color(c, 255);
        line(c, (point){x, y - reach}, (point){x, y + reach}, 1, k);
        c->p->fill_rect(c->p, x - 1.5f, y - reach / 2, 3, reach, k);
    }
}

static void network(context *c) {
    for (int n = scaled(c, 3000); n--;) {
        point from = position(c), to = position(c);
        line(c, from, (point){0.7f * from.x + 0.3f * to.x, 0.7f * from.y + 0.3f * to.y}, 1, color(c, 120));
    }
    for (int n = scaled(c, 1000); n--;) shape(c, position(c), 6, 12);
}

static void long_line(context *c) {
    for (int left = scaled(c, MAX_POINTS); left > 1; left -= MAX_POINTS) {
        path_chart(c, left < MAX_POINTS ? left : MAX_POINTS, 10, 360, PAGE_WIDTH - 20, 12);
        c->p->stroke_path(c->p, &c->path, 1, color(c, 255));
    }
}

static void areas(context *c) {
    for (int i = 0, n = scaled(c, 8); i < n; i++) {
        scene_color k = color(c, 110);
        path_chart(c, 640, 0, 120 + 70 * (float)(i % 8), PAGE_WIDTH, 9);
        c->p->stroke_path(c->p, &c->path, 2, (scene_color){k.r, k.g, k.b, 255});
        path_to(c, PAGE_WIDTH, PAGE_HEIGHT);
        path_to(c, 0, PAGE_HEIGHT);
        c->p->fill_path(c->p, &c->path, k);
    }
}

static void map(context *c) {
    for (int n = scaled(c, 200); n--;) {
        point at = position(c);
        path_country(c, at, uniform(c, 20, 70), 400);
        c->p->fill_path(c->p, &c->path, color(c, 255));
        c->p->stroke_path(c->p, &c->path, 0.8f, INK);
        word(c, (point){at.x - 24, at.y}, 5, 12);
    }
}

/* Every frame has another scale, so no outline or glyph is seen twice. */
static void zooming(context *c) {
    zoom_about(c->p, (point){640, 360}, 1 + 0.0137f * (float)(c->frame % 73));
    map(c);
}

/* Nearly all of it is out of view. */
static void zoomed_in(context *c) {
    zoom_about(c->p, (point){600, 340}, 24);
    map(c);
    for (int n = scaled(c, 20000); n--;) shape(c, position(c), 1, 4);
}

/* ---- Drawings and games ---- */

static void huge_shapes(context *c) {
    for (int i = 0, n = scaled(c, 16); i < n; i++) {
        point at = position(c);
        if (i % 4 == 0) {
            path_blob(c, at, 600, 0);
            c->p->fill_path(c->p, &c->path, color(c, 160));
        } else if (i % 4 == 1) {
            c->p->save(c->p);
            place(c->p, at, uniform(c, 0, TAU));
            shape(c, (point){0, 0}, 500, 1000);
            c->p->restore(c->p);
        } else {
            shape(c, at, 500, 1000);
        }
    }
}

static void huge_images(context *c) {
    for (int i = 0, n = scaled(c, 8); i < n; i++) {
        point at = position(c);
        c->p->draw_image(c->p, i % SCENE_IMAGE_COUNT, at.x - 450, at.y - 450, 900, 900);
    }
}

static void huge_gradients(context *c) {
    for (int n = scaled(c, 8); n--;) {
        point at = position(c);
        gradient_rect(c, at.x - 500, at.y - 350, 1000, 700, 180);
    }
}

static void brush(context *c) {
    for (int n = scaled(c, 60); n--;) {
        point at = position(c);
        float heading = uniform(c, 0, TAU), turn = 0;
        path_reset(c);
        for (int i = 0; i < 150; i++) {
            turn = 0.9f * turn + uniform(c, -0.1f, 0.1f);
            heading += turn;
            at = (point){at.x + 5 * cosf(heading), at.y + 5 * sinf(heading)};
            path_to(c, at.x, at.y);
        }
        float width = uniform(c, 6, 36);
        c->p->stroke_path(c->p, &c->path, width, color(c, 160));
    }
}

static void scribbles(context *c) {
    for (int n = scaled(c, 30); n--;) {
        point at = position(c);
        path_reset(c);
        for (int i = 0; i < 40; i++) {
            float dx = uniform(c, -150, 150);
            path_to(c, at.x + dx, at.y + uniform(c, -150, 150));
        }
        c->p->fill_path(c->p, &c->path, color(c, 160));
    }
}

static void tiles(context *c) {
    for (int i = 0, n = scaled(c, 3 * 40 * 23); i < n; i++)
        c->p->draw_image(c->p, pick(c, SCENE_IMAGE_COUNT), 32 * (float)(i % 40), 32 * (float)(i / 40 % 23), 32, 32);
}

/* ---- Clips ---- */

static void huge_clip(context *c) {
    c->p->save(c->p);
    path_star(c, (point){640, 360}, 9, 620, 300, 0.2f);
    c->p->clip_path(c->p, &c->path);
    interleaved(c);
    c->p->restore(c->p);
}

/* The parent draws again between its clipped children, so its stamp is forever being overwritten. */
static void parents_between(context *c) {
    painter *p = c->p;
    p->save(p);
    path_blob(c, (point){640, 360}, 700, 0);
    p->clip_path(p, &c->path);
    for (int n = scaled(c, 1000); n--;) {
        point at = position(c);
        p->fill_rrect(p, at.x - 34, at.y - 34, 68, 68, 8, color(c, 120));
        p->save(p);
        path_star(c, at, 6, 30, 20, uniform(c, 0, TAU));
        p->clip_path(p, &c->path);
        anything(c, at, 64);
        p->restore(p);
    }
    p->restore(p);
}

static void large_clips(context *c) {
    painter *p = c->p;
    for (int n = scaled(c, 24); n--;) {
        p->save(p);
        path_blob(c, position(c), 400, 0);
        p->clip_path(p, &c->path);
        p->fill_rect(p, 0, 0, PAGE_WIDTH, PAGE_HEIGHT, color(c, 120));
        for (int i = 0; i < 50; i++) shape(c, position(c), 20, 60);
        p->restore(p);
    }
}

const scene_entry SCENES[] = {
    {"almost-empty", almost_empty},
    {"interleaved", interleaved},
    {"lists", lists},
    {"spreadsheet", spreadsheet},
    {"prose", prose},
    {"headings", headings},
    {"turned-labels", turned_labels},
    {"windows", windows},
    {"scatter", scatter},
    {"heat-map", heat_map},
    {"candles", candles},
    {"network", network},
    {"long-line", long_line},
    {"areas", areas},
    {"map", map},
    {"zooming", zooming},
    {"zoomed-in", zoomed_in},
    {"huge-shapes", huge_shapes},
    {"huge-images", huge_images},
    {"huge-gradients", huge_gradients},
    {"brush", brush},
    {"scribbles", scribbles},
    {"tiles", tiles},
    {"huge-clip", huge_clip},
    {"parents-between", parents_between},
    {"large-clips", large_clips},
    {0},
};
