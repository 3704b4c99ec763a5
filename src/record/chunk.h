// The outer shape of a recording or a checkpoint: a signature, a version, and checked chunks.
// docs/recordings.md describes the format.
#pragma once

#include "base/output.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

enum {
    CHUNK_MAX_SIZE = 256 << 20, // packed or unpacked
};

enum { SIGNATURE_SIZE = 8 };

typedef struct {
    OutputKind output;        // with a signature
    uint32_t oldest, version; // those that are read; the last is written
    const char *name;
} FileKind;

extern const FileKind recording_kind, checkpoint_kind;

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
void chunk_write_signature(FILE *file, const FileKind *kind);
void chunk_write(FILE *file, const char *tag, const void *payload, size_t size);
// False when memory runs out.
bool chunk_write_json(FILE *file, const char *tag, const json_t *value);

// Of any version.
bool file_is_of_kind(const char *path, const FileKind *kind);
// Returns the file's version, or 0 if it is not one that is read.
uint32_t chunk_read_signature(FILE *file, const FileKind *kind, const char *path, Error *error);
// Reuses the chunk's buffer.
ChunkResult chunk_read(FILE *file, const char *path, Chunk *chunk, Error *error);
// Moves past a chunk, but reads only the first `size` bytes of its payload, and does not check
// them.
ChunkResult chunk_skim(FILE *file, const char *path, size_t size, Chunk *chunk, Error *error);

// Moves to the first valid header with this tag that starts from `from` on and before `limit`.
// Returns its place, or -1 if there is none.
off_t chunk_find(FILE *file, const char *tag, off_t from, off_t limit);

static inline bool chunk_is(const Chunk *chunk, const char *tag) {
    return strcmp(chunk->tag, tag) == 0;
}

// NULL unless the payload is a JSON object.
json_t *chunk_json(const Chunk *chunk);
// A reader may skip a chunk that it does not know if its tag starts with a small letter.
bool chunk_skip_unknown(const Chunk *chunk, const char *path, Error *error);
