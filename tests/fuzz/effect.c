/* A transition's effect: its parameters are read, it is translated, and the same bytes are set as a value. */
#include "kit.h"

#include "effects/parser.h"

#include <math.h>
#include <stdlib.h>

static void check_parameter(const fsk_transition_parameter *parameter, const char *shader) {
    REQUIRE(parameter->name[0] && !parameter->name[FSK_MAX_EFFECT_NAME] && strstr(shader, parameter->name));
    REQUIRE(parameter->count <= COUNT(parameter->value) &&
            !parameter->count == (parameter->kind == FSK_PARAMETER_TEXTURE));
    for (size_t i = 0; i < parameter->count; i++) {
        float value = parameter->value[i];
        REQUIRE(isfinite(value) && (parameter->kind == FSK_PARAMETER_FLOAT || value == floorf(value)));
    }
}

/* All of the effect's lines must be there, between the first #line of the translation and the last. */
static void check_lines(const fski_effect *effect, const char *shader) {
    const char *first = strstr(shader, "#line 1\n") + strlen("#line 1\n"), *last = first;
    for (const char *at = first; (at = strstr(at, "\n\n#line ")) != NULL; at++) last = at;
    REQUIRE(fski_count_line_ends(first, last) == fski_count_line_ends(effect->text.at, effect->text.end));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_host host;
    fski_effect effect;
    char *shader;
    fsk_data data = {bytes, size};
    fsk_result parsed = CHECKED(&host, fski_effect_parse(fuzz_host_begin(&host), "effect", data, &effect));
    REQUIRE(CHECKED(&host, fsk_transition_translate(&host.host, "effect", data, &shader)) == parsed);
    if (parsed == FSK_OK) {
        for (size_t i = 0; i < effect.parameter_count; i++) check_parameter(&effect.parameters[i], shader);
        check_lines(&effect, shader);
    }
    fsk_host_free(&host.host, shader);
    fuzz_host_end(&host);

    static const char TYPE[] = "vec4";
    fsk_transition_parameter value = {0};
    REQUIRE(fski_parameter_set_type(&value, (fski_token){.begin = TYPE, .end = TYPE + strlen(TYPE)}));
    value.name[0] = 'v';
    fski_parameter_read(&value, &(fski_scanner){(const char *)bytes, (const char *)bytes + size}, true);
    check_parameter(&value, "v");
    return 0;
}
