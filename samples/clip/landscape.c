/* The picture for when no photo is given. It is plain arithmetic, and has nothing to do with clipping. */
#include "clip.h"

#include <math.h>

enum { SIDE = 768, RIDGES = 4 };

/* Places run from 0 to 1, across and down. */
static const float SHORE = 0.615f, SUN_X = 0.53f, SUN_Y = 0.425f, SUN_RADIUS = 0.085f;

static fsk_color rgb(uint32_t hex) { return fsk_paint_rgb(hex, 1).color; }

static fsk_color mix(fsk_color a, fsk_color b, float share) {
    share = share < 0 ? 0 : share > 1 ? 1 : share;
    return (fsk_color){a.r + (b.r - a.r) * share, a.g + (b.g - a.g) * share, a.b + (b.b - a.b) * share, 1};
}

static fsk_color sky(float x, float y) {
    static const uint32_t stops[] = {0x3F6FE0, 0x6558D6, 0xA352C4, 0xE85B9B, 0xFF8570, 0xFFBB6B, 0xFFD98A};
    float along = fminf(fmaxf(y / SHORE * 6.6f, 0), 5.999f);
    float from_sun = sqrtf((x - SUN_X) * (x - SUN_X) + (y - SUN_Y) * (y - SUN_Y)) - SUN_RADIUS;
    fsk_color color = mix(rgb(stops[(int)along]), rgb(stops[(int)along + 1]), along - floorf(along));
    color = mix(color, rgb(0xFFDC96), 0.7f * expf(-14 * from_sun));
    return mix(color, rgb(0xFFF8E1), 0.5f - from_sun * SIDE);
}

/* Peaks upon peaks, with a valley for the sun to set in. */
static float skyline(int ridge, float x) {
    float height = 0, scale = 1;
    for (int octave = 0; octave < 6; octave++, scale *= 2.13f)
        height += fabsf(sinf(x * 6.5f * scale + 2.4f * (float)ridge + 1.9f * (float)octave)) / scale;
    float valley = 1 - expf(-22 * (x - SUN_X) * (x - SUN_X));
    return 0.44f + 0.044f * (float)ridge + 0.06f * height - (0.105f - 0.014f * (float)ridge) * valley;
}

static fsk_color land(const float *skylines, float x, float y) {
    static const uint32_t colors[RIDGES] = {0xE2708F, 0xA84E93, 0x683786, 0x33245F};
    fsk_color color = sky(x, y);
    for (int ridge = 0; ridge < RIDGES && y > 0.3f; ridge++) {
        float depth = y - skylines[ridge];
        fsk_color misty = mix(rgb(colors[ridge]), rgb(0xFFA48C), depth * (3.2f - 0.7f * (float)ridge));
        color = mix(color, misty, 0.5f + depth * SIDE / 1.5f);
    }
    return color;
}

fsk_bitmap paint_landscape(const sample *app) {
    fsk_bitmap picture = {SIDE, SIDE, sample_allocate(app, SIDE, SIDE * sizeof(uint32_t))};
    float skylines[SIDE][RIDGES];
    for (int column = 0; column < SIDE; column++)
        for (int ridge = 0; ridge < RIDGES; ridge++) skylines[column][ridge] = skyline(ridge, (float)column / SIDE);

    uint8_t *pixel = picture.pixels;
    for (int row = 0; row < SIDE; row++) {
        /* The lake mirrors the land, through ripples that grow as they come nearer. */
        float y = (float)row / SIDE, near = fmaxf(y - SHORE, 0), crest = 26 * logf(near + 0.03f);
        float ripple = near * (0.05f * sinf(2.3f * crest) + 0.035f * sinf(3.7f * crest));
        for (int column = 0; column < SIDE; column++, pixel += 4) {
            float x = fminf(fmaxf((float)column / SIDE + ripple, 0), 0.999f);
            fsk_color color = land(skylines[(int)(x * SIDE + 0.5f)], x, y - 2.25f * near);
            if (near > 0) color = mix(color, rgb(0x8A3FC8), 0.14f + 1.9f * near * near + 0.2f * near);
            const float channels[4] = {color.r, color.g, color.b, 1};
            for (int i = 0; i < 4; i++) pixel[i] = (uint8_t)(255 * channels[i] + 0.5f);
        }
    }
    return picture;
}
