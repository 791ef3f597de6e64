/* Every kind of object and of work on a real backend, step by step, with a fault at each point in turn. */
#ifndef FRISKET_TESTS_TRIAL_H
#define FRISKET_TESTS_TRIAL_H

#include "basics.h"
#include "checked_host.h"

#include <frisket/backends.h>

#define assert_ok(call) assert_int_equal(call, FSK_OK)

typedef struct trial_fault {
    /* Makes the nth chance from now go wrong. */
    void (*arm)(long nth);
    /* Takes the fault away, and says whether it had struck. */
    bool (*disarm)(void);
    /* Is called with no device alive: checks that the driver holds nothing, and mends it. May be NULL. */
    void (*after_device)(void);
    /* Besides being refused, the call may get by or lose the device. */
    bool may_pass, may_lose;
} trial_fault;

extern checked_host trial_host;

/* Each refusal has one message, and the same step can be tried again. Gives the number of faults that struck. */
long trial_run_out_of_memory(const char *backend, const trial_fault *fault);

/* Each loss has one message, and everything can then be destroyed. Gives the number of losses. */
long trial_lose_device(const char *backend, const trial_fault *fault);

/* A device with all that a frame needs. Closing it checks that nothing leaked, and that no error went unseen. */
fsk_device *trial_open(const char *backend);
void trial_close(void);

/* Uploads a little and draws, in each of `passes` passes, and ends the frame. */
void trial_frame(int passes, int draws);

/* A frame that uploads 100 MB to a texture, and destroys it. */
void trial_spike(void);

/* Makes textures that are wholly written, in each way that there is, and reads them. Nothing should zero them. */
void trial_overwrite_textures(void);

#endif
