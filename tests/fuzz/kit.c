#include "kit.h"

#include "builtin.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* First bytes from here up choose a hostile value. */
enum { HOSTILE = 232, ANY_BITS = 250 };

/* An input that asks for much runs out of memory instead, which is quicker, and as good a test. */
enum { LARGEST_BLOCK = 2 << 20, MOST_ALLOCATIONS = 20000 };

void fuzz_fail(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, condition);
    abort();
}

static void *reallocate(void *user, void *block, size_t size) {
    fuzz_host *self = user;
    if (size == 0) {
        self->blocks--;
        free(block);
        return NULL;
    }
    if (size > LARGEST_BLOCK || ++self->allocations > MOST_ALLOCATIONS) return NULL;
    void *moved = realloc(block, size);
    self->blocks += moved && !block;
    return moved;
}

static void on_message(void *user, const fsk_message *message) {
    fuzz_host *self = user;
    REQUIRE(strlen(message->text) > 0);
    self->errors += message->severity == FSK_SEVERITY_ERROR;
    if (getenv("FRISKET_FUZZ_VERBOSE")) fprintf(stderr, "%s\n", message->text);
}

const fsk_host *fuzz_host_begin(fuzz_host *self) {
    *self = (fuzz_host){.host = {reallocate, on_message, self}};
    return &self->host;
}

void fuzz_host_end(const fuzz_host *self) { REQUIRE(self->blocks == 0); }

fsk_result fuzz_check_errors(fuzz_host *self, fsk_result result, const char *file, int line) {
    if (self->errors != (result < 0)) fuzz_fail(file, line, "a failure sends one error, and a success none");
    self->errors = 0;
    return result;
}

/* The null backend reads no upload, which would hide one that runs past its block. */
static fsk_result touch(fsk_data data) {
    const volatile uint8_t *bytes = data.bytes;
    if (data.size) (void)bytes[0], (void)bytes[data.size - 1];
    return FSK_OK;
}

static fsk_result update_buffer(void *self, void *buffer, size_t offset, fsk_data data) {
    (void)self, (void)buffer, (void)offset;
    return touch(data);
}

static fsk_result update_texture(void *self, void *texture, const fsk_texture_region *region, fsk_data data,
                                 size_t row_stride) {
    (void)self, (void)texture, (void)region, (void)row_stride;
    return touch(data);
}

fsk_device *fuzz_device(fuzz_host *host) {
    static fsk_backend touching;
    touching = fski_null_backend;
    touching.name = "touching";
    touching.update_buffer = update_buffer;
    touching.update_texture = update_texture;
    const fsk_backend *backends[] = {&touching};
    fsk_device_desc desc = {.backend = touching.name, .host = host->host, .backends = backends, .backend_count = 1};
    fsk_device *device;
    REQUIRE(fsk_device_create(&desc, &device) == FSK_OK);
    return device;
}

char *fuzz_text(const uint8_t *bytes, size_t size) {
    char *text = calloc(size + 1, 1);
    REQUIRE(text);
    return memcpy(text, bytes, size);
}

uint8_t take_byte(fuzz_input *in) {
    if (in->left == 0) return 0;
    in->left--;
    return *in->at++;
}

bool take_bool(fuzz_input *in) { return take_byte(in) & 1; }

uint32_t take_bits(fuzz_input *in) {
    uint32_t bits = 0;
    for (int i = 0; i < 4; i++) bits |= (uint32_t)take_byte(in) << 8 * i;
    return bits;
}

uint32_t take_below(fuzz_input *in, size_t count) { return (uint32_t)(take_byte(in) % count); }

int32_t take_enum(fuzz_input *in, int count) {
    uint8_t choice = take_byte(in);
    return choice < 254 ? choice % count : choice == 254 ? count : -1;
}

int32_t take_int(fuzz_input *in) {
    static const int32_t edges[] = {-1,    255,   256,     257,     4096,      16384,         16385,
                                    65535, 65536, 1 << 20, 1 << 30, INT32_MAX, INT32_MAX - 3, INT32_MIN};
    uint8_t choice = take_byte(in);
    if (choice >= ANY_BITS) return (int32_t)take_bits(in);
    return choice >= HOSTILE ? TAKE_ONE(in, edges) : choice < 128 ? choice % 4 : choice - 128;
}

size_t take_size(fuzz_input *in) { return (size_t)take_int(in) * (take_bool(in) ? 4 : 1); }

float take_float(fuzz_input *in) {
    static const float edges[] = {NAN,   INFINITY, FLT_MAX, 1e30F, 1e19F, 4294967296.F, 2147483648.F, 16777216, 1e6F,
                                  65536, 32768,    4096,    1e-3F, 1e-6F, 1e-19F,       FLT_MIN,      1e-45F,   0};
    uint8_t choice = take_byte(in);
    if (choice >= ANY_BITS) {
        uint32_t bits = take_bits(in);
        float value;
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    if (choice >= HOSTILE) return TAKE_ONE(in, edges) * (choice & 1 ? -1.F : 1.F);
    return choice < 96 ? (float)choice : choice < 160 ? (float)(choice - 112) / 16 : (float)(choice - 180) * 3.3F;
}

float take_fraction(fuzz_input *in) {
    uint8_t choice = take_byte(in);
    return choice > 240 ? take_float(in) : 1 - (float)choice / 240;
}
