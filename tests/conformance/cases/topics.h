/* The topics, in the order that they run. Each is one file in this folder. */
#ifndef CONFORMANCE_TOPICS_H
#define CONFORMANCE_TOPICS_H

#include "kit/draw.h"

#ifdef CONFORMANCE_WINDOWS
#define WINDOW_TOPIC(X) X(window)
#elif defined(__EMSCRIPTEN__)
#define WINDOW_TOPIC(X) X(browser)
#else
#define WINDOW_TOPIC(X)
#endif

/* clang-format off */
#define EACH_TOPIC(X) \
    X(convention) X(pass) X(stencil) X(depth) X(blend) X(megastate) X(differential) \
    X(buffer) X(texture) X(zero) X(format) X(compressed) X(sampler) X(target) X(multisample) \
    X(vertex) X(draw) X(binding) X(order) X(compute) X(readback) X(query) X(bundle) X(program) \
    X(native) WINDOW_TOPIC(X) X(misuse_resource) X(misuse_pipeline) X(misuse_pass) X(misuse_device) X(device)
/* clang-format on */

#define DECLARE_TOPIC(topic) void add_##topic##_cases(suite *s);
EACH_TOPIC(DECLARE_TOPIC)

#endif
