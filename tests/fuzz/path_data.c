/* SVG path data: read, walked and measured. */
#include "kit.h"

#include <frisket/path.h>

#include <math.h>
#include <stdlib.h>

static bool finite_point(fsk_point point) { return isfinite(point.x) && isfinite(point.y); }

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_host host;
    fsk_path *path;
    char *text = fuzz_text(bytes, size);
    REQUIRE(fsk_path_create(fuzz_host_begin(&host), &path) == FSK_OK);
    CHECKED(&host, fsk_path_add_svg(path, text));

    bool open = false;
    for (fsk_path_step step = {0}; fsk_path_next(path, &step); open = step.verb != FSK_VERB_CLOSE) {
        REQUIRE(open || step.verb == FSK_VERB_MOVE);
        REQUIRE(finite_point(step.to) && finite_point(step.controls[0]) && finite_point(step.controls[1]));
    }
    fsk_point middle = {0};
    fsk_path_get_point_at(path, fsk_path_get_length(path) / 2, &middle, NULL);
    fsk_path_get_bounds(path, NULL);
    fsk_path_contains(path, FSK_FILL_NONZERO, NULL, middle);

    fsk_path_destroy(path);
    fuzz_host_end(&host);
    free(text);
    return 0;
}
