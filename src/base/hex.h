// Bytes as lower-case hexadecimal text.
#pragma once

#include <stddef.h>

// Writes two digits a byte, and a closing zero.
void hex_print(char *text, const void *bytes, size_t size);
// How many digits the text begins with.
size_t hex_span(const char *text);
// The text must begin with two digits for each byte.
void hex_parse(void *bytes, const char *text, size_t size);
