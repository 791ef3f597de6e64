/* Tells the kinds of panorama apart by their shapes, and the faces of a cube by their names or their order. */
#include "sources.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static sheet read_one(const sample *app, const char *name) {
    fsk_bitmap picture = sample_load_picture(app, name);
    int32_t width = picture.width, height = picture.height;
    bool across = width == CUBE_FACES * height, down = height == CUBE_FACES * width;
    /* A photo that has been resized may be a pixel out. */
    if (!across && !down && (abs(width - 2 * height) > 2 || width <= height))
        sample_fail(app,
                    "%s is %dx%d, which is no panorama: an equirectangular photo is 2:1, a strip of cube faces is 6:1 "
                    "or 1:6, and square faces come as six files",
                    name, width, height);
    if (across) width = height;
    if (down) height = width;
    sheet whole = sheet_create(app, across || down ? CUBE_FACES : 1, width, height);
    for (int32_t face = 0; face < whole.face_count; face++)
        sheet_set_face(&whole, face, &picture, across ? face * width : 0, down ? face * height : 0);
    sample_free_picture(app, &picture);
    return whole;
}

static bool ends_with_word(const char *name, size_t length, const char *word) {
    size_t count = strlen(word);
    if (count > length || (count < length && isalpha((unsigned char)name[length - count - 1]))) return false;
    for (size_t i = 0; i < count; i++)
        if (tolower((unsigned char)name[length - count + i]) != word[i]) return false;
    return true;
}

static bool names_face(const char *name, int32_t face) {
    static const char *const WORDS[CUBE_FACES][2] = {{"posx", "px"}, {"negx", "nx"}, {"posy", "py"},
                                                     {"negy", "ny"}, {"posz", "pz"}, {"negz", "nz"}};
    const char *extension = strrchr(name, '.');
    size_t length = extension ? (size_t)(extension - name) : strlen(name);
    return ends_with_word(name, length, WORDS[face][0]) || ends_with_word(name, length, WORDS[face][1]);
}

/* A shell sorts *.jpg by the alphabet. So if each face has a file named after it, the order given does not count. */
static void order_faces(char *const *given, const char *names[CUBE_FACES]) {
    for (int32_t face = 0; face < CUBE_FACES; face++) {
        int32_t at = 0;
        while (at < CUBE_FACES && !names_face(given[at], face)) at++;
        if (at == CUBE_FACES) {
            memcpy(names, given, CUBE_FACES * sizeof *names);
            return;
        }
        names[face] = given[at];
    }
}

static sheet read_six(const sample *app) {
    const char *names[CUBE_FACES];
    order_faces(app->files, names);
    sheet whole = {0};
    for (int32_t face = 0; face < CUBE_FACES; face++) {
        fsk_bitmap picture = sample_load_picture(app, names[face]);
        if (picture.width != picture.height)
            sample_fail(app, "%s is %dx%d, but a cube's faces are square", names[face], picture.width, picture.height);
        if (face == 0) whole = sheet_create(app, CUBE_FACES, picture.width, picture.height);
        if (picture.width != whole.levels[0].width)
            sample_fail(app, "%s is %d pixels a side and %s is %d, but a cube's faces are all one size", names[face],
                        picture.width, names[0], whole.levels[0].width);
        sheet_set_face(&whole, face, &picture, 0, 0);
        sample_free_picture(app, &picture);
    }
    return whole;
}

sheet read_panorama(const sample *app) { return app->file_count == 1 ? read_one(app, app->files[0]) : read_six(app); }
