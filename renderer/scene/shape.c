/* A leaf's geometry: keeping it, giving it back, and its bounds and outline. */
#include "scene/scene.h"

#include "geometry/stroker.h"

#include <string.h>

fsk_shape fsk_shape_rect(fsk_rect rect, float radius) {
    return (fsk_shape){FSK_NODE_RECT, rect, .radius = {radius, radius}};
}

fsk_shape fsk_shape_circle(float center_x, float center_y, float radius) {
    return (fsk_shape){FSK_NODE_CIRCLE, .center = {center_x, center_y}, .radius = {radius, radius}};
}

fsk_shape fsk_shape_ellipse(float center_x, float center_y, float radius_x, float radius_y) {
    return (fsk_shape){FSK_NODE_ELLIPSE, .center = {center_x, center_y}, .radius = {radius_x, radius_y}};
}

fsk_shape fsk_shape_line(float x0, float y0, float x1, float y1) {
    return (fsk_shape){FSK_NODE_LINE, .from = {x0, y0}, .to = {x1, y1}};
}

fsk_shape fsk_shape_polyline(const fsk_point *points, size_t count) {
    return (fsk_shape){FSK_NODE_POLYLINE, .points = points, .point_count = count};
}

fsk_shape fsk_shape_polygon(const fsk_point *points, size_t count) {
    return (fsk_shape){FSK_NODE_POLYGON, .points = points, .point_count = count};
}

fsk_shape fsk_shape_path(const fsk_path *path) { return (fsk_shape){FSK_NODE_PATH, .path = path}; }

fsk_shape fsk_shape_image(fsk_scene_image *image, fsk_rect rect) {
    return (fsk_shape){FSK_NODE_IMAGE, rect, .image = image};
}

fsk_shape fsk_shape_custom(fsk_rect rect, void (*draw)(void *user, fsk_canvas *canvas), void *user) {
    return (fsk_shape){FSK_NODE_CUSTOM, rect, .draw = draw, .user = user};
}

/* ---- Keeping a shape ---- */

static const char *find_problem(const fsk_node *node, const fsk_shape *shape) {
    if ((shape->kind == FSK_NODE_GROUP) != fski_is_group(node))
        return "a group cannot be given a shape, nor a shape made a group: create another node";
    switch (shape->kind) {
    case FSK_NODE_POLYLINE:
    case FSK_NODE_POLYGON: return shape->point_count && !shape->points ? "the shape's `points` is NULL" : NULL;
    case FSK_NODE_PATH: return shape->path ? NULL : "the shape's `path` is NULL";
    case FSK_NODE_TEXT: return fski_text_problem(shape);
    case FSK_NODE_IMAGE:
        return shape->image && shape->image->scene == node->scene ? NULL : "the image is NULL, or of another scene";
    case FSK_NODE_CUSTOM: return shape->draw ? NULL : "the shape's `draw` is NULL";
    case FSK_NODE_HOSTED: return shape->hosted.draw ? NULL : "the hosted layer's `draw` is NULL";
    default: return (unsigned)shape->kind > FSK_NODE_HOSTED ? "the shape's kind is not an fsk_node_kind" : NULL;
    }
}

/* Empties a path, unless there is no memory for this much to be added without fail. */
static bool empty_for(fsk_path *path, size_t verbs, size_t points) {
    if (!fski_path_reserve(path, verbs, points)) return false;
    fsk_path_reset(path);
    return true;
}

static bool keep_points(fski_detail *detail, const fsk_shape *shape) {
    size_t count = shape->point_count;
    fsk_path *path = &detail->path;
    /* Points that are the node's own already have room, and so stay where they are. */
    if (!fsk_host_reserve(&path->host, &detail->points.items, &detail->points.capacity, count, sizeof(fsk_point)))
        return false;
    if (detail->shape.points) detail->shape.points = detail->points.items;
    if (!empty_for(path, count, count)) return false;
    fsk_point *points = detail->points.items;
    if (count) memmove(points, shape->points, count * sizeof *points);
    for (size_t i = 0; i < count; i++)
        if (!fski_finite2(points[i].x, points[i].y)) return true;
    for (size_t i = 0; i < count; i++) fsk_path_line_to(path, points[i].x, points[i].y);
    if (shape->kind == FSK_NODE_POLYGON) fsk_path_close(path);
    return true;
}

static bool keep_path(fski_detail *detail, const fsk_path *source) {
    if (source == &detail->path) return true;
    if (source->out_of_memory || !empty_for(&detail->path, source->verbs.count, source->points.count)) return false;
    fsk_path_add_path(&detail->path, source, NULL);
    return true;
}

static fsk_result fill_detail(fsk_scene *scene, const char *call, fski_detail *detail, const fsk_shape *shape) {
    fsk_shape kept = {shape->kind};
    switch (shape->kind) {
    case FSK_NODE_PATH:
        FSKI_TRY(fski_scene_check_memory(scene, call, keep_path(detail, shape->path)));
        kept.path = &detail->path;
        break;
    case FSK_NODE_TEXT: FSKI_TRY(fski_text_set(scene, call, &detail->text, shape, &kept)); break;
    case FSK_NODE_IMAGE:
        kept = (fsk_shape){shape->kind, shape->rect, .image = shape->image, .source = shape->source};
        break;
    case FSK_NODE_CUSTOM: kept = fsk_shape_custom(shape->rect, shape->draw, shape->user); break;
    case FSK_NODE_HOSTED: kept = (fsk_shape){shape->kind, shape->hosted.rect, .hosted = shape->hosted}; break;
    default:
        FSKI_TRY(fski_scene_check_memory(scene, call, keep_points(detail, shape)));
        kept.points = detail->points.items;
        kept.point_count = shape->point_count;
    }
    detail->shape = kept;
    if (kept.kind == FSK_NODE_TEXT)
        detail->bounds =
            fski_extent_union(fski_extent_of_rect(fski_text_box(detail)), fski_extent_of_rect(fski_text_ink(detail)));
    else if (kept.kind > FSK_NODE_TEXT) detail->bounds = fski_extent_of_rect(kept.rect);
    else if (detail->path.verbs.count < 2) detail->bounds = FSKI_NO_BOUNDS;
    else detail->bounds = fski_extent_of_rect(fsk_path_get_bounds(&detail->path, NULL));
    return FSK_OK;
}

static void destroy_detail(fsk_scene *scene, fski_detail *detail) {
    fski_text_destroy(scene, detail->text);
    fski_path_release(&detail->path);
    fsk_host_free(&scene->host, detail->points.items);
    fsk_host_free(&scene->host, detail);
}

void fski_shape_release(fsk_node *node) {
    if (fski_has_detail(node)) destroy_detail(node->scene, node->leaf.detail);
}

static fsk_result keep_detail(fsk_node *node, const char *call, const fsk_shape *shape) {
    fsk_scene *scene = node->scene;
    if (shape->kind == FSK_NODE_IMAGE) FSKI_TRY(fski_node_extend(node, call));
    if (fski_has_detail(node)) return fill_detail(scene, call, node->leaf.detail, shape);
    fski_detail *detail = fsk_host_allocate(&scene->host, 1, sizeof *detail);
    if (!detail) return fski_scene_check_memory(scene, call, false);
    detail->path.host = scene->host;
    fsk_result result = fill_detail(scene, call, detail, shape);
    if (result == FSK_OK) node->leaf.detail = detail;
    else destroy_detail(scene, detail);
    return result;
}

static void keep_numbers(fski_leaf *leaf, const fsk_shape *shape) {
    if (shape->kind == FSK_NODE_RECT) {
        leaf->rect = shape->rect;
        leaf->corner = shape->radius;
    } else if (shape->kind == FSK_NODE_LINE) {
        leaf->from = shape->from;
        leaf->to = shape->to;
    } else {
        leaf->center = shape->center;
        leaf->radius = (fsk_point){shape->radius.x, shape->kind == FSK_NODE_CIRCLE ? shape->radius.x : shape->radius.y};
    }
}

fsk_result fski_node_set_shape(fsk_node *node, const char *call, const fsk_shape *shape) {
    FSKI_TRY(fski_scene_check_idle(node->scene, call));
    const char *problem = find_problem(node, shape);
    if (problem) return fski_scene_refuse(node->scene, call, problem);
    if (fski_is_group(node)) return FSK_OK;
    if (shape->kind >= FSK_NODE_POLYLINE) {
        FSKI_TRY(keep_detail(node, call, shape));
    } else {
        fski_shape_release(node);
        keep_numbers(&node->leaf, shape);
    }
    node->kind = shape->kind & 15;
    fski_link_set(node, FSKI_LINK_IMAGE, NULL, shape->kind == FSK_NODE_IMAGE ? shape->image : NULL);
    fski_node_altered(node);
    return FSK_OK;
}

fsk_result fsk_node_set_shape(fsk_node *node, fsk_shape shape) { return fski_node_set_shape(node, __func__, &shape); }

/* ---- Reading it ---- */

fsk_node_kind fsk_node_get_kind(const fsk_node *node) { return node->kind; }

fsk_shape fsk_node_get_shape(const fsk_node *node) {
    const fski_leaf *leaf = &node->leaf;
    switch (node->kind) {
    case FSK_NODE_GROUP: return (fsk_shape){FSK_NODE_GROUP};
    case FSK_NODE_RECT: return (fsk_shape){FSK_NODE_RECT, leaf->rect, .radius = leaf->corner};
    case FSK_NODE_CIRCLE:
    case FSK_NODE_ELLIPSE: return (fsk_shape){node->kind, .center = leaf->center, .radius = leaf->radius};
    case FSK_NODE_LINE: return (fsk_shape){FSK_NODE_LINE, .from = leaf->from, .to = leaf->to};
    default: return leaf->detail->shape;
    }
}

fski_bounds fski_shape_bounds(const fsk_node *node) {
    const fski_leaf *leaf = &node->leaf;
    if (fski_has_detail(node)) return leaf->detail->bounds;
    if (node->kind == FSK_NODE_RECT)
        return fski_finite2(leaf->corner.x, leaf->corner.y) ? fski_extent_of_rect(leaf->rect) : FSKI_NO_BOUNDS;
    fsk_point a = leaf->from, b = leaf->to;
    if (!fski_finite4(a.x, a.y, b.x, b.y)) return FSKI_NO_BOUNDS;
    if (node->kind == FSK_NODE_LINE) return fski_bounds_with((fski_bounds){a.x, a.y, a.x, a.y}, b);
    fsk_point center = leaf->center, radius = leaf->radius;
    if (radius.x < 0 || radius.y < 0) return FSKI_NO_BOUNDS;
    return fski_extent_grown((fski_bounds){center.x, center.y, center.x, center.y}, radius);
}

static fsk_result add_outline(fsk_path *path, const char *call, const fsk_node *node) {
    const fski_leaf *leaf = &node->leaf;
    if (fski_is_group(node) || fski_extent_is_empty(fski_shape_bounds(node))) return FSK_OK;
    if (node->kind == FSK_NODE_TEXT) {
        FSKI_TRY(fski_text_add_to_path(leaf->detail, path));
    } else if (node->kind == FSK_NODE_RECT) {
        fsk_point corner = fski_shape_corner(node);
        if (corner.x == 0) fsk_path_add_rect(path, leaf->rect);
        else
            fski_path_add_corners(path, fski_rect_normalized(leaf->rect),
                                  (const fsk_point[4]){corner, corner, corner, corner});
    } else if (node->kind == FSK_NODE_LINE) {
        fsk_path_move_to(path, leaf->from.x, leaf->from.y);
        fsk_path_line_to(path, leaf->to.x, leaf->to.y);
    } else if (!fski_has_detail(node)) {
        fsk_path_add_ellipse(path, leaf->center.x, leaf->center.y, leaf->radius.x, leaf->radius.y);
    } else if (fski_is_picture(node)) {
        fsk_path_add_rect(path, leaf->detail->shape.rect);
    } else {
        fsk_path_add_path(path, &leaf->detail->path, NULL);
    }
    return fski_scene_check_memory(node->scene, call, !path->out_of_memory);
}

fsk_result fsk_path_add_node(fsk_path *path, const fsk_node *node) { return add_outline(path, __func__, node); }

const fsk_path *fski_shape_outline(const fsk_node *node, const char *call) {
    if (fski_has_detail(node) && node->kind <= FSK_NODE_PATH) return &node->leaf.detail->path;
    fsk_path *outline = &node->scene->outline;
    fsk_path_reset(outline);
    return add_outline(outline, call, node) == FSK_OK ? outline : NULL;
}

fsk_result fski_scene_place_stroke(fsk_scene *scene, const char *call, const fsk_path *path, const fsk_stroke *line,
                                   const fsk_matrix *matrix, fski_bounds view) {
    fski_outcome outcome =
        fski_stroke_to_path(&(fski_stroked){path, matrix, line}, view, &scene->tracer, &scene->placed_outline);
    if (outcome == FSKI_TOO_MANY_POINTS)
        return fsk_host_fail(&scene->host, FSK_ERROR_LIMIT,
                             "%s: a stroke's outline has more than FSK_MAX_OUTLINE_POINTS points: split its node",
                             call);
    return fski_scene_check_memory(scene, call, outcome == FSKI_OUTLINED);
}
