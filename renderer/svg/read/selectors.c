/* Reading selectors, and matching them from right to left. */
#include "css.h"

enum { MAX_TESTS = 64 };

/* ---- Reading ---- */

/* An escape is a backslash, and then a character or the hexadecimal code of one from ASCII. */
static char take_escape(const char **text) {
    int code = 0, digits = 0;
    for (; digits < 6 && fski_svg_hex_digit(**text) >= 0; digits++) code = 16 * code + fski_svg_hex_digit(*(*text)++);
    if (!digits) return *(*text)++;
    *text += svg_is_space(**text);
    return (char)(code > 0 && code < 128 ? code : '?');
}

static const char *take_name(svg_loader *loader, const char **text) {
    FSKI_ARRAY(char) name = {0};
    if (!SVG_ROOM(loader, name, 16)) return NULL;
    while (fski_svg_is_name_character(**text) || (**text == '\\' && (*text)[1])) {
        char c = *(*text)++;
        if (c == '\\') c = take_escape(text);
        if (!SVG_PUSH(loader, name, c)) return NULL;
    }
    return name.count && SVG_PUSH(loader, name, 0) ? name.items : NULL;
}

static bool take_attribute_test(svg_loader *loader, const char **text, svg_test *test) {
    test->kind = SVG_TEST_ATTRIBUTE;
    *text = svg_skip_space(*text);
    if (!(test->name = take_name(loader, text))) return false;
    if (fski_svg_take(text, "]")) return true;
    *text = svg_skip_space(*text);
    test->comparison = **text;
    if (**text && strchr("~|^$*", **text)) ++*text;
    if (!fski_svg_take(text, "=")) return false;
    *text = svg_skip_space(*text);
    const char *end = **text == '"' || **text == '\'' ? strchr(*text + 1, **text) : NULL;
    test->value =
        end ? fski_svg_copy_text(loader, (svg_span){*text + 1, (size_t)(end - *text - 1)}) : take_name(loader, text);
    if (end) *text = end + 1;
    return test->value && fski_svg_take(text, "]");
}

static bool take_test(svg_loader *loader, const char **text, svg_test *test) {
    char first = **text;
    if (first && strchr("*[:.#", first)) ++*text;
    if (first == '[') return take_attribute_test(loader, text, test);
    if (first == ':') {
        int which = fski_svg_take_choice(text, "first-child last-child root hover active focus visited target");
        test->kind = which > 2 ? SVG_TEST_NEVER : (svg_test_kind)(SVG_TEST_FIRST_CHILD + which);
        return which >= 0;
    }
    test->kind = first == '*'   ? SVG_TEST_ANY
                 : first == '.' ? SVG_TEST_CLASS
                 : first == '#' ? SVG_TEST_ID
                                : SVG_TEST_TYPE;
    if (first != '*') test->name = take_name(loader, text);
    return first == '*' || test->name;
}

static uint64_t specificity(svg_test_kind kind) {
    if (kind == SVG_TEST_ANY) return 0;
    return UINT64_C(1) << (kind == SVG_TEST_ID ? 48 : kind == SVG_TEST_TYPE ? 32 : 40);
}

bool fski_svg_take_selector(svg_loader *loader, const char **text, svg_rule *rule) {
    const char *at = svg_skip_space(*text);
    for (char combinator = ' '; rule->tests.count < MAX_TESTS;) {
        svg_test test = {.combinator = combinator, .negated = fski_svg_take(&at, ":not(")};
        if (test.negated) at = svg_skip_space(at);
        if (!take_test(loader, &at, &test) || (test.negated && !fski_svg_take(&at, ")"))) return false;
        if (!SVG_PUSH(loader, rule->tests, test)) return false;
        rule->rank += specificity(test.kind);

        combinator = svg_is_space(*at) ? ' ' : 0;
        *text = at = svg_skip_space(at);
        if (!*at || *at == ',') return true;
        if (strchr(">+~", *at)) combinator = *at++;
        at = svg_skip_space(at);
    }
    return false;
}

/* ---- Matching ---- */

static bool compare(const char *value, char comparison, const char *wanted) {
    size_t length = strlen(wanted);
    switch (comparison) {
    case '=': return strcmp(value, wanted) == 0;
    case '|': return strncmp(value, wanted, length) == 0 && (!value[length] || value[length] == '-');
    case '^': return length && strncmp(value, wanted, length) == 0;
    case '$': return length && strlen(value) >= length && strcmp(value + strlen(value) - length, wanted) == 0;
    case '*': return length && strstr(value, wanted);
    default:
        for (svg_span word; fski_svg_take_token(&value, SVG_SPACES, &word);)
            if (word.length == length && memcmp(word.start, wanted, length) == 0) return true;
        return false;
    }
}

static bool has_attribute(const svg_element *element, const char *name, char comparison, const char *wanted) {
    const char *value = fski_svg_attribute(element, name);
    size_t effort = (element->attribute_count + (value && comparison ? strlen(value) : 0)) / 4;
    if (!fski_svg_spend(element->document->loader, SVG_LIMIT_CSS_STEPS, effort, element->line)) return false;
    return value && (!comparison || compare(value, comparison, wanted));
}

static bool passes(const svg_test *test, const svg_element *element) {
    switch (test->kind) {
    case SVG_TEST_TYPE: return strcmp(element->name, test->name) == 0;
    case SVG_TEST_CLASS: return has_attribute(element, "class", '~', test->name);
    case SVG_TEST_ID: return element->id && strcmp(element->id, test->name) == 0;
    case SVG_TEST_ATTRIBUTE: return has_attribute(element, test->name, test->comparison, test->value);
    case SVG_TEST_FIRST_CHILD: return !element->previous;
    case SVG_TEST_LAST_CHILD: return !element->next;
    case SVG_TEST_ROOT: return !element->parent;
    default: return test->kind == SVG_TEST_ANY;
    }
}

/* Once a search has run out of ancestors, no other choice further right can help. That keeps matching linear. */
typedef enum outcome { MATCHED, FAILED, HOPELESS } outcome;

/* NOLINTNEXTLINE(misc-no-recursion): once for each combinator. */
static outcome match(const svg_rule *rule, size_t count, const svg_element *element) {
    const svg_test *test;
    do {
        test = &rule->tests.items[--count];
        if (!fski_svg_spend(element->document->loader, SVG_LIMIT_CSS_STEPS, 1, rule->line)) return HOPELESS;
        if (passes(test, element) == test->negated) return FAILED;
    } while (!test->combinator);
    if (!count) return MATCHED;

    bool upward = test->combinator == ' ' || test->combinator == '>';
    while ((element = upward ? element->parent : element->previous)) {
        outcome result = match(rule, count, element);
        if (result != FAILED || test->combinator == '>' || test->combinator == '+') return result;
    }
    return upward ? HOPELESS : FAILED;
}

bool fski_svg_matches(const svg_rule *rule, const svg_element *element) {
    return match(rule, rule->tests.count, element) == MATCHED;
}
