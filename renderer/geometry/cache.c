#include "geometry/cache.h"

#include "geometry/hash.h"

#include <math.h>

enum { SLOTS = 2 * FSKI_CACHE_ENTRIES, TAG_SETS = 4096, TAG_WAYS = 4 };

/* How far a drawing can scroll before it is traced again, unless the view is smaller. */
enum { MARGIN = 256 };

enum { MAX_RUNS = FSKI_CACHE_BYTES / 128, MAX_PRESSURE = 64, RELIEF_PER_HIT = 4 };

/* Beyond this many pixels, a translation could overflow a box. Such a drawing is kept for its own place alone. */
static const float FARTHEST_SCROLL = 1 << 29;

struct fski_cache_tables {
    uint16_t slots[SLOTS];             /* an entry's index plus one, by open addressing */
    uint32_t tags[TAG_SETS][TAG_WAYS]; /* of what was seen lately, newest first */
};

/* Takes the whole pixels out of a translation. */
static int32_t take_whole(float translation, double *rest) {
    double whole = fabsf(translation) < FARTHEST_SCROLL ? floor((double)translation) : 0;
    *rest = translation - whole;

    return (int32_t)whole;
}

bool fski_sight(const fsk_path *path, const fsk_matrix *matrix, uint64_t style, float reach, fski_box box,
                fski_sighting *sighting) {
    if (path->points.count == 0 || !fski_matrix_is_finite(matrix)) return false;
    fski_box around = fski_box_around_transformed(matrix, path->bounds);
    /* A box stops at FSKI_FAR, so a reach anywhere near that is taken to be everywhere. */
    int32_t margin = reach < FSKI_FAR / 4 ? fski_ceil(reach) : 4 * (int32_t)FSKI_FAR;
    sighting->whole = (fski_box){around.x0 - margin, around.y0 - margin, around.x1 + margin, around.y1 + margin};
    sighting->wanted = fski_box_intersect(sighting->whole, box);
    if (fski_box_is_empty(sighting->wanted)) return false;

    double rest_x, rest_y;
    sighting->x = take_whole(matrix->e, &rest_x);
    sighting->y = take_whole(matrix->f, &rest_y);
    uint64_t linear = fski_hash_floats(fski_hash_floats(path->digest, matrix->a, matrix->b), matrix->c, matrix->d);
    sighting->key =
        fski_hash_word(linear, fski_hash_double(fski_hash_double(fski_hash_word(0, style), rest_x), rest_y));
    return true;
}

static uint16_t *slot_for(const fski_cache *cache, uint64_t key) {
    uint16_t *slots = cache->tables->slots;
    size_t i = key % SLOTS;
    while (slots[i] && cache->entries.items[slots[i] - 1].key != key) i = (i + 1) % SLOTS;
    return &slots[i];
}

const fski_cache_entry *fski_cache_find(fski_cache *cache, const fski_sighting *sighting) {
    uint16_t slot = cache->entries.count ? *slot_for(cache, sighting->key) : 0;
    if (!slot) return NULL;
    const fski_cache_entry *entry = &cache->entries.items[slot - 1];
    fski_box known = fski_box_offset(entry->known, sighting->x - entry->x, sighting->y - entry->y);
    if (!fski_box_contains(known, sighting->wanted)) return NULL;
    cache->hits++;
    cache->pressure = fski_max(cache->pressure - RELIEF_PER_HIT, -RELIEF_PER_HIT * (int32_t)cache->entries.count);
    return entry;
}

bool fski_cache_note(fski_cache *cache, uint64_t key, bool *seen_before) {
    if (!cache->tables) cache->tables = fsk_host_allocate(cache->store.host, 1, sizeof *cache->tables);
    if (!cache->tables) return false;
    uint32_t *tags = cache->tables->tags[key / 2 % TAG_SETS], tag = (uint32_t)(key >> 32) | 1;
    *seen_before = true;
    for (int i = 0; i < TAG_WAYS; i++) {
        if (tags[i] != tag) continue;
        tags[i] = 0;
        return true;
    }
    for (int i = TAG_WAYS - 1; i > 0; i--) tags[i] = tags[i - 1];
    tags[0] = tag;
    *seen_before = false;
    return true;
}

/* The last eighth is left for the drawing that fills it. */
static bool is_full(const fski_cache *cache) {
    return cache->entries.count == FSKI_CACHE_ENTRIES || cache->store.bytes.count > FSKI_CACHE_BYTES / 8 * 7 ||
           cache->store.runs.count > MAX_RUNS / 8 * 7;
}

static void turn_away(fski_cache *cache) {
    if (++cache->pressure < MAX_PRESSURE) return;
    cache->entries.count = cache->store.runs.count = cache->store.bytes.count = 0;
    cache->pressure = 0;
    memset(cache->tables->slots, 0, sizeof cache->tables->slots);
}

bool fski_cache_consider(fski_cache *cache, const fski_sighting *sighting, fski_box *known) {
    *known = (fski_box){0};
    /* Only what has outgrown its entry gets a margin, so what stays put has just the pixels that it first had. */
    bool scrolled = cache->entries.count && *slot_for(cache, sighting->key) != 0, seen_before = true;
    if (!scrolled && !fski_cache_note(cache, sighting->key, &seen_before)) return false;
    if (!seen_before) return true;
    fski_box wanted = sighting->wanted;
    int32_t margin = scrolled ? fski_min(fski_max(wanted.x1 - wanted.x0, wanted.y1 - wanted.y0), MARGIN) : 0;
    if (is_full(cache)) turn_away(cache);
    else *known = fski_box_intersect(fski_box_grown(wanted, margin, margin), sighting->whole);
    return true;
}

bool fski_cache_keep(fski_cache *cache, const fski_sighting *sighting, fski_box known, const fski_coverage_store *store,
                     const fski_coverage *coverage) {
    if (cache->store.bytes.count + coverage->byte_count > FSKI_CACHE_BYTES ||
        cache->store.runs.count + coverage->run_count > MAX_RUNS) {
        turn_away(cache);
        return true;
    }
    fski_cache_entry entry = {sighting->key, known, sighting->x, sighting->y};
    if (!FSKI_ARRAY_ROOM(cache->store.host, cache->entries, 1) ||
        !fski_coverage_copy(&cache->store, store, coverage, 0, 0, known, &entry.coverage))
        return false;
    uint16_t *slot = slot_for(cache, entry.key);
    if (!*slot) *slot = (uint16_t)++cache->entries.count;
    cache->entries.items[*slot - 1] = entry;
    return true;
}

void fski_cache_release(fski_cache *cache) {
    fski_coverage_store_release(&cache->store);
    fsk_host_free(cache->store.host, cache->entries.items);
    fsk_host_free(cache->store.host, cache->tables);
}
