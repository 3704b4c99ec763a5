// Named pieces of the game's RAM that a profile passes on during one VBL, for a pilot and for
// whoever judges a run. Each is its name with a closing zero, a 32-bit size and that many bytes.
#pragma once

#include "base/bytes.h"

enum { READING_MAX_NAME = 31, READINGS_MAX_SIZE = 1 << 20 };

// The names that a port gives its images: for each a key of 64 bits, and a text with its zero.
#define READING_OF_NAMES "image.names"

typedef struct {
    const uint8_t *bytes;
    size_t size;
} Readings;

static inline size_t reading_size(const char *name, size_t size) {
    return strlen(name) + 1 + 4 + size;
}

// Failure shows in `readings->failed`.
void readings_add(Buffer *readings, const char *name, const void *bytes, size_t size);
// The last of that name. Without one, the span has failed. The bytes may be any at all.
Span readings_find(Readings readings, const char *name);

static inline Readings readings_in(const Buffer *buffer) {
    return (Readings){buffer->bytes, buffer->size};
}
