/* Splits an effect's bytes into words, numbers, comments and the like. Nothing needs a zero at its end. */
#ifndef FRISKET_EFFECTS_TOKENS_H
#define FRISKET_EFFECTS_TOKENS_H

#include <frisket/base.h>

#include <string.h>

/* It comes with text that is copied from a web page, and counts as a space. */
#define FSKI_NO_BREAK_SPACE "\xC2\xA0"

typedef enum fski_token_kind {
    FSKI_TOKEN_END,
    FSKI_TOKEN_WORD,
    FSKI_TOKEN_NUMBER,    /* with any letters that follow it */
    FSKI_TOKEN_COMMENT,   /* with its marks */
    FSKI_TOKEN_DIRECTIVE, /* from the # to the line's end, or to a comment */
    FSKI_TOKEN_MARK,      /* any other byte */
} fski_token_kind;

typedef struct fski_token {
    fski_token_kind kind;
    const char *begin, *end;
    bool starts_line;
} fski_token;

/* What is left to read. */
typedef struct fski_scanner {
    const char *at, *end;
} fski_scanner;

fski_token fski_token_next(fski_scanner *scanner);

static inline fski_token fski_token_peek(fski_scanner scanner) { return fski_token_next(&scanner); }

static inline int fski_token_length(fski_token token) { return (int)(token.end - token.begin); }

static inline bool fski_token_is(fski_token token, const char *text) {
    size_t length = strlen(text);
    return (size_t)fski_token_length(token) == length && memcmp(token.begin, text, length) == 0;
}

/* Moves past the next token if it is `text`. */
static inline bool fski_token_take(fski_scanner *scanner, const char *text) {
    bool found = fski_token_is(fski_token_peek(*scanner), text);
    if (found) fski_token_next(scanner);
    return found;
}

/* How many lines end between two places, whether by LF, CR or CRLF. */
int fski_count_line_ends(const char *begin, const char *end);

#endif
