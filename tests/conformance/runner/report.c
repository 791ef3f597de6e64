#include "report.h"

#include <frisket/file.h>
#ifdef CONFORMANCE_PICTURES
#include <frisket/codecs.h>
#endif

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <direct.h>
#define mkdir(folder, mode) _mkdir(folder)
#endif

const char *const outcome_names[OUTCOME_COUNT] = {"passed", "failed", "skipped"};

static void print_message(void *user, const fsk_message *message) {
    (void)user;
    fprintf(stderr, "frisket-conformance: %s\n", message->text);
}

const fsk_host printing_host = {.on_message = print_message};

/* ---- Text ---- */

typedef struct document {
    char *text;
    size_t size, capacity;
    bool out_of_memory;
} document;

static void put(document *out, const char *format, ...) FSK_PRINTF(2);
static void put(document *out, const char *format, ...) {
    enum { LONGEST = 1024 };
    if (!fsk_host_reserve(NULL, &out->text, &out->capacity, out->size + LONGEST, 1)) out->out_of_memory = true;
    if (out->out_of_memory) return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(out->text + out->size, LONGEST, format, arguments);
    va_end(arguments);
    out->size += strlen(out->text + out->size);
}

/* A driver's text may be in any encoding, or cut short in mid-character, so each byte is escaped on its own. */
static void put_escaped(document *out, const char *text) {
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (*c < ' ' && *c != '\n') put(out, " ");
        else if (*c > '~' || strchr("\n&<>\"", *c)) put(out, "&#%d;", *c);
        else put(out, "%c", *c);
    }
}

static bool save_document(document *out, const char *path) {
    fsk_result result = out->out_of_memory
                            ? fsk_host_fail(&printing_host, FSK_ERROR_OUT_OF_MEMORY, "%s: out of memory", path)
                            : fsk_file_write(&printing_host, path, (fsk_data){out->text, out->size});
    free(out->text);
    return result == FSK_OK;
}

bool save_junit(const run_log *log, const char *path) {
    document out = {0};
    put(&out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n<testsuite name=\"");
    put_escaped(&out, log->device);
    put(&out, "\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"%zu\">\n", log->count, log->totals[FAILED],
        log->totals[SKIPPED]);
    for (const record *r = log->records; r < log->records + log->count; r++) {
        put(&out, "<testcase classname=\"%.*s\" name=\"%s\" time=\"%.3f\">", (int)strcspn(r->name, "/"), r->name,
            r->name, r->seconds);
        if (r->outcome != PASSED) {
            put(&out, "<%s message=\"", r->outcome == FAILED ? "failure" : "skipped");
            put_escaped(&out, r->detail);
            put(&out, "\"/>");
        }
        put(&out, "</testcase>\n");
    }
    put(&out, "</testsuite>\n</testsuites>\n");
    return save_document(&out, path);
}

/* ---- The page ---- */

enum { PATH_BYTES = 4096 };
enum { EXPECTED, ACTUAL, DIFFERENCE, VIEW_COUNT };
static const char *const view_names[VIEW_COUNT] = {"expected", "actual", "difference"};

bool make_report_folder(const char *folder) {
    struct stat found;
    if (strlen(folder) > PATH_BYTES - 64) errno = ENAMETOOLONG;
    else if ((stat(folder, &found) == 0 && S_ISDIR(found.st_mode)) || mkdir(folder, 0777) == 0) return true;
    fsk_host_fail(&printing_host, FSK_ERROR_IO, "cannot make the folder %s: %s", folder, strerror(errno));
    return false;
}

#ifdef CONFORMANCE_PICTURES
/* Values of any range are shown with the largest expected one at full brightness. */
static double brightest(image expected) {
    double most = 1;
    for (int32_t i = 0; i < expected.width * expected.height; i++)
        for (size_t channel = 0; channel < 4; channel++) most = fmax(most, fabs(expected.pixels[i].c[channel]));
    return most;
}

static void view_pixel(int view, rgba expected, rgba actual, double scale, uint8_t *pixel) {
    double shown[4], error = 0;
    for (size_t i = 0; i < 4; i++) {
        /* A channel that is not judged is opaque if it is alpha, and otherwise repeats the first. */
        size_t channel = isnan(expected.c[i]) ? 0 : i;
        shown[i] = fabs((view == EXPECTED ? expected : actual).c[channel]) / scale;
        if (i == 3 && channel != i) shown[i] = 1;
        if (channel == i) error = fmax(error, isnan(actual.c[i]) ? scale : fabs(expected.c[i] - actual.c[i]));
    }
    if (view == DIFFERENCE) {
        /* The square root makes a difference of one step visible. */
        shown[0] = sqrt(error / scale);
        shown[1] = shown[2] = 0;
        shown[3] = 1;
    }
    for (size_t i = 0; i < 4; i++) pixel[i] = (uint8_t)lround(255 * fmin(fmax(shown[i], 0), 1));
}

bool save_pictures(const char *folder, size_t index, image expected, image actual) {
    size_t area = (size_t)actual.width * (size_t)actual.height;
    fsk_bitmap bitmap = {actual.width, actual.height, malloc(4 * area)};
    fsk_result result =
        bitmap.pixels ? FSK_OK : fsk_host_fail(&printing_host, FSK_ERROR_OUT_OF_MEMORY, "%s: out of memory", folder);
    double scale = brightest(expected);
    for (int view = 0; view < VIEW_COUNT && bitmap.pixels && result == FSK_OK; view++) {
        for (size_t i = 0; i < area; i++)
            view_pixel(view, expected.pixels[i], actual.pixels[i], scale, bitmap.pixels + 4 * i);
        char path[PATH_BYTES];
        snprintf(path, sizeof path, "%s/%zu-%s.png", folder, index, view_names[view]);
        result = fsk_bitmap_save_png(&printing_host, path, &bitmap);
    }
    free(bitmap.pixels);
    return result == FSK_OK;
}
#endif

static void put_row(document *out, const record *r, size_t index) {
    put(out, "<tr id=\"%s\"><td class=\"%s\">%s<td>%s<pre>", r->name, outcome_names[r->outcome],
        outcome_names[r->outcome], r->name);
    put_escaped(out, r->detail);
    put(out, "</pre>");
    for (int view = 0; view < VIEW_COUNT; view++) {
        put(out, "<td>");
        if (r->has_pictures)
            put(out, "<img loading=\"lazy\" alt=\"%s\" src=\"%zu-%s.png\">", view_names[view], index, view_names[view]);
    }
    put(out, "\n");
}

bool save_page(const run_log *log, const char *folder) {
    static const outcome order[] = {FAILED, PASSED, SKIPPED};
    document out = {0};
    put(&out, "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>Frisket conformance</title>\n"
              "<style>\nbody { font: 15px sans-serif; margin: 2em }\ntable { border-collapse: collapse }\n"
              "td, th { border-top: 1px solid #ddd; padding: 6px 10px; text-align: left; vertical-align: top }\n"
              "pre { white-space: pre-wrap; max-width: 60em }\n"
              "img { width: 96px; max-height: 192px; image-rendering: pixelated;\n"
              "      background: repeating-conic-gradient(#ccc 0 25%%, #fff 0 50%%) 0 0 / 8px 8px }\n"
              ".passed { color: #17702c } .failed { color: #c01616; font-weight: bold } .skipped { color: #666 }\n"
              "</style>\n<h1>Frisket conformance</h1>\n<p>");
    put_escaped(&out, log->device);
    put(&out, "\n<p>%zu passed, %zu failed, %zu skipped\n", log->totals[PASSED], log->totals[FAILED],
        log->totals[SKIPPED]);
    put(&out, "<table>\n<tr><th>Result<th>Case<th>Expected<th>Actual<th>Difference\n");
    for (size_t group = 0; group < COUNT(order); group++)
        for (size_t i = 0; i < log->count; i++)
            if (log->records[i].outcome == order[group]) put_row(&out, &log->records[i], i);
    put(&out, "</table>\n");

    char path[PATH_BYTES];
    snprintf(path, sizeof path, "%s/index.html", folder);
    return save_document(&out, path);
}
