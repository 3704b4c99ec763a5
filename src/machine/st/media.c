#include "machine/st/media.h"

#include "base/bytes.h"
#include "base/file.h"
#include "base/numbers.h"
#include "machine/st/protocol.h"

enum {
    PROGRAM_MAGIC = 0x601a,
    PROGRAM_HEADER = 28,
    MSA_MAGIC = 0x0e0f,
    MSA_HEADER = 10,
    MSA_RUN = 0xe5,
    SMALLEST_DISK = 40 * 8 * ST_SECTOR,
    SMALLEST_TOS = 192 << 10,
    LARGEST_TOS = 1024 << 10,
};

static uint32_t word_at(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 8 | bytes[1];
}

static uint64_t long_at(const uint8_t *bytes) {
    return (uint64_t)word_at(bytes) << 16 | word_at(bytes + 2);
}

static const char *program_fault(const uint8_t *bytes, size_t size) {
    if (size < PROGRAM_HEADER || word_at(bytes) != PROGRAM_MAGIC)
        return "is not an Atari ST program: it lacks the program header";
    uint64_t loaded = long_at(bytes + 2) + long_at(bytes + 6);
    if (PROGRAM_HEADER + loaded + long_at(bytes + 14) > size)
        return "is cut short: its header promises more than the file holds";
    if (loaded + long_at(bytes + 10) > ST_RAM_SIZE)
        return "needs more than the 1 MB of the emulated ST";
    return NULL;
}

static const char *raw_disk_fault(const uint8_t *bytes, size_t size) {
    (void)bytes;
    if (size % ST_SECTOR || size < SMALLEST_DISK || size > ST_LARGEST_DISK)
        return "is not a disk image: no floppy disk has its size";
    return NULL;
}

static uint32_t count_tracks(const uint8_t *msa) {
    return (word_at(msa + 4) + 1) * (word_at(msa + 8) - word_at(msa + 6) + 1);
}

static const char *packed_disk_fault(const uint8_t *bytes, size_t size) {
    if (size < MSA_HEADER || word_at(bytes) != MSA_MAGIC || word_at(bytes + 4) > 1 ||
        word_at(bytes + 6) > word_at(bytes + 8))
        return "is not a disk image: it lacks the MSA header";
    uint32_t tracks = count_tracks(bytes);
    size_t at = MSA_HEADER;
    for (; tracks && at + 2 <= size; tracks--)
        at += 2 + word_at(bytes + at);
    return tracks || at > size ? "is cut short: some of its tracks are missing" : NULL;
}

const MediaKind *media_kind_of(const char *name, const Buffer *contents, Error *error) {
    static const MediaKind kinds[] = {{".prg", "GAME.PRG", program_fault},
                                      {".tos", "GAME.TOS", program_fault},
                                      {".st", NULL, raw_disk_fault},
                                      {".msa", NULL, packed_disk_fault}};
    const char *fault = "is not a file for the ST";
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        if (!path_ends_with(name, kinds[i].ending))
            continue;
        fault = kinds[i].fault(contents->bytes, contents->size);
        if (!fault)
            return &kinds[i];
    }
    error_set(error, ERROR_FORMAT, "%s %s", name, fault);
    return NULL;
}

// A track that is stored shorter than it is has runs: a mark, the byte, and a count.
static bool unpack_track(Span packed, uint8_t *track, size_t size) {
    bool has_runs = packed.left != size;
    for (size_t at = 0, count; at < size; at += count) {
        const uint8_t *byte = get_bytes(&packed, 1);
        count = 1;
        if (byte && has_runs && *byte == MSA_RUN && (byte = get_bytes(&packed, 3)))
            count = min_int((int)word_at(byte + 1), (int)(size - at));
        if (!byte)
            return false;
        memset(track + at, *byte, count);
    }
    return true;
}

bool media_unpack_disk(const GamePart *disk, Buffer *sectors, Error *error) {
    const MediaKind *kind = media_kind_of(disk->name, &disk->contents, error);
    const uint8_t *bytes = disk->contents.bytes;
    if (!kind)
        return false;
    if (kind->fault == raw_disk_fault)
        return buffer_append(sectors, bytes, disk->contents.size) || error_no_memory(error);
    size_t track_size = (size_t)word_at(bytes + 2) * ST_SECTOR,
           size = track_size * count_tracks(bytes);
    bool valid = size && size <= ST_LARGEST_DISK;
    uint8_t *out = valid ? buffer_extend(sectors, size) : NULL;
    if (valid && !out)
        return error_no_memory(error);
    bytes += MSA_HEADER;
    for (size_t at = 0; valid && at < size; at += track_size, bytes += 2 + word_at(bytes))
        valid = unpack_track((Span){bytes + 2, word_at(bytes)}, out + at, track_size);
    return valid ||
           error_set(error, ERROR_FORMAT, "%s is damaged: its tracks do not unpack", disk->name);
}

bool media_check_tos(const char *path, bool for_ste, Error *error) {
    Buffer rom = {0};
    if (!file_read(path, LARGEST_TOS, &rom, error))
        return error_set(error, ERROR_MISSING, "no TOS: %s", error->message);
    // A ROM starts with a short branch over its header, which has the ROM's own address.
    bool valid = rom.size >= SMALLEST_TOS && rom.bytes[0] == 0x60 &&
                 (long_at(rom.bytes + 8) == 0xfc0000 || long_at(rom.bytes + 8) == 0xe00000);
    bool only_for_st = valid && long_at(rom.bytes + 8) == 0xfc0000;
    buffer_free(&rom);
    // Hatari would quietly be an ST instead.
    if (for_ste && only_for_st)
        return error_set(error, ERROR_MISSING,
                         "%s is a TOS for the ST alone; an STE needs TOS 1.06 or later, or an "
                         "EmuTOS of 256k or more",
                         path);
    return valid || error_set(error, ERROR_FORMAT, "%s is not a TOS ROM image", path);
}
