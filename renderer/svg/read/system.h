/* The reader's calls to the operating system. */
#ifndef FRISKET_SVG_SYSTEM_H
#define FRISKET_SVG_SYSTEM_H

#include <stdbool.h>

enum { SVG_PATH_BYTES = 4096 };

/* The slash before a path's last part, or NULL. */
const char *fski_svg_last_separator(const char *path);

/* Finds the plain file that a URL's path names, with no links left in it, if that is within `folder`. */
bool fski_svg_find_within(const char *folder, const char *path, char found[SVG_PATH_BYTES]);

/* Gives the code point of each byte in a one-byte encoding, or -1. */
bool fski_svg_map_encoding(const char *name, int code_points[256]);

#endif
