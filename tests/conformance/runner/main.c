/* frisket-conformance: holds a backend to the behaviour that the public headers promise. */
#include "cases/topics.h"
#include "clock.h"
#include "report.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2, MAX_FILTERS = 64 };

static const char usage[] =
    "Usage: frisket-conformance [OPTION]...\n"
    "Checks that a backend behaves as Frisket's headers promise.\n"
    "\n"
    "  --backend NAME          vulkan, gl, gles, null, auto, a plug-in's NAME, or NAME:INNER\n"
    "                          (default: FRISKET_BACKEND, else auto)\n"
    "  --plugin FILE           load a backend from a shared library, for --backend to name\n"
    "  --adapter TEXT          use the adapter whose name holds TEXT\n"
    "  --force-depth-fallback  store D24_S8 as D32F_S8\n"
    "  --require-validation    fail unless the driver's validation is running\n"
    "  --filter TEXT           run the cases whose names hold TEXT; may be repeated\n"
    "  --seed N                choose the differential cases' sequences (default: 1)\n"
    "  --list                  print the cases' names, and run nothing\n"
    "  --verbose               print every case as it starts\n"
    "  --junit FILE            write the results as JUnit XML\n"
    "  --report DIR            write DIR/index.html, with expected, actual and difference pictures\n"
    "  --help\n"
    "\n"
    "Exit status: 0 if no case failed; 1 if one did, or there was no device; 2 for wrong usage.\n";

typedef struct command {
    options options;
    const char *plugin, *junit, *report;
    const char *filters[MAX_FILTERS];
    size_t filter_count;
    bool list, verbose, help;
} command;

static bool complain(const char *problem, const char *text) {
    fprintf(stderr, "frisket-conformance: %s '%s'\n", problem, text);
    return false;
}

static bool parse_seed(const char *text, uint32_t *seed) {
    char *end;
    unsigned long long value = strtoull(text, &end, 10);
    *seed = (uint32_t)value;
    if (*text >= '0' && *text <= '9' && !*end && value <= UINT32_MAX) return true;
    return complain("--seed takes a whole number below 2^32, not", text);
}

static bool parse(int argc, char **argv, command *parsed) {
    static const struct option known[] = {
        {"backend", required_argument, NULL, 'b'},
        {"plugin", required_argument, NULL, 'p'},
        {"adapter", required_argument, NULL, 'a'},
        {"force-depth-fallback", no_argument, NULL, 'd'},
        {"require-validation", no_argument, NULL, 'V'},
        {"filter", required_argument, NULL, 'f'},
        {"seed", required_argument, NULL, 's'},
        {"list", no_argument, NULL, 'l'},
        {"verbose", no_argument, NULL, 'v'},
        {"junit", required_argument, NULL, 'j'},
        {"report", required_argument, NULL, 'r'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    for (int option; (option = getopt_long(argc, argv, "", known, NULL)) != -1;) {
        switch (option) {
        case 'b': parsed->options.backend = optarg; break;
        case 'p': parsed->plugin = optarg; break;
        case 'a': parsed->options.adapter = optarg; break;
        case 'd': parsed->options.force_depth_fallback = true; break;
        case 'V': parsed->options.require_validation = true; break;
        case 'l': parsed->list = true; break;
        case 'v': parsed->verbose = true; break;
        case 'j': parsed->junit = optarg; break;
        case 'r': parsed->report = optarg; break;
        case 'h': parsed->help = true; break;
        case 'f':
            if (parsed->filter_count == MAX_FILTERS) return complain("too many filters at", optarg);
            parsed->filters[parsed->filter_count++] = optarg;
            break;
        case 's':
            if (!parse_seed(optarg, &parsed->options.seed)) return false;
            break;
        default: return false;
        }
    }
    return optind == argc || complain("unexpected argument", argv[optind]);
}

/* A filter that matches nothing is a mistake, which must not look like success. */
static bool apply_filters(const command *given, suite *s) {
    bool used[MAX_FILTERS] = {0};
    size_t kept = 0;
    for (size_t i = 0; i < s->count; i++) {
        bool wanted = given->filter_count == 0;
        for (size_t f = 0; f < given->filter_count; f++)
            if (strstr(s->cases[i].name, given->filters[f])) wanted = used[f] = true;
        if (wanted) s->cases[kept++] = s->cases[i];
    }
    s->count = kept;
    for (size_t f = 0; f < given->filter_count; f++)
        if (!used[f]) return complain("no case's name holds", given->filters[f]);
    return true;
}

/** Runs one case into the log. Returns false if its pictures could not be saved. */
static bool run_one(const command *given, const test_case *chosen, rig *shared, run_log *log) {
    if (given->verbose) printf("%s\n", chosen->name);
    fflush(stdout);
    let_time_pass();
    test t = {.options = &given->options, .rigs = {shared}};
    double started = seconds_now();
    run_case(&t, chosen);

    record *r = &log->records[log->count];
    *r = (record){chosen->name, t.outcome, seconds_now() - started};
    memcpy(r->detail, t.detail, sizeof r->detail);
    if (t.outcome != PASSED) printf("%s %s: %s\n", t.outcome == FAILED ? "FAIL" : "skip", r->name, r->detail);
    bool saved = true;
#ifdef CONFORMANCE_PICTURES
    r->has_pictures = given->report && t.actual.pixels;
    if (r->has_pictures) saved = save_pictures(given->report, log->count, t.expected, t.actual);
#endif
    release_case(&t);
    log->totals[r->outcome]++;
    log->count++;
    return saved;
}

static bool run_on(const command *given, const suite *s, rig *shared, run_log *log) {
    if (rig_open(shared, &given->options, (fsk_device_desc){0}) != FSK_OK) {
        fprintf(stderr, "frisket-conformance: no device:%s\n", shared->messages);
        return false;
    }
    const fsk_device_info *info = fsk_device_get_info(shared->device);
    snprintf(log->device, sizeof log->device, "%s on %s, %s; D24_S8 stored as %s; validation %s", info->backend,
             info->adapter.name, info->adapter.driver,
             fsk_format_describe(info->depth_stencil_format) ? fsk_format_describe(info->depth_stencil_format)->name
                                                             : "nothing",
             info->features.driver_debug ? "on" : "off");
    printf("%s\n", log->device);
    if (*info->selection) printf("Passed over:\n%s", info->selection);
    if (given->options.require_validation && !info->features.driver_debug)
        return complain("the driver's validation is not running on", info->backend);

    for (size_t i = 0; i < s->count; i++)
        if (!run_one(given, &s->cases[i], shared, log)) return false;

    bool saved = !given->junit || save_junit(log, given->junit);
    if (given->report && !save_page(log, given->report)) saved = false;
    printf("%zu passed, %zu failed, %zu skipped\n", log->totals[PASSED], log->totals[FAILED], log->totals[SKIPPED]);
    return saved && log->totals[FAILED] == 0;
}

static bool run(command *given, const suite *s) {
    fsk_plugin *plugin = NULL;
    if (given->report && !make_report_folder(given->report)) return false;
    if (given->plugin && fsk_plugin_load(&printing_host, given->plugin, &plugin) != FSK_OK) return false;
    if (plugin) given->options.plugin = fsk_plugin_get_backend(plugin);

    rig shared = {0};
    run_log log = {.records = fsk_host_allocate(NULL, s->count, sizeof(record))};
    bool good = log.records ? run_on(given, s, &shared, &log) : complain("out of memory for", "the results");
    rig_close(&shared);
    free(log.records);
    fsk_plugin_unload(plugin);
    return good;
}

int main(int argc, char **argv) {
    command given = {.options = {.backend = getenv("FRISKET_BACKEND"), .seed = 1}};
    if (!parse(argc, argv, &given)) {
        fputs("Try 'frisket-conformance --help'.\n", stderr);
        return EXIT_USAGE;
    }
    if (given.help) return fputs(usage, stdout) < 0;

    suite s = {0};
#define ADD_TOPIC(topic) add_##topic##_cases(&s);
    EACH_TOPIC(ADD_TOPIC)

    int status = EXIT_SUCCESS;
    if (s.out_of_memory) status = !complain("out of memory for", "the list of cases");
    else if (!apply_filters(&given, &s)) status = EXIT_USAGE;
    else if (!given.list) status = run(&given, &s) ? EXIT_SUCCESS : EXIT_FAILURE;
    else
        for (size_t i = 0; i < s.count; i++) puts(s.cases[i].name);
    free(s.cases);
    return status;
}
