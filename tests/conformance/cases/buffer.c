/* Creating, updating, copying and reading buffers. */
#include "topics.h"

#include <string.h>

static void holds_its_first_contents(test *t) {
    uint32_t usage = t->with[0];
    if (usage & FSK_BUFFER_STORAGE) need(t, t->info->features.compute, "compute");
    if (usage & FSK_BUFFER_INDIRECT) need(t, t->info->features.indirect, "indirect draws");
    uint8_t *bytes = random_bytes(t, 64, usage);
    memset(bytes + 37, 0, 64 - 37);
    EXPECT_BUFFER(NEW(buffer, "partly filled", usage, 64, {bytes, 37}), ((fsk_data){bytes, 64}));
}

/* Memory that has just been freed is the likeliest to come back dirty. */
static void starts_as_zero(test *t) {
    size_t size = t->with[0];
    fsk_buffer dirty = NEW(buffer, "dirty", .data = {memset(scratch(t, size), 0xAB, size), size});
    DESTROY(buffer, dirty);
    OK(fsk_device_wait(t->device));
    EXPECT_BUFFER(NEW(buffer, "fresh", .size = size), ((fsk_data){scratch(t, size), size}));
}

static void updates_need_no_alignment(test *t) {
    enum { SIZE = 61 };
    uint8_t *expected = scratch(t, SIZE);
    fsk_buffer buffer = NEW(buffer, "patched", .size = SIZE);
    uint64_t random = 1;
    for (uint32_t i = 0; i < 40; i++) {
        uint32_t offset = random_below(&random, SIZE), size = 1 + random_below(&random, SIZE - offset) / 3;
        uint8_t *patch = random_bytes(t, size, i);
        memcpy(expected + offset, patch, size);
        OK(fsk_buffer_update(t->device, buffer, offset, (fsk_data){patch, size}));
        memset(patch, 0xEE, size); /* The call must not have kept the pointer. */
    }
    EXPECT_BUFFER(buffer, ((fsk_data){expected, SIZE}));
}

/* Larger than any staging block is likely to be, and several of them in a frame. */
static void large_updates(test *t) {
    enum { PART = (3 << 20) + 1, PARTS = 3 };
    fsk_data all = {random_bytes(t, PARTS * PART, 2), PARTS * PART};
    fsk_buffer buffer = NEW(buffer, "large", .size = all.size);
    for (size_t at = 0; at < all.size; at += PART)
        OK(fsk_buffer_update(t->device, buffer, at, (fsk_data){(const char *)all.bytes + at, PART}));
    EXPECT_BUFFER(buffer, all);
}

static void reads_a_range(test *t) {
    uint8_t got[] = "........";
    OK(fsk_buffer_read(t->device, NEW(buffer, "letters", .data = FSK_DATA("abcdefghij")), 3, got + 1, 5));
    EXPECT_BYTES(FSK_DATA(".defgh.."), got);
}

static void copies_between_buffers(test *t) {
    fsk_buffer from = NEW(buffer, "from", FSK_BUFFER_UNIFORM, .data = FSK_DATA("abcdefghij"));
    fsk_buffer to = NEW(buffer, "to", FSK_BUFFER_INDEX, .data = FSK_DATA("0123456789"));
    OK(fsk_buffer_copy(t->device, from, 1, to, 2, 5));
    EXPECT_BUFFER(to, FSK_DATA("01bcdef789"));
    EXPECT_BUFFER(from, FSK_DATA("abcdefghij"));
}

static void copies_within_a_buffer(test *t) {
    fsk_buffer buffer = NEW(buffer, "letters", .data = FSK_DATA("abcdefghij"));
    OK(fsk_buffer_copy(t->device, buffer, 0, buffer, 3, 3));
    OK(fsk_buffer_copy(t->device, buffer, 4, buffer, 7, 3));
    EXPECT_BUFFER(buffer, FSK_DATA("abcabcgbcg"));
}

static void copies_and_updates_keep_their_order(test *t) {
    fsk_buffer a = NEW(buffer, "a", .data = FSK_DATA("aaaa")), b = NEW(buffer, "b", .size = 5);
    fsk_buffer c = NEW(buffer, "c", .size = 5);
    OK(fsk_buffer_copy(t->device, a, 0, b, 0, 4));
    OK(fsk_buffer_update(t->device, a, 0, (fsk_data){"xx", 2}));
    OK(fsk_buffer_update(t->device, b, 3, (fsk_data){"y", 1}));
    OK(fsk_buffer_copy(t->device, b, 0, c, 0, 4));
    OK(fsk_buffer_copy(t->device, a, 1, b, 1, 1));
    EXPECT_BUFFER(a, FSK_DATA("xxaa"));
    EXPECT_BUFFER(b, FSK_DATA("axay"));
    EXPECT_BUFFER(c, FSK_DATA("aaay"));
}

/* More than the 4,096 allocations that a Vulkan driver has to allow. */
static void thousands_of_small_ones(test *t) {
    enum { MANY = 5000 };
    fsk_buffer *buffers = scratch(t, MANY * sizeof *buffers);
    for (uint32_t i = 0; i < MANY; i++) buffers[i] = NEW(buffer, .size = 4 + i % 7 * 4, .data = FSK_DATA(i));
    for (uint32_t i = 0; i < MANY; i += MANY / 10 - 1) EXPECT_BUFFER(buffers[i], FSK_DATA(i));
}

void add_buffer_cases(suite *s) {
    static const char *const usages[] = {"vertex", "index", "uniform", "storage", "indirect"};
    for (uint32_t bit = 0; bit < COUNT(usages); bit++)
        add_with(s, holds_its_first_contents, WITH(1U << bit), "buffer/first-contents/%s", usages[bit]);
    add_with(s, starts_as_zero, WITH(1), "buffer/starts-as-zero/one-byte");
    add_with(s, starts_as_zero, WITH(70003), "buffer/starts-as-zero/odd-size");
    add(s, updates_need_no_alignment, "buffer/update/needs-no-alignment");
    add(s, large_updates, "buffer/update/large");
    add(s, reads_a_range, "buffer/reads-a-range");
    add(s, copies_between_buffers, "buffer/copy/between-buffers");
    add(s, copies_within_a_buffer, "buffer/copy/within-a-buffer");
    add(s, copies_and_updates_keep_their_order, "buffer/copy/keeps-order-with-updates");
    add(s, thousands_of_small_ones, "buffer/thousands-of-small-ones");
}
