/* What a window really shows, asked of the window system and not of the device. */
#ifndef CONFORMANCE_SCREEN_H
#define CONFORMANCE_SCREEN_H

#include "image.h"

struct GLFWwindow;

/** The window's opaque pixels. The picture is empty where the window system cannot be asked: all but X11. */
image read_screen(test *t, struct GLFWwindow *window);

#endif
