#include "record/chunk.h"

#include <endian.h>
#include <string.h>
#include <xxhash.h>

enum { READ_BLOCK = 1 << 20 };

static const char signature[8] = {'B', 'U', 'R', 'N', 'R', 'E', 'C', 0x1a};

typedef struct {
    char tag[4];
    uint32_t size, payload_check;
    uint32_t header_check; // tells a damaged size from a file that was cut short
} Header;

static uint32_t check_of(const void *bytes, size_t size) {
    return htole32(XXH32(bytes, size, 0));
}

void chunk_write_signature(FILE *file) {
    uint32_t version = htole32(RECORDING_VERSION);
    fwrite(signature, sizeof signature, 1, file);
    fwrite(&version, sizeof version, 1, file);
}

void chunk_write(FILE *file, const char *tag, const void *payload, size_t size) {
    Header header = {.size = htole32(size), .payload_check = check_of(payload, size)};
    memcpy(header.tag, tag, sizeof header.tag);
    header.header_check = check_of(&header, offsetof(Header, header_check));
    fwrite(&header, sizeof header, 1, file);
    fwrite(payload, 1, size, file);
    fflush(file);
}

static bool has_signature(FILE *file) {
    char start[sizeof signature];
    return fread(start, sizeof start, 1, file) == 1 && memcmp(start, signature, sizeof start) == 0;
}

bool file_is_recording(const char *path) {
    FILE *file = fopen(path, "rbe");
    bool is_one = file && has_signature(file);
    if (file)
        fclose(file);
    return is_one;
}

bool chunk_read_signature(FILE *file, const char *path, Error *error) {
    uint32_t version;
    if (!has_signature(file) || fread(&version, sizeof version, 1, file) != 1)
        return error_set(error, ERROR_FORMAT, "%s is not a Burnish recording", path);
    if (le32toh(version) != RECORDING_VERSION)
        return error_set(error, ERROR_FORMAT,
                         "%s is a recording of version %u, and this Burnish reads version %d", path,
                         le32toh(version), RECORDING_VERSION);
    return true;
}

static ChunkResult ended(FILE *file, const char *path, Error *error) {
    if (!ferror(file))
        return CHUNK_END;
    error_set(error, ERROR_FILE, "cannot read %s: %m", path);
    return CHUNK_FAILED;
}

ChunkResult chunk_read(FILE *file, const char *path, Chunk *chunk, Error *error) {
    long long start = ftello(file);
    Header header;
    if (fread(&header, sizeof header, 1, file) != 1)
        return ended(file, path, error);
    size_t size = le32toh(header.size);
    bool sound = header.header_check == check_of(&header, offsetof(Header, header_check)) &&
                 size <= CHUNK_MAX_SIZE;
    // In blocks, so that a size alone cannot claim memory.
    for (chunk->payload.size = 0; sound && chunk->payload.size < size;) {
        size_t left = size - chunk->payload.size, block = left < READ_BLOCK ? left : READ_BLOCK;
        uint8_t *bytes = buffer_extend(&chunk->payload, block);
        if (!bytes) {
            error_no_memory(error);
            return CHUNK_FAILED;
        }
        if (fread(bytes, block, 1, file) != 1)
            return ended(file, path, error);
    }
    if (!sound || header.payload_check != check_of(chunk->payload.bytes, size)) {
        error_set(error, ERROR_FORMAT, "%s is damaged: the chunk at byte %lld fails its check",
                  path, start);
        return CHUNK_FAILED;
    }
    memcpy(chunk->tag, header.tag, sizeof header.tag);
    chunk->tag[sizeof header.tag] = 0;
    return CHUNK_READ;
}
