/* The pictures of pattern tiles, kept for as long as their node and their size on the target stay the same. */
#include "scene/scene.h"

#include "canvas/image.h"

/* A tile that is seen larger than the first of these is magnified. */
enum { MAX_TILE_SIDE = 2040, MAX_TILES = 256, MAX_TILE_TEXELS = 8 << 20 };

static int32_t side_for(float pixels) { return fski_min(fski_max(fski_ceil(pixels - 0.01f), 1), MAX_TILE_SIDE); }

fski_tile fski_tile_plan(const fsk_canvas *canvas, const fsk_scene_pattern *pattern) {
    fsk_matrix m = fsk_matrix_multiply(canvas->state.matrix, fski_matrix_or_identity(pattern->transform));
    fsk_rect rect = fski_extent_to_rect(fski_extent_of_rect(pattern->rect));
    if (!(rect.width > 0 && rect.height > 0) || !fski_matrix_is_finite(&m)) return (fski_tile){0};
    return (fski_tile){pattern->tile, pattern->tile->extra->revision, .rect = rect,
                       .width = side_for(rect.width * hypotf(m.a, m.b)),
                       .height = side_for(rect.height * hypotf(m.c, m.d))};
}

static bool has_same_place(const fski_tile *a, const fski_tile *b) {
    return a->node == b->node && a->width == b->width && a->height == b->height && a->rect.x == b->rect.x &&
           a->rect.y == b->rect.y && a->rect.width == b->rect.width && a->rect.height == b->rect.height;
}

static fski_tile *find_place(fsk_scene *scene, const fski_tile *plan) {
    for (size_t i = 0; i < scene->tiles.count; i++)
        if (has_same_place(&scene->tiles.items[i], plan)) return &scene->tiles.items[i];
    return NULL;
}

static void note_use(fsk_scene *scene, fski_tile *tile) {
    tile->last_use = ++scene->clock;
    tile->used_in = scene->canvas->pool.frame;
}

fski_tile *fski_tile_find(fsk_scene *scene, const fski_tile *plan) {
    fski_tile *tile = find_place(scene, plan);
    if (!tile || tile->revision != plan->revision) return NULL;
    note_use(scene, tile);
    return tile;
}

static void drop(fsk_scene *scene, fski_tile *tile) {
    fsk_image_destroy(tile->image);
    fsk_texture_destroy(scene->canvas->device, tile->texture);
    *tile = scene->tiles.items[--scene->tiles.count];
}

static void make_room(fsk_scene *scene, const fski_tile *plan) {
    while (scene->tiles.count) {
        fski_tile *oldest = scene->tiles.items;
        int32_t texels = plan->width * plan->height;
        for (fski_tile *tile = oldest; tile < scene->tiles.items + scene->tiles.count; tile++) {
            texels += tile->width * tile->height;
            if (tile->last_use < oldest->last_use) oldest = tile;
        }
        if (scene->tiles.count < MAX_TILES && texels <= MAX_TILE_TEXELS) return;
        drop(scene, oldest);
    }
}

static fsk_result add(fsk_scene *scene, const char *call, const fski_tile *plan, fski_tile **added) {
    make_room(scene, plan);
    FSKI_TRY(fski_scene_check_memory(scene, call, FSKI_ARRAY_ROOM(&scene->host, scene->tiles, 1)));
    fski_tile *tile = &scene->tiles.items[scene->tiles.count++];
    *tile = *plan;
    fsk_texture_desc desc = {.label = "scene tile", .width = plan->width, .height = plan->height};
    fsk_result result = fsk_texture_create(scene->canvas->device, &desc, &tile->texture);
    if (result == FSK_OK)
        result = fsk_image_create(scene->canvas, &(fsk_image_desc){.texture = tile->texture}, &tile->image);
    if (result == FSK_OK) *added = tile;
    else drop(scene, tile);
    return result;
}

fski_tile *fski_tile_keep(fsk_scene *scene, const char *call, const fski_tile *plan) {
    fski_tile *tile = find_place(scene, plan);
    if (!tile) fski_canvas_note(scene->canvas, add(scene, call, plan, &tile));
    if (!tile) return NULL;
    fski_canvas_end_offscreen(scene->canvas, tile->image);
    tile->revision = scene->canvas->drawing ? plan->revision : 0;
    note_use(scene, tile);
    return tile;
}

void fski_tiles_drop_idle(fsk_scene *scene) {
    for (size_t i = scene->tiles.count; i-- > 0;)
        if (scene->canvas->pool.frame - scene->tiles.items[i].used_in > FSKI_IDLE_FRAMES)
            drop(scene, &scene->tiles.items[i]);
}

void fski_tiles_release(fsk_scene *scene) {
    while (scene->tiles.count) drop(scene, scene->tiles.items);
}
