#include "text.h"

#include <stdlib.h>
#include <string.h>

void fski_text_splice(fski_text *text, size_t offset, size_t removed, const void *bytes, size_t size) {
    size_t new_size = text->size - removed + size;
    text->failed = text->failed || !fsk_host_reserve(text->host, &text->bytes, &text->capacity, new_size + 1, 1);
    if (text->failed) return;
    memmove(text->bytes + offset + size, text->bytes + offset + removed, text->size - offset - removed);
    memcpy(text->bytes + offset, bytes, size);
    text->size = new_size;
    text->bytes[new_size] = 0;
}

void fski_text_append(fski_text *text, const void *bytes, size_t size) {
    fski_text_splice(text, text->size, 0, bytes, size);
}

void fski_text_add(fski_text *text, const char *string) { fski_text_append(text, string, strlen(string)); }

bool fski_text_replace_word(fski_text *text, const char *word, const char *replacement) {
    size_t offset = 0;
    for (const char *at; !text->failed && (at = fski_find_word(text->bytes + offset, word));) {
        offset = (size_t)(at - text->bytes);
        fski_text_splice(text, offset, strlen(word), replacement, strlen(replacement));
        offset += strlen(replacement);
    }
    return offset > 0;
}

void fski_text_free(fski_text *text) {
    fsk_host_free(text->host, text->bytes);
    *text = (fski_text){.host = text->host};
}

/* Not isalnum(), which follows the locale. */
static bool is_word_part(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

size_t fski_word_length(const char *at) {
    size_t length = 0;
    while (is_word_part(at[length])) length++;
    return length;
}

const char *fski_next_word(const char *at) {
    for (bool quoted = false; *at; at++) {
        if (*at == '"' || *at == '\n') quoted = *at == '"' && !quoted;
        if (!quoted && is_word_part(*at)) return at;
    }
    return NULL;
}

const char *fski_find_word(const char *at, const char *word) {
    size_t length = strlen(word);
    for (; (at = fski_next_word(at)); at += fski_word_length(at))
        if (strncmp(at, word, length) == 0 && fski_word_length(at) == length) return at;
    return NULL;
}

const char *fski_find_declaration(const char *source, const char *word) {
    const char *first = fski_find_word(source, word);
    int depth = 0;
    for (const char *at = first; at; at = fski_find_word(at + fski_word_length(at), word)) {
        for (; source < at; source++) depth += (*source == '{' || *source == '(') - (*source == '}' || *source == ')');
        if (depth == 0) return at;
    }
    return first;
}

fski_place fski_find_place(const char *source, const char *path, const char *at) {
    fski_place place = {path, (int)strlen(path), 1};
    for (const char *end; (end = strchr(source, '\n')) && end < at; source = end + 1) {
        place.line++;
        if (strncmp(source, "#line ", 6) != 0) continue;
        char *rest;
        place.line = strtol(source + 6, &rest, 10);
        if (strncmp(rest, " \"", 2) != 0) continue;
        place.file = rest + 2;
        place.file_length = (int)strcspn(place.file, "\"\n");
    }
    return place;
}
