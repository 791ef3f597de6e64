/* A small editor. Events change nodes; the scene works out what to redraw, and says when the program can sleep. */
#include "drawing.h"

#include <frisket/svg_export.h>

#include <math.h>
#include <stdio.h>

enum { BAR_HEIGHT = 32, PICK_TOLERANCE = 5 };

static const float MIN_ZOOM = 0.1F, MAX_ZOOM = 100, ZOOM_STEP = 1.25F;
static const double FLASH_SECONDS = 0.3;
static const char HELP[] =
    "Drag a shape, a clip or the background  ·  Wheel: zoom  ·  0: fit  ·  D: flash redraws  ·  S: save SVG";

typedef struct editor {
    const char *svg_path;
    bool flashing;

    sample *app;
    sample_page page;
    fsk_scene *scene;
    fsk_node *tools;                /* The editor's own nodes, which are neither picked nor saved: */
    fsk_node *highlight;            /* one in the world, */
    fsk_node *bar, *panel, *status; /* and these in the window. */
    fsk_point size;

    fsk_point pointer;
    bool pointing, dragging;
    bool view_chosen;  /* Until it is, the drawing is fitted to the window. */
    fsk_node *hovered; /* It stays the same through a drag. With none, a drag pans. */

    fsk_scene_stats flashed;
    double flash_end;
} editor;

/* ---- The editor's own nodes ---- */

static void add_tools(editor *self) {
    self->tools = add(fsk_scene_get_root(self->scene), (fsk_node_desc){.z_index = 1, .picking = FSK_PICKING_NEVER});
    fsk_style ring = {.stroke.color = {1, 1, 1, 1}, .line = {2, .join = FSK_JOIN_ROUND, .hairline = true}};
    self->highlight = add(self->tools, (fsk_node_desc){.shape = {FSK_NODE_RECT}, ring, .hidden = true});
    self->bar = add(self->tools, (fsk_node_desc){0});
    self->panel = add(self->bar, (fsk_node_desc){.shape = {FSK_NODE_RECT}, filled(0x0D0F15)});
    fsk_text_style style = {self->page.regular, 12, .snap_baseline = true};
    add(self->bar, (fsk_node_desc){.shape = fsk_shape_text(HELP, 24, 20, &style), filled(FAINT)});
    self->status = add(self->bar, (fsk_node_desc){.shape = {FSK_NODE_RECT}, filled(AMBER)});
}

static void set_status(editor *self, const char *text) {
    fsk_text_style style = {self->page.bold, 12, FSK_TEXT_ALIGN_RIGHT, .snap_baseline = true};
    fsk_node_set_shape(self->status, fsk_shape_text(text, -24, 20, &style));
}

/* The bar undoes the camera, to stay at the bottom of the window. */
static void place_bar(editor *self) {
    fsk_matrix from_window;
    fsk_matrix_invert(fsk_node_get_matrix(self->tools, FSK_SPACE_WINDOW), &from_window);
    fsk_node_set_transform(self->bar,
                           fsk_matrix_multiply(from_window, (fsk_matrix){1, 0, 0, 1, 0, self->size.y - BAR_HEIGHT}));
    fsk_node_set_shape(self->panel, fsk_shape_rect((fsk_rect){-1, 0, self->size.x + 2, BAR_HEIGHT + 1}, 0));
    fsk_node_set_transform(self->status, (fsk_matrix){1, 0, 0, 1, self->size.x, 0});
}

static void follow_hovered(editor *self) {
    fsk_node_set_transform(self->highlight, fsk_node_get_matrix(self->hovered, FSK_SPACE_WORLD));
}

static void update_hovered(editor *self) {
    if (self->dragging) return;
    fsk_node *node = NULL;
    if (self->pointing && self->pointer.y < self->size.y - BAR_HEIGHT)
        fsk_scene_pick(self->scene, &(fsk_pick){{self->pointer.x, self->pointer.y}, PICK_TOLERANCE}, &node);
    if (node == self->hovered) return;
    self->hovered = node;
    fsk_node_set_visible(self->highlight, node != NULL);
    set_status(self, node && fsk_node_get_id(node) ? fsk_node_get_id(node) : "");
    if (!node) return;
    fsk_path *outline = page_path(&self->page);
    fsk_path_add_node(outline, node);
    fsk_node_set_shape(self->highlight, fsk_shape_path(outline));
    follow_hovered(self);
}

/* ---- Input ---- */

static void fit_view(editor *self) {
    float zoom = fmaxf(fminf(self->size.x / DRAWING_WIDTH, self->size.y / DRAWING_HEIGHT), MIN_ZOOM);
    fsk_point pan = {roundf((self->size.x - zoom * DRAWING_WIDTH) / 2),
                     roundf((self->size.y - zoom * DRAWING_HEIGHT) / 2)};
    fsk_scene_set_camera(self->scene, (fsk_camera){pan, zoom});
    self->view_chosen = false;
    place_bar(self);
}

static void move_view(editor *self, float dx, float dy, float notches) {
    fsk_camera camera = fsk_scene_get_camera(self->scene);
    fsk_scene_set_camera(self->scene, (fsk_camera){{camera.pan.x + dx, camera.pan.y + dy}, camera.zoom});
    float zoom = fminf(fmaxf(camera.zoom * powf(ZOOM_STEP, notches), MIN_ZOOM), MAX_ZOOM);
    if (notches != 0) fsk_scene_zoom_at(self->scene, self->pointer, zoom / camera.zoom);
    self->view_chosen = true;
    place_bar(self);
}

static void drag_hovered(editor *self, float dx, float dy) {
    fsk_point from = {self->pointer.x - dx, self->pointer.y - dy}, to = self->pointer;
    fsk_node_convert_point(self->hovered, FSK_SPACE_WINDOW, FSK_SPACE_PARENT, &from);
    fsk_node_convert_point(self->hovered, FSK_SPACE_WINDOW, FSK_SPACE_PARENT, &to);
    fsk_node_translate(self->hovered, to.x - from.x, to.y - from.y);
    follow_hovered(self);
}

static void mouse(sample *app, const sample_mouse *event) {
    editor *self = app->state;
    self->pointer = (fsk_point){event->x, event->y};
    self->pointing = event->action != SAMPLE_MOUSE_LEAVE;
    if (event->action == SAMPLE_MOUSE_WHEEL) move_view(self, 0, 0, event->wheel);
    if (event->action == SAMPLE_MOUSE_MOVE && self->dragging) {
        if (self->hovered && event->held[SAMPLE_BUTTON_LEFT]) drag_hovered(self, event->dx, event->dy);
        else move_view(self, event->dx, event->dy, 0);
    }
    /* A press finds its node before the drag holds it, and a release finds what has come under the pointer. */
    bool held = event->held[SAMPLE_BUTTON_LEFT] || event->held[SAMPLE_BUTTON_MIDDLE];
    self->dragging &= held;
    update_hovered(self);
    self->dragging = held;
}

/* A file that cannot be written must not end the program, and lose the user's work. */
static void on_message(void *user, const fsk_message *message) {
    editor *self = user;
    if (message->result == FSK_ERROR_IO && !self->app->headless) {
        fprintf(stderr, "frisket-scene: %s\n", message->text);
        return;
    }
    self->app->host.on_message(self->app->host.user, message);
}

static void save(editor *self) {
    const char *path = self->svg_path ? self->svg_path : "scene.svg";
    fsk_node_set_parent(self->tools, NULL, NULL);
    fsk_rect view;
    fsk_node_get_bounds(fsk_scene_get_root(self->scene), FSK_BOUNDS_PAINTED, FSK_SPACE_WORLD, &view);
    float left = floorf(fminf(view.x, 0)), top = floorf(fminf(view.y, 0));
    view = (fsk_rect){left, top, ceilf(fmaxf(view.x + view.width, DRAWING_WIDTH)) - left,
                      ceilf(fmaxf(view.y + view.height, DRAWING_HEIGHT)) - top};
    fsk_result result =
        fsk_scene_save_svg(self->scene, path, &(fsk_svg_export){view, .background = fsk_color_rgb(NIGHT, 1)});
    fsk_node_set_parent(self->tools, fsk_scene_get_root(self->scene), NULL);

    char text[128];
    snprintf(text, sizeof text, result == FSK_OK ? "Saved %s" : "Could not save %s", path);
    set_status(self, text);
}

/* ---- Frames ---- */

/* The flashes are drawn over the scene, which so has to be told when they go. Gives whether anything was drawn. */
static bool flash(editor *self, const sample_frame *frame, fsk_canvas_frame onto, bool changed) {
    if (!changed && (self->flashed.area_count == 0 || frame->time < self->flash_end)) return false;
    fsk_scene_stats redrawn = changed && self->flashing ? fsk_scene_get_stats(self->scene) : (fsk_scene_stats){0};
    if (self->flashed.area_count > 0) {
        fsk_scene_invalidate(self->scene, NULL);
        fsk_scene_render(self->scene, self->page.canvas, &onto);
    }
    self->flashed = redrawn;
    self->flash_end = frame->time + FLASH_SECONDS;
    if (redrawn.area_count == 0) return true;

    fsk_canvas *canvas = self->page.canvas;
    fsk_canvas_begin(canvas, &(fsk_canvas_frame){onto.target, .load = FSK_LOAD_KEEP});
    for (const fsk_irect *area = redrawn.areas; area < redrawn.areas + redrawn.area_count; area++) {
        fsk_rect rect = {(float)area->x + 0.5F, (float)area->y + 0.5F, (float)area->width - 1, (float)area->height - 1};
        fsk_canvas_fill_rect(canvas, rect, fsk_paint_rgb(ROSE, 0.2F));
        fsk_canvas_stroke_rect(canvas, rect, NULL, solid(ROSE));
    }
    fsk_canvas_end(canvas);
    return true;
}

static void frame(sample *app, sample_frame *frame) {
    editor *self = app->state;
    fsk_point size = {(float)frame->width / frame->scale, (float)frame->height / frame->scale};
    bool resized = size.x != self->size.x || size.y != self->size.y;
    self->size = size;
    if (sample_key_pressed(app, '0') || (resized && !self->view_chosen)) fit_view(self);
    else if (resized) place_bar(self);
    update_hovered(self);
    if (sample_key_pressed(app, 'S')) save(self);
    if (sample_key_pressed(app, 'D')) {
        self->flashing = !self->flashing;
        set_status(self, self->flashing ? "Flashing what is redrawn" : "");
    }

    fsk_canvas_frame onto = {frame->target, .pixel_ratio = frame->scale, .clear = fsk_color_rgb(NIGHT, 1)};
    bool changed = fsk_scene_render(self->scene, self->page.canvas, &onto) == FSK_OK;
    fsk_canvas_stats stats = changed ? fsk_canvas_get_stats(self->page.canvas) : (fsk_canvas_stats){0};
    frame->stencil_refs = stats.stencil_refs;
    frame->clip_stamps = stats.clip_stamps;
    frame->unchanged = !flash(self, frame, onto, changed);
    frame->sleep = self->flashed.area_count > 0 ? self->flash_end - frame->time : INFINITY;
}

static void init(sample *app) {
    editor *self = app->state;
    self->app = app;
    page_create(app, &self->page);
    fsk_scene_create(&(fsk_host){.on_message = on_message, .user = self}, &self->scene);
    add_drawing(&self->page, self->scene);
    add_tools(self);
    if (app->headless && self->svg_path) save(self);
}

static void shut_down(sample *app) {
    editor *self = app->state;
    fsk_scene_destroy(self->scene);
    page_destroy(&self->page);
}

int main(int argc, char **argv) {
    editor state = {0};
    sample_desc desc = {
        .name = "scene",
        .help = "A small editor. Drag shapes and their dashed clips; drag the background to pan, and turn the wheel to "
                "zoom.\n0 fits the drawing to the window, D flashes what is redrawn, and S saves SVG.",
        .options = {{"svg", "FILE.svg", "where S saves (default: scene.svg); without a window, save at once",
                     .value = &state.svg_path},
                    {"flash", NULL, "start with D pressed", .flag = &state.flashing}},
        .width = DRAWING_WIDTH,
        .height = DRAWING_HEIGHT,
        .depth_stencil = FSK_FORMAT_D24_S8,
        .state = &state,
        .init = init,
        .frame = frame,
        .mouse = mouse,
        .shutdown = shut_down,
    };
    return sample_run(&desc, argc, argv);
}
