#include "base/buffer.h"

#include <stdlib.h>
#include <string.h>

void *buffer_extend(Buffer *buffer, size_t size) {
    if (!buffer->bytes || size > buffer->capacity - buffer->size) {
        size_t capacity = (buffer->size + size) * 2 + 64;
        uint8_t *bytes = size < SIZE_MAX / 8 ? realloc(buffer->bytes, capacity) : NULL;
        if (!bytes) {
            buffer->failed = true;
            return NULL;
        }
        buffer->bytes = bytes;
        buffer->capacity = capacity;
    }
    buffer->size += size;
    return buffer->bytes + buffer->size - size;
}

bool buffer_append(Buffer *buffer, const void *bytes, size_t size) {
    void *end = buffer_extend(buffer, size);
    if (end && size)
        memcpy(end, bytes, size);
    return end != NULL;
}

void buffer_free(Buffer *buffer) {
    free(buffer->bytes);
    *buffer = (Buffer){0};
}
