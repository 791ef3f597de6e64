#include "geometry/edges.h"

#include <math.h>

static int32_t to_fixed(double pixels) { return (int32_t)(pixels * FSKI_PIXEL + 0.5); }

static double clamp(double value, double low, double high) { return value < low ? low : value > high ? high : value; }

static void add_piece(fski_edges *edges, fski_edge edge, fski_vec top, fski_vec bottom) {
    edge.x0 = to_fixed(top.x);
    edge.y0 = to_fixed(top.y);
    edge.x1 = to_fixed(bottom.x);
    edge.y1 = to_fixed(bottom.y);
    edges->list.items[edges->list.count++] = edge;
}

/* Adds at most two pieces: one inside the box, and one on its left side. */
static void add_cut(fski_edges *edges, fski_edge edge, fski_vec top, fski_vec bottom, fski_vec size) {
    if (bottom.y <= 0 || top.y >= size.y) return;
    fski_vec from = top, to = bottom;
    if (top.y < 0) from = (fski_vec){fski_line_at(top.y, top.x, bottom.y, bottom.x, 0), 0};
    if (bottom.y > size.y) to = (fski_vec){fski_line_at(top.y, top.x, bottom.y, bottom.x, size.y), size.y};
    if (from.x >= size.x && to.x >= size.x) return;
    if (from.x <= 0 && to.x <= 0) {
        add_piece(edges, edge, (fski_vec){0, from.y}, (fski_vec){0, to.y});
        return;
    }

    fski_vec enter = {clamp(from.x, 0, size.x), from.y}, leave = {clamp(to.x, 0, size.x), to.y};
    if (enter.x != from.x) enter.y = clamp(fski_line_at(top.x, top.y, bottom.x, bottom.y, enter.x), from.y, to.y);
    if (leave.x != to.x) leave.y = clamp(fski_line_at(top.x, top.y, bottom.x, bottom.y, leave.x), enter.y, to.y);
    if (from.x < 0) add_piece(edges, edge, (fski_vec){0, from.y}, enter);
    add_piece(edges, edge, enter, leave);
    if (to.x < 0) add_piece(edges, edge, leave, (fski_vec){0, to.y});
}

/* Two bits, which both differ between edges that double back. */
static uint32_t quadrant(fsk_point from, fsk_point to) { return (uint32_t)(to.x < from.x) << 1 | (to.y < from.y); }

static void join_ends(fski_edges *edges, size_t first_edge, uint32_t first_side, uint32_t last_side) {
    fski_edge *list = edges->list.items;
    for (size_t i = first_edge; i < edges->list.count && list[i].side == first_side; i++)
        list[i].joined_side = last_side;
    for (size_t i = edges->list.count; i > first_edge && list[i - 1].side == last_side; i--)
        list[i - 1].joined_side = first_side;
}

bool fski_edges_build(fski_edges *edges, const fski_polygon *polygon, fski_box box) {
    bool inside = fski_box_contains(box, fski_box_around(polygon->bounds));
    fski_vec size = {box.x1 - box.x0, box.y1 - box.y0};
    edges->list.count = 0;
    if (polygon->points.count > INT32_MAX / 8) return false;
    if (!FSKI_ARRAY_ROOM(polygon->host, edges->list, polygon->points.count * (inside ? 1 : 2))) return false;

    uint32_t side = 0;
    size_t start = 0;
    for (size_t c = 0; c < polygon->contour_ends.count; start = polygon->contour_ends.items[c++]) {
        const fsk_point *points = polygon->points.items + start;
        uint32_t count = (uint32_t)(polygon->contour_ends.items[c] - start);
        if (count > 1 && points[count - 1].x == points[0].x && points[count - 1].y == points[0].y) count--;
        if (count < 3) continue;

        fski_vec ends[2] = {{(double)points[count - 1].x - box.x0, (double)points[count - 1].y - box.y0}};
        /* The quadrants of four edges in a row, of which the third is this one. */
        uint32_t headings = quadrant(points[count - 3], points[count - 2]) << 4 |
                            quadrant(points[count - 2], points[count - 1]) << 2 |
                            quadrant(points[count - 1], points[0]);
        size_t first_edge = edges->list.count;
        uint32_t first_side = side += 4; /* the gap keeps one contour from seeming to follow on from another */
        for (uint32_t i = 0; i < count; i++, ends[0] = ends[1]) {
            headings = headings << 2 | quadrant(points[i], points[i + 1 < count ? i + 1 : 0]);
            uint32_t turns = headings ^ headings >> 2;
            if (i > 0 && ((turns & 0x0C) || (turns & 0x30) == 0x30 || (turns & 0x03) == 0x03)) side += 2;
            ends[1] = (fski_vec){(double)points[i].x - box.x0, (double)points[i].y - box.y0};
            bool upward = ends[1].y < ends[0].y;
            fski_edge edge = {.winding = upward ? -1 : 1, .side = side, .joined_side = side};
            if (inside) add_piece(edges, edge, ends[upward], ends[!upward]);
            else add_cut(edges, edge, ends[upward], ends[!upward], size);
        }
        join_ends(edges, first_edge, first_side, side);
    }
    edges->side_limit = side + 2;
    return true;
}
