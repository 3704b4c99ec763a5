#include "base/phrase.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

Phrase phrase_of(const char *format, ...) {
    Phrase phrase;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(phrase.text, sizeof phrase.text, format, arguments);
    va_end(arguments);
    return phrase;
}

void phrase_add(Phrase *phrase, const char *separator, const char *format, ...) {
    size_t length = strlen(phrase->text);
    snprintf(phrase->text + length, sizeof phrase->text - length, "%s", length ? separator : "");
    length = strlen(phrase->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(phrase->text + length, sizeof phrase->text - length, format, arguments);
    va_end(arguments);
}

Phrase phrase_in_lower_case(const char *text) {
    Phrase phrase = phrase_of("%s", text);
    for (char *letter = phrase.text; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    return phrase;
}

bool words_include(const char *words, const char *word) {
    for (size_t length; (length = strcspn(words += strspn(words, " "), " ")); words += length)
        if (length == strlen(word) && strncasecmp(words, word, length) == 0)
            return true;
    return false;
}
