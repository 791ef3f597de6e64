/*
 * The draw list: quads sorted into batches, and the coverage that they look up.
 *
 * A draw joins the earliest batch of its kind that is not ahead of anything it overlaps, so interleaved content
 * still forms few batches and the picture is as if it were drawn in order. Stamps are ordered like any draw, which
 * keeps one from overwriting a ref that an earlier draw has yet to test.
 */
#ifndef FRISKET_GPU_DRAW_LIST_H
#define FRISKET_GPU_DRAW_LIST_H

#include "geometry/coverage.h"
#include "gpu/order.h"
#include "gpu/quad.h"
#include "gpu/ramps.h"

typedef struct fski_source fski_source;

/* A batch has two lanes, and each is one draw call. The lanes never touch the same pixel, so their order is free. */
typedef enum fski_role {
    FSKI_ROLE_PLAIN,   /* lane 0: no stencil test */
    FSKI_ROLE_CLIPPED, /* lane 0: where the stencil has the ref; lane 1: elsewhere, times the clip's coverage */
    FSKI_ROLE_WAVE,    /* writes a fresh ref; lane 0: solid runs; lane 1: edge runs */
    FSKI_ROLE_REPAIR,  /* the same, for a ref that is in use */
    FSKI_ROLE_CLEAR_STENCIL,
    FSKI_ROLE_SET_ASIDE, /* lane 0: its boxes are copied to the backdrop, and then drawn */
    FSKI_ROLE_TAKE_UP,   /* lane 0: its boxes are copied to the combiner's source, and then drawn */
} fski_role;

enum { FSKI_LANE_COUNT = 2 };

/* What a batch's quads share. */
typedef struct fski_batch_key {
    fski_source *source; /* of an image or pattern, else NULL */
    uint8_t role, ref, shape, paint, sampler;
    uint8_t composite; /* one that fski_blending_for() takes */
    bool opaque;       /* lane 0 needs no blending */
} fski_batch_key;

typedef struct fski_batch {
    fski_batch_key key;
    uint32_t bytes[FSKI_LANE_COUNT];   /* of records */
    uint32_t offsets[FSKI_LANE_COUNT]; /* of those records, once gathered */
} fski_batch;

/* Records that came one after another, for one lane. */
typedef struct fski_span {
    uint32_t lane; /* a batch's index times FSKI_LANE_COUNT, plus its lane */
    uint32_t bytes;
} fski_span;

/* Where another list's batches start, once it has been merged into this one. Its records are as they were. */
typedef struct fski_part {
    size_t first_batch, first_byte, first_texel;
    fski_box target, scissor; /* in its own pixels */
} fski_part;

typedef struct fski_draw_list {
    const fsk_host *host;
    FSKI_ARRAY(fski_batch) batches;
    FSKI_ARRAY(fski_span) spans;
    FSKI_ARRAY(fski_part) parts;
    FSKI_ARRAY(uint8_t) records;  /* in the order given */
    FSKI_ARRAY(uint8_t) gathered; /* in the order drawn */
    fski_coverage_store atlas;    /* its bytes are uploaded as they are */
    fski_ramps ramps;
    fski_order order;
    bool has_unbounded; /* an operator whose copies of the target outlast their batch, and perhaps the list */
    uint64_t serial;    /* changes whenever the list is emptied */
} fski_draw_list;

/* Functions that give a batch's index give this if memory ran out. */
enum { FSKI_NO_BATCH = -1 };

void fski_draw_list_init(fski_draw_list *list, const fsk_host *host);
void fski_draw_list_release(fski_draw_list *list);
void fski_draw_list_clear(fski_draw_list *list);

static inline size_t fski_draw_list_bytes(const fski_draw_list *list) {
    return list->records.count + list->atlas.bytes.count + list->ramps.bytes.count;
}

/* Whether it should be drawn and cleared before more is added. */
static inline bool fski_draw_list_is_full(const fski_draw_list *list) {
    enum { MAX_BATCHES = 1024, MAX_BYTES = 4 << 20 };
    return list->batches.count > MAX_BATCHES || fski_draw_list_bytes(list) > MAX_BYTES;
}

/* Whether a software driver needs milliseconds to set up its quads, in so few batches that ending them loses little. */
static inline bool fski_draw_list_is_ripe(const fski_draw_list *list) {
    enum { LEAST_BYTES = 200 << 10, LEAST_BYTES_A_BATCH = 64 << 10 };
    return list->records.count > LEAST_BYTES && list->records.count > LEAST_BYTES_A_BATCH * list->batches.count;
}

/* Finds or makes the batch for a draw within `box`. */
int32_t fski_draw_list_place(fski_draw_list *list, const fski_batch_key *key, fski_box box);

/* Joins the earliest wave that comes after everything in `box`. Gives FSKI_NO_BATCH if there is none. */
int32_t fski_draw_list_join_wave(fski_draw_list *list, fski_box box);

/* Makes a new last batch for a draw within `box`. */
int32_t fski_draw_list_append(fski_draw_list *list, const fski_batch_key *key, fski_box box);

/* Gives the place for a record of `size` bytes, with FSKI_MAX_QUAD_BYTES writable; NULL if memory ran out. */
static inline uint8_t *fski_draw_list_record(fski_draw_list *list, int32_t batch, uint32_t lane, uint32_t size) {
    if (!FSKI_ARRAY_ROOM(list->host, list->records, FSKI_MAX_QUAD_BYTES) ||
        !FSKI_ARRAY_ROOM(list->host, list->spans, 1))
        return NULL;
    uint32_t id = (uint32_t)batch * FSKI_LANE_COUNT + lane;
    if (list->spans.count == 0 || list->spans.items[list->spans.count - 1].lane != id)
        list->spans.items[list->spans.count++] = (fski_span){.lane = id};
    list->spans.items[list->spans.count - 1].bytes += size;
    list->batches.items[batch].bytes[lane] += size;
    list->records.count += size;
    return list->records.items + list->records.count - size;
}

/* Adds all of `from`, to be drawn within `scissor` on a target that spans `target`. False if memory ran out. */
bool fski_draw_list_merge(fski_draw_list *list, const fski_draw_list *from, fski_box target, fski_box scissor);

/* Gives the records lane after lane, and sets each batch's offsets. False if memory ran out. */
bool fski_draw_list_gather(fski_draw_list *list, fsk_data *records);

#endif
