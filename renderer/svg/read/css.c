/* The syntax of CSS: comments, blocks, rules and declarations. What cannot be read is skipped, as CSS asks. */
#include "css.h"
#include "style.h"

/* Gives the last character of the string or escape that starts here; or else this character. */
static char *skip_quoted(char *at) {
    if (*at == '\\') return at + (at[1] != 0);
    if (*at != '"' && *at != '\'') return at;
    char quote = *at;
    while (at[1] && at[1] != '\n' && *++at != quote) at += *at == '\\' && at[1];
    return at;
}

static void blank_comments(char *text) {
    for (char *at = text; *at; at = skip_quoted(at) + 1) {
        if (at[0] != '/' || at[1] != '*') continue;
        char *end = strstr(at + 2, "*/");
        for (end = end ? end + 2 : at + strlen(at); at < end; at++)
            if (*at != '\n') *at = ' ';
        at--;
    }
}

/* Finds the first of `stops` that is outside all brackets and strings, or else the end. */
static char *find_outside(char *at, const char *stops) {
    for (size_t depth = 0; *(at += strcspn(at, ";{}()[]\"'\\")); at = skip_quoted(at) + 1) {
        if (!depth && strchr(stops, *at)) break;
        if (strchr("{([", *at)) depth++;
        else if (depth && strchr("})]", *at)) depth--;
    }
    return at;
}

/* Ends the string at `end`, and gives what follows. */
static char *cut(char *end) {
    if (!*end) return end;
    *end = 0;
    return end + 1;
}

static void read_declaration(const svg_element *element, char *text, svg_declarations *declarations) {
    char *name = text + strspn(text, SVG_SPACES), *end = name;
    for (; fski_svg_is_name_character(*end); end++)
        if (*end >= 'A' && *end <= 'Z') *end += 'a' - 'A';
    const char *value = end;
    if (!fski_svg_take(&value, ":")) return;
    *end = 0;
    svg_declaration declaration = {fski_svg_find_property(name, true), value};
    if (!declaration.property) return;
    char *mark = strrchr(value, '!');
    declaration.important = mark && fski_svg_choice(mark + 1, "important") == 0;
    if (declaration.important) *mark = 0;
    (void)SVG_PUSH(element->document->loader, *declarations, declaration);
}

static void read_declarations(const svg_element *element, char *text, svg_declarations *declarations) {
    while (*text) {
        char *next = cut(find_outside(text, ";"));
        read_declaration(element, text, declarations);
        text = next;
    }
}

void fski_svg_read_style_attribute(const svg_element *element, char *text, svg_declarations *declarations) {
    if (strchr(text, '*')) blank_comments(text);
    read_declarations(element, text, declarations);
}

/* If one selector of a list cannot be read, the whole rule is dropped. */
static void read_rule(const svg_element *element, uint32_t line, const char *selectors, char *block, svg_rules *rules) {
    svg_loader *loader = element->document->loader;
    svg_declarations declarations = {0};
    read_declarations(element, block, &declarations);
    if (!declarations.count) return;
    size_t first = rules->count;
    const char *at = selectors;
    do {
        svg_rule rule = {.declarations = declarations, .rank = rules->count, .line = line};
        if (!fski_svg_take_selector(loader, &at, &rule) || !SVG_PUSH(loader, *rules, rule)) {
            fski_svg_warn(loader, line, "the selector \"%.80s\" is not supported", selectors);
            rules->count = first;
            return;
        }
    } while (fski_svg_take(&at, ","));
}

/* Whether a list of media has one that is always a screen. */
static bool is_for_screens(const char *media) {
    for (;; media++) {
        if (fski_svg_take_choice(&media, "all screen") >= 0 && (svg_at_end(media) || fski_svg_take(&media, ",")))
            return true;
        if (!(media = strchr(media, ','))) return false;
    }
}

/* Returns whether the rule's block holds rules that apply. */
static bool read_at_rule(svg_loader *loader, uint32_t line, const char *rule) {
    const char *rest = rule + 1;
    int known = fski_svg_take_choice(&rest, "media charset namespace page");
    if (known == 0 && is_for_screens(rest)) return true;
    if (known > 0 || (known == 0 && fski_svg_choice(rest, "print") == 0)) return false;
    size_t length = strcspn(rule, SVG_SPACES "(\"'");
    fski_svg_warn(loader, line, "%.*s%s is not supported", length < 60 ? (int)length : 60, rule,
                  known == 0 ? " with a condition" : "");
    return false;
}

void fski_svg_read_sheet(const svg_element *element, char *text, svg_rules *rules) {
    svg_loader *loader = element->document->loader;
    const char *media = fski_svg_attribute(element, "media"), *type = fski_svg_attribute(element, "type");
    if (media && !svg_at_end(media) && !is_for_screens(media)) return;
    if (type && !svg_at_end(type) && !fski_svg_take(&type, "text/css")) return;
    blank_comments(text);

    uint32_t next_line = element->line, step = element->document->image_line ? 0 : 1;
    while (*text && svg_ok(loader)) {
        /* A brace here closes an @media. The others are how old pages hid a sheet from older browsers. */
        size_t filler = svg_is_space(*text) || *text == '}' ? 1 : !strncmp(text, "-->", 3) ? 3 : 0;
        if (!strncmp(text, "<!--", 4)) filler = 4;
        if (filler) {
            next_line += *text == '\n' ? step : 0;
            text += filler;
            continue;
        }
        uint32_t line = next_line;
        char *rule = text, *opening = find_outside(rule, *rule == '@' ? "{;" : "{");
        bool has_block = *opening == '{';
        char *block = cut(opening);
        bool enter = *rule == '@' && read_at_rule(loader, line, rule);
        text = has_block && !enter ? cut(find_outside(block, "}")) : block;
        for (const char *at = rule; at < text; at++) next_line += *at == '\n' ? step : 0;
        if (has_block && *rule != '@') read_rule(element, line, rule, block, rules);
    }
}
