#include "geometry/edges.h"

/* The ends of an edge. Every processor with vectors has them this wide. */
typedef float float_ends __attribute__((vector_size(16)));
typedef int32_t fixed_ends __attribute__((vector_size(16)));

typedef struct builder {
    fski_edge *list;
    uint32_t *sides;
    size_t count;
    uint32_t side;
    fski_vec corner, size; /* of the box */
} builder;

static int32_t to_fixed(double pixels) { return (int32_t)(pixels * FSKI_PIXEL + 0.5); }

static double clamp(double value, double low, double high) { return value < low ? low : value > high ? high : value; }

static void add_piece(builder *b, bool upward, fski_vec top, fski_vec bottom) {
    fski_vec from = upward ? bottom : top, to = upward ? top : bottom;
    fski_edge edge = {to_fixed(from.x), to_fixed(from.y), to_fixed(to.x), to_fixed(to.y)};
    /* However the outline wanders beyond the left side, only where it comes back matters. */
    fski_edge *last = b->count ? &b->list[b->count - 1] : NULL;
    if (last && (last->x0 | last->x1 | edge.x0 | edge.x1) == 0 && last->y1 == edge.y0) {
        last->y1 = edge.y1;
        return;
    }
    b->sides[b->count] = b->side;
    b->list[b->count++] = edge;
}

/* Adds at most two pieces: one inside the box, and one on its left side. */
static void add_cut(builder *b, fsk_point start, fsk_point end) {
    bool upward = end.y < start.y;
    fski_vec ends[2] = {fski_sub((fski_vec){start.x, start.y}, b->corner),
                        fski_sub((fski_vec){end.x, end.y}, b->corner)};
    fski_vec top = ends[upward], bottom = ends[!upward], size = b->size;
    if (bottom.y <= 0 || top.y >= size.y) return;
    /* Crossings are found before the corner is taken off, which would cost a far end its last bits. */
    fski_vec p = {upward ? end.x : start.x, upward ? end.y : start.y},
             q = {upward ? start.x : end.x, upward ? start.y : end.y};
    fski_vec from = top, to = bottom, corner = b->corner;
    if (top.y < 0) from = (fski_vec){fski_line_at(p.y, p.x, q.y, q.x, corner.y) - corner.x, 0};
    if (bottom.y > size.y) to = (fski_vec){fski_line_at(p.y, p.x, q.y, q.x, corner.y + size.y) - corner.x, size.y};
    if (from.x >= size.x && to.x >= size.x) return;
    if (from.x <= 0 && to.x <= 0) {
        add_piece(b, upward, (fski_vec){0, from.y}, (fski_vec){0, to.y});
        return;
    }

    fski_vec enter = {clamp(from.x, 0, size.x), from.y}, leave = {clamp(to.x, 0, size.x), to.y};
    if (enter.x != from.x)
        enter.y = clamp(fski_line_at(p.x, p.y, q.x, q.y, corner.x + enter.x) - corner.y, from.y, to.y);
    if (leave.x != to.x)
        leave.y = clamp(fski_line_at(p.x, p.y, q.x, q.y, corner.x + leave.x) - corner.y, enter.y, to.y);
    if (from.x < 0) add_piece(b, upward, (fski_vec){0, from.y}, enter);
    add_piece(b, upward, enter, leave);
    if (to.x < 0) add_piece(b, upward, leave, (fski_vec){0, to.y});
}

/* Two bits, which both differ between edges that double back. */
static uint32_t quadrant(fsk_point from, fsk_point to) { return (uint32_t)(to.x < from.x) << 1 | (to.y < from.y); }

/* Whether the third of four edges starts a side, given how the quadrant changes from each to the next. */
static bool starts_side(uint32_t turns) {
    /* It does unless the middle two bits are 0, and neither of the other pairs is 3. */
    return ~UINT64_C(0x0000000700070007) >> (turns & 63) & 1;
}

static bool is_all_set(fixed_ends mask) {
    uint64_t halves[2];
    memcpy(halves, &mask, sizeof halves);
    return (halves[0] & halves[1]) == UINT64_MAX;
}

static inline __attribute__((always_inline)) void add_contour(builder *shared, const fsk_point *points, size_t count,
                                                              bool inside, bool sided, fski_join *join) {
    builder b = *shared;
    float_ends corner = {(float)b.corner.x, (float)b.corner.y, (float)b.corner.x, (float)b.corner.y};
    float_ends size = {(float)b.size.x, (float)b.size.y, (float)b.size.x, (float)b.size.y};
    fsk_point closing[2] = {points[count - 1], points[0]};
    uint32_t heading = quadrant(closing[0], closing[1]), before = quadrant(points[count - 2], closing[0]);
    uint32_t turns = (quadrant(points[count - 3], points[count - 2]) ^ before) << 2 | (before ^ heading);

    const fsk_point *edge = closing;
    for (size_t i = 0; i < count; i++) {
        const fsk_point *next = i + 1 < count ? points + i : closing;
        uint32_t next_heading = quadrant(next[0], next[1]);
        turns = turns << 2 | (heading ^ next_heading);
        heading = next_heading;
        if (sided) b.side += 2u * starts_side(turns);
        if (i == 0) join->first_side = b.side;

        float_ends ends;
        memcpy(&ends, edge, sizeof ends);
        ends -= corner;
        if (inside || is_all_set((ends >= 0) & (ends <= size))) {
            fixed_ends fixed = __builtin_convertvector(ends * FSKI_PIXEL, fixed_ends);
            memcpy(&b.list[b.count], &fixed, sizeof fixed);
            b.sides[b.count++] = b.side;
        } else {
            shared->count = b.count;
            shared->side = b.side;
            add_cut(shared, edge[0], edge[1]);
            b.count = shared->count;
        }
        edge = next;
    }
    shared->count = b.count;
    shared->side = join->last_side = b.side;
}

bool fski_edges_build(fski_edges *edges, const fski_polygon *polygon, fski_box box) {
    bool inside = fski_box_contains(box, fski_box_around(polygon->bounds));
    edges->joins.count = 0;
    if (polygon->points.count > INT32_MAX / 8 ||
        !fski_edges_reserve(polygon->host, edges, polygon->points.count * (inside ? 1 : 2)) ||
        !FSKI_ARRAY_ROOM(polygon->host, edges->joins, polygon->contour_ends.count))
        return false;

    builder b = {edges->list.items, edges->sides.items, 0, 0, {box.x0, box.y0}, {box.x1 - box.x0, box.y1 - box.y0}};
    size_t start = 0;
    for (size_t c = 0; c < polygon->contour_ends.count; start = polygon->contour_ends.items[c++]) {
        const fsk_point *points = polygon->points.items + start;
        size_t count = polygon->contour_ends.items[c] - start;
        if (count > 1 && points[count - 1].x == points[0].x && points[count - 1].y == points[0].y) count--;
        if (count < 3) continue;
        b.side += 4; /* the gap keeps one contour from seeming to follow on from another */
        fski_join *join = &edges->joins.items[edges->joins.count++];
        /* Each is a loop of its own. */
        if (inside && polygon->untangled) add_contour(&b, points, count, true, false, join);
        else if (inside) add_contour(&b, points, count, true, true, join);
        else add_contour(&b, points, count, false, true, join);
    }
    edges->side_limit = b.side + 2;
    fski_edges_finish(edges, b.count);
    return true;
}

void fski_edges_release(const fsk_host *host, fski_edges *edges) {
    fsk_host_free(host, edges->list.items);
    fsk_host_free(host, edges->sides.items);
    fsk_host_free(host, edges->joins.items);
}
