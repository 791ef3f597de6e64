/*
 * New textures read as zero, but most are overwritten before anything reads them. So where the backend allows it, a
 * level stays blank until its first use, and is zeroed then unless that use writes all of it. A write that fails
 * leaves the level blank.
 */
#ifndef FRISKET_DEVICE_ZEROING_H
#define FRISKET_DEVICE_ZEROING_H

#include "objects.h"

#define FSKI_EVERY_LEVEL UINT32_MAX

/* Zeroes those that are still blank among `levels`, which has a bit for each. */
fsk_result fski_zero_blank(fsk_device *device, fski_texture *texture, uint32_t levels);

/* These two go around a write to a region. The second returns `result`, which is the write's. */
fsk_result fski_before_write(fsk_device *device, fski_texture *texture, const fsk_texture_region *region);
fsk_result fski_after_write(fski_texture *texture, uint32_t levels, fsk_result result);

/* Runs the recorded pass, having zeroed what it uses and does not clear. */
fsk_result fski_run_zeroed_pass(fsk_device *device, const fsk_backend_pass *pass);

#endif
