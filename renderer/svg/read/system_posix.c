#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier) */

#include "system.h"

#include <errno.h>
#include <iconv.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char *fski_svg_last_separator(const char *path) { return strrchr(path, '/'); }

bool fski_svg_find_within(const char *folder, const char *path, char found[SVG_PATH_BYTES]) {
    char real_folder[PATH_MAX], joined[PATH_MAX], real[PATH_MAX];
    if (!realpath(folder, real_folder)) return false;
    int length = snprintf(joined, sizeof joined, "%s/%s", *path == '/' ? "" : real_folder, path + (*path == '/'));
    if (length < 0 || length >= PATH_MAX || !realpath(joined, real)) return false;

    size_t shared = strcmp(real_folder, "/") == 0 ? 0 : strlen(real_folder);
    struct stat status;
    if (strncmp(real, real_folder, shared) != 0 || real[shared] != '/') return false;
    if (stat(real, &status) != 0 || !S_ISREG(status.st_mode)) return false; /* A pipe might never end. */
    return snprintf(found, SVG_PATH_BYTES, "%s", real) < SVG_PATH_BYTES;
}

bool fski_svg_map_encoding(const char *name, int code_points[256]) {
    iconv_t converter = iconv_open("UTF-16BE", name);
    if ((intptr_t)converter == -1) return false;
    bool single_bytes = true;
    for (int i = 0; i < 256; i++) {
        unsigned char byte = (unsigned char)i, unit[2];
        char *in = (char *)&byte, *out = (char *)unit;
        size_t in_size = 1, out_size = sizeof unit;
        if (iconv(converter, &in, &in_size, &out, &out_size) == (size_t)-1 && errno == EINVAL) single_bytes = false;
        iconv(converter, NULL, NULL, &out, &out_size); /* Some hold a letter back until they see what follows. */
        code_points[i] = out_size ? -1 : unit[0] << 8 | unit[1];
    }
    iconv_close(converter);
    return single_bytes;
}
