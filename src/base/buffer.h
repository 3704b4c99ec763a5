// A growing array of bytes, or of any one type. Zeroed, it is empty and ready.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t *bytes;
    size_t size, capacity;
    bool failed; // memory ran out once; stays set, so that many appends need one check
} Buffer;

// Adds `size` bytes, not cleared, and returns them; NULL when memory runs out.
void *buffer_extend(Buffer *buffer, size_t size);
bool buffer_append(Buffer *buffer, const void *bytes, size_t size);
void buffer_free(Buffer *buffer);

#define BUFFER_ITEMS(buffer, Type) ((Type *)(buffer).bytes)
#define BUFFER_COUNT(buffer, Type) ((int)((buffer).size / sizeof(Type)))
