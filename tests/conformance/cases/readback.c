/* Reading without waiting. */
#include "runner/clock.h"
#include "topics.h"

enum { WAIT, POLL };

/* Polling alone must bring the result: nothing else here sends the work to the GPU. */
static void expect_readback(test *t, fsk_readback readback, fsk_data expected) {
    void *bytes = scratch(t, expected.size);
    if (t->with[0] == POLL) {
        AWAIT(fsk_readback_poll(t->device, readback, bytes, expected.size));
    } else {
        OK(fsk_readback_wait(t->device, readback, bytes, expected.size));
    }
    EXPECT_BYTES(expected, bytes);

    void *again = scratch(t, expected.size);
    OK(fsk_readback_poll(t->device, readback, again, expected.size));
    EXPECT_BYTES(expected, again);
}

static void buffer_as_it_was(test *t) {
    fsk_buffer buffer = NEW(buffer, "letters", .data = FSK_DATA("abcdefg"));
    fsk_readback middle = NEW(readback, "middle", buffer, 1, 3);
    OK(fsk_buffer_update(t->device, buffer, 2, (fsk_data){"XYZ", 3}));
    fsk_readback to_the_end = NEW(readback, "to the end", buffer, 3);
    DESTROY(buffer, buffer);
    expect_readback(t, to_the_end, FSK_DATA("YZfg"));
    expect_readback(t, middle, (fsk_data){"bcd", 3});
}

static void texture_region(test *t) {
    fsk_texture texture = NEW(texture, "layers", FSK_TEXTURE_2D_ARRAY, .width = 3, .height = 2, .depth = 3,
                              .data = art_bytes(t, "KKK/KKK/KRG/KBW/KCM/KY."));
    fsk_readback readback = NEW(readback, "box", .texture = texture, .region = {.x = 1, .z = 1});
    DESTROY(texture, texture);
    expect_readback(t, readback, art_bytes(t, "RG/BW/CM/Y."));
}

static void narrow_texels(test *t) {
    fsk_texture texture =
        NEW(texture, "r8", .format = FSK_FORMAT_R8, .width = 3, .height = 3, .data = {"abcdefghi", 9});
    expect_readback(t, NEW(readback, "r8", .texture = texture, .region.y = 1), (fsk_data){"defghi", 6});
}

static void one_for_each_frame(test *t) {
    enum { FRAMES = 8 };
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    fsk_readback readbacks[FRAMES];
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        BEGIN(target);
        fill(t, RECT(0, frame, SIDE, 1), RED);
        END();
        readbacks[frame] = NEW(readback, "frame", .texture = color_of(t, target, 0));
        if (frame < FRAMES - 1) OK(fsk_device_end_frame(t->device));
    }
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        image expected = new_image(t, SIDE, SIDE, CLEAR);
        paint(expected, RECT(0, frame, SIDE, 1), RED);
        expect_readback(t, readbacks[frame], image_bytes(t, expected));
    }
}

static void ready_after_the_device_waits(test *t) {
    fsk_readback readback = NEW(readback, "word", NEW(buffer, .data = FSK_DATA("abc")));
    OK(fsk_device_wait(t->device));
    char bytes[] = "......";
    OK(fsk_readback_poll(t->device, readback, bytes, sizeof bytes));
    EXPECT_BYTES(FSK_DATA("abc\0.."), bytes);
}

static void destroyed_unfinished(test *t) {
    fsk_readback abandoned = NEW(readback, "abandoned", NEW(buffer, .data = FSK_DATA("old")));
    DESTROY(readback, abandoned);
    expect_readback(t, NEW(readback, "kept", NEW(buffer, .data = FSK_DATA("new"))), FSK_DATA("new"));
}

void add_readback_cases(suite *s) {
    static const char *const ways[] = {"wait", "poll"};
    for (uint32_t way = WAIT; way <= POLL; way++) {
        add_with(s, buffer_as_it_was, WITH(way), "readback/%s/buffer-as-it-was", ways[way]);
        add_with(s, texture_region, WITH(way), "readback/%s/texture-region", ways[way]);
        add_with(s, narrow_texels, WITH(way), "readback/%s/narrow-texels", ways[way]);
        add_with(s, one_for_each_frame, WITH(way), "readback/%s/one-for-each-frame", ways[way]);
    }
    add(s, ready_after_the_device_waits, "readback/ready-after-the-device-waits");
    add(s, destroyed_unfinished, "readback/destroyed-unfinished");
}
