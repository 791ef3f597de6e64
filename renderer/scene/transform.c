/* Transforms, and going between spaces. */
#include "scene/scene.h"

static bool is_same(const fsk_matrix *a, const fsk_matrix *b) {
    return a->a == b->a && a->b == b->b && a->c == b->c && a->d == b->d && a->e == b->e && a->f == b->f;
}

void fsk_node_set_transform(fsk_node *node, fsk_matrix transform) {
    if (node->extra) {
        fsk_point origin = node->extra->origin;
        node->extra->transform = transform;
        transform.e += origin.x - (transform.a * origin.x + transform.c * origin.y);
        transform.f += origin.y - (transform.b * origin.x + transform.d * origin.y);
    }
    if (is_same(&transform, &node->matrix)) return;
    node->matrix = transform;
    fski_node_moved(node);
}

fsk_matrix fsk_node_get_transform(const fsk_node *node) { return node->extra ? node->extra->transform : node->matrix; }

fsk_result fski_node_set_origin(fsk_node *node, const char *call, fsk_point origin) {
    if (!node->extra && origin.x == 0 && origin.y == 0) return FSK_OK;
    FSKI_TRY(fski_node_extend(node, call));
    node->extra->origin = origin;
    fsk_node_set_transform(node, node->extra->transform);
    return FSK_OK;
}

fsk_result fsk_node_set_origin(fsk_node *node, fsk_point origin) {
    return fski_node_set_origin(node, __func__, origin);
}

fsk_point fsk_node_get_origin(const fsk_node *node) { return node->extra ? node->extra->origin : (fsk_point){0, 0}; }

void fsk_node_translate(fsk_node *node, float x, float y) {
    fsk_node_set_transform(node, fsk_matrix_multiply((fsk_matrix){1, 0, 0, 1, x, y}, fsk_node_get_transform(node)));
}

/* The turn comes after any scale, so that a stretched shape turns as a whole. */
void fsk_node_rotate(fsk_node *node, float radians) {
    float c = cosf(radians), s = sinf(radians);
    fsk_matrix old = fsk_node_get_transform(node);
    fsk_matrix turned = fski_multiply(&(fsk_matrix){.a = c, .b = s, .c = -s, .d = c}, &old);
    turned.e = old.e;
    turned.f = old.f;
    fsk_node_set_transform(node, turned);
}

void fsk_node_scale(fsk_node *node, float x, float y) {
    fsk_node_set_transform(node, fsk_matrix_multiply(fsk_node_get_transform(node), (fsk_matrix){.a = x, .d = y}));
}

/* From one of a node's spaces to one that is no further in. */
static fsk_matrix outward(const fsk_node *node, fsk_space from, fsk_space to) {
    fsk_matrix matrix = from == FSK_SPACE_LOCAL && to > from ? node->matrix : fsk_matrix_identity();
    if (from <= FSK_SPACE_PARENT && to >= FSK_SPACE_WORLD)
        for (const fsk_node *above = node->parent; above; above = above->parent)
            matrix = fski_multiply(&above->matrix, &matrix);
    bool viewed = from <= FSK_SPACE_WORLD && to >= FSK_SPACE_WINDOW;
    return viewed ? fsk_matrix_multiply(fski_scene_view(node->scene, 1), matrix) : matrix;
}

bool fski_node_matrix_between(const fsk_node *node, fsk_space from, fsk_space to, fsk_matrix *matrix) {
    if (from > to) return fsk_matrix_invert(outward(node, to, from), matrix);
    *matrix = outward(node, from, to);
    return true;
}

fsk_matrix fsk_node_get_matrix(const fsk_node *node, fsk_space space) { return outward(node, FSK_SPACE_LOCAL, space); }

bool fsk_node_convert_point(const fsk_node *node, fsk_space from, fsk_space to, fsk_point *point) {
    fsk_matrix matrix;
    if (!fski_node_matrix_between(node, from, to, &matrix)) return false;
    *point = fsk_matrix_apply(matrix, *point);
    return true;
}
