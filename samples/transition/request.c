/* The command line. */
#include "show.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void request_describe(request *asked, sample_desc *desc) {
    const sample_option options[] = {
        {"effect", "NAME|FILE", "a built-in effect, or a gl-transitions .glsl file (default: fade)",
         .value = &asked->effect},
        {"set", "NAME=VALUE", "set a parameter, such as center=0.3,0.7; can be repeated", .list = &asked->values},
        {"texture", "NAME=FILE", "give one of the effect's textures a picture; can be repeated",
         .list = &asked->textures},
        {"progress", "P", "stay at P, from 0 to 1 (default: play; 0.5 in one saved picture)",
         .value = &asked->progress_text},
        {"fit", "HOW", "cover, contain or stretch (default: cover)", .value = &asked->fit_text},
        {"background", "COLOR", "RRGGBB or none (default: none; black in a video)", .value = &asked->background_text},
        {"duration", "SECONDS", "how long it takes in a window (default: 2)", .value = &asked->duration_text},
#ifdef WITH_DESKTOP
        {"list", NULL, "print the built-in effects, or the parameters of --effect", .flag = &asked->list},
        {"raw", "WxH[,WxH]", "FROM, TO and --out are raw RGBA video of this size; - is stdin or stdout",
         .value = &asked->raw_text},
        {"start", "N", "begin after N frames of the video FROM (default: so as to end with it)",
         .value = &asked->start_text},
#endif
    };
    memcpy(desc->options, options, sizeof options);
    desc->arguments[0] = (sample_argument){"FROM", "the first picture, a PNG or JPEG", &asked->files[0]};
    desc->arguments[1] = (sample_argument){"TO", "the second", &asked->files[1]};
}

static double read_number(const sample *app, const char *option, const char *text, double least, double most) {
    char *end;
    double value = strtod(text, &end);
    if (end == text || *end || !(value >= least && value <= most))
        sample_fail_usage(app, "%s takes a number from %g to %g, not \"%s\"", option, least, most, text);
    return value;
}

static fsk_fit read_fit(const sample *app, const char *text) {
    static const char *const NAMES[] = {"cover", "contain", "stretch"};
    for (size_t i = 0; i < SAMPLE_COUNT(NAMES); i++)
        if (strcmp(text, NAMES[i]) == 0) return (fsk_fit)i;
    sample_fail_usage(app, "--fit takes cover, contain or stretch, not \"%s\"", text);
}

static fsk_color read_color(const sample *app, const char *text) {
    if (strcmp(text, "none") == 0) return (fsk_color){0};
    const char *digits = text + (*text == '#');
    if (strlen(digits) != 6 || strspn(digits, "0123456789abcdefABCDEF") != 6)
        sample_fail_usage(app, "--background takes RRGGBB in hexadecimal, or none, not \"%s\"", text);
    return fsk_color_rgb((uint32_t)strtoul(digits, NULL, 16), 1);
}

const char *request_split(const char *text, char name[FSK_MAX_EFFECT_NAME + 2]) {
    size_t length = strcspn(text, "=");
    snprintf(name, FSK_MAX_EFFECT_NAME + 2, "%.*s", (int)length, text);
    return text + length + 1;
}

static void check_pairs(const sample *app, const char *usage, const sample_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        const char *sign = strchr(list->values[i], '=');
        if (!sign || sign == list->values[i] || !sign[1])
            sample_fail_usage(app, "%s, not \"%s\"", usage, list->values[i]);
    }
}

void request_check(const sample *app, request *asked) {
    if (asked->files[0] && !asked->files[1]) sample_fail_usage(app, "TO is missing");
    check_pairs(app, "--set takes NAME=VALUE", &asked->values);
    check_pairs(app, "--texture takes NAME=FILE", &asked->textures);
    asked->progress = asked->progress_text ? (float)read_number(app, "--progress", asked->progress_text, 0, 1) : -1;
    asked->duration = asked->duration_text ? read_number(app, "--duration", asked->duration_text, 0.01, 3600) : 2;
    if (asked->fit_text) asked->fit = read_fit(app, asked->fit_text);
    asked->background.a = asked->raw_text != NULL;
    if (asked->background_text) asked->background = read_color(app, asked->background_text);
}
