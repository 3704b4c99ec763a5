#include "record/chunk.h"

#include "base/hash.h"

#include <ctype.h>
#include <endian.h>
#include <stdlib.h>

enum { READ_BLOCK = 1 << 20, SEARCH_BLOCK = 1 << 16 };

const FileKind recording_kind = {
    {"not a recording", .signature = "BURNREC\x1a", .lasts_unfinished = true}, 1, 2, "recording"};
const FileKind checkpoint_kind = {
    {"not a checkpoint", .signature = "BURNCKP\x1a"}, 1, 2, "checkpoint"};

typedef struct {
    char tag[4];
    uint32_t size, payload_check;
    uint32_t header_check; // tells a damaged size from a file that was cut short
} Header;

static uint32_t check_of(const void *bytes, size_t size) {
    return htole32(XXH32(bytes, size, 0));
}

static bool is_valid(const Header *header) {
    return header->header_check == check_of(header, offsetof(Header, header_check));
}

void chunk_write_signature(FILE *file, const FileKind *kind) {
    uint32_t version = htole32(kind->version);
    fwrite(kind->output.signature, SIGNATURE_SIZE, 1, file);
    fwrite(&version, sizeof version, 1, file);
}

void chunk_write(FILE *file, const char *tag, const void *payload, size_t size) {
    Header header = {.size = htole32(size), .payload_check = check_of(payload, size)};
    memcpy(header.tag, tag, sizeof header.tag);
    header.header_check = check_of(&header, offsetof(Header, header_check));
    fwrite(&header, sizeof header, 1, file);
    if (size)
        fwrite(payload, 1, size, file);
    fflush(file);
}

bool chunk_write_json(FILE *file, const char *tag, const json_t *value) {
    char *text = json_dumps(value, JSON_COMPACT);
    if (!text)
        return false;
    chunk_write(file, tag, text, strlen(text));
    free(text);
    return true;
}

static bool has_signature(FILE *file, const FileKind *kind) {
    char start[SIGNATURE_SIZE];
    return fread(start, sizeof start, 1, file) == 1 &&
           memcmp(start, kind->output.signature, sizeof start) == 0;
}

bool file_is_of_kind(const char *path, const FileKind *kind) {
    FILE *file = fopen(path, "rbe");
    bool is_one = file && has_signature(file, kind);
    if (file)
        fclose(file);
    return is_one;
}

static ChunkResult ended(FILE *file, const char *path, Error *error) {
    if (!ferror(file))
        return CHUNK_END;
    error_set(error, ERROR_FILE, "cannot read %s: %m", path);
    return CHUNK_FAILED;
}

uint32_t chunk_read_signature(FILE *file, const FileKind *kind, const char *path, Error *error) {
    uint8_t start[SIGNATURE_SIZE + sizeof(uint32_t)] = {0};
    size_t got = fread(start, 1, sizeof start, file);
    if (ended(file, path, error) == CHUNK_FAILED)
        return 0;
    uint32_t version;
    memcpy(&version, start + SIGNATURE_SIZE, sizeof version);
    // What is cut short even here holds nothing, and reads as incomplete.
    version = got == sizeof start ? le32toh(version) : kind->version;
    if (!got ||
        memcmp(start, kind->output.signature, got < SIGNATURE_SIZE ? got : SIGNATURE_SIZE) != 0)
        error_set(error, ERROR_FORMAT, "%s is not a Burnish %s%s", path, kind->name,
                  got ? "" : ": it is empty");
    else if (version < kind->oldest || version > kind->version)
        error_set(error, ERROR_FORMAT, "%s is a %s of version %u, and this Burnish reads %s %u",
                  path, kind->name, version,
                  kind->oldest < kind->version ? "those up to version" : "version", kind->version);
    else
        return version;
    return 0;
}

static ChunkResult damaged(const char *path, long long start, Error *error) {
    error_set(error, ERROR_FORMAT, "%s is damaged: the chunk at byte %lld fails its check", path,
              start);
    return CHUNK_FAILED;
}

ChunkResult chunk_skim(FILE *file, const char *path, size_t size, Chunk *chunk, Error *error) {
    long long start = ftello(file);
    Header header;
    if (fread(&header, sizeof header, 1, file) != 1)
        return ended(file, path, error);
    size_t whole = le32toh(header.size);
    if (!is_valid(&header))
        return damaged(path, start, error);
    if (whole > CHUNK_MAX_SIZE) {
        error_set(error, ERROR_LIMIT,
                  "%s has a chunk at byte %lld that is past the limit of %d MiB", path, start,
                  CHUNK_MAX_SIZE >> 20);
        return CHUNK_FAILED;
    }
    memcpy(chunk->tag, header.tag, sizeof header.tag);
    chunk->tag[sizeof header.tag] = 0;
    size = size < whole ? size : whole;
    // In blocks, so that a size alone cannot claim memory.
    for (chunk->payload.size = 0; chunk->payload.size < size;) {
        size_t left = size - chunk->payload.size, block = left < READ_BLOCK ? left : READ_BLOCK;
        uint8_t *bytes = buffer_extend(&chunk->payload, block);
        if (!bytes) {
            error_no_memory(error);
            return CHUNK_FAILED;
        }
        if (fread(bytes, block, 1, file) != 1)
            return ended(file, path, error);
    }
    // The last byte is read, since a seek would pass the end of the file without a word.
    if (size < whole)
        return fseeko(file, (off_t)(whole - size - 1), SEEK_CUR) == 0 && getc(file) != EOF
                   ? CHUNK_READ
                   : ended(file, path, error);
    return header.payload_check == check_of(chunk->payload.bytes, size)
               ? CHUNK_READ
               : damaged(path, start, error);
}

ChunkResult chunk_read(FILE *file, const char *path, Chunk *chunk, Error *error) {
    return chunk_skim(file, path, SIZE_MAX, chunk, error);
}

off_t chunk_find(FILE *file, const char *tag, off_t from, off_t limit) {
    char block[SEARCH_BLOCK + sizeof(Header) - 1];
    for (; from < limit && fseeko(file, from, SEEK_SET) == 0; from += SEARCH_BLOCK) {
        const char *end = block + fread(block, 1, sizeof block, file);
        Header header;
        for (const char *at = block; (at = memmem(at, end - at, tag, sizeof header.tag)) &&
                                     end - at >= (ptrdiff_t)sizeof header;
             at++) {
            memcpy(&header, at, sizeof header);
            off_t place = from + (at - block);
            if (is_valid(&header))
                return place < limit && fseeko(file, place, SEEK_SET) == 0 ? place : -1;
        }
    }
    return -1;
}

json_t *chunk_json(const Chunk *chunk) {
    json_t *value = chunk->payload.size ? json_loadb((const char *)chunk->payload.bytes,
                                                     chunk->payload.size, 0, NULL)
                                        : NULL;
    if (json_is_object(value))
        return value;
    json_decref(value);
    return NULL;
}

bool chunk_skip_unknown(const Chunk *chunk, const char *path, Error *error) {
    return islower((unsigned char)chunk->tag[0]) ||
           error_set(error, ERROR_FORMAT, "%s has a kind of chunk that needs a newer Burnish",
                     path);
}
