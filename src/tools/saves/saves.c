#include "tools/saves/saves.h"

#include "game/foreign_saves.h"
#include "game/saving.h"
#include "game/states.h"
#include "game/versions.h"
#include "record/chunk.h"

#include <sys/stat.h>

static json_t *describe(int number, const char *kind, time_t date, const char *file,
                        Report *report) {
    char label[16] = "now", when[32];
    struct tm local;
    if (number)
        snprintf(label, sizeof label, "%d", number);
    strftime(when, sizeof when, "%F %T", localtime_r(&date, &local));
    fprintf(report->text, "%5s  %s  %-8s  %s\n", label, when, kind, file);
    return json_pack("{si ss sI so}", "number", number, "kind", kind, "date", (json_int_t)date,
                     "file", json_of_text(file));
}

// `what` is "save" or "state".
static bool list(const Game *game, const char *what, const char *path, Report *report,
                 Error *error) {
    Buffer versions = {0};
    struct stat status;
    bool exists = stat(path, &status) == 0, done = versions_list(path, &versions, error);
    if (done && !exists && !versions.size)
        fprintf(report->text, "%s has no %s yet\n", game->setup.name, what);
    json_t *current = exists ? describe(0, "current", status.st_mtime, path, report) : json_null(),
           *others = json_array();
    for (int i = BUFFER_COUNT(versions, Version); done && i--;) {
        Version version = BUFFER_ITEMS(versions, Version)[i];
        char file[PATH_MAX];
        done = version_path(file, path, version, error);
        if (done)
            json_array_append_new(others, describe(version.number, version_kind_name(version.kind),
                                                   version.date, file, report));
    }
    json_t *result =
        json_pack("{so ss so so}", "game", json_of_text(game->setup.name), "fingerprint",
                  game->setup.file.fingerprint, "current", current, "versions", others);
    report->json = done ? json_incref(result) : NULL;
    json_decref(result);
    buffer_free(&versions);
    return done;
}

static bool import(const Game *game, const char *file, Error *error) {
    ForeignSave save;
    bool done = game->setup.kind->read_save(&game->setup.file, file, &save, error) &&
                foreign_save_import(game->keeper.path, &save, error);
    if (done && save.remark.code)
        tell_note(game->config.listener, "%s", save.remark.message);
    foreign_save_free(&save);
    return done;
}

static bool export(const Game *game, const char *file, Error *error) {
    Buffer bytes = {0};
    ForeignSave save = {0}, present;
    json_t *own = saves_read(game->keeper.path, error);
    bool is_present = game->setup.kind->read_save(&game->setup.file, file, &present, &(Error){0});
    bool done =
        own && game->setup.kind->export_save(&game->setup.file, own, file, &bytes, &save, error) &&
        foreign_save_export(game->keeper.path, &bytes, &save, is_present ? &present : NULL, error);
    foreign_save_free(&present);
    foreign_save_free(&save);
    json_decref(own);
    buffer_free(&bytes);
    return done;
}

static bool work_on_saves(const Game *game, SavesChange change, Error *error) {
    if (!game->keeper.path[0])
        return error_set(error, ERROR_USAGE, "--saves takes a folder here");
    if (change.restore)
        return versions_restore(game->keeper.path, &saves_kind, change.restore, error);
    if (!change.import && !change.export)
        return true;
    if (!game->setup.kind->read_save)
        return error_set(error, ERROR_USAGE,
                         "only a cartridge's save can be imported or exported; those of an %s "
                         "game are changes to its disks and files",
                         game->setup.kind->title);
    return change.import ? import(game, change.import, error) : export(game, change.export, error);
}

bool saves_manage(const GameConfig *config, SavesChange change, Report *report, Error *error) {
    Game game;
    GameConfig as_in_play = *config;
    as_in_play.is_live = true;
    bool done = game_read(&game, &as_in_play, error) && saving_locate(&game, error) &&
                work_on_saves(&game, change, error) &&
                list(&game, "save", game.keeper.path, report, error);
    game_close(&game);
    return done;
}

bool states_manage(const GameConfig *config, int slot, int restore, Report *report, Error *error) {
    Game game;
    char first[PATH_MAX], path[PATH_MAX];
    bool done = game_read(&game, config, error) && saving_find_state(&game, first, error) &&
                slot_path(path, first, slot, error) &&
                (!restore || versions_restore(path, &checkpoint_kind.output, restore, error)) &&
                list(&game, "state", path, report, error);
    game_close(&game);
    return done;
}
