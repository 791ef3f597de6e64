/* A wipe along an axis leaves most pixels to one picture, and those need one read instead of the effect's two. */
#include "effects/transition.h"

#include <math.h>

/* The pixels from `first` up to `last`, as the edge meets them. */
static fski_box slice(fski_box box, const float *direction, int32_t first, int32_t last) {
    if (direction[1] > 0) return (fski_box){box.x0, box.y1 - last, box.x1, box.y1 - first};
    if (direction[1] < 0) return (fski_box){box.x0, box.y0 + first, box.x1, box.y0 + last};
    if (direction[0] < 0) return (fski_box){box.x1 - last, box.y0, box.x1 - first, box.y1};
    return (fski_box){box.x0 + first, box.y0, box.x0 + last, box.y1};
}

/* This follows built_in/wipe.glsl. */
bool fski_wipe_split(const fsk_transition *wipe, float progress, fski_box box, fski_box alone[2], fski_box *mixed) {
    const float *direction = wipe->parameters[0].value;
    if (direction[0] != 0 && direction[1] != 0) return false;
    int32_t length = direction[1] != 0 ? box.y1 - box.y0 : box.x1 - box.x0;
    float width = fmaxf(wipe->parameters[1].value[0], 1e-5f), front = progress * (1 + width);
    int32_t first = fski_floor(fski_clampf(front - width, 0, 1) * (float)length + 0.5f);
    int32_t last = fski_max(fski_ceil(fski_clampf(front, 0, 1) * (float)length - 0.5f), first);
    alone[0] = slice(box, direction, last, length);
    alone[1] = slice(box, direction, 0, first);
    *mixed = slice(box, direction, first, last);
    return true;
}
