/* From an effect to a shader. Each declaration is replaced where it stands, so every line keeps its number. */
#include "effects/transition.h"

#include "effect_host.h"

#include <stdarg.h>
#include <stdio.h>

typedef struct writer {
    const fsk_host *host;
    FSKI_ARRAY(char) text;
    bool failed;
} writer;

static void add(writer *w, const char *begin, const char *end) {
    size_t size = (size_t)(end - begin);
    w->failed = w->failed || !FSKI_ARRAY_ROOM(w->host, w->text, size + 1);
    if (w->failed) return;
    memcpy(w->text.items + w->text.count, begin, size);
    w->text.items[w->text.count += size] = 0;
}

FSK_PRINTF(2) static void print(writer *w, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    add(w, text, text + strlen(text));
}

static bool declares(const fski_effect *effect, const char *name) {
    fski_scanner scanner = effect->text;
    fsk_transition_parameter result;
    for (fski_token token; (token = fski_token_next(&scanner)).kind != FSKI_TOKEN_END;)
        if (fski_token_is(fski_token_peek(scanner), name) && fski_parameter_set_type(&result, token)) return true;
    return false;
}

/* Effects are written in GLSL ES 1.00, where these are free to be names. */
static void free_later_names(writer *w, const fski_effect *effect) {
    static const char *const FUNCTIONS[] = {
        "round",   "trunc",     "sinh",        "cosh",         "tanh", "asinh",  "acosh",  "atanh",  "isnan", "isinf",
        "inverse", "transpose", "determinant", "outerProduct", "fma",  "noise1", "noise2", "noise3", "noise4"};
    for (size_t i = 0; i < sizeof FUNCTIONS / sizeof *FUNCTIONS; i++)
        if (declares(effect, FUNCTIONS[i])) print(w, "#define %s %s_\n", FUNCTIONS[i], FUNCTIONS[i]);
    static const char *const WORDS[] = {"active",    "buffer",    "centroid",   "common",       "filter",
                                        "partition", "patch",     "precise",    "resource",     "sample",
                                        "sampler",   "shared",    "smooth",     "restrict",     "coherent",
                                        "readonly",  "writeonly", "subroutine", "noperspective"};
    for (size_t i = 0; i < sizeof WORDS / sizeof *WORDS; i++) print(w, "#define %s %s_\n", WORDS[i], WORDS[i]);
    /* The later name of texture2D() must count y upward too. */
    for (size_t i = 0; i < effect->parameter_count; i++)
        if (strcmp(effect->parameters[i].name, "texture") == 0) return;
    print(w, "#define texture fsk_read\n");
}

static void declare(writer *w, const fski_effect *effect, const fsk_transition_parameter *parameter) {
    size_t slot = 0, binding = FSKI_FIRST_TEXTURE_BINDING;
    for (const fsk_transition_parameter *before = effect->parameters; before < parameter; before++) {
        slot += fski_parameter_slots(before);
        binding += before->kind == FSK_PARAMETER_TEXTURE;
    }
    if (parameter->kind == FSK_PARAMETER_TEXTURE) {
        print(w, "layout(binding = %d) uniform sampler2D %s;", (int)binding, parameter->name);
        return;
    }
    print(w, "%s %s = %s", parameter->type, parameter->name, parameter->type);
    for (size_t i = 0; i < fski_parameter_slots(parameter); i++)
        print(w, "%cfsk_values[%d]", i ? ',' : '(', (int)(slot + i));
    print(w, ");");
}

/* Copies code, but calls host.glsl's own functions in a hash's `fract(sin(` and for `normalize`, outside constants. */
static void add_code(writer *w, const char *begin, const char *end) {
    fski_scanner scanner = {begin, end};
    bool constant = false;
    for (fski_token token; (token = fski_token_next(&scanner)).kind != FSKI_TOKEN_END;) {
        if (fski_token_is(token, "const")) constant = true;
        if (fski_token_is(token, ";") || fski_token_is(token, "{")) constant = false;
        bool is_hash = fski_token_is(token, "fract") && fski_token_take(&scanner, "(") &&
                       fski_token_is(fski_token_peek(scanner), "sin");
        if (is_hash) token = fski_token_next(&scanner);
        if (constant || !(is_hash || fski_token_is(token, "normalize")) ||
            !fski_token_is(fski_token_peek(scanner), "("))
            continue;
        add(w, begin, token.begin);
        print(w, "fsk_");
        begin = token.begin;
    }
    add(w, begin, end);
}

static void add_effect(writer *w, const fski_effect *effect) {
    const char *at = effect->text.at;
    for (const fski_effect_cut *cut = effect->cuts; cut < effect->cuts + effect->cut_count; cut++) {
        bool is_new = cut->begin >= at;
        if (is_new) add_code(w, at, cut->begin);
        if (cut->parameter) declare(w, effect, cut->parameter);
        /* The space keeps a CR before the cut from joining an LF. */
        for (int lines = is_new ? fski_count_line_ends(cut->begin, cut->end) : 0; lines > 0; lines--) print(w, " \n");
        print(w, " ");
        at = cut->end;
    }
    add_code(w, at, effect->text.end);
}

fsk_result fsk_transition_translate(const fsk_host *host, const char *path, fsk_data effect, char **shader) {
    if (shader) *shader = NULL;
    if (!path || !shader || (effect.size && !effect.bytes))
        return fsk_host_fail(host, FSK_ERROR_INVALID_ARGUMENT, "fsk_transition_translate: an argument is NULL");
    fski_effect parsed;
    FSKI_TRY(fski_effect_parse(host, path, effect, &parsed));

    writer w = {host};
    add(&w, HOST_BEFORE, HOST_BEFORE + strlen(HOST_BEFORE));
    free_later_names(&w, &parsed);
    print(&w, "#line 1\n");
    add_effect(&w, &parsed);
    /* What the effect leaves open is found after its end, and is put down to its last line. */
    print(&w, "\n\n#line %d\n", 1 + fski_count_line_ends(parsed.text.at, parsed.text.end - 1));
    add(&w, HOST_AFTER, HOST_AFTER + strlen(HOST_AFTER));
    if (!w.failed) {
        for (char *at = w.text.items; (at = strstr(at, FSKI_NO_BREAK_SPACE)) != NULL;) memset(at, ' ', 2);
        *shader = w.text.items;
        return FSK_OK;
    }
    fsk_host_free(host, w.text.items);
    return fsk_host_fail(host, FSK_ERROR_OUT_OF_MEMORY, "fsk_transition_translate: out of memory");
}
