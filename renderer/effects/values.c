#include "effects/values.h"

#include "geometry/number.h"

#include <float.h>

enum { MAX_NUMBERS = 16, MAX_NUMBER_LENGTH = 127, MAX_NESTING = 4, LARGEST_INT = 1 << 24 };

static const char WRONG_COUNT[] = "it has the wrong count of numbers";

typedef struct type {
    char name[10];
    uint8_t kind, count, columns;
} type;

static const type TYPES[] = {
    {"float", FSK_PARAMETER_FLOAT, 1},    {"vec2", FSK_PARAMETER_FLOAT, 2},    {"vec3", FSK_PARAMETER_FLOAT, 3},
    {"vec4", FSK_PARAMETER_FLOAT, 4},     {"int", FSK_PARAMETER_INT, 1},       {"ivec2", FSK_PARAMETER_INT, 2},
    {"ivec3", FSK_PARAMETER_INT, 3},      {"ivec4", FSK_PARAMETER_INT, 4},     {"bool", FSK_PARAMETER_BOOL, 1},
    {"bvec2", FSK_PARAMETER_BOOL, 2},     {"bvec3", FSK_PARAMETER_BOOL, 3},    {"bvec4", FSK_PARAMETER_BOOL, 4},
    {"mat2", FSK_PARAMETER_FLOAT, 4, 2},  {"mat3", FSK_PARAMETER_FLOAT, 9, 3}, {"mat4", FSK_PARAMETER_FLOAT, 16, 4},
    {"sampler2D", FSK_PARAMETER_TEXTURE},
};

static const type *find_type(fski_token word) {
    for (size_t i = 0; i < sizeof TYPES / sizeof *TYPES; i++)
        if (fski_token_is(word, TYPES[i].name)) return &TYPES[i];
    return NULL;
}

bool fski_parameter_set_type(fsk_transition_parameter *parameter, fski_token word) {
    const type *found = find_type(word);
    if (found) *parameter = (fsk_transition_parameter){.type = found->name, .kind = found->kind, .count = found->count};
    return found != NULL;
}

/* As a GLSL constructor does: one number fills a vector, or a matrix's diagonal. */
static void spread(const type *to, float number, float *values) {
    for (size_t i = 0; i < to->count; i++) values[i] = !to->columns || i % (to->columns + 1u) == 0 ? number : 0;
}

const char *fski_parameter_assign(fsk_transition_parameter *parameter, const float *values, size_t count) {
    if (parameter->kind == FSK_PARAMETER_TEXTURE) return "it takes a picture, not numbers";
    if (count != 1 && count != parameter->count) return WRONG_COUNT;
    for (size_t i = 0; i < count; i++) {
        float value = values[i];
        if (!isfinite(value)) return "a number is not finite";
        if (parameter->kind == FSK_PARAMETER_BOOL && value != 0 && value != 1) return "a bool is true, false, 1 or 0";
        if (parameter->kind == FSK_PARAMETER_INT && (value != floorf(value) || fabsf(value) >= (float)LARGEST_INT))
            return "an int is a whole number from -16777215 to 16777215";
    }
    const char *name = parameter->type;
    if (count == 1)
        spread(find_type((fski_token){.begin = name, .end = name + strlen(name)}), *values, parameter->value);
    else memmove(parameter->value, values, count * sizeof *values);
    return NULL;
}

/* ---- Reading ---- */

typedef struct numbers {
    float items[MAX_NUMBERS];
    size_t count;
} numbers;

static const char *read_number(fski_scanner *scanner, float *value) {
    bool negative = fski_token_take(scanner, "-");
    if (!negative) fski_token_take(scanner, "+");
    fski_token token = fski_token_next(scanner);
    char text[MAX_NUMBER_LENGTH + 1] = "";
    if (fski_token_length(token) <= MAX_NUMBER_LENGTH) memcpy(text, token.begin, (size_t)fski_token_length(token));
    const char *rest = text;
    double number;
    if (!fski_read_number(&rest, &number) || rest[*rest == 'f' || *rest == 'F'])
        return "write a number such as 0.5, true or false, or a constructor such as vec2(0.5, 1)";
    if (number > FLT_MAX) return "a number is too large";
    *value = (float)(negative ? -number : number);
    return NULL;
}

/* NOLINTBEGIN(misc-no-recursion): constructors nest, no deeper than MAX_NESTING. */

static const char *read_list(fski_scanner *scanner, numbers *read, bool many, int depth);

static const char *read_constructor(fski_scanner *scanner, const type *made, numbers *read, int depth) {
    if (!fski_token_take(scanner, "(")) return "a ( is missing after the type";
    if (depth == MAX_NESTING) return "constructors are nested too deeply";
    const char *problem = read_list(scanner, read, true, depth + 1);
    if (problem) return problem;
    if (!fski_token_take(scanner, ")")) return "a constructor takes only numbers, and ends with a )";
    if (read->count != 1 && read->count != made->count) return WRONG_COUNT;
    if (read->count == 1) spread(made, read->items[0], read->items);
    read->count = made->count;
    return NULL;
}

static const char *read_list(fski_scanner *scanner, numbers *read, bool many, int depth) {
    do {
        numbers item = {0};
        const char *problem = NULL;
        const type *made = find_type(fski_token_peek(*scanner));
        if (made) {
            fski_token_next(scanner);
            problem = read_constructor(scanner, made, &item, depth);
        } else {
            item.count = 1;
            if (fski_token_take(scanner, "true")) item.items[0] = 1;
            else if (!fski_token_take(scanner, "false")) problem = read_number(scanner, item.items);
        }
        if (problem) return problem;
        if (!item.count || read->count + item.count > MAX_NUMBERS) return WRONG_COUNT;
        memcpy(read->items + read->count, item.items, item.count * sizeof *item.items);
        read->count += item.count;
    } while (many && fski_token_take(scanner, ","));
    return NULL;
}

/* NOLINTEND(misc-no-recursion) */

const char *fski_parameter_read(fsk_transition_parameter *parameter, fski_scanner *scanner, bool list) {
    numbers read = {0};
    const char *problem = read_list(scanner, &read, list, 0);
    return problem ? problem : fski_parameter_assign(parameter, read.items, read.count);
}
