/* What needs the C interface. tests/programs/test_picture_files.py checks the formats against Pillow. */
#include "checked_host.h"

#include <frisket/codecs.h>

enum { SIDE = 256 };

/* Every pair of a value, across, and an alpha, down. */
static fsk_bitmap every_value_and_alpha(uint8_t pixels[SIDE][SIDE][4], bool premultiplied) {
    for (int alpha = 0; alpha < SIDE; alpha++) {
        for (int value = 0; value < SIDE; value++) {
            memset(pixels[alpha][value], value, 3);
            pixels[alpha][value][3] = (uint8_t)alpha;
        }
    }
    return (fsk_bitmap){SIDE, SIDE, (uint8_t *)pixels, premultiplied};
}

static fsk_result round_trip(const fsk_host *host, const fsk_bitmap *bitmap, fsk_bitmap *decoded) {
    void *bytes;
    size_t size;
    *decoded = (fsk_bitmap){0};
    fsk_result result = fsk_bitmap_encode_png(host, bitmap, &bytes, &size);
    if (result == FSK_OK) result = fsk_bitmap_decode(host, (fsk_data){bytes, size}, decoded);
    fsk_host_free(host, bytes);
    return result;
}

static void premultiplied_pixels_are_saved_straight_and_rounded(void **state) {
    (void)state;
    uint8_t pixels[SIDE][SIDE][4];
    fsk_bitmap bitmap = every_value_and_alpha(pixels, true), decoded;
    assert_int_equal(round_trip(NULL, &bitmap, &decoded), FSK_OK);
    assert_false(decoded.premultiplied);
    for (int alpha = 0; alpha < SIDE; alpha++) {
        for (int value = 0; value < SIDE; value++) {
            uint8_t straight = alpha == 0 ? 0 : value >= alpha ? 255 : (uint8_t)((510 * value + alpha) / (2 * alpha));
            const uint8_t expected[] = {straight, straight, straight, (uint8_t)alpha};
            assert_memory_equal(decoded.pixels + 4 * (SIDE * alpha + value), expected, 4);
        }
    }
    fsk_bitmap_free(NULL, &decoded);
}

static void straight_pixels_survive_unless_an_allocation_fails(void **state) {
    (void)state;
    uint8_t pixels[SIDE][SIDE][4];
    fsk_bitmap bitmap = every_value_and_alpha(pixels, false), decoded;
    checked_host host;
    fsk_result result = FSK_NOT_READY;
    for (long turn = 1; result != FSK_OK; turn++) {
        checked_host_reset(&host);
        host.failing_allocation = turn;
        result = round_trip(&host.host, &bitmap, &decoded);
        assert_int_equal(result, host.allocations >= turn ? FSK_ERROR_OUT_OF_MEMORY : FSK_OK);
        if (result == FSK_OK) assert_memory_equal(decoded.pixels, pixels, sizeof pixels);
        else assert_error_mentions(&host, "out of memory");
        fsk_bitmap_free(&host.host, &decoded);
        assert_int_equal(host.blocks, 0);
    }
}

static void a_bitmap_that_is_empty_or_too_large_is_refused(void **state) {
    (void)state;
    checked_host host;
    uint8_t pixel[4] = {0};
    fsk_bitmap decoded;
    assert_int_equal(round_trip(checked_host_reset(&host), &(fsk_bitmap){0, 1, pixel}, &decoded),
                     FSK_ERROR_INVALID_ARGUMENT);
    assert_error_mentions(&host, "no pixels");
    assert_int_equal(round_trip(&host.host, &(fsk_bitmap){65536, 65536, pixel}, &decoded), FSK_ERROR_LIMIT);
    assert_error_mentions(&host, "too large");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(premultiplied_pixels_are_saved_straight_and_rounded),
        cmocka_unit_test(straight_pixels_survive_unless_an_allocation_fails),
        cmocka_unit_test(a_bitmap_that_is_empty_or_too_large_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
