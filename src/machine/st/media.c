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
    DIM_MAGIC = 0x4242,
    DIM_HEADER = 32,
    DIM_USED_ONLY_AT = 3,
    DIM_FIRST_TRACK_AT = 10,
    PASTI_RECORD = 16, // the size of the file's header, of a track's and of a sector's
    PASTI_TRACKS_AT = 10,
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

static const char *copied_disk_fault(const uint8_t *bytes, size_t size) {
    if (size < DIM_HEADER || word_at(bytes) != DIM_MAGIC)
        return "is not a disk image: it lacks the DIM header";
    if (bytes[DIM_USED_ONLY_AT] || bytes[DIM_FIRST_TRACK_AT])
        return "has only a part of its disk's sectors, and Hatari needs them all";
    return raw_disk_fault(bytes + DIM_HEADER, size - DIM_HEADER);
}

// Hatari believes whatever sizes it is told.
static const char *pasti_disk_fault(const uint8_t *bytes, size_t size) {
    Span image = {bytes, size};
    const uint8_t *header = get_bytes(&image, PASTI_RECORD);
    if (!header || memcmp(header, "RSY", sizeof "RSY") != 0)
        return "is not a disk image: it lacks the Pasti header";
    if (size > ST_LARGEST_DISK)
        return "is not a disk image: no floppy disk is so large";
    for (int tracks = header[PASTI_TRACKS_AT]; tracks; tracks--) {
        Span track = image;
        uint64_t length = get_number(&track, 4), fuzzy = get_number(&track, 4),
                 sectors = get_number(&track, 2);
        if (length < PASTI_RECORD * (1 + sectors) + fuzzy || !get_bytes(&image, length))
            return "is cut short: some of its tracks are missing";
    }
    return header[PASTI_TRACKS_AT] ? NULL : "has no tracks";
}

static const char *flux_disk_fault(const uint8_t *bytes, size_t size) {
    (void)bytes, (void)size;
    return "is a kind of disk image that Hatari reads only with a library that is not free, and "
           "that Burnish does not take; look for the game as a .stx, .st or .msa file";
}

bool media_check(const char *name, const Buffer *contents, Error *error) {
    static const struct {
        const char *endings;
        const char *(*fault)(const uint8_t *bytes, size_t size); // NULL if there is none
    } kinds[] = {{"prg tos", program_fault}, {"st", raw_disk_fault},
                 {"msa", packed_disk_fault}, {"dim", copied_disk_fault},
                 {"stx", pasti_disk_fault},  {"ipf ctr", flux_disk_fault}};
    const char *fault = "is not a file for the ST";
    for (int i = 0; i < COUNT_OF(kinds); i++)
        if (path_ends_with_any(name, kinds[i].endings))
            fault = kinds[i].fault(contents->bytes, contents->size);
    return !fault || error_set(error, ERROR_FORMAT, "%s %s", name, fault);
}

bool media_check_room(const GameFile *program, size_t ram_size, Error *error) {
    const uint8_t *header = program->contents.bytes;
    uint64_t size = long_at(header + 2) + long_at(header + 6) + long_at(header + 10);
    return size <= ram_size ||
           error_set(error, ERROR_FORMAT, "%s needs more than the %zu KB of the emulated ST%s",
                     program->name, ram_size >> 10,
                     size < ST_MOST_RAM ? "; --ram gives it more" : "");
}

bool media_is_pasti(const GamePart *disk) {
    return path_ends_with(disk->name, ".stx");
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

static bool unpack_tracks(const GamePart *disk, Buffer *sectors, Error *error) {
    const uint8_t *bytes = disk->contents.bytes;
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

bool media_unpack_disk(const GamePart *disk, Buffer *bytes, Error *error) {
    if (!media_check(disk->name, &disk->contents, error))
        return false;
    if (path_ends_with(disk->name, ".msa"))
        return unpack_tracks(disk, bytes, error);
    size_t header = path_ends_with(disk->name, ".dim") ? DIM_HEADER : 0;
    return buffer_append(bytes, disk->contents.bytes + header, disk->contents.size - header) ||
           error_no_memory(error);
}
