/*
 * Ids and definitions. Nothing in the file refers to a node's id, so no id can change what is drawn; and every id is
 * written once. Both are found again by their digests, in constant time.
 */
#include "write.h"

enum { FIRST_CAPACITY = 256 };

/* ---- Digests ---- */

static uint64_t never_zero(uint64_t key) { return key ? key : 1; }

static fski_digest_entry *entry_for(fski_digest_entry *entries, size_t capacity, uint64_t key) {
    size_t index = (size_t)key & (capacity - 1);
    while (entries[index].key && entries[index].key != key) index = (index + 1) & (capacity - 1);
    return &entries[index];
}

bool fski_write_recall(const fski_writer *w, uint64_t key, unsigned *value) {
    if (w->digests.count == 0) return false;
    const fski_digest_entry *entry = entry_for(w->digests.items, w->digests.capacity, never_zero(key));
    if (entry->key) *value = entry->value;
    return entry->key != 0;
}

static bool grow_digests(fski_writer *w) {
    size_t capacity = w->digests.capacity ? 2 * w->digests.capacity : FIRST_CAPACITY;
    fski_digest_entry *old = w->digests.items, *entries = fsk_host_allocate(w->host, capacity, sizeof *entries);
    if (!entries) return fski_write_check_memory(w, false);
    for (size_t i = 0; i < w->digests.capacity; i++)
        if (old[i].key) *entry_for(entries, capacity, old[i].key) = old[i];
    fsk_host_free(w->host, old);
    w->digests.items = entries;
    w->digests.capacity = capacity;
    return true;
}

void fski_write_remember(fski_writer *w, uint64_t key, unsigned value) {
    if (w->result != FSK_OK || (2 * w->digests.count >= w->digests.capacity && !grow_digests(w))) return;
    fski_digest_entry *entry = entry_for(w->digests.items, w->digests.capacity, never_zero(key));
    w->digests.count += entry->key == 0;
    *entry = (fski_digest_entry){never_zero(key), value};
}

static uint64_t digest_from(const fski_writer *w, fski_topic topic, size_t start) {
    return start < w->body.count ? fski_hash_bytes(topic, w->body.items + start, w->body.count - start) : topic;
}

/* ---- Ids. Each is remembered as it is written, with the number of times that it has been asked for. ---- */

/* NOLINTNEXTLINE(misc-no-recursion): fski_write_enter() limits the depth. */
void fski_write_reserve_ids(fski_writer *w, const fsk_node *node) {
    if (!fski_write_enter(w)) return;
    const char *id = fsk_node_get_id(node);
    if (id) {
        size_t start = w->body.count;
        fski_write_escaped(w, id, strlen(id));
        fski_write_remember(w, digest_from(w, FSKI_TOPIC_ID, start), 0);
        w->body.count = start;
    }
    for (size_t i = 0, count = fsk_node_get_child_count(node); i < count; i++)
        fski_write_reserve_ids(w, fsk_node_get_child(node, i));
    fski_write_leave(w);
}

/* Takes the id that the body holds from `start`, unless it is spoken for. */
static bool claim_id(fski_writer *w, size_t start) {
    uint64_t key = digest_from(w, FSKI_TOPIC_ID, start);
    if (w->result == FSK_OK && fski_write_recall(w, key, &(unsigned){0})) return false;
    fski_write_remember(w, key, 1);
    return true;
}

void fski_write_id(fski_writer *w, const char *id) {
    fski_write(w, " id=\"");
    size_t start = w->body.count;
    fski_write_escaped(w, id, strlen(id));
    size_t end = w->body.count;
    uint64_t key = digest_from(w, FSKI_TOPIC_ID, start);
    unsigned uses = 0;
    fski_write_recall(w, key, &uses);
    while (++uses > 1) {
        w->body.count = end;
        fski_write(w, "-%u", uses);
        if (claim_id(w, start)) break;
    }
    fski_write_remember(w, key, uses);
    fski_write(w, "\"");
}

/* ---- Definitions ---- */

static void lift(fski_writer *w, size_t start, size_t end) {
    if (start < end) fski_write_bytes(w, &w->definitions, w->body.items + start, end - start);
}

static fski_name new_name(fski_writer *w) {
    size_t start = w->body.count;
    for (bool claimed = false; !claimed; w->body.count = start) {
        fski_write(w, FSKI_NAME, ++w->last_name);
        claimed = claim_id(w, start);
    }
    return w->last_name;
}

fski_name fski_write_define(fski_writer *w, const char *tag, size_t start, size_t attributes) {
    size_t end = w->body.count;
    fski_write(w, "<%s", tag);
    uint64_t key = digest_from(w, FSKI_TOPIC_CONTENT, start);
    fski_name name = 0;
    if (!fski_write_recall(w, key, &name)) {
        name = new_name(w);
        fski_write_remember(w, key, name);
        fski_write(w, " id=\"" FSKI_NAME "\"", name);
        lift(w, end, w->body.count);
        lift(w, attributes, end);

        w->body.count = end;
        fski_write(w, "%s", start == attributes ? "/>\n" : ">\n");
        lift(w, end, w->body.count);
        lift(w, start, attributes);

        w->body.count = end;
        if (start != attributes) fski_write(w, "</%s>\n", tag);
        lift(w, end, w->body.count);
    }
    w->body.count = start;
    return name;
}

/* The levels that a reference can take: in a <mask> or a <pattern>, a <use> of a <g>. */
enum { REFERENCE_LEVELS = 4 };

/* A definition nests as deep below each user as it did below the first. */
static bool recall_definition(fski_writer *w, uint64_t key, fski_name *name) {
    unsigned levels = 0;
    if (!fski_write_recall(w, key, name)) return false;
    fski_write_recall(w, fski_hash_word(key, FSKI_TOPIC_LEVELS), &levels);
    fski_write_descend(w, (int)levels);
    return true;
}

fski_name fski_write_define_once(fski_writer *w, uint64_t key, fski_definer *define, const fsk_node *node,
                                 const fski_place *place) {
    fski_name name = 0;
    if (recall_definition(w, key, &name)) return name;
    uint64_t placed_key = fski_hash_bytes(key, place, sizeof *place);
    if (recall_definition(w, placed_key, &name)) {
        w->used_place = true;
        return name;
    }
    if (!fski_write_descend(w, REFERENCE_LEVELS)) return 0;

    /* A definition is shared, so what uses it first must not show in it. */
    bool used_place = w->used_place;
    int hidden = w->hidden, deepest = w->deepest;
    w->used_place = false;
    w->hidden = 0;
    w->deepest = w->depth += REFERENCE_LEVELS;
    w->defining++;
    name = define(w, node, place);
    w->defining--;
    w->depth -= REFERENCE_LEVELS;

    if (w->used_place) key = placed_key;
    fski_write_remember(w, key, name);
    fski_write_remember(w, fski_hash_word(key, FSKI_TOPIC_LEVELS), (unsigned)(w->deepest - w->depth));
    w->deepest = fski_max(w->deepest, deepest);
    w->hidden = hidden;
    w->used_place |= used_place;
    return name;
}
