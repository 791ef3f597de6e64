/* Growing buffers, and finding words in GLSL that has been through the preprocessor (so has no comments). */
#ifndef FRISKET_COMPILER_TEXT_H
#define FRISKET_COMPILER_TEXT_H

#include <frisket/base.h>

/* `bytes` is followed by a zero. Once memory runs out, `failed` stays set and nothing more changes. */
typedef struct fski_text {
    const fsk_host *host;
    char *bytes;
    size_t size, capacity;
    bool failed;
} fski_text;

/* Replaces `removed` bytes at `offset` with `size` new ones. */
void fski_text_splice(fski_text *text, size_t offset, size_t removed, const void *bytes, size_t size);
void fski_text_append(fski_text *text, const void *bytes, size_t size);
void fski_text_add(fski_text *text, const char *string);
/* Returns whether the word was there. */
bool fski_text_replace_word(fski_text *text, const char *word, const char *replacement);
void fski_text_free(fski_text *text);

size_t fski_word_length(const char *at);
/* The next identifier or number from `at` on, outside quotes, or NULL. */
const char *fski_next_word(const char *at);
const char *fski_find_word(const char *at, const char *word);
/* Like fski_find_word(), but prefers a place outside all brackets, which is where a global is declared. */
const char *fski_find_declaration(const char *source, const char *word);

typedef struct fski_place {
    const char *file;
    int file_length;
    long line;
} fski_place;

/* Where `at` came from, by the #line directives before it. */
fski_place fski_find_place(const char *source, const char *path, const char *at);

#endif
