/* The results of a run, as JUnit XML and as a page of pictures. */
#ifndef CONFORMANCE_REPORT_H
#define CONFORMANCE_REPORT_H

#include "test.h"

typedef struct record {
    const char *name;
    outcome outcome;
    double seconds;
    bool has_pictures;
    char detail[TEXT_BYTES];
} record;

typedef struct run_log {
    char device[768]; /**< The backend, adapter and driver. */
    record *records;
    size_t count, totals[OUTCOME_COUNT];
} run_log;

extern const char *const outcome_names[OUTCOME_COUNT];

/* Each of these prints the cause, and returns false, if it cannot write. */

bool save_junit(const run_log *log, const char *path);

bool make_report_folder(const char *folder);

/** Saves the expected, actual and difference pictures of the log's `index`th record. */
bool save_pictures(const char *folder, size_t index, image expected, image actual);
bool save_page(const run_log *log, const char *folder);

/** Prints errors to the standard error stream. */
extern const fsk_host printing_host;

#endif
