// Battery saves as other emulators keep them. docs/gameboy.md lists the forms.
#include "machine/gameboy/gameboy.h"

#include "base/bytes.h"
#include "base/file.h"

#include <dirent.h>
#include <sha1.h>
#include <stdlib.h>
#include <sys/stat.h>

enum {
    LARGEST_SAVE = 2 << 20,
    RAM_UNIT = 256, // all RAM comes in these, so what is left over is a clock
    REGISTERS = 5,  // seconds, minutes, hours, days, and flags with the days' ninth bit
    MBC2_CELLS = 512,
};

typedef struct {
    uint8_t registers[REGISTERS];
    uint64_t date; // at which they stood so
} Clock;

typedef struct {
    char name[PATH_MAX];
    Buffer bytes;
    struct timespec date; // 0 in a ZIP
} SaveFile;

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
    if (bytes.failed || !saves_put_file(save->saves, GAMEBOY_SAVE_NAME, &bytes)) {
        foreign_save_free(save);
        error_no_memory(&save->remark);
    }
    buffer_free(&bytes);
}

static ForeignSave save_of(const GameFile *game, const SaveFile *file, const SaveFile *rtc) {
    static const char packed_mark[] = "#RZIPv";
    ForeignSave save = {.date = file->date};
    memcpy(save.name, file->name, sizeof save.name);
    if (!gameboy_has_battery(game))
        error_set(&save.remark, ERROR_FORMAT, "%s is not used: the cartridge has no battery",
                  file->name);
    else if (!file->bytes.size && !(rtc && gameboy_has_clock(game)))
        error_set(&save.remark, ERROR_FORMAT, "%s is not used: it is empty", file->name);
    else if (file->bytes.size > strlen(packed_mark) &&
             memcmp(file->bytes.bytes, packed_mark, strlen(packed_mark)) == 0)
        error_set(&save.remark, ERROR_FORMAT,
                  "%s is not used: RetroArch has packed it. Switch off its SaveRAM Compression, "
                  "and save once more",
                  file->name);
    else
        convert(game, file, rtc, &save);
    return save;
}

static bool read_source(SaveFile *source, const char *path, Error *error) {
    *source = (SaveFile){0};
    struct stat status;
    snprintf(source->name, sizeof source->name, "%s", path);
    if (stat(path, &status) != 0)
        return error_set(error, ERROR_FILE, "cannot read %s: %m", path);
    source->date = status.st_mtim;
    return S_ISREG(status.st_mode) ? file_read(path, LARGEST_SAVE, &source->bytes, error)
                                   : error_set(error, ERROR_FILE, "%s is no file", path);
}

static bool names_a_save(const char *name) {
    return path_ends_with(name, ".sav") || path_ends_with(name, ".srm");
}

static int is_save_or_clock(const struct dirent *entry) {
    return names_a_save(entry->d_name) || path_ends_with(entry->d_name, ".rtc");
}

// 2 if the file is named after `owner`, with or without its ending; 1 if in another letter case.
static int likeness(const char *file, const char *owner) {
    file = basename(file);
    owner = basename(owner);
    size_t length = path_ending(file) - file;
    if (length != strlen(owner) && length != (size_t)(path_ending(owner) - owner))
        return 0;
    return (strncmp(file, owner, length) == 0) + (strncasecmp(file, owner, length) == 0);
}

// Lists the saves and clocks beside `path` that are named after it or after `other`. A file that
// cannot be read has no bytes, and is told of in `found`.
static void list_beside(const char *path, const char *other, Buffer *sources, Buffer *found) {
    char folder[PATH_MAX], file[PATH_MAX + NAME_MAX];
    int length = (int)(basename(path) - path);
    snprintf(folder, sizeof folder, "%.*s.", length, path);
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_save_or_clock, alphasort), best = 1;
    // Game.sav is not game.gb's if there is a game.sav.
    for (int i = 0; i < count; i++)
        if (names_a_save(entries[i]->d_name) && likeness(entries[i]->d_name, path) > best)
            best++;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        int least = names_a_save(name) ? best : 1;
        snprintf(file, sizeof file, "%.*s%s", length, path, name);
        SaveFile source;
        ForeignSave unread = {0};
        if (likeness(name, path) >= least || likeness(name, other) >= least) {
            if (read_source(&source, file, &unread.remark))
                buffer_append(sources, &source, sizeof source);
            else
                buffer_append(found, &unread, sizeof unread);
        }
        free(entries[i]);
    }
    free(entries);
}

// With one cartridge in a ZIP, any save there is its own.
static void list_inside(const GameFile *game, Buffer *sources) {
    for (int i = 0; i < BUFFER_COUNT(game->data, GamePart); i++) {
        const GamePart *part = &BUFFER_ITEMS(game->data, GamePart)[i];
        SaveFile source = {0};
        if ((names_a_save(part->name) || path_ends_with(part->name, ".rtc")) &&
            path_join(source.name, game->path, part->name, &(Error){0}) &&
            buffer_append(&source.bytes, part->contents.bytes, part->contents.size))
            buffer_append(sources, &source, sizeof source);
    }
}

static const SaveFile *clock_among(const Buffer *sources) {
    const SaveFile *latest = NULL;
    for (int i = 0; i < BUFFER_COUNT(*sources, SaveFile); i++) {
        const SaveFile *source = &BUFFER_ITEMS(*sources, SaveFile)[i];
        if (path_ends_with(source->name, ".rtc") && source->bytes.size &&
            (!latest || source->date.tv_sec > latest->date.tv_sec))
            latest = source;
    }
    return latest;
}

static void free_sources(Buffer *sources) {
    for (int i = 0; i < BUFFER_COUNT(*sources, SaveFile); i++)
        buffer_free(&BUFFER_ITEMS(*sources, SaveFile)[i].bytes);
    buffer_free(sources);
}

static void add_saves(const GameFile *game, Buffer *sources, Buffer *found) {
    const SaveFile *rtc = clock_among(sources);
    size_t before = found->size;
    for (int i = 0; i < BUFFER_COUNT(*sources, SaveFile); i++) {
        const SaveFile *source = &BUFFER_ITEMS(*sources, SaveFile)[i];
        ForeignSave *save = names_a_save(source->name) ? buffer_extend(found, sizeof *save) : NULL;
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
    free_sources(sources);
}

void gameboy_find_saves(const GameFile *game, Buffer *found) {
    Buffer sources = {0};
    list_inside(game, &sources);
    add_saves(game, &sources, found);
    list_beside(game->path, game->name, &sources, found);
    add_saves(game, &sources, found);
}

bool gameboy_read_save(const GameFile *game, const char *path, ForeignSave *save, Error *error) {
    SaveFile file;
    Buffer beside = {0}, unread = {0};
    *save = (ForeignSave){0};
    if (!read_source(&file, path, error))
        return false;
    list_beside(path, path, &beside, &unread);
    *save = save_of(game, &file, clock_among(&beside));
    if (!save->saves)
        *error = save->remark;
    free_sources(&beside);
    buffer_free(&unread);
    buffer_free(&file.bytes);
    return save->saves != NULL;
}

bool gameboy_export_save(const GameFile *game, const json_t *saves, const char *path, Buffer *bytes,
                         ForeignSave *save, Error *error) {
    SaveFile file = {0};
    snprintf(file.name, sizeof file.name, "%s", path);
    const json_t *own = saves_file(saves, GAMEBOY_SAVE_NAME);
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
