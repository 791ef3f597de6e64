/* Included ahead of a program's every file, this makes its target 4K. The scenes grow to fill it. */
#include "scenes.h"

#define SCENE_WIDTH 3840
#define SCENE_HEIGHT 2160
