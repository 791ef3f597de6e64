/*
 * Times the retained scene, and prints each figure beside its target:  bench_scene [BACKEND...]
 *
 * Small squares and circles are scattered over the target in no order, each with a transform of its own. However many
 * there are they cover the same share of it, so a pick hits as often. "flat" puts them under one parent. "nested" puts
 * them in groups of ten, five deep, each group holding a part of its parent's area.
 */
#include <frisket/backends.h>
#include <frisket/scene.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { WIDTH = 1280, HEIGHT = 720, MANY = 100000, FEW = 1000, FAN = 10, ROUNDS = 15 };

static void check(fsk_result result) {
    if (result < FSK_OK) exit(1);
}

static double now(void) {
    struct timespec t;
    timespec_get(&t, TIME_UTC);
    return (double)t.tv_sec + (double)t.tv_nsec * 1e-9;
}

static float next_random(uint64_t *seed) {
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return (float)(*seed >> 40) / (float)(1 << 24);
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values) {
    qsort(values, ROUNDS, sizeof *values, by_size);
    return values[ROUNDS / 2];
}

/* ---- A host that weighs what it lends ---- */

/* Each block counts for 16 bytes more than was asked for, as a typical allocator has it. */
enum { HEADER = 16 };

static void *weigh(void *user, void *block, size_t size) {
    size_t *total = user, *header = block ? (size_t *)(void *)((char *)block - HEADER) : NULL;
    *total -= header ? *header : 0;
    if (size == 0) {
        free(header);
        return NULL;
    }
    header = realloc(header, size + HEADER);
    if (!header) exit(1);
    *total += *header = size + HEADER;
    return (char *)header + HEADER;
}

static void complain(void *user, const fsk_message *message) {
    (void)user;
    if (message->severity == FSK_SEVERITY_ERROR) fprintf(stderr, "bench_scene: %s\n", message->text);
}

/* ---- The picture, as a scene and as canvas calls ---- */

typedef struct item {
    fsk_point at;
    fsk_color color;
} item;

typedef struct picture {
    int count;
    bool nested;
    float size;
    item *items;
    fsk_node **nodes;
    fsk_scene *scene;
    size_t bytes;
} picture;

/* Where a leaf of the nested picture may lie: each digit of its number takes a tenth of the longer side. */
static fsk_rect area_of(int index, int count) {
    fsk_rect area = {0, 0, WIDTH, HEIGHT};
    for (int span = count / FAN; span > 1; span /= FAN) {
        float digit = (float)(index / span % FAN);
        if (area.width > area.height) area.x += digit * (area.width /= FAN);
        else area.y += digit * (area.height /= FAN);
    }
    return area;
}

static void scatter(picture *p, int count, bool nested) {
    *p = (picture){count, nested, sqrtf(WIDTH * HEIGHT / (float)count), calloc((size_t)count, sizeof(item)),
                   calloc((size_t)count, sizeof(fsk_node *))};
    if (!p->items || !p->nodes) exit(1);
    uint64_t seed = 1;
    for (int i = 0; i < count; i++) {
        fsk_rect area = area_of(i, nested ? count : 1);
        p->items[i].at.x = area.x + next_random(&seed) * area.width;
        p->items[i].at.y = area.y + next_random(&seed) * area.height;
        p->items[i].color = fsk_color_rgb((uint32_t)(next_random(&seed) * 0xFFFFFF), 0.8f);
    }
}

static void build(picture *p) {
    check(fsk_scene_create(&(fsk_host){weigh, complain, &p->bytes}, &p->scene));
    fsk_node *parent = fsk_scene_get_root(p->scene);
    for (int i = 0; i < p->count; i++) {
        for (int span = FAN; p->nested && i && i % span == 0; span *= FAN) parent = fsk_node_get_parent(parent);
        for (int span = FAN; p->nested && i % span == 0 && span < p->count; span *= FAN)
            check(fsk_node_create(p->scene, &(fsk_node_desc){parent}, &parent));
        const item *it = &p->items[i];
        fsk_shape shape =
            i % 2 ? fsk_shape_circle(0, 0, p->size / 2) : fsk_shape_rect((fsk_rect){0, 0, p->size, p->size}, 0);
        check(fsk_node_create(
            p->scene, &(fsk_node_desc){parent, shape, {{it->color}}, {1, 0, 0, 1, it->at.x, it->at.y}}, &p->nodes[i]));
    }
}

static void release(picture *p) {
    fsk_scene_destroy(p->scene);
    free(p->items);
    free(p->nodes);
}

typedef struct screen {
    fsk_device *device;
    fsk_canvas *canvas;
    fsk_canvas_frame frame;
} screen;

static double finish_frame(const screen *s, double start) {
    check(fsk_device_end_frame(s->device));
    check(fsk_device_wait(s->device));
    return now() - start;
}

static double time_canvas_calls(const screen *s, const picture *p) {
    double start = now();
    check(fsk_canvas_begin(s->canvas, &s->frame));
    for (int i = 0; i < p->count; i++) {
        const item *it = &p->items[i];
        fsk_canvas_save(s->canvas);
        fsk_canvas_translate(s->canvas, it->at.x, it->at.y);
        if (i % 2) fsk_canvas_fill_circle(s->canvas, 0, 0, p->size / 2, fsk_paint_color(it->color));
        else fsk_canvas_fill_rect(s->canvas, (fsk_rect){0, 0, p->size, p->size}, fsk_paint_color(it->color));
        fsk_canvas_restore(s->canvas);
    }
    check(fsk_canvas_end(s->canvas));
    return finish_frame(s, start);
}

static double time_full_redraw(const screen *s, const picture *p) {
    double start = now();
    fsk_scene_invalidate(p->scene, NULL);
    check(fsk_scene_render(p->scene, s->canvas, &s->frame));
    return finish_frame(s, start);
}

/* The mean of many, so that it has its share of laying the index out again. */
static double time_moving_one(const screen *s, const picture *p, uint64_t *seed) {
    enum { MOVES = 40 };
    double sum = 0;
    for (int i = 0; i < MOVES; i++) {
        double start = now();
        fsk_node_translate(p->nodes[(int)(next_random(seed) * (float)p->count)], i % 2 ? 9 : -9, 5);
        check(fsk_scene_render(p->scene, s->canvas, &s->frame));
        sum += finish_frame(s, start);
    }
    return sum / MOVES;
}

static double time_pick(const picture *p, uint64_t *seed) {
    enum { PICKS = 10000 };
    double start = now();
    for (int i = 0; i < PICKS; i++) {
        fsk_node *node;
        float x = next_random(seed) * WIDTH;
        check(fsk_scene_pick(p->scene, &(fsk_pick){.area = {x, next_random(seed) * HEIGHT}}, &node));
    }
    return (now() - start) / PICKS;
}

/* ---- Figures ---- */

static void print_figure(const char *what, const char *where, double value, double most, const char *unit, double first,
                         double second) {
    char times[64] = "";
    if (unit) snprintf(times, sizeof times, "%.3g %s / %.3g %s", first, unit, second, unit);
    printf("%-44s%-16s%9.3g%9.3g  %-8s%s\n", what, where, value, most, value <= most ? "met" : "MISSED", times);
    fflush(stdout);
}

/* The two take turns, and the figure is the median of the rounds' ratios, so that drift hits both alike. */
static void print_ratio(const char *what, const char *where, double *first, double *second, double most) {
    double ratios[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) ratios[i] = first[i] / second[i];
    bool brief = median(second) < 1e-4;
    double scale = brief ? 1e6 : 1e3;
    print_figure(what, where, median(ratios), most, brief ? "us" : "ms", median(first) * scale, median(second) * scale);
}

static const char *layout_of(bool nested) { return nested ? "nested" : "flat"; }

static void report_drawing(const char *backend) {
    screen s = {.frame.clear = {1, 1, 1, 1}};
    check(fsk_device_create(&(fsk_device_desc){.backend = backend, .host.on_message = complain}, &s.device));
    check(fsk_canvas_create(s.device, &s.canvas));
    check(fsk_render_target_create(s.device,
                                   &(fsk_render_target_desc){.width = WIDTH,
                                                             .height = HEIGHT,
                                                             .color[0].format = FSK_FORMAT_RGBA8,
                                                             .depth_stencil.format = FSK_FORMAT_D24_S8},
                                   &s.frame.target));
    for (int nested = 0; nested < 2; nested++) {
        picture p;
        scatter(&p, MANY, nested);
        build(&p);
        uint64_t seed = 2;
        double calls[ROUNDS], full[ROUNDS], moves[ROUNDS], again[ROUNDS];
        time_full_redraw(&s, &p);
        for (int i = 0; i < ROUNDS; i++) {
            calls[i] = time_canvas_calls(&s, &p);
            full[i] = time_full_redraw(&s, &p);
        }
        memcpy(again, full, sizeof again);
        for (int i = 0; i < ROUNDS; i++) moves[i] = time_moving_one(&s, &p, &seed);
        char where[32];
        snprintf(where, sizeof where, "%s, %s", layout_of(nested), backend);
        print_ratio("full redraw / the same canvas calls", where, full, calls, 1);
        print_ratio("moving one / full redraw", where, moves, again, 1.0 / 20);
        release(&p);
    }
    fsk_canvas_destroy(s.canvas);
    fsk_render_target_destroy(s.device, s.frame.target);
    fsk_device_destroy(s.device);
}

static void report_picking_and_memory(bool nested) {
    picture many, few;
    scatter(&many, MANY, nested);
    scatter(&few, FEW, nested);
    build(&many);
    build(&few);
    uint64_t seed = 3;
    double large[ROUNDS], small[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
        large[i] = time_pick(&many, &seed);
        small[i] = time_pick(&few, &seed);
    }
    print_ratio("a pick / one among 1,000 nodes", layout_of(nested), large, small, 3);
    int groups = nested ? (MANY - 1) / (FAN - 1) : 1;
    print_figure("bytes for each node, with any index", layout_of(nested), (double)many.bytes / (MANY + groups), 255,
                 NULL, 0, 0);
    release(&many);
    release(&few);
}

/* For each child: building, turning the order round by z-index, raising each, and destroying each. */
static double time_lifetime(int count) {
    picture p;
    scatter(&p, count, false);
    double start = now();
    build(&p);
    fsk_node *root = fsk_scene_get_root(p.scene);
    for (int i = 0; i < count; i++) fsk_node_set_z_index(p.nodes[i], -i);
    if (fsk_node_get_child(root, 0) != p.nodes[count - 1]) exit(1);
    for (int i = 0; i < count; i++) check(fsk_node_set_parent(p.nodes[i], root, NULL));
    while (fsk_node_get_child_count(root)) fsk_node_destroy(fsk_node_get_child(root, 0));
    double time = now() - start;
    release(&p);
    return time / count;
}

static void report_growth(void) {
    double large[ROUNDS], small[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
        large[i] = time_lifetime(MANY);
        small[i] = time_lifetime(MANY / 10);
    }
    /* Work that grew as the square would give 10. The rest is the processor's caches. */
    print_ratio("a child's life / that of one among 10,000", layout_of(false), large, small, 2);
}

int main(int argc, char **argv) {
    printf("%-44s%-16s%9s%9s\n", "The scene, with 100,000 nodes", "", "figure", "at most");
    for (int nested = 0; nested < 2; nested++) report_picking_and_memory(nested);
    report_growth();
    for (int i = 1; i < argc; i++) report_drawing(argv[i]);
    return 0;
}
