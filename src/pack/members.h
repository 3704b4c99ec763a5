// Reads the values of a manifest's members.
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// `text` may be NULL.
static inline bool member_hex(const char *text, size_t digits, uint64_t *value) {
    *value = text ? strtoull(text, NULL, 16) : 0;
    return text && strlen(text) == digits && strspn(text, "0123456789abcdefABCDEF") == digits;
}

static inline bool member_key(const json_t *json, uint64_t *key) {
    return member_hex(json_string_value(json), 16, key) && *key;
}

// A missing one leaves `*value` as it is.
static inline bool member_number(const json_t *json, int low, int high, int *value) {
    json_int_t number = json_integer_value(json);
    bool is_sound = json_is_integer(json) && number >= low && number <= high;
    *value = is_sound ? (int)number : *value;
    return is_sound || !json;
}
