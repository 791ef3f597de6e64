#include "screen.h"

#ifdef CONFORMANCE_X11
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <X11/Xutil.h>

/* From <GLFW/glfw3native.h>, which would also need the headers of Xrandr. A GLFW for Wayland lacks both. */
__attribute__((weak)) Display *glfwGetX11Display(void);
__attribute__((weak)) Window glfwGetX11Window(GLFWwindow *window);

static double channel(unsigned long pixel, unsigned long mask) { return 255 * (double)(pixel & mask) / (double)mask; }

image read_screen(test *t, GLFWwindow *window) {
    Display *display = glfwGetX11Display ? glfwGetX11Display() : NULL;
    if (!display) return (image){0};
    int width, height;
    glfwGetFramebufferSize(window, &width, &height);
    image picture = new_image(t, width, height, CLEAR);
    XImage *shot =
        XGetImage(display, glfwGetX11Window(window), 0, 0, (unsigned)width, (unsigned)height, AllPlanes, ZPixmap);
    CHECK(shot);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            unsigned long pixel = XGetPixel(shot, x, y);
            *pixel_at(picture, x, y) = RGBA(channel(pixel, shot->red_mask), channel(pixel, shot->green_mask),
                                            channel(pixel, shot->blue_mask), 255);
        }
    }
    XDestroyImage(shot);
    return picture;
}
#else
image read_screen(test *t, struct GLFWwindow *window) {
    (void)t;
    (void)window;
    return (image){0};
}
#endif
