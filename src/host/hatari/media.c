#include "host/hatari/media.h"

#include "base/file.h"
#include "base/numbers.h"
#include "host/hatari/protocol.h"

enum {
    PROGRAM_MAGIC = 0x601a,
    PROGRAM_HEADER = 28,
    MSA_MAGIC = 0x0e0f,
    MSA_HEADER = 10,
    SECTOR = 512,
    SMALLEST_DISK = 40 * 8 * SECTOR,
    LARGEST_DISK = 2 * 86 * 36 * SECTOR,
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
    if (size % SECTOR || size < SMALLEST_DISK || size > LARGEST_DISK)
        return "is not a disk image: no floppy disk has its size";
    return NULL;
}

static const char *packed_disk_fault(const uint8_t *bytes, size_t size) {
    if (size < MSA_HEADER || word_at(bytes) != MSA_MAGIC || word_at(bytes + 4) > 1 ||
        word_at(bytes + 6) > word_at(bytes + 8))
        return "is not a disk image: it lacks the MSA header";
    uint32_t tracks = (word_at(bytes + 4) + 1) * (word_at(bytes + 8) - word_at(bytes + 6) + 1);
    size_t at = MSA_HEADER;
    for (; tracks && at + 2 <= size; tracks--)
        at += 2 + word_at(bytes + at);
    return tracks || at > size ? "is cut short: some of its tracks are missing" : NULL;
}

const MediaKind *media_kind_of(const GameFile *game, Error *error) {
    static const MediaKind kinds[] = {{".prg", "GAME.PRG", false, program_fault},
                                      {".tos", "GAME.TOS", false, program_fault},
                                      {".st", "game.st", true, raw_disk_fault},
                                      {".msa", "game.msa", true, packed_disk_fault}};
    const char *fault = "is not a game that Burnish opens: it takes .prg, .tos, .st and .msa files";
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        if (!path_ends_with(game->path, kinds[i].ending))
            continue;
        fault = kinds[i].fault(game->contents.bytes, game->contents.size);
        if (!fault)
            return &kinds[i];
    }
    error_set(error, ERROR_FORMAT, "%s %s", game->path, fault);
    return NULL;
}

bool media_check_tos(const char *path, Error *error) {
    Buffer rom = {0};
    if (!file_read(path, LARGEST_TOS, &rom, error))
        return error_set(error, ERROR_MISSING, "no TOS: %s", error->message);
    // A ROM starts with a short branch over its header, which has the ROM's own address.
    bool sound = rom.size >= SMALLEST_TOS && rom.bytes[0] == 0x60 &&
                 (long_at(rom.bytes + 8) == 0xfc0000 || long_at(rom.bytes + 8) == 0xe00000);
    buffer_free(&rom);
    return sound || error_set(error, ERROR_FORMAT, "%s is not a TOS ROM image", path);
}
