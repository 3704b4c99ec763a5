// Battery saves as other emulators keep them. docs/gameboy.md lists the forms.
#include "machine/gameboy/gameboy.h"

#include "base/bytes.h"
#include "base/file.h"

#include <sha1.h>

enum {

    RAM_UNIT = 256, // all RAM comes in these, so what is left over is a clock
    REGISTERS = 5,  // seconds, minutes, hours, days, and flags with the days' ninth bit
    MBC2_CELLS = 512,
};

typedef struct {
    uint8_t registers[REGISTERS];
    uint64_t date; // at which they stood so
} Clock;

// Gambatte keeps the date at which the clock stood at zero.
static Clock clock_since(uint64_t start, uint64_t date) {
    uint64_t seconds = date > start ? date - start : 0, days = seconds / 86400;
    return (Clock){{seconds % 60, seconds / 60 % 60, seconds / 3600 % 24, days % 256,
                    (days >> 8 & 1) | (days >> 9 ? 0x80 : 0)},
                   start + seconds};
}

// Each form has a size of its own. Most have a copy of the registers too, as the game last latched
// them, which may be long out of date.
static bool parse_clock(Span span, time_t file_date, Clock *clock) {
    size_t size = span.left;
    if (size == 4 || size == 8) {
        uint64_t start = get_number(&span, (int)size);
        *clock = clock_since(size == 4 ? __builtin_bswap32(start) : start, file_date);
        return true;
    }
    bool is_usual = size == 44 || size == 48, is_sameboys = size == 13 || size == 32;
    if (!is_usual && !is_sameboys)
        return false;
    for (int i = 0; i < REGISTERS; i++)
        clock->registers[i] = (uint8_t)get_number(&span, is_usual ? 4 : 1);
    get_bytes(&span, is_usual ? 4 * REGISTERS : size == 32 ? 11 : 0);
    clock->date = get_number(&span, size == 44 ? 4 : 8);
    return true;
}

// In the form that battery_load takes.
static void put_clock(Buffer *save, size_t ram_size, const Clock *clock) {
    while (save->size < ram_size && !save->failed)
        put_number(save, 0xff, 1);
    save->size = save->failed ? 0 : ram_size;
    for (int i = 0; i < 2 * REGISTERS; i++)
        put_number(save, clock->registers[i % REGISTERS], 4);
    put_number(save, clock->date, 8);
}

// `rtc` may be NULL.
static void convert(const GameFile *game, const SaveFile *file, const SaveFile *rtc,
                    ForeignSave *save) {
    Buffer bytes = {0};
    size_t ram = file->bytes.size;
    Clock clock;
    bool has_clock = false;
    if (gameboy_has_clock(game)) {
        size_t rest = ram % RAM_UNIT;
        has_clock = rest && parse_clock((Span){file->bytes.bytes + ram - rest, rest},
                                        file->date.tv_sec, &clock);
        ram -= has_clock ? rest : 0;
        if (!has_clock && rtc)
            has_clock =
                parse_clock((Span){rtc->bytes.bytes, rtc->bytes.size}, rtc->date.tv_sec, &clock);
        if (!has_clock && (rtc || rest))
            error_set(&save->remark, ERROR_FORMAT,
                      "the clock in %s has a form that Burnish does not know, so it starts afresh",
                      rtc ? rtc->name : file->name);
    }
    buffer_append(&bytes, file->bytes.bytes, ram);
    // Time passes without a word, so of a clock the digest has only whether there is one.
    SHA1Data(bytes.bytes, bytes.size, save->digest);
    save->digest[0] = has_clock ? '+' : save->digest[0];
    if (has_clock)
        put_clock(&bytes, gameboy_clock_ram_size(game), &clock);
    save->saves = saves_create();
    if (bytes.failed || !saves_put_file(save->saves, BATTERY_SAVE_NAME, &bytes)) {
        foreign_save_free(save);
        error_no_memory(&save->remark);
    }
    buffer_free(&bytes);
}

static ForeignSave save_of(const GameFile *game, const SaveFile *file, const SaveFile *rtc) {

    ForeignSave save = {.date = file->date};
    memcpy(save.name, file->name, sizeof save.name);
    if (!gameboy_has_battery(game))
        error_set(&save.remark, ERROR_FORMAT, "%s is not used: the cartridge has no battery",
                  file->name);
    else if (!file->bytes.size && !(rtc && gameboy_has_clock(game)))
        error_set(&save.remark, ERROR_FORMAT, "%s is not used: it is empty", file->name);
    else if (save_file_is_plain(file, &save.remark))
        convert(game, file, rtc, &save);
    return save;
}

static void add_saves(const GameFile *game, Buffer *sources, Buffer *found) {
    const SaveFile *rtc = save_files_clock(sources);
    size_t before = found->size;
    for (int i = 0; i < BUFFER_COUNT(*sources, SaveFile); i++) {
        const SaveFile *source = &BUFFER_ITEMS(*sources, SaveFile)[i];
        ForeignSave *save =
            path_names_a_save(source->name) ? buffer_extend(found, sizeof *save) : NULL;
        if (save)
            *save = save_of(game, source, rtc);
    }
    // A cartridge may have a clock and no RAM.
    if (rtc && gameboy_has_clock(game) && found->size == before) {
        SaveFile alone = *rtc;
        alone.bytes.size = 0;
        ForeignSave *save = buffer_extend(found, sizeof *save);
        if (save)
            *save = save_of(game, &alone, rtc);
    }
    save_files_free(sources);
}

void gameboy_find_saves(const GameFile *game, Buffer *found) {
    Buffer sources = {0};
    save_files_inside(game, &sources);
    add_saves(game, &sources, found);
    save_files_beside(game->path, game->name, &sources, found);
    add_saves(game, &sources, found);
}

bool gameboy_read_save(const GameFile *game, const char *path, ForeignSave *save, Error *error) {
    SaveFile file;
    Buffer beside = {0}, unread = {0};
    *save = (ForeignSave){0};
    if (!save_file_read(&file, path, error))
        return false;
    save_files_beside(path, path, &beside, &unread);
    *save = save_of(game, &file, save_files_clock(&beside));
    if (!save->saves)
        *error = save->remark;
    save_files_free(&beside);
    buffer_free(&unread);
    buffer_free(&file.bytes);
    return save->saves != NULL;
}

bool gameboy_export_save(const GameFile *game, const json_t *saves, const char *path, Buffer *bytes,
                         ForeignSave *save, Error *error) {
    SaveFile file = {0};
    snprintf(file.name, sizeof file.name, "%s", path);
    const json_t *own = saves_file(saves, BATTERY_SAVE_NAME);
    if (!own || !saves_unpack(own, &file.bytes))
        return error_set(error, ERROR_MISSING, "%s has no save yet", game->name);
    // mGBA keeps two of an MBC2's cells in a byte, and other emulators one.
    if (gameboy_has_mbc2(game) && file.bytes.size == MBC2_CELLS / 2) {
        Buffer cells = {0};
        for (int i = 0; i < MBC2_CELLS; i++)
            put_number(&cells, 0xf0 | file.bytes.bytes[i / 2] >> i % 2 * 4, 1);
        buffer_free(&file.bytes);
        file.bytes = cells;
    }
    *save = save_of(game, &file, NULL);
    *bytes = file.bytes;
    if (!save->saves)
        *error = save->remark;
    return save->saves && (!bytes->failed || error_no_memory(error));
}
