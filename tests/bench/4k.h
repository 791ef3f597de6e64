/* Included ahead of a program's every file, this makes its target 4K. The scenes grow to fill it. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier): as main.c asks, but ahead of any header. */
#include "scenes.h"

#define SCENE_WIDTH 3840
#define SCENE_HEIGHT 2160
