/* The vertices of a shape, with the path's direction at each. */
#include "build.h"

typedef struct vertex_finder {
    svg_loader *loader;
    fsk_path_step step;
    svg_vertices vertices;
} vertex_finder;

static bool is_zero(fsk_point direction) { return direction.x == 0 && direction.y == 0; }

/* From one end of a verb to the nearest of its other points that is somewhere else. */
static fsk_point direction(fsk_point from, const fsk_point others[3], float sign) {
    fsk_point found = {0};
    for (int i = 0; i < 3 && is_zero(found); i++)
        found = (fsk_point){sign * (others[i].x - from.x), sign * (others[i].y - from.y)};
    return found;
}

static void take_step(vertex_finder *self, svg_vertex *vertex) {
    const fsk_path_step *step = &self->step;
    *vertex = (svg_vertex){step->to, .starts = step->verb == FSK_VERB_MOVE, .closes = step->verb == FSK_VERB_CLOSE};
    if (vertex->starts || !self->vertices.count) return;
    vertex->in = direction(step->to, (fsk_point[]){step->controls[1], step->controls[0], step->from}, -1);
    svg_vertex *last = &self->vertices.items[self->vertices.count - 1];
    if (is_zero(last->out))
        last->out = direction(step->from, (fsk_point[]){step->controls[0], step->controls[1], step->to}, 1);
}

/* One segment of path data can be several verbs, as an arc is, or none, as a second close is. */
static void on_segment(void *user) {
    vertex_finder *self = user;
    svg_vertex vertex = {self->step.to};
    while (fsk_path_next(self->loader->path, &self->step)) take_step(self, &vertex);
    (void)SVG_PUSH(self->loader, self->vertices, vertex);
}

static void follow_verbs(vertex_finder *self, const fsk_node *node) {
    fsk_path_reset(self->loader->path);
    fski_svg_check(self->loader, fsk_path_add_node(self->loader->path, node));
    for (svg_vertex vertex; fsk_path_next(self->loader->path, &self->step);) {
        /* A round shape's last arc has already come back to its start. */
        fsk_point from = self->step.from, to = self->step.to;
        if (self->step.verb == FSK_VERB_CLOSE && fsk_node_get_kind(node) != FSK_NODE_POLYGON && from.x == to.x &&
            from.y == to.y && self->vertices.count) {
            self->vertices.items[self->vertices.count - 1].closes = true;
            continue;
        }
        take_step(self, &vertex);
        if (!SVG_PUSH(self->loader, self->vertices, vertex)) return;
    }
}

/* A segment of no length goes the way of the one before it, or failing that the one after. */
static void complete_subpath(svg_vertex *v, size_t count) {
    for (size_t i = 2; i < count; i++)
        if (is_zero(v[i].in)) v[i].in = v[i - 1].out = v[i - 1].in;
    for (size_t i = count - 1; i > 0; i--)
        if (is_zero(v[i].in)) v[i].in = v[i - 1].out = v[i].out;
    if (!v[count - 1].closes) return;
    v[count - 1].out = v[0].out;
    v[0].in = v[count - 1].in;
}

svg_vertices fski_svg_find_vertices(const svg_item *item) {
    vertex_finder self = {item->loader};
    if (item->element->tag == SVG_PATH)
        fski_svg_read_path(item, fski_svg_attribute(item->element, "d"), on_segment, &self);
    else follow_verbs(&self, item->node);

    for (size_t start = 0, end = 1; end <= self.vertices.count; end++) {
        if (end < self.vertices.count && !self.vertices.items[end].starts) continue;
        complete_subpath(self.vertices.items + start, end - start);
        start = end;
    }
    return self.vertices;
}
