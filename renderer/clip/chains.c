#include "clip/chains.h"

#include <string.h>

enum { SPARE_BYTES = 2 << 20, RECURRING_BYTES = 8 << 20, MIN_TABLE_SIZE = 64 };

static fski_chain_id *slot_for(const fski_chains *chains, uint64_t key) {
    size_t mask = chains->table_size - 1, i = (size_t)(key >> 1) & mask;
    while (chains->table[i] && fski_chain_at(chains, chains->table[i])->key != key) i = (i + 1) & mask;
    return &chains->table[i];
}

fski_chain_id fski_chains_find(const fski_chains *chains, uint64_t key) {
    return chains->table ? *slot_for(chains, key) : 0;
}

static void fill_table(fski_chains *chains) {
    memset(chains->table, 0, chains->table_size * sizeof *chains->table);
    for (fski_chain_id id = 1; id <= chains->list.count; id++) *slot_for(chains, fski_chain_at(chains, id)->key) = id;
}

static bool make_room(fski_chains *chains) {
    const fsk_host *host = chains->store.host;
    if (!FSKI_ARRAY_ROOM(host, chains->list, 1)) return false;
    if (2 * chains->list.count < chains->table_size) return true;
    size_t size = chains->table ? 2 * chains->table_size : MIN_TABLE_SIZE;
    fski_chain_id *table = fsk_host_allocate(host, size, sizeof *table);
    if (!table) return false;
    fsk_host_free(host, chains->table);
    chains->table = table;
    chains->table_size = size;
    fill_table(chains);
    return true;
}

fski_chain_id fski_chains_add(fski_chains *chains, uint64_t key, const fski_coverage *coverage, bool hard) {
    if (!make_room(chains)) return 0;
    chains->list.items[chains->list.count++] = (fski_chain){.key = key, .coverage = *coverage, .hard = hard};
    return *slot_for(chains, key) = (fski_chain_id)chains->list.count;
}

static size_t bytes_of(const fski_chain *chain) {
    return chain->coverage.byte_count + chain->coverage.run_count * sizeof(fski_run) + sizeof *chain;
}

static size_t bytes_used(const fski_chains *chains) {
    return chains->store.bytes.count + chains->store.runs.count * sizeof(fski_run) +
           chains->list.count * sizeof(fski_chain);
}

bool fski_chains_need_sweep(const fski_chains *chains) {
    return bytes_used(chains) > 2 * chains->kept_bytes + SPARE_BYTES;
}

/* Moves a coverage down to the end of what the store has kept so far. */
static void keep_coverage(fski_coverage_store *store, fski_coverage *coverage) {
    if (coverage->run_count)
        memmove(store->runs.items + store->runs.count, store->runs.items + coverage->first_run,
                coverage->run_count * sizeof(fski_run));
    if (coverage->byte_count)
        memmove(store->bytes.items + store->bytes.count, store->bytes.items + coverage->first_byte,
                coverage->byte_count);
    coverage->first_run = store->runs.count;
    coverage->first_byte = store->bytes.count;
    store->runs.count += coverage->run_count;
    store->bytes.count += coverage->byte_count;
}

static fski_chain_id *id_at(fski_chain_id *ids, size_t index, size_t stride) {
    return (fski_chain_id *)(void *)((char *)ids + index * stride);
}

void fski_chains_sweep(fski_chains *chains, fski_chain_id *ids, size_t count, size_t stride) {
    for (size_t i = 0; i < count; i++)
        if (*id_at(ids, i, stride)) fski_chain_at(chains, *id_at(ids, i, stride))->kept_as = 1;
    fski_chain_id kept = 0;
    for (size_t i = 0, recurring = 0; i < chains->list.count; i++) {
        fski_chain *chain = &chains->list.items[i];
        if (chain->lives && recurring + bytes_of(chain) <= RECURRING_BYTES) {
            recurring += bytes_of(chain);
            chain->lives--;
            chain->kept_as = 1;
        }
        if (chain->kept_as) chain->kept_as = ++kept;
    }
    for (size_t i = 0; i < count; i++) {
        fski_chain_id *id = id_at(ids, i, stride);
        if (*id) *id = fski_chain_at(chains, *id)->kept_as;
    }

    chains->store.runs.count = chains->store.bytes.count = 0;
    for (size_t i = 0; i < chains->list.count; i++) {
        fski_chain chain = chains->list.items[i];
        if (!chain.kept_as) continue;
        fski_chain *place = fski_chain_at(chains, chain.kept_as);
        keep_coverage(&chains->store, &chain.coverage);
        chain.kept_as = 0;
        *place = chain;
    }
    chains->list.count = kept;
    chains->kept_bytes = bytes_used(chains);
    if (chains->table) fill_table(chains);
}

void fski_chains_release(fski_chains *chains) {
    fski_coverage_store_release(&chains->store);
    fsk_host_free(chains->store.host, chains->list.items);
    fsk_host_free(chains->store.host, chains->table);
}
