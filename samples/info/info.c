/* Lists the backends, their adapters, and what each can do. It links nothing but frisket::backends. */
#include <frisket/backends.h>

#include <stdio.h>
#include <string.h>

static const char usage[] =
    "Usage: frisket-info [--backend NAME] [--adapter NAME] [--plugin FILE] [--formats]\n"
    "\n"
    "Lists the backends with their adapters, features and limits, and the one chosen by default.\n"
    "\n"
    "  --backend NAME  only this one: auto, vulkan, gl, gles, null, or WRAPPER:NAME\n"
    "  --adapter NAME  start on the adapter that has this in its name\n"
    "  --plugin FILE   load a backend from a shared library too\n"
    "  --formats       also list what can be done with each format\n";

typedef struct info_run {
    fsk_device_desc desc;
    const char *plugin;
    const fsk_backend *added;
    bool formats;
    char error[4096];
} info_run;

static void keep_error(void *user, const fsk_message *message) {
    info_run *run = user;
    if (message->severity == FSK_SEVERITY_ERROR) snprintf(run->error, sizeof run->error, "%s", message->text);
}

static void print_adapter(void *heading, const fsk_adapter_info *adapter) {
    printf("  %-22s %s (%s), %s\n", (const char *)heading, adapter->name, adapter->software ? "software" : "hardware",
           adapter->driver);
}

static void print_features(const fsk_features *features) {
#define FEATURE(name) printf("  %-22s %s\n", #name, features->name ? "yes" : "no")
    FEATURE(compute);
    FEATURE(indirect);
    FEATURE(independent_blend);
    FEATURE(timestamps);
    FEATURE(query_wait);
    FEATURE(reversed_depth_range);
}

static void print_limits(const fsk_limits *limits) {
#define LIMIT(name) printf("  %-22s %.10g\n", #name, (double)limits->name)
#define TRIPLE(name) printf("  %-22s %u x %u x %u\n", #name, limits->name[0], limits->name[1], limits->name[2])
    LIMIT(texture_size);
    LIMIT(texture_3d_size);
    LIMIT(texture_layers);
    LIMIT(anisotropy);
    printf("  %-22s", "sample_counts");
    for (uint32_t count = 1; count; count *= 2)
        if (limits->sample_counts & count) printf(" %u", count);
    printf("\n");
    LIMIT(point_size);
    LIMIT(uniform_alignment);
    LIMIT(uniform_range);
    LIMIT(storage_alignment);
    LIMIT(storage_range);
    TRIPLE(workgroup_count);
    TRIPLE(workgroup_size);
    LIMIT(workgroup_invocations);
}

static void print_formats(const fsk_device_info *info) {
    /* In the order of the FSK_FORMAT_CAN_ bits. */
    static const char *const uses[] = {"sample",      "filter", "render", "blend",
                                       "multisample", "store",  "read",   "mipmaps"};
    for (fsk_format format = FSK_FORMAT_NONE + 1; format < FSK_FORMAT_COUNT; format++) {
        printf("  %-22s%s", fsk_format_describe(format)->name, info->formats[format] ? "" : " -");
        for (size_t bit = 0; bit < sizeof uses / sizeof *uses; bit++)
            if (info->formats[format] >> bit & 1) printf(" %s", uses[bit]);
        printf("\n");
    }
}

static void print_passed_over(const fsk_device_info *info) {
    for (const char *line = info->selection; *line;) {
        size_t length = strcspn(line, "\n");
        printf("  %-22s %.*s\n", "passed over", (int)length, line);
        line += length + (line[length] != '\0');
    }
}

/* Returns false if the backend does not start. */
static bool describe(info_run *run, const char *backend, bool in_full) {
    fsk_device *device;
    run->desc.backend = backend;
    if (fsk_device_create(&run->desc, &device) < 0) return false;
    const fsk_device_info *info = fsk_device_get_info(device);
    printf("%s%s\n", in_full ? "" : "default: ", info->backend);
    print_passed_over(info);
    print_adapter("starts on", &info->adapter);
    if (in_full) {
        const fsk_backend *builtin = fsk_backend_find(info->backend);
        if (builtin) fsk_backend_list_adapters(builtin, NULL, print_adapter, "adapter");
        print_features(&info->features);
        print_limits(&info->limits);
        printf("  %-22s %s\n", "depth_stencil_format", fsk_format_describe(info->depth_stencil_format)->name);
        if (run->formats) print_formats(info);
    }
    fsk_device_destroy(device);
    return true;
}

static void describe_or_explain(info_run *run, const char *backend) {
    if (!describe(run, backend, true)) printf("%s\n  %-22s %s\n", backend, "unavailable", run->error);
    printf("\n");
}

static bool report(info_run *run, const fsk_backend *plugin) {
    run->added = plugin;
    run->desc.backends = &run->added;
    run->desc.backend_count = plugin != NULL;
    if (run->desc.backend) return describe(run, run->desc.backend, true);
    for (size_t i = 0; fsk_backend_at(i); i++) describe_or_explain(run, fsk_backend_at(i)->name);
    if (plugin) describe_or_explain(run, plugin->name);
    return describe(run, NULL, false);
}

static const char **value_of(info_run *run, const char *option) {
    if (strcmp(option, "--backend") == 0) return &run->desc.backend;
    if (strcmp(option, "--adapter") == 0) return &run->desc.adapter;
    return strcmp(option, "--plugin") == 0 ? &run->plugin : NULL;
}

int main(int argc, char **argv) {
    info_run run = {.desc.host = {.on_message = keep_error, .user = &run}};
    for (int i = 1; i < argc; i++) {
        const char **value = value_of(&run, argv[i]);
        if (value && i + 1 < argc) {
            *value = argv[++i];
        } else if (strcmp(argv[i], "--formats") == 0) {
            run.formats = true;
        } else if (strcmp(argv[i], "--help") == 0) {
            return fputs(usage, stdout) == EOF;
        } else {
            fprintf(stderr, "frisket-info: %s %s; see --help\n", argv[i], value ? "needs a value" : "is no option");
            return 2;
        }
    }
    fsk_plugin *plugin = NULL;
    bool done = (!run.plugin || fsk_plugin_load(&run.desc.host, run.plugin, &plugin) >= 0) &&
                report(&run, fsk_plugin_get_backend(plugin));
    fsk_plugin_unload(plugin);
    bool written = fflush(stdout) == 0 && !ferror(stdout);
    if (!done || !written) fprintf(stderr, "frisket-info: %s\n", done ? "cannot write to standard output" : run.error);
    return !done || !written;
}
