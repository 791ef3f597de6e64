#include "effects/tokens.h"

#include "geometry/number.h"

static bool is_line_end(char c) { return c == '\n' || c == '\r'; }

static bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }

static bool starts_with(const fski_scanner *s, const char *pair) {
    return s->end - s->at >= 2 && s->at[0] == pair[0] && s->at[1] == pair[1];
}

static bool starts_comment(const fski_scanner *s) { return starts_with(s, "//") || starts_with(s, "/*"); }

static size_t blank_length(const fski_scanner *s) {
    if (starts_with(s, FSKI_NO_BREAK_SPACE)) return 2;
    return s->at < s->end && (*s->at == ' ' || (*s->at >= '\t' && *s->at <= '\r'));
}

/* A backslash carries a line on. */
static void skip_line(fski_scanner *s, bool stop_at_comment) {
    while (s->at < s->end && !is_line_end(*s->at) && !(stop_at_comment && starts_comment(s))) {
        if (*s->at++ != '\\') continue;
        if (starts_with(s, "\r\n")) s->at += 2;
        else if (s->at < s->end && is_line_end(*s->at)) s->at++;
    }
}

static void skip_block_comment(fski_scanner *s) {
    for (s->at += 2; s->at < s->end && !starts_with(s, "*/");) s->at++;
    if (s->at < s->end) s->at += 2;
}

static void skip_word(fski_scanner *s, bool number) {
    for (s->at++; s->at < s->end; s->at++) {
        char c = *s->at;
        bool exponent_sign = (c == '-' || c == '+') && (s->at[-1] == 'e' || s->at[-1] == 'E');
        if (!is_letter(c) && !fski_is_digit(c) && !(number && (c == '.' || exponent_sign))) return;
    }
}

static fski_token_kind skip_token(fski_scanner *s) {
    if (s->at == s->end) return FSKI_TOKEN_END;
    if (starts_comment(s)) {
        if (s->at[1] == '/') skip_line(s, false);
        else skip_block_comment(s);
        return FSKI_TOKEN_COMMENT;
    }
    if (*s->at == '#') {
        skip_line(s, true);
        return FSKI_TOKEN_DIRECTIVE;
    }
    bool number = fski_is_digit(s->at[*s->at == '.' && s->end - s->at > 1]);
    if (number || is_letter(*s->at)) {
        skip_word(s, number);
        return number ? FSKI_TOKEN_NUMBER : FSKI_TOKEN_WORD;
    }
    s->at++;
    return FSKI_TOKEN_MARK;
}

fski_token fski_token_next(fski_scanner *scanner) {
    fski_token token = {0};
    for (size_t blank; (blank = blank_length(scanner)) != 0; scanner->at += blank)
        token.starts_line |= is_line_end(*scanner->at);
    token.begin = scanner->at;
    token.kind = skip_token(scanner);
    token.end = scanner->at;
    return token;
}

int fski_count_line_ends(const char *begin, const char *end) {
    int count = 0;
    for (const char *at = begin; at < end; at++)
        count += *at == '\r' || (*at == '\n' && (at == begin || at[-1] != '\r'));
    return count;
}
