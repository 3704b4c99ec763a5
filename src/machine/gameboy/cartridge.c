// What a cartridge's header says of it.
#include "machine/gameboy/gameboy.h"

#include "base/numbers.h"

#include <string.h>

enum {
    LOGO_AT = 0x104,
    TITLE_AT = 0x134,
    TYPE_AT = 0x147,
    SIZE_AT = 0x148,
    RAM_SIZE_AT = 0x149,
    CHECKSUM_AT = 0x14d,
    SUM_AT = 0x14e,
    BANK = 16 << 10,
    SMALLEST = 32 << 10,
    LARGEST_SIZE_CODE = 8,
};

static bool header_checksum_fits(const Buffer *rom) {
    uint8_t sum = 0;
    for (int at = TITLE_AT; at < CHECKSUM_AT; at++)
        sum -= rom->bytes[at] + 1;
    return sum == rom->bytes[CHECKSUM_AT] && rom->bytes[SIZE_AT] <= LARGEST_SIZE_CODE;
}

// Either sign will do: homemade games often lack the logo, and patched ones the checksum.
static bool has_header(const Buffer *rom) {
    static const uint8_t logo_start[] = {0xce, 0xed, 0x66, 0x66};
    return memcmp(rom->bytes + LOGO_AT, logo_start, sizeof logo_start) == 0 ||
           header_checksum_fits(rom);
}

static size_t promised_size(const Buffer *rom) {
    int code = rom->bytes[SIZE_AT];
    return (size_t)SMALLEST << (code <= LARGEST_SIZE_CODE ? code : 0);
}

static uint16_t stated_sum(const Buffer *rom) {
    return rom->size < SUM_AT + 2 ? 0
                                  : (uint16_t)(rom->bytes[SUM_AT] << 8 | rom->bytes[SUM_AT + 1]);
}

// Whether the header's sum of all bytes is right, if those that the file lacks are `padding`.
static bool sum_fits(const Buffer *rom, uint8_t padding) {
    size_t sum = (promised_size(rom) - rom->size) * padding - (stated_sum(rom) >> 8) -
                 (stated_sum(rom) & 0xff);
    for (size_t at = 0; at < rom->size; at++)
        sum += rom->bytes[at];
    return (uint16_t)sum == stated_sum(rom);
}

// A file may lack its padding, or its unused banks. That it lacks more shows only in a header that
// was made with care.
static bool is_cut_short(const Buffer *rom) {
    return rom->size < promised_size(rom) && rom->size % BANK && header_checksum_fits(rom) &&
           stated_sum(rom) && !sum_fits(rom, 0) && !sum_fits(rom, 0xff);
}

static bool is_text(const Buffer *file) {
    for (size_t i = 0; i < file->size; i++)
        if (file->bytes[i] < '\t')
            return false;
    return true;
}

// A file without either sign may still run, so it is refused only if it is clearly something else.
// Returns what that is, or NULL.
static const char *other_kind_of(const Buffer *file) {
    static const struct {
        int at;
        const char *mark, *kind;
    } kinds[] = {{0, "\177ELF", "a program for Linux"},
                 {0, "MZ\x90", "a program for Windows"},
                 {0, "\x89PNG", "a picture"},
                 {0, "\xff\xd8\xff", "a picture"},
                 {0, "GIF8", "a picture"},
                 {0, "%PDF", "a document"},
                 {0, "NES\x1a", "an NES game"},
                 {4, "\x24\xff\xae\x51", "a Game Boy Advance game"},
                 {0, "\x1f\x8b\x08", "packed with gzip; unpack it"},
                 {0, "7z\xbc\xaf", "packed with 7-Zip; unpack it"},
                 {0, "Rar!", "packed with RAR; unpack it"}};
    for (int i = 0; i < COUNT_OF(kinds); i++)
        if (memcmp(file->bytes + kinds[i].at, kinds[i].mark, strlen(kinds[i].mark)) == 0)
            return kinds[i].kind;
    if (memcmp(file->bytes, file->bytes + 1, file->size - 1) == 0)
        return "blank";
    return is_text(file) ? "text" : NULL;
}

bool gameboy_check_game(const GameFile *game, Error *error) {
    const Buffer *rom = &game->contents;
    if (rom->size <= CHECKSUM_AT)
        return error_set(error, ERROR_FORMAT,
                         "%s is cut short, or is not a Game Boy cartridge: it has only %zu bytes",
                         game->name, rom->size);
    const char *other = has_header(rom) ? NULL : other_kind_of(rom);
    if (other)
        return error_set(error, ERROR_FORMAT, "%s is not a Game Boy cartridge: it is %s",
                         game->name, other);
    return !is_cut_short(rom) ||
           error_set(error, ERROR_FORMAT, "%s is cut short: it has %zu of its %zu bytes",
                     game->name, rom->size, promised_size(rom));
}

bool gameboy_pad_rom(const Buffer *rom, Buffer *padded) {
    bool is_short = rom->size < promised_size(rom);
    size_t rest = is_short ? promised_size(rom) - rom->size : -rom->size % BANK;
    uint8_t *copy = buffer_extend(padded, rom->size + rest);
    if (copy)
        memset(mempcpy(copy, rom->bytes, rom->size), is_short && sum_fits(rom, 0) ? 0 : 0xff, rest);
    return copy != NULL;
}

size_t gameboy_clock_ram_size(const GameFile *game) {
    static const size_t kibibytes[] = {0, 8, 8, 32, 128, 64};
    int code = game->contents.bytes[RAM_SIZE_AT];
    return (code < COUNT_OF(kibibytes) ? kibibytes[code] : 8) << 10;
}

bool gameboy_has_mbc2(const GameFile *game) {
    return game->contents.bytes[TYPE_AT] == 0x06;
}

bool gameboy_has_battery(const GameFile *game) {
    static const uint8_t types[] = {0x03, 0x06, 0x09, 0x0d, 0x0f, 0x10, 0x13, 0x1b,
                                    0x1e, 0x20, 0x22, 0xfc, 0xfd, 0xfe, 0xff};
    return memchr(types, game->contents.bytes[TYPE_AT], sizeof types) != NULL;
}

bool gameboy_has_clock(const GameFile *game) {
    uint8_t type = game->contents.bytes[TYPE_AT];
    return type == 0x0f || type == 0x10;
}
