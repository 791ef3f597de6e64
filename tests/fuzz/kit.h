/* What the fuzz targets share: a host that holds the library to its promises, and values drawn from the input. */
#ifndef FRISKET_TESTS_FUZZ_KIT_H
#define FRISKET_TESTS_FUZZ_KIT_H

#include <frisket/backends.h>

/* Each target defines this, for libFuzzer to call. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* Stops the run, which saves the input, unless the condition holds. */
#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition))
_Noreturn void fuzz_fail(const char *file, int line, const char *condition);

/* Counts blocks and errors. With FRISKET_FUZZ_VERBOSE set it prints each message. */
typedef struct fuzz_host {
    fsk_host host;
    long blocks, allocations, errors;
} fuzz_host;

const fsk_host *fuzz_host_begin(fuzz_host *self);

/* Every block must have been freed. */
void fuzz_host_end(const fuzz_host *self);

/* Passes a call's result on. Since the last look, a failure must have sent one error, and a success none. */
#define CHECKED(host, call) fuzz_check_errors(host, call, __FILE__, __LINE__)
fsk_result fuzz_check_errors(fuzz_host *self, fsk_result result, const char *file, int line);

/* A device on the null backend. */
fsk_device *fuzz_device(fuzz_host *host);

/* The input with a zero byte after it, for free(). */
char *fuzz_text(const uint8_t *bytes, size_t size);

/* An input that is read as a stream of choices. Past its end, all bytes are zero. */
typedef struct fuzz_input {
    const uint8_t *at;
    size_t left;
} fuzz_input;

uint8_t take_byte(fuzz_input *in);
bool take_bool(fuzz_input *in);
uint32_t take_bits(fuzz_input *in);

/* From 0 to count - 1, where count is at most 256. */
uint32_t take_below(fuzz_input *in, size_t count);

/* The same, but now and then a value that is out of range. */
int32_t take_enum(fuzz_input *in, int count);

/* Mostly small; otherwise at the edge of some type or limit, or anything at all. */
int32_t take_int(fuzz_input *in);
size_t take_size(fuzz_input *in);
float take_float(fuzz_input *in);

/* Mostly from 0 to 1. */
float take_fraction(fuzz_input *in);

#define COUNT(array) (sizeof(array) / sizeof *(array)) /* NOLINT(bugprone-sizeof-expression) */
#define TAKE_ONE(in, array) ((array)[take_below(in, COUNT(array))])

#endif
