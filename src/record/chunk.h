// The outer shape of a recording: a signature, a version, and checked chunks. docs/recordings.md
// describes the format.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

#include <stdio.h>

enum {
    RECORDING_VERSION = 1,
    CHUNK_MAX_SIZE = 256 << 20, // packed or unpacked
};

typedef struct {
    char tag[5];
    Buffer payload;
} Chunk;

typedef enum {
    CHUNK_FAILED,
    CHUNK_READ,
    CHUNK_END /* of the file, perhaps within a chunk */
} ChunkResult;

// A failed write shows in ferror.
void chunk_write_signature(FILE *file);
void chunk_write(FILE *file, const char *tag, const void *payload, size_t size);

// Whether the file starts as a recording of any version does.
bool file_is_recording(const char *path);
bool chunk_read_signature(FILE *file, const char *path, Error *error);
// Reuses the chunk's buffer.
ChunkResult chunk_read(FILE *file, const char *path, Chunk *chunk, Error *error);
