#include "base/hex.h"

#include <stdint.h>
#include <string.h>

static const char digits[] = "0123456789abcdef";

void hex_print(char *text, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        *text++ = digits[((const uint8_t *)bytes)[i] >> 4];
        *text++ = digits[((const uint8_t *)bytes)[i] & 15];
    }
    *text = 0;
}

size_t hex_span(const char *text) {
    return strspn(text, digits);
}

static int value_of(char digit) {
    return digit > '9' ? digit - 'a' + 10 : digit - '0';
}

void hex_parse(void *bytes, const char *text, size_t size) {
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)(value_of(text[2 * i]) << 4 | value_of(text[2 * i + 1]));
}
