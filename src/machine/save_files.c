#include "machine/save_files.h"

#include "base/file.h"

#include <dirent.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { LARGEST_SAVE = 2 << 20 };

bool save_file_read(SaveFile *source, const char *path, Error *error) {
    *source = (SaveFile){0};
    struct stat status;
    snprintf(source->name, sizeof source->name, "%s", path);
    if (stat(path, &status) != 0)
        return error_set(error, ERROR_FILE, "cannot read %s: %m", path);
    source->date = status.st_mtim;
    return S_ISREG(status.st_mode) ? file_read(path, LARGEST_SAVE, &source->bytes, error)
                                   : error_set(error, ERROR_FILE, "%s is no file", path);
}

bool path_names_a_save(const char *name) {
    return path_ends_with(name, ".sav") || path_ends_with(name, ".srm");
}

static int is_save_or_clock(const struct dirent *entry) {
    return path_names_a_save(entry->d_name) || path_ends_with(entry->d_name, ".rtc");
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

void save_files_beside(const char *path, const char *other, Buffer *sources, Buffer *found) {
    char folder[PATH_MAX], file[PATH_MAX + NAME_MAX];
    int length = (int)(basename(path) - path);
    snprintf(folder, sizeof folder, "%.*s.", length, path);
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_save_or_clock, alphasort), best = 1;
    // Game.sav is not game.gb's if there is a game.sav.
    for (int i = 0; i < count; i++)
        if (path_names_a_save(entries[i]->d_name) && likeness(entries[i]->d_name, path) > best)
            best++;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        int least = path_names_a_save(name) ? best : 1;
        snprintf(file, sizeof file, "%.*s%s", length, path, name);
        SaveFile source;
        ForeignSave unread = {0};
        if (likeness(name, path) >= least || likeness(name, other) >= least) {
            if (save_file_read(&source, file, &unread.remark))
                buffer_append(sources, &source, sizeof source);
            else
                buffer_append(found, &unread, sizeof unread);
        }
        free(entries[i]);
    }
    free(entries);
}

// With one cartridge in a ZIP, any save there is its own.
void save_files_inside(const GameFile *game, Buffer *sources) {
    for (int i = 0; i < BUFFER_COUNT(game->data, GamePart); i++) {
        const GamePart *part = &BUFFER_ITEMS(game->data, GamePart)[i];
        SaveFile source = {0};
        if ((path_names_a_save(part->name) || path_ends_with(part->name, ".rtc")) &&
            path_join(source.name, game->path, part->name, &(Error){0}) &&
            buffer_append(&source.bytes, part->contents.bytes, part->contents.size))
            buffer_append(sources, &source, sizeof source);
    }
}

const SaveFile *save_files_clock(const Buffer *sources) {
    const SaveFile *latest = NULL;
    for (int i = 0; i < BUFFER_COUNT(*sources, SaveFile); i++) {
        const SaveFile *source = &BUFFER_ITEMS(*sources, SaveFile)[i];
        if (path_ends_with(source->name, ".rtc") && source->bytes.size &&
            (!latest || source->date.tv_sec > latest->date.tv_sec))
            latest = source;
    }
    return latest;
}

void save_files_free(Buffer *sources) {
    for (int i = 0; i < BUFFER_COUNT(*sources, SaveFile); i++)
        buffer_free(&BUFFER_ITEMS(*sources, SaveFile)[i].bytes);
    buffer_free(sources);
}

bool save_file_is_plain(const SaveFile *file, Error *remark) {
    static const char packed_mark[] = "#RZIPv";
    return file->bytes.size <= strlen(packed_mark) ||
           memcmp(file->bytes.bytes, packed_mark, strlen(packed_mark)) != 0 ||
           error_set(remark, ERROR_FORMAT,
                     "%s is not used: RetroArch has packed it. Switch off its SaveRAM Compression, "
                     "and save once more",
                     file->name);
}
