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

// A missing one leaves `*value` as it is. A script may have written 16 as 16.0.
static inline bool member_number(const json_t *json, int low, int high, int *value) {
    double number = json_number_value(json);
    bool is_sound =
        json_is_number(json) && number >= low && number <= high && number == (int)number;
    *value = is_sound ? (int)number : *value;
    return is_sound || !json;
}

// 0 unless it is a whole number above that.
static inline int member_count_at(const json_t *object, const char *name) {
    int count = 0;
    member_number(json_object_get(object, name), 1, INT32_MAX, &count);
    return count;
}
