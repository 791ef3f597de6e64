/* The device library's calls to the operating system. */
#ifndef FRISKET_DEVICE_SYSTEM_H
#define FRISKET_DEVICE_SYSTEM_H

#include <frisket/file.h>

#include <stdio.h>

/* The time, in the finest unit that there is. */
uint64_t fski_read_clock(void);

/* ---- Files. Paths are UTF-8, and the result is 0 or an errno. ---- */

/* A new file is written beside the old, under the first of this many names that is free, and then renamed. */
enum { FSKI_MAX_TEMPORARY_NAMES = 1000 };

/* Opens a file for reading. */
int fski_file_open(const char *path, FILE **stream);

/* Does what fsk_file_write() promises. */
int fski_file_put(const char *path, fsk_data data);

#endif
