#include "app/game/setup.h"

#include "app/report.h"
#include "app/runtime.h"
#include "base/file.h"
#include "host/gameboy/gameboy.h"
#include "host/saves.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

// Saves are kept once the game has left off writing, so that they are not caught half made.
enum { QUIET_VBLS = 25, MOST_UNKEPT_VBLS = 500 };
enum { LARGEST_BATTERY_SAVE = 2 << 20 };

// A link keeps its own name, since a game's kind is told by its ending.
json_t *whole_path(const char *path) {
    char given[PATH_MAX], folder[PATH_MAX], whole[PATH_MAX];
    const char *name = basename(path);
    snprintf(given, sizeof given, "%.*s.", (int)(name - path), path);
    bool found = realpath(given, folder) && path_join(whole, folder, name, &(Error){0});
    return *path ? report_text(found ? whole : path) : json_null();
}

static bool add_disks(Setup *setup, GameFile *file, const char *path, Error *error) {
    setup->disk_files = setup->disk_files ? setup->disk_files : json_array();
    return game_file_add_disks(file, path, error) &&
           (json_array_append_new(setup->disk_files, whole_path(path)) == 0 ||
            error_no_memory(error));
}

static bool add_named_disks(Setup *setup, GameFile *file, const Options *options, Error *error) {
    for (int i = 0; i < options->disk_count; i++)
        if (!add_disks(setup, file, options->disks[i], error))
            return false;
    return true;
}

static bool find_saves(Setup *setup, const GameFile *file, const Options *options, Error *error) {
    if (options->saves ? strcmp(options->saves, "none") == 0 : !options->keeps_saves)
        return true;
    if (options->saves && !*options->saves)
        return error_set(error, ERROR_USAGE, "--saves takes a folder, or 'none'");
    char own[PATH_MAX], name[FINGERPRINT_SIZE + 8];
    snprintf(name, sizeof name, "%s.json", file->fingerprint);
    return runtime_user_path(own, "saves", error) &&
           path_join(setup->saves_path, options->saves ? options->saves : own, name, error);
}

// Another emulator's save, beside the cartridge, is the start until there is one of ours.
static bool adopt_battery_save(Setup *setup, const GameFile *file, Error *error) {
    char path[PATH_MAX + 4];
    snprintf(path, sizeof path, "%.*s.sav", (int)(strrchr(file->path, '.') - file->path),
             file->path);
    if (!gameboy_has_battery(file) || saves_file(setup->saves, GAMEBOY_SAVE_NAME) ||
        access(path, F_OK) != 0)
        return true;
    Buffer bytes = {0};
    setup->saves = setup->saves ? setup->saves : saves_create();
    bool done = file_read(path, LARGEST_BATTERY_SAVE, &bytes, error) &&
                (saves_put_file(setup->saves, GAMEBOY_SAVE_NAME, &bytes) || error_no_memory(error));
    buffer_free(&bytes);
    return done;
}

bool setup_for_cartridge(Setup *setup, const GameFile *file, const Options *options, Error *error) {
    if (options->given & TAKES_A_MACHINE || options->disk_count)
        return error_set(error, ERROR_USAGE,
                         "%s is a Game Boy game, so it takes no disk and no model of ST",
                         file->name);
    setup->date = options->keeps_saves && gameboy_has_clock(file) ? time(NULL) : 0;
    return (options->saves && strcmp(options->saves, "none") == 0) ||
           adopt_battery_save(setup, file, error);
}

bool setup_from_options(Setup *setup, GameFile *file, const Options *options, Error *error) {
    setup->model = (StModel){.ste = options->ste,
                             .mono = options->given & TAKES(MONO),
                             .one_drive = options->given & TAKES(ONE_DRIVE)};
    return add_named_disks(setup, file, options, error) &&
           find_saves(setup, file, options, error) &&
           (!setup->saves_path[0] || (setup->saves = saves_read(setup->saves_path, error)));
}

static bool check_disks(const GameFile *file, const json_t *fingerprints, Error *error) {
    int count = game_file_disk_count(file);
    if (fingerprints && (int)json_array_size(fingerprints) != count)
        return error_set(error, ERROR_FORMAT, "the game had %zu disks, and now has %d",
                         json_array_size(fingerprints), count);
    for (int i = 0; fingerprints && i < count; i++) {
        const GamePart *disk = &BUFFER_ITEMS(file->disks, GamePart)[i];
        const char *old = json_string_value(json_array_get(fingerprints, i));
        if (!old || strcmp(old, disk->fingerprint) != 0)
            return error_set(error, ERROR_FORMAT, "%s is not the disk %d that the game had",
                             disk->name, i + 1);
    }
    return true;
}

bool setup_as_before(Setup *setup, GameFile *file, const Options *options, const json_t *about,
                     Error *error) {
    setup->model = (StModel){.ste = json_is_true(json_object_get(about, "ste")),
                             .mono = json_is_true(json_object_get(about, "mono")),
                             .one_drive = json_is_true(json_object_get(about, "one_drive"))};
    setup->date = json_integer_value(json_object_get(about, "date"));
    setup->saves = json_incref(json_object_get(about, "saves"));
    const json_t *paths = options->disk_count ? NULL : json_object_get(about, "disk_files");
    for (size_t i = 0; i < json_array_size(paths); i++) {
        const char *path = json_string_value(json_array_get(paths, i));
        if (!add_disks(setup, file, path ? path : "", error))
            return error_set(error, error->code, "%s; --disk says where the disks are now",
                             error->message);
    }
    return add_named_disks(setup, file, options, error) &&
           check_disks(file, json_object_get(about, "disks"), error) &&
           (!setup->saves || saves_check(setup->saves, options->subject, error)) &&
           find_saves(setup, file, options, error);
}

void setup_describe(const Setup *setup, const GameFile *file, json_t *about) {
    json_t *disks = game_file_disk_count(file) ? json_array() : NULL;
    for (int i = 0; i < game_file_disk_count(file); i++)
        json_array_append_new(disks,
                              json_string(BUFFER_ITEMS(file->disks, GamePart)[i].fingerprint));
    if (setup->date)
        json_object_set_new(about, "date", json_integer(setup->date));
    const StModel *model = &setup->model;
    json_object_update_new(about, json_pack("{so* so* so* so* sO* sO*}", "ste",
                                            model->ste ? json_true() : NULL, "mono",
                                            model->mono ? json_true() : NULL, "one_drive",
                                            model->one_drive ? json_true() : NULL, "disks", disks,
                                            "disk_files", setup->disk_files, "saves",
                                            saves_are_empty(setup->saves) ? NULL : setup->saves));
}

void setup_free(Setup *setup) {
    json_decref(setup->disk_files);
    json_decref(setup->saves);
    json_decref(setup->kept);
    *setup = (Setup){0};
}

bool setup_begin_saves(Setup *setup, Source *session, Error *error) {
    Host *host = session_host(session);
    return !setup->saves_path[0] || (setup->kept = host->saves(host, error));
}

static bool keep_saves(Setup *setup, Source *session) {
    Error error;
    Host *host = session_host(session);
    json_t *now = host->saves(host, &error);
    bool done = now && saves_update(setup->saves_path, setup->kept, now, &error);
    if (!done && !setup->has_told_of_failure)
        report_note("the game's saves are not being kept: %s", error.message);
    setup->has_told_of_failure = !done;
    json_decref(done ? setup->kept : now);
    setup->kept = done ? now : setup->kept;
    return done;
}

void setup_follow_saves(Setup *setup, Source *session, uint32_t vbl) {
    uint32_t written = session_counts(session).written_vbl;
    if (!setup->kept || written <= setup->kept_vbl)
        return;
    setup->first_unkept_vbl = setup->first_unkept_vbl ? setup->first_unkept_vbl : vbl;
    bool is_quiet = vbl - written >= QUIET_VBLS && !setup->has_told_of_failure;
    if (!is_quiet && vbl - setup->first_unkept_vbl < MOST_UNKEPT_VBLS)
        return;
    setup->first_unkept_vbl = 0;
    if (keep_saves(setup, session))
        setup->kept_vbl = vbl;
}

void setup_end_saves(Setup *setup, Source *session) {
    if (setup->kept && session_counts(session).written_vbl > setup->kept_vbl)
        keep_saves(setup, session);
}

void setup_discard_saves(Setup *setup) {
    json_decref(setup->kept);
    setup->kept = NULL;
}
