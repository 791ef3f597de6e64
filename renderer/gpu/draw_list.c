#include "gpu/draw_list.h"

#include <string.h>

void fski_draw_list_init(fski_draw_list *list, const fsk_host *host) {
    *list = (fski_draw_list){.host = host, .atlas.host = host, .serial = 1};
}

void fski_draw_list_release(fski_draw_list *list) {
    fsk_host_free(list->host, list->batches.items);
    fsk_host_free(list->host, list->spans.items);
    fsk_host_free(list->host, list->parts.items);
    fsk_host_free(list->host, list->records.items);
    fsk_host_free(list->host, list->gathered.items);
    fsk_host_free(list->host, list->order.cells.items);
    fski_coverage_store_release(&list->atlas);
    fsk_host_free(list->host, list->ramps.bytes.items);
}

void fski_draw_list_clear(fski_draw_list *list) {
    list->batches.count = list->spans.count = list->parts.count = list->records.count = 0;
    list->atlas.runs.count = list->atlas.bytes.count = 0;
    fski_ramps_clear(&list->ramps);
    list->has_unbounded = false;
    list->serial++;
    fski_order_clear(&list->order);
}

static bool same_key(const fski_batch_key *a, const fski_batch_key *b) {
    return a->source == b->source && a->role == b->role && a->ref == b->ref && a->shape == b->shape &&
           a->paint == b->paint && a->sampler == b->sampler && a->composite == b->composite && a->opaque == b->opaque;
}

static int32_t enter(fski_draw_list *list, size_t batch, fski_box box) {
    fski_order_mark(&list->order, box, (int16_t)(batch + 1));
    return (int32_t)batch;
}

int32_t fski_draw_list_append(fski_draw_list *list, const fski_batch_key *key, fski_box box) {
    if (!FSKI_ARRAY_ROOM(list->host, list->batches, 1)) return FSKI_NO_BATCH;
    list->batches.items[list->batches.count] = (fski_batch){.key = *key};
    return enter(list, list->batches.count++, box);
}

int32_t fski_draw_list_place(fski_draw_list *list, const fski_batch_key *key, fski_box box) {
    size_t count = list->batches.count;
    bool continues_last = count > 0 && (size_t)list->order.unmarked_batch == count;
    if (continues_last && same_key(&list->batches.items[count - 1].key, key)) return enter(list, count - 1, box);

    /* The last batch that it overlaps will do, since a batch keeps its quads in order. */
    for (size_t i = (size_t)fski_max(fski_order_last(&list->order, box) - 1, 0); i < count; i++)
        if (same_key(&list->batches.items[i].key, key)) return enter(list, i, box);
    return fski_draw_list_append(list, key, box);
}

int32_t fski_draw_list_join_wave(fski_draw_list *list, fski_box box) {
    for (size_t i = (size_t)fski_order_last(&list->order, box); i < list->batches.count; i++)
        if (list->batches.items[i].key.role == FSKI_ROLE_WAVE) return enter(list, i, box);
    return FSKI_NO_BATCH;
}

/* False if memory ran out. */
#define APPEND_ALL(host, to, from)                                                                                     \
    ((from).count == 0 ||                                                                                              \
     (FSKI_ARRAY_ROOM(host, to, (from).count) &&                                                                       \
      (memcpy((to).items + (to).count, (from).items, (from).count * sizeof *(to).items), (to).count += (from).count)))

bool fski_draw_list_merge(fski_draw_list *list, const fski_draw_list *from, fski_box target, fski_box scissor) {
    fski_part part = {list->batches.count, list->atlas.bytes.count, list->ramps.bytes.count / 4, target, scissor};
    if (!FSKI_ARRAY_ROOM(list->host, list->parts, 1) || !FSKI_ARRAY_ROOM(list->host, list->spans, from->spans.count))
        return false;
    list->parts.items[list->parts.count++] = part;
    for (size_t i = 0; i < from->spans.count; i++) {
        fski_span span = from->spans.items[i];
        span.lane += (uint32_t)part.first_batch * FSKI_LANE_COUNT;
        list->spans.items[list->spans.count++] = span;
    }
    return APPEND_ALL(list->host, list->batches, from->batches) &&
           APPEND_ALL(list->host, list->records, from->records) &&
           APPEND_ALL(list->host, list->atlas.bytes, from->atlas.bytes) &&
           APPEND_ALL(list->host, list->ramps.bytes, from->ramps.bytes);
}

bool fski_draw_list_gather(fski_draw_list *list, fsk_data *records) {
    /* Each offset starts at its lane's end, and comes down as the spans are copied in from the last. */
    uint32_t end = 0;
    for (size_t i = 0; i < list->batches.count; i++)
        for (int lane = 0; lane < FSKI_LANE_COUNT; lane++)
            list->batches.items[i].offsets[lane] = end += list->batches.items[i].bytes[lane];

    bool in_order = true;
    for (size_t i = 1; i < list->spans.count && in_order; i++)
        in_order = list->spans.items[i - 1].lane < list->spans.items[i].lane;
    if (!in_order && !FSKI_ARRAY_ROOM(list->host, list->gathered, end)) return false;
    *records = (fsk_data){in_order ? list->records.items : list->gathered.items, end};

    for (size_t i = list->spans.count; i-- > 0;) {
        fski_span span = list->spans.items[i];
        uint32_t *offset = &list->batches.items[span.lane / FSKI_LANE_COUNT].offsets[span.lane % FSKI_LANE_COUNT];
        *offset -= span.bytes;
        end -= span.bytes;
        if (!in_order) memcpy(list->gathered.items + *offset, list->records.items + end, span.bytes);
    }
    return true;
}
