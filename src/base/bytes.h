// Little-endian numbers, into a Buffer and out of a span of bytes.
#pragma once

#include "base/buffer.h"

#include <string.h>

static inline void put_number(Buffer *buffer, uint64_t value, int size) {
    uint8_t *bytes = buffer_extend(buffer, size);
    for (int i = 0; bytes && i < size; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}

static inline uint32_t bits_of_float(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float float_of_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline void put_double(Buffer *buffer, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    put_number(buffer, bits, 8);
}

typedef struct {
    const uint8_t *next;
    size_t left;
    bool failed; // something was read past the end, and came back as NULL or 0
} Span;

static inline const uint8_t *get_bytes(Span *span, size_t size) {
    span->failed |= size > span->left;
    if (span->failed)
        return NULL;
    span->left -= size;
    span->next += size;
    return span->next - size;
}

static inline uint64_t get_number(Span *span, int size) {
    const uint8_t *bytes = get_bytes(span, size);
    uint64_t value = 0;
    for (int i = 0; bytes && i < size; i++)
        value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

static inline double get_double(Span *span) {
    uint64_t bits = get_number(span, 8);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}
