// A short text that is passed by value. What does not fit is cut off.
#pragma once

#include <stdbool.h>

typedef struct {
    char text[512];
} Phrase;

Phrase phrase_of(const char *format, ...) __attribute__((format(printf, 1, 2)));
// `separator` comes first, unless the phrase is empty.
void phrase_add(Phrase *phrase, const char *separator, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// Only ASCII letters change.
Phrase phrase_in_lower_case(const char *text);

// Whether `word` is one of `words`, which have spaces between them. Any letter case will do.
bool words_include(const char *words, const char *word);
