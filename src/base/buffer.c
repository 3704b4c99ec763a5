#include "base/buffer.h"

#include <stdlib.h>
#include <string.h>

enum { READ_BLOCK = 1 << 16 };

bool buffer_set_capacity(Buffer *buffer, size_t capacity) {
    uint8_t *bytes = realloc(buffer->bytes, capacity ? capacity : 1);
    if (bytes)
        *buffer = (Buffer){bytes, buffer->size, capacity, buffer->failed};
    return bytes != NULL;
}

void *buffer_extend(Buffer *buffer, size_t size) {
    if ((!buffer->bytes || size > buffer->capacity - buffer->size) &&
        (size >= SIZE_MAX / 8 || !buffer_set_capacity(buffer, (buffer->size + size) * 2 + 64))) {
        buffer->failed = true;
        return NULL;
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

bool buffer_fill(Buffer *buffer, BlockReader *read, void *source, size_t limit) {
    for (int64_t got = 1; got > 0;) {
        size_t start = buffer->size;
        uint8_t *block = buffer_extend(buffer, READ_BLOCK + 1);
        got = block ? read(source, block, READ_BLOCK) : -1;
        buffer->size = start + (got > 0 ? got : 0);
        if (got < 0 || buffer->size > limit)
            return false;
        block[got] = 0;
    }
    return true;
}
