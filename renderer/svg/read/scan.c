/* Words, numbers, angles and URLs. */
#include "values.h"

#include "geometry/number.h"

#include <float.h>

static char to_lower(char c) { return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c); }

bool fski_svg_is_name_character(char c) {
    return (to_lower(c) >= 'a' && to_lower(c) <= 'z') || fski_is_digit(c) || c == '-' || c == '_' || (c & 0x80);
}

int fski_svg_hex_digit(char c) {
    if (fski_is_digit(c)) return c - '0';
    return to_lower(c) >= 'a' && to_lower(c) <= 'f' ? to_lower(c) - 'a' + 10 : -1;
}

bool fski_svg_starts_with(const char *text, svg_span start) {
    for (size_t i = 0; i < start.length; i++)
        if (to_lower(text[i]) != to_lower(start.start[i])) return false;
    return true;
}

bool fski_svg_take(const char **text, const char *characters) {
    const char *at = svg_skip_space(*text);
    for (; *characters; characters++, at++)
        if (to_lower(*at) != to_lower(*characters)) return false;
    *text = at;
    return true;
}

int fski_svg_take_choice(const char **text, const char *choices) {
    const char *word = svg_skip_space(*text);
    if (!fski_svg_is_name_character(*word)) return -1;
    for (int index = 0; *choices; index++) {
        size_t same = 0;
        while (choices[same] > ' ' && to_lower(choices[same]) == to_lower(word[same])) same++;
        if (choices[same] <= ' ' && !fski_svg_is_name_character(word[same])) {
            *text = word + same;
            return index;
        }
        for (choices += same; *choices && *choices++ != ' ';) continue;
    }
    return -1;
}

int fski_svg_choice(const char *text, const char *choices) {
    int index = text ? fski_svg_take_choice(&text, choices) : -1;
    return index >= 0 && svg_at_end(text) ? index : -1;
}

bool fski_svg_take_token(const char **text, const char *separators, svg_span *token) {
    const char *start = *text + strspn(*text, separators);
    if (!*start) return false;
    *token = (svg_span){start, strcspn(start, separators)};
    *text = start + token->length;
    return true;
}

bool fski_svg_take_number(const char **text, float *number) {
    const char *at = svg_skip_space(*text);
    double value;
    if (!fski_read_number(&at, &value) || fabs(value) > FLT_MAX) return false;
    *number = (float)value;
    *text = at;
    return true;
}

bool fski_svg_take_listed_number(const char **text, float *number) {
    if (!fski_svg_take_number(text, number)) return false;
    fski_svg_take(text, ",");
    return true;
}

bool fski_svg_take_fraction(const char **text, float *fraction) {
    if (!fski_svg_take_number(text, fraction)) return false;
    if (**text != '%') return true;
    ++*text;
    *fraction /= 100;
    return true;
}

bool fski_svg_take_angle(const char **text, float *radians) {
    static const float PER_TURN[] = {360, 400, 2 * FSK_PI, 1};
    float amount;
    if (!fski_svg_take_number(text, &amount)) return false;
    int unit = svg_is_space(**text) ? -1 : fski_svg_take_choice(text, "deg grad rad turn");
    float per_turn = PER_TURN[unit < 0 ? 0 : unit];
    *radians = fmodf(amount, per_turn) / per_turn * 2 * FSK_PI;
    return true;
}

bool fski_svg_take_url(const char **text, svg_span *url) {
    const char *at = *text;
    if (!fski_svg_take(&at, "url(")) return false;
    at = svg_skip_space(at);
    bool quoted = *at == '"' || *at == '\'';
    const char *start = at + quoted, *end = quoted ? strchr(start, *at) : start + strcspn(start, ")'\"(" SVG_SPACES);
    if (!end) return false;
    at = end + quoted;
    if (!fski_svg_take(&at, ")")) return false;
    start = svg_skip_space(start);
    while (end > start && svg_is_space(end[-1])) end--;
    *url = (svg_span){start, (size_t)(end - start)};
    *text = at;
    return true;
}
