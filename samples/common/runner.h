/* What the two frame loops share: desktop.c's, and browser.c's. */
#ifndef FRISKET_SAMPLE_RUNNER_H
#define FRISKET_SAMPLE_RUNNER_H

#include "sample.h"

typedef struct runner {
    sample app;
    sample_frame frame; /* The last one. */
    sample_mouse mouse; /* The last event. */
    float wheel;        /* Since the last frame. */
    double started_ms, cpu_ms, frame_ms;
} runner;

/* Adds the size and the wheel to a frame, and has the sample draw it. The caller presents it, and then ends it. */
void runner_draw(runner *self, sample_frame frame);
void runner_end_frame(runner *self);

/* Adds what the event has in common with the last: where the pointer is, and which other buttons are held. */
void runner_send_mouse(runner *self, sample_mouse event);

#endif
