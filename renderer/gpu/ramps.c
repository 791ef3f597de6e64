#include "gpu/ramps.h"

#include "geometry/hash.h"

#include <math.h>

enum { MIN_TEXELS = 16, MAX_TEXELS = 16384 };

void fski_ramps_clear(fski_ramps *ramps) {
    if (ramps->bytes.count) memset(ramps->recent, 0, sizeof ramps->recent);
    ramps->bytes.count = 0;
}

static float offset_after(float previous, const fsk_gradient_stop *stop) {
    return fski_clampf(stop->offset, previous, 1);
}

/* Two texels a pixel, or two for each level that a channel can change by: whichever is fewer. */
static size_t texels_needed(const fsk_gradient *gradient, float length) {
    float offset = offset_after(0, gradient->stops), narrowest = 1;
    for (size_t i = 1; i < gradient->stop_count; i++) {
        float next = offset_after(offset, &gradient->stops[i]);
        narrowest = fski_minf(next - offset, narrowest);
        offset = next;
    }
    size_t count = MIN_TEXELS;
    while (count < MAX_TEXELS && (float)count < 2 * length && (float)count * narrowest < 512) count *= 2;
    return count;
}

/* The stop's channels from 0 to 255, in the form in which they are mixed. */
static void channels_of(const fsk_gradient *gradient, size_t stop, float *channels) {
    fsk_color color = gradient->stops[stop].color;
    float alpha = fski_clampf(color.a, 0, 1), scale = gradient->premultiplied ? 255 * alpha : 255;
    channels[0] = fski_clampf(color.r, 0, 1) * scale;
    channels[1] = fski_clampf(color.g, 0, 1) * scale;
    channels[2] = fski_clampf(color.b, 0, 1) * scale;
    channels[3] = 255 * alpha;
}

/* Fills the texels whose centres lie from `start` up to `end`, which are in texels. */
static void fill_between(const fsk_gradient *gradient, size_t from, size_t to, float start, float end,
                         uint8_t *texels) {
    float first[4], last[4], per_texel = 1 / fski_maxf(end - start, 1e-6f);
    bool straight = !gradient->premultiplied;
    channels_of(gradient, from, first);
    channels_of(gradient, to, last);
    for (int32_t i = fski_ceil(start - 0.5f), limit = fski_ceil(end - 0.5f); i < limit; i++) {
        float share = fski_minf(((float)i + 0.5f - start) * per_texel, 1);
        float alpha = first[3] + share * (last[3] - first[3]), scale = straight ? alpha / 255 : 1;
        for (int k = 0; k < 3; k++)
            texels[4 * i + k] = (uint8_t)((first[k] + share * (last[k] - first[k])) * scale + 0.5f);
        texels[4 * i + 3] = (uint8_t)(alpha + 0.5f);
    }
}

static void fill_ramp(const fsk_gradient *gradient, size_t count, uint8_t *texels) {
    size_t last = gradient->stop_count - 1;
    float offset = 0;
    for (size_t i = 0; i <= gradient->stop_count; i++) {
        float next = i <= last ? offset_after(offset, &gradient->stops[i]) : 1;
        fill_between(gradient, i ? i - 1 : 0, i <= last ? i : last, offset * (float)count, next * (float)count,
                     texels + 4);
        offset = next;
    }
    float beyond = gradient->extend == FSK_EXTEND_NONE ? 0 : 1;
    fski_color_to_bytes(gradient->stops[0].color, beyond, texels);
    fski_color_to_bytes(gradient->stops[last].color, beyond, texels + 4 * (count + 1));
}

bool fski_ramps_add(fski_ramps *ramps, const fsk_host *host, const fsk_gradient *gradient, float length,
                    fski_gradient_paint *paint) {
    size_t count = texels_needed(gradient, length), size = 4 * (count + 2);
    uint64_t key = count << 2 | (uint64_t)gradient->premultiplied << 1 | (gradient->extend == FSK_EXTEND_NONE);
    key = fski_hash_bytes(key, gradient->stops, gradient->stop_count * sizeof *gradient->stops);
    size_t slot = key % FSKI_RAMPS_REMEMBERED;
    if (ramps->recent[slot].key != key) {
        if (!FSKI_ARRAY_ROOM(host, ramps->bytes, size)) return false;
        fill_ramp(gradient, count, ramps->bytes.items + ramps->bytes.count);
        ramps->recent[slot].key = key;
        ramps->recent[slot].first_texel = ramps->bytes.count / 4;
        ramps->bytes.count += size;
    }
    paint->first_texel = (float)ramps->recent[slot].first_texel;
    paint->texel_count = (float)count;
    paint->period = gradient->extend == FSK_EXTEND_REPEAT ? 1.0f : gradient->extend == FSK_EXTEND_REFLECT ? 2.0f : 0.0f;
    paint->frequency = gradient->extend == FSK_EXTEND_NONE ? 0 : 1 / fski_maxf(paint->period, 1);
    return true;
}
