/*
 * A plug-in that wraps a sound backend and breaks one behaviour, to prove that the suite can fail.
 *
 * The variable FRISKET_FAULT names the fault, or "none". A fault is a function that spoils the description of
 * one kind of call on its way to the inner backend.
 */
#ifndef CONFORMANCE_FAULTY_H
#define CONFORMANCE_FAULTY_H

#include <frisket/backend.h>

/** Any of the functions may be NULL. */
typedef struct fault {
    const char *name;
    void (*pipeline)(fsk_backend_pipeline *pipeline);
    void (*command)(fsk_command *command);
    void (*pass)(fsk_backend_pass *pass);
    void (*sampler)(fsk_sampler_desc *sampler);
    void (*texture)(fsk_texture_desc *texture);
    void (*target)(fsk_backend_target *target);
    /** Changes the bytes that a buffer is given. */
    void (*upload)(unsigned char *bytes, size_t size);
    /** Changes the bytes that a readback gave. */
    void (*result)(const fsk_backend_readback *request, unsigned char *bytes);
    /** Runs as each pass is handed on. */
    void (*mischief)(const fsk_host *host);
} fault;

/** Ends with an entry that has no name. */
extern const fault faults[];

#endif
