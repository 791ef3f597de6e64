/*
 * Every face, at every level, has a border one texel wide that holds what lies next to it on the sphere. A bilinear
 * fetch is then right wherever it falls, with no wrap mode and no cube texture, either of which would hold the
 * panorama to the device's largest texture.
 *
 *     +-------------------------------+
 *     | level 0                       |
 *     +---------------+-------+---+-+-+
 *     | 1             | 2     | 3 |
 *     +---------------+
 */
#include "sheet.h"

#include <cglm/cglm.h>
#include <string.h>

enum { CHANNELS = 4 };

const cube_face CUBE[CUBE_FACES] = {
    {{1, 0, 0}, {0, -1, 0}, {0, 0, -1}}, {{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}}, {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}},
    {{0, 0, -1}, {1, 0, 0}, {0, -1, 0}}, {{0, 1, 0}, {1, 0, 0}, {0, 0, -1}},  {{0, -1, 0}, {-1, 0, 0}, {0, 0, -1}},
};

/* The border is at -1, and at the face's width or height. */
static uint8_t *texel(const sheet *self, int32_t level, int32_t face, int32_t x, int32_t y) {
    const fsk_irect *place = &self->levels[level];
    x += place->x + face * (place->width + 2);
    y += place->y;
    return self->picture.pixels + ((size_t)y * (size_t)self->picture.width + (size_t)x) * CHANNELS;
}

sheet sheet_create(const sample *app, int32_t face_count, int32_t width, int32_t height) {
    sheet self = {.picture.premultiplied = true, .face_count = face_count};
    fsk_irect place = {1, 1, width, height};
    for (;;) {
        self.levels[self.level_count++] = place;
        int32_t right = place.x - 1 + face_count * (place.width + 2), bottom = place.y + place.height + 1;
        if (right > self.picture.width) self.picture.width = right;
        if (bottom > self.picture.height) self.picture.height = bottom;
        if (place.height == 1) break;
        place = (fsk_irect){self.level_count == 1 ? 1 : right + 1, height + 3, (place.width + 1) / 2,
                            (place.height + 1) / 2};
    }
    self.picture.pixels = sample_allocate(app, (size_t)self.picture.height, (size_t)self.picture.width * CHANNELS);
    return self;
}

void sheet_set_face(sheet *self, int32_t face, const fsk_bitmap *source, int32_t left, int32_t top) {
    const fsk_irect size = self->levels[0];
    for (int32_t y = 0; y < size.height; y++) {
        uint8_t *to = texel(self, 0, face, 0, y);
        memcpy(to, source->pixels + ((size_t)(top + y) * (size_t)source->width + (size_t)left) * CHANNELS,
               (size_t)size.width * CHANNELS);
        for (int32_t x = 0; x < size.width && !source->premultiplied; x++, to += CHANNELS)
            for (int c = 0; c < 3 && to[3] < 255; c++) to[c] = (uint8_t)((to[c] * to[3] + 127) / 255);
    }
}

/* What texels 2i - 1, 2i and 2i + 1 of a row give to texel i of half as many. An odd row's pairs drift across. */
static void weigh(int32_t count, int32_t i, float weights[3]) {
    float drift = (float)(count % 2) / (float)count;
    weights[0] = drift * (float)i;
    weights[1] = 0.5F + drift / 2;
    weights[2] = 1 - weights[0] - weights[1];
}

static void halve(sheet *self, int32_t level, int32_t face) {
    const fsk_irect large = self->levels[level - 1], small = self->levels[level];
    for (int32_t y = 0; y < small.height; y++) {
        float down[3], across[3];
        weigh(large.height, y, down);
        const uint8_t *rows[3];
        for (int j = 0; j < 3; j++) rows[j] = texel(self, level - 1, face, -1, 2 * y - 1 + j);
        uint8_t *to = texel(self, level, face, 0, y);
        for (int32_t x = 0; x < small.width; x++) {
            weigh(large.width, x, across);
            float sum[CHANNELS] = {0};
            for (int j = large.height % 2 ? 0 : 1; j < 3; j++)
                for (int i = large.width % 2 ? 0 : 1; i < 3; i++)
                    for (int c = 0; c < CHANNELS; c++)
                        sum[c] += down[j] * across[i] * (float)rows[j][(2 * x + i) * CHANNELS + c];
            /* Ties go up at one level and down at the next, or the small levels would grow lighter. */
            for (int c = 0; c < CHANNELS; c++) *to++ = (uint8_t)(sum[c] + (level % 2 ? 0.501F : 0.499F));
        }
    }
}

static void blur_ring(const uint8_t *from, uint8_t *to, int32_t width, int32_t radius) {
    for (int c = 0; c < CHANNELS; c++) {
        int32_t sum = 0;
        for (int32_t x = -radius; x <= radius; x++) sum += from[(x + width) % width * CHANNELS + c];
        for (int32_t x = 0; x < width; x++) {
            to[x * CHANNELS + c] = (uint8_t)((sum + radius) / (2 * radius + 1));
            sum += from[(x + radius + 1) % width * CHANNELS + c] - from[(x - radius + width) % width * CHANNELS + c];
        }
    }
}

/*
 * Towards a pole a photo's texels narrow to slivers, and from close up their noise is a starburst. So beyond 70 degrees
 * each row is smoothed until its detail is as round as at the horizon. The border's row, not yet filled, is scratch.
 */
static void round_off_slivers(sheet *self) {
    const int32_t width = self->levels[0].width, height = self->levels[0].height;
    for (int32_t y = 0; y < height; y++) {
        int32_t radius = (int32_t)((1 / sin(GLM_PI * (y + 0.5) / height) - 1) / 2);
        if (radius == 0) continue;
        blur_ring(texel(self, 0, 0, 0, y), texel(self, 0, 0, 0, -1), width, radius);
        blur_ring(texel(self, 0, 0, 0, -1), texel(self, 0, 0, 0, y), width, radius);
    }
}

/* The sides meet. A pole is one point, so beyond the first and the last row there is one colour: that row's mean. */
static void border_photo(sheet *self, int32_t level) {
    const int32_t width = self->levels[level].width, height = self->levels[level].height;
    for (int pole = 0; pole < 2; pole++) {
        const uint8_t *row = texel(self, level, 0, 0, pole ? height - 1 : 0);
        uint8_t *beyond = texel(self, level, 0, 0, pole ? height : -1);
        int32_t sum[CHANNELS] = {0};
        for (int32_t i = 0; i < width * CHANNELS; i++) sum[i % CHANNELS] += row[i];
        for (int32_t i = 0; i < width * CHANNELS; i++) beyond[i] = (uint8_t)((sum[i % CHANNELS] + width / 2) / width);
    }
    for (int32_t y = -1; y <= height; y++) {
        memcpy(texel(self, level, 0, -1, y), texel(self, level, 0, width - 1, y), CHANNELS);
        memcpy(texel(self, level, 0, width, y), texel(self, level, 0, 0, y), CHANNELS);
    }
}

static int32_t along(const int8_t axis[3], const int32_t point[3]) {
    return axis[0] * point[0] + axis[1] * point[1] + axis[2] * point[2];
}

/* Folds a texel of the border over the cube's edge. In half texels from the centre, the faces lie at `side`. */
static void fold(sheet *self, int32_t level, int32_t face, int32_t x, int32_t y) {
    int32_t side = self->levels[level].width, point[3];
    const cube_face *own = &CUBE[face];
    for (int i = 0; i < 3; i++)
        point[i] = own->ahead[i] * (side - 1) + own->right[i] * (2 * x + 1 - side) + own->down[i] * (2 * y + 1 - side);
    for (int32_t other = 0; other < CUBE_FACES; other++) {
        if (along(CUBE[other].ahead, point) < side) continue;
        int32_t column = (along(CUBE[other].right, point) + side) / 2,
                row = (along(CUBE[other].down, point) + side) / 2;
        memcpy(texel(self, level, face, x, y), texel(self, level, other, column, row), CHANNELS);
    }
}

static void border_face(sheet *self, int32_t level, int32_t face) {
    const int32_t side = self->levels[level].width, outer[2] = {-1, side}, inner[2] = {0, side - 1};
    for (int32_t i = 0; i < 2 * side; i++) {
        fold(self, level, face, outer[i % 2], i / 2);
        fold(self, level, face, i / 2, outer[i % 2]);
    }
    /* Only three texels meet at a corner. With their mean for a fourth, the three faces agree there. */
    for (int corner = 0; corner < 4; corner++) {
        int x = corner % 2, y = corner / 2;
        const uint8_t *own = texel(self, level, face, inner[x], inner[y]);
        const uint8_t *beside = texel(self, level, face, outer[x], inner[y]);
        const uint8_t *over = texel(self, level, face, inner[x], outer[y]);
        uint8_t *to = texel(self, level, face, outer[x], outer[y]);
        for (int c = 0; c < CHANNELS; c++) to[c] = (uint8_t)((own[c] + beside[c] + over[c] + 1) / 3);
    }
}

void sheet_finish(sheet *self) {
    if (self->face_count == 1) round_off_slivers(self);
    for (int32_t level = 0; level < self->level_count; level++) {
        for (int32_t face = 0; level > 0 && face < self->face_count; face++) halve(self, level, face);
        if (self->face_count == 1) border_photo(self, level);
        else
            for (int32_t face = 0; face < CUBE_FACES; face++) border_face(self, level, face);
    }
}
