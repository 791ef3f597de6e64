/* Occlusion queries and timestamps. */
#include "runner/clock.h"
#include "topics.h"

static void expect_results(test *t, fsk_query_pool pool, uint32_t first, const char *digits) {
    uint64_t results[8];
    uint32_t count = 0;
    while (digits[count]) results[count++] = 99;
    if (t->info->features.query_wait) OK(fsk_query_wait(t->device, pool, first, count, results));
    else AWAIT(fsk_query_poll(t->device, pool, first, count, results));
    need_results(t);
    for (uint32_t i = 0; i < count; i++)
        if (results[i] != (uint64_t)(digits[i] - '0'))
            fail(t, "query %u gave %.0f, not %c", first + i, (double)results[i], digits[i]);
}

static void query_quad(test *t, fsk_query_pool pool, uint32_t index, quad shape) {
    OK(fsk_query_begin(t->device, pool, index));
    draw_quad(t, shape);
    OK(fsk_query_end(t->device));
}

static void begin_with_depth(test *t, fsk_render_target target) {
    BEGIN(target, .depth.clear = 0.5F);
    use(t, "solid");
    STATE(DEPTH_FLAGS, .depth_compare = FSK_COMPARE_LESS);
}

static void occlusion(test *t) {
    fsk_query_pool pool = NEW(query_pool, "occlusion", .count = 7);
    begin_with_depth(t, new_target(t, FSK_FORMAT_D24_S8));
    query_quad(t, pool, 0, (quad){.z = 0.25F});
    query_quad(t, pool, 1, (quad){.z = 0.75F});
    query_quad(t, pool, 2, (quad){RECT(3, 3, 1, 1)});
    QUAD(WHOLE);
    OK(fsk_query_begin(t->device, pool, 3));
    OK(fsk_query_end(t->device));
    STATE(FSK_MEGASTATE_CHANNEL_WRITE_MASK, 0);
    query_quad(t, pool, 4, (quad){WHOLE});
    OK(fsk_pass_set_scissor(t->device, RIGHT));
    query_quad(t, pool, 5, (quad){LEFT});
    STATE(STENCIL_FLAGS, BOTH_FACES(FSK_COMPARE_NEVER));
    query_quad(t, pool, 6, (quad){WHOLE});
    END();
    expect_results(t, pool, 0, "1010100");
    expect_results(t, pool, 3, "01");
}

static void clears_do_not_count(test *t) {
    fsk_query_pool pool = NEW(query_pool, "one");
    BEGIN(new_target(t, FSK_FORMAT_D24_S8));
    OK(fsk_query_begin(t->device, pool, 0));
    OK(fsk_pass_clear_stencil(t->device, 1));
    OK(fsk_query_end(t->device));
    END();
    expect_results(t, pool, 0, "0");
}

/* The first query is used in every pass, and the second only in the first, whose result must stay. */
static void reuse_gives_the_latest(test *t) {
    enum { LAST = FSK_MAX_QUERIES - 2 };
    fsk_query_pool pool = NEW(query_pool, "reused", .count = FSK_MAX_QUERIES);
    fsk_render_target target = new_target(t, FSK_FORMAT_D24_S8);
    for (int pass = 0; pass < 6; pass++) {
        begin_with_depth(t, target);
        query_quad(t, pool, LAST, (quad){.z = pass % 2 ? 0.75F : 0.25F});
        if (pass == 0) query_quad(t, pool, LAST + 1, (quad){WHOLE});
        END();
        if (pass == 2) OK(fsk_device_end_frame(t->device));
        if (pass >= 3) expect_results(t, pool, LAST, pass % 2 ? "01" : "11");
    }
}

static void polling_brings_the_result(test *t) {
    fsk_query_pool pool = NEW(query_pool, "polled");
    fsk_render_target target = new_target(t, FSK_FORMAT_D24_S8);
    for (uint64_t visible = 0; visible <= 1; visible++) {
        begin_with_depth(t, target);
        query_quad(t, pool, 0, (quad){.z = visible ? 0.25F : 0.75F});
        END();
        uint64_t result = 99;
        AWAIT(fsk_query_poll(t->device, pool, 0, 1, &result));
        EXPECT_BYTES(FSK_DATA(visible), &result);
    }
}

static void pool_destroyed_in_flight(test *t) {
    fsk_query_pool brief = NEW(query_pool, "brief"), kept = NEW(query_pool, "kept");
    begin_with_depth(t, new_target(t, FSK_FORMAT_D24_S8));
    query_quad(t, brief, 0, (quad){.z = 0.75F});
    DESTROY(query_pool, brief);
    query_quad(t, kept, 0, (quad){WHOLE});
    END();
    expect_results(t, kept, 0, "1");
}

/* The GPU's interval lies inside one that the host measures, which catches a wrong unit without timing anything. */
static void timestamps(test *t) {
    need(t, t->info->features.timestamps, "timestamps");
    fsk_query_pool pool = NEW(query_pool, "clock", FSK_QUERY_TIMESTAMP, 4);
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    uint64_t times[4], previous_end = 0;
    for (int round = 0; round < 2; round++) {
        double started = seconds_now();
        OK(fsk_query_write_timestamp(t->device, pool, 0));
        OK(fsk_device_wait(t->device));
        BEGIN(target);
        OK(fsk_query_write_timestamp(t->device, pool, 1));
        fill(t, WHOLE, RED);
        OK(fsk_query_write_timestamp(t->device, pool, 2));
        END();
        OK(fsk_query_write_timestamp(t->device, pool, 3));
        OK(fsk_query_wait(t->device, pool, 0, 4, times));
        need_results(t);
        CHECK(previous_end <= times[0] && times[0] <= times[1] && times[1] <= times[2] && times[2] <= times[3]);
        CHECK(times[0] < times[3] && (double)(times[3] - times[0]) * 1e-9 <= 2 * (seconds_now() - started));
        previous_end = times[3];
    }
}

void add_query_cases(suite *s) {
    add(s, occlusion, "query/occlusion/is-one-or-zero");
    add(s, clears_do_not_count, "query/occlusion/clears-do-not-count");
    add(s, reuse_gives_the_latest, "query/occlusion/reuse-gives-the-latest");
    add(s, polling_brings_the_result, "query/occlusion/polling-brings-the-result");
    add(s, pool_destroyed_in_flight, "query/occlusion/pool-destroyed-in-flight");
    add(s, timestamps, "query/timestamps");
}
