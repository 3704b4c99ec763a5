// Battery saves as RetroArch and other emulators keep them: the very bytes that a core has.
#include "machine/libretro/libretro.h"
#include "machine/libretro/storage.h"

#include <sha1.h>

// `clock` may be NULL.
static ForeignSave save_of(const SaveFile *file, const SaveFile *clock) {
    ForeignSave save = {.date = file->date};
    memcpy(save.name, file->name, sizeof save.name);
    if (!file->bytes.size)
        error_set(&save.remark, ERROR_FORMAT, "%s is not used: it is empty", file->name);
    if (!file->bytes.size || !save_file_is_plain(file, &save.remark))
        return save;
    SHA1Data(file->bytes.bytes, file->bytes.size, save.digest);
    save.saves = saves_create();
    if (!saves_put_file(save.saves, BATTERY_SAVE_NAME, &file->bytes) ||
        (clock && !saves_put_file(save.saves, CLOCK_SAVE_NAME, &clock->bytes))) {
        foreign_save_free(&save);
        error_no_memory(&save.remark);
    }
    return save;
}

void core_find_saves(const GameFile *game, Buffer *found) {
    Buffer files = {0};
    save_files_inside(game, &files);
    save_files_beside(game->path, game->name, &files, found);
    EACH(SaveFile, file, files) {
        ForeignSave *save =
            path_names_a_save(file->name) ? buffer_extend(found, sizeof *save) : NULL;
        if (save)
            *save = save_of(file, save_files_clock(&files));
    }
    save_files_free(&files);
}

bool core_read_save(const GameFile *game, const char *path, ForeignSave *save, Error *error) {
    (void)game;
    SaveFile file;
    *save = (ForeignSave){0};
    if (!save_file_read(&file, path, error))
        return false;
    Buffer beside = {0}, unread = {0};
    save_files_beside(path, path, &beside, &unread);
    *save = save_of(&file, save_files_clock(&beside));
    *error = save->remark;
    buffer_free(&file.bytes);
    buffer_free(&unread);
    save_files_free(&beside);
    return save->saves != NULL;
}

bool core_export_save(const GameFile *game, const json_t *saves, const char *path, Buffer *bytes,
                      ForeignSave *save, Error *error) {
    if (!saves_unpack(saves_file(saves, BATTERY_SAVE_NAME), bytes))
        return error_set(error, ERROR_MISSING, "%s has no battery save yet", game->name);
    SaveFile file = {.bytes = *bytes};
    snprintf(file.name, sizeof file.name, "%s", path);
    *save = save_of(&file, NULL);
    *error = save->remark;
    return save->saves != NULL;
}
