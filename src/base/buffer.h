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
// To no less than its size. If this fails, the buffer is as it was.
bool buffer_set_capacity(Buffer *buffer, size_t capacity);
void buffer_free(Buffer *buffer);

// Returns how many bytes it has put in `block`: 0 at the end, and less on failure.
typedef int64_t BlockReader(void *source, void *block, size_t room);
// Appends all that `source` has, and puts a zero after the end that `size` does not count. False if
// reading fails, memory runs out or the size passes `limit`.
bool buffer_fill(Buffer *buffer, BlockReader *read, void *source, size_t limit);

#define BUFFER_ITEMS(buffer, Type) ((Type *)(buffer).bytes)
#define BUFFER_COUNT(buffer, Type) ((int)((buffer).size / sizeof(Type)))
#define EACH(Type, item, buffer)                                                                   \
    for (Type *item = BUFFER_ITEMS(buffer, Type); /* NOLINT(bugprone-macro-parentheses) */         \
         (item) && (item) - BUFFER_ITEMS(buffer, Type) < BUFFER_COUNT(buffer, Type); (item)++)
