/* Recording the state that changes most often, once it has been checked. Inline, since every draw may do so. */
#ifndef FRISKET_DEVICE_SEND_H
#define FRISKET_DEVICE_SEND_H

#include "state.h"

#include <string.h>

static FSKI_INLINE void fski_send_variant(fsk_device *device, const fski_variant *variant) {
    if (variant == device->encoder.variant) return;
    device->encoder.variant = variant;
    fski_record(&device->recorder, FSK_COMMAND_PIPELINE)->as.object = variant->native;
    device->recorder.counts.pipeline_changes++;
}

static FSKI_INLINE void fski_send_bindings(fsk_device *device, fsk_pass_data_range offsets) {
    fski_encoder *encoder = &device->encoder;
    fski_bindings *bindings = encoder->wanted.bindings.bindings;
    encoder->sent.bindings.bindings = bindings;
    encoder->sent.bindings.offset_count = encoder->wanted.bindings.offset_count;
    fsk_command *command = fski_record(&device->recorder, FSK_COMMAND_BINDINGS);
    command->as.bindings.object = bindings->object.native;
    command->as.bindings.offsets = offsets;
    device->recorder.counts.bindings_changes++;
}

static FSKI_INLINE void fski_send_uniforms(fsk_device *device) {
    fski_recorder *recorder = &device->recorder;
    size_t size = (device->encoder.uniform_size + FSKI_UNIFORM_ROW_BYTES - 1) & ~(size_t)(FSKI_UNIFORM_ROW_BYTES - 1);
    fsk_pass_data_range range = fski_take_data(recorder, size, device->traits.draw_uniform_alignment);
    fski_record(recorder, FSK_COMMAND_UNIFORMS)->as.data = range;
    device->encoder.sent_uniform_size = device->encoder.uniform_size;

    /* A copy of a fixed size needs no call, and what it writes past the end is headroom. */
    unsigned char *to = recorder->data + range.offset;
    enum { HALF = FSK_MAX_DRAW_UNIFORM_BYTES / 2 };
    memcpy(to, device->encoder.uniforms, HALF);
    if (size > HALF) memcpy(to + HALF, device->encoder.uniforms + HALF, HALF);
}

#endif
