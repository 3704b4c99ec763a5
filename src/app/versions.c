// The commands saves and states.
#include "store/versions.h"
#include "app/game/hosts.h"
#include "app/game/saving.h"
#include "app/report.h"
#include "app/verbs.h"
#include "record/chunk.h"
#include "store/foreign_saves.h"

#include <sys/stat.h>

static json_t *describe(int number, const char *kind, time_t date, const char *file, bool prints) {
    char label[16] = "now", when[32];
    struct tm local;
    if (number)
        snprintf(label, sizeof label, "%d", number);
    strftime(when, sizeof when, "%F %T", localtime_r(&date, &local));
    if (prints)
        report_line("%5s  %s  %-8s  %s", label, when, kind, file);
    return json_pack("{si ss sI so}", "number", number, "kind", kind, "date", (json_int_t)date,
                     "file", report_text(file));
}

// `what` is "save" or "state".
static bool list(const Game *game, const char *what, const char *path, const Options *options,
                 Error *error) {
    bool prints = !(options->given & TAKES(JSON));
    Buffer versions = {0};
    struct stat status;
    bool exists = stat(path, &status) == 0, done = versions_list(path, &versions, error);
    if (done && prints && !exists && !versions.size)
        report_line("%s has no %s yet", game->name, what);
    json_t *current = exists ? describe(0, "current", status.st_mtime, path, prints) : json_null(),
           *others = json_array();
    for (int i = BUFFER_COUNT(versions, Version); done && i--;) {
        Version version = BUFFER_ITEMS(versions, Version)[i];
        char file[PATH_MAX];
        done = version_path(file, path, version, error);
        if (done)
            json_array_append_new(others, describe(version.number, version_kind_name(version.kind),
                                                   version.date, file, prints));
    }
    json_t *result = json_pack("{so ss so so}", "game", report_text(game->name), "fingerprint",
                               game->file.fingerprint, "current", current, "versions", others);
    if (done && !prints)
        report_json(json_incref(result));
    json_decref(result);
    buffer_free(&versions);
    return done;
}

static bool import(const Game *game, const char *file, Error *error) {
    ForeignSave save;
    bool done = game->host->read_save(&game->file, file, &save, error) &&
                foreign_save_import(game->keeper.path, &save, error);
    if (done && save.remark.code)
        report_note("%s", save.remark.message);
    foreign_save_free(&save);
    return done;
}

static bool export(const Game *game, const char *file, Error *error) {
    Buffer bytes = {0};
    ForeignSave save = {0}, present;
    json_t *own = saves_read(game->keeper.path, error);
    bool is_present = game->host->read_save(&game->file, file, &present, &(Error){0});
    bool done =
        own && game->host->export_save(&game->file, own, file, &bytes, &save, error) &&
        foreign_save_export(game->keeper.path, &bytes, &save, is_present ? &present : NULL, error);
    foreign_save_free(&present);
    foreign_save_free(&save);
    json_decref(own);
    buffer_free(&bytes);
    return done;
}

static bool work_on_saves(const Game *game, const Options *options, Error *error) {
    if (!game->keeper.path[0])
        return error_set(error, ERROR_USAGE, "--saves takes a folder here");
    if (options->restore)
        return versions_restore(game->keeper.path, &saves_kind, (int)options->restore, error);
    if (!options->import && !options->export)
        return true;
    if (!game->host->read_save)
        return error_set(error, ERROR_USAGE,
                         "only a cartridge's save can be imported or exported; those of an %s "
                         "game are changes to its disks and files",
                         game->host->machine);
    return options->import ? import(game, options->import, error)
                           : export(game, options->export, error);
}

bool verb_saves(const Options *options, Error *error) {
    if (!!options->restore + !!options->import + !!options->export > 1)
        return error_set(error, ERROR_USAGE, "choose one of --restore, --import and --export");
    Game game;
    Options as_in_play = *options;
    as_in_play.is_live = true;
    bool done = game_read(&game, options, error) && saving_locate(&game, &as_in_play, error) &&
                work_on_saves(&game, options, error) &&
                list(&game, "save", game.keeper.path, options, error);
    game_close(&game);
    return done;
}

bool verb_states(const Options *options, Error *error) {
    Game game;
    char path[PATH_MAX];
    bool done = game_read(&game, options, error) && game_find_state(&game, path, error) &&
                (!options->restore ||
                 versions_restore(path, &checkpoint_kind.output, (int)options->restore, error)) &&
                list(&game, "state", path, options, error);
    game_close(&game);
    return done;
}
