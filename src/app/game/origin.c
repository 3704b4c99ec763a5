#include "app/game/origin.h"

#include "app/game/hosts.h"
#include "app/game/search.h"
#include "app/report.h"
#include "app/runtime.h"
#include "store/places.h"

#include <sha1.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// A file that is looked for by its fingerprint.
typedef struct {
    const char *fingerprint;
    GameFile *found;
} Wanted;

static const char *text_in(const json_t *about, const char *name) {
    return json_string_value(json_object_get(about, name));
}

static json_t *name_of(const char *path) {
    return *path ? report_text(basename(path)) : json_null();
}

void origin_places(char folder[PATH_MAX]) {
    bool has_home = runtime_folder_from("XDG_DATA_HOME") || runtime_folder_from("HOME");
    if (!has_home || !runtime_user_path(folder, "places", &(Error){0}))
        *folder = 0;
}

static int note_place(const char *fingerprint, const char *name, const char *path) {
    char places[PATH_MAX];
    origin_places(places);
    return places_note(places, fingerprint, name, path);
}

static bool try_places(Wanted *wanted, json_int_t first, bool (*takes)(const char *, void *)) {
    char places[PATH_MAX];
    origin_places(places);
    return places_try(places, wanted->fingerprint, (int)(first & INT16_MAX), takes, wanted);
}

void origin_note_game(Game *game, const char *path) {
    snprintf(game->path, sizeof game->path, "%s", path);
    game->place = note_place(game->file.fingerprint, game->name, path);
}

static void note_disks(const GameFile *file, int first, const char *path) {
    for (int i = first; i < game_file_disk_count(file); i++)
        note_place(BUFFER_ITEMS(file->disks, GamePart)[i].fingerprint, "", path);
}

bool origin_add_disks(Game *game, const char *path, Error *error) {
    int first = game_file_disk_count(&game->file);
    if (!game_file_add_disks(&game->file, path, error))
        return false;
    note_disks(&game->file, first, path);
    return true;
}

// False unless the file has the size of a ROM, so that no other is ever read.
static bool fingerprint_tos(const char *path, char fingerprint[FINGERPRINT_SIZE]) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size >= 192 << 10 &&
           status.st_size <= 1024 << 10 && status.st_size % (64 << 10) == 0 &&
           SHA1File(path, fingerprint);
}

static void describe_disks(const GameFile *file, json_t *about) {
    if (!game_file_disk_count(file))
        return;
    json_t *fingerprints = json_array(), *names = json_array();
    for (int i = 0; i < game_file_disk_count(file); i++) {
        const GamePart *disk = &BUFFER_ITEMS(file->disks, GamePart)[i];
        json_array_append_new(fingerprints, json_string(disk->fingerprint));
        json_array_append_new(names, name_of(disk->name));
    }
    json_object_set_new(about, "disks", fingerprints);
    json_object_set_new(about, "disk_names", names);
}

static void put_flag(json_t *about, const char *name, bool value) {
    if (value)
        json_object_set_new(about, name, json_true());
}

void origin_describe(Game *game, const json_t *seed, const Past *past) {
    json_t *about = game->about =
        json_pack("{ss ss so ss so so so so* so* sO*}", "made_by", "burnish " BURNISH_VERSION,
                  "host", game->host->name, "game", report_text(game->name), "fingerprint",
                  game->file.fingerprint, "file", name_of(game->file.path), "tos",
                  name_of(game->tos), "profile", name_of(game->profile), "seed",
                  json_copy((json_t *)seed), "resumed", past ? past_to_json(past) : NULL, "saves",
                  saves_are_empty(game->saves) ? NULL : game->saves);
    char tos[FINGERPRINT_SIZE];
    if (game->tos[0] && fingerprint_tos(game->tos, tos)) {
        json_object_set_new(about, "tos_fingerprint", json_string(tos));
        note_place(tos, "", game->tos);
    }
    describe_disks(&game->file, about);
    if (game->place)
        json_object_set_new(about, "place", json_integer(game->place));
    if (game->date)
        json_object_set_new(about, "date", json_integer(game->date));
    put_flag(about, "ste", game->model.ste);
    put_flag(about, "mono", game->model.mono);
    put_flag(about, "one_drive", game->model.one_drive);
    put_flag(about, "alone",
             game_file_is_program(&game->file) && !game->lacks_folder &&
                 !game_file_has_company(&game->file));
}

// Burnish 1.0 left out a path that was not UTF-8.
static const char *stand_in_name(const Checkpoint *checkpoint) {
    const Buffer *bytes = &checkpoint->game;
    if (host_of_recording(checkpoint->about)->read_save)
        return "game.gb";
    if (bytes->size > 2 && bytes->bytes[0] == 0x0e && bytes->bytes[1] == 0x0f)
        return "game.msa";
    const char *first_disk =
        json_string_value(json_array_get(json_object_get(checkpoint->about, "disks"), 0));
    char fingerprint[FINGERPRINT_SIZE];
    SHA1Data(bytes->bytes, bytes->size, fingerprint);
    if (first_disk && strcmp(first_disk, fingerprint) == 0)
        return "game.st";
    const char *name = text_in(checkpoint->about, "game");
    return name && path_ends_with(name, ".tos") ? "game.tos" : "game.prg";
}

bool origin_unpack_game(Game *game, Checkpoint *checkpoint, const char *path, Error *error) {
    const char *file = text_in(checkpoint->about, "file");
    if (!text_in(checkpoint->about, "fingerprint"))
        return error_set(error, ERROR_FORMAT, "%s does not say what game it is of", path);
    return game_file_take(&game->file, file ? basename(file) : stand_in_name(checkpoint),
                          &checkpoint->game, error);
}

// Opens nothing that is not named as a game is, whatever a file from elsewhere may say.
static bool read_if_a_game(const char *path, GameFile *file) {
    struct stat status;
    game_file_free(file);
    return game_file_has_known_ending(path) && stat(path, &status) == 0 &&
           S_ISREG(status.st_mode) && game_file_read(file, path, &(Error){0});
}

static bool takes_game(const char *path, void *context) {
    const Wanted *wanted = context;
    return read_if_a_game(path, wanted->found) &&
           strcmp(wanted->found->fingerprint, wanted->fingerprint) == 0;
}

static bool search_for_game(Wanted *wanted, const json_t *about, bool trusts_path) {
    char own[PATH_MAX];
    const char *old = text_in(about, "file");
    return (trusts_path && old && *old == '/' && takes_game(old, wanted)) ||
           try_places(wanted, json_integer_value(json_object_get(about, "place")), takes_game) ||
           (runtime_path(own, "gatecrash.prg", &(Error){0}) && takes_game(own, wanted));
}

static bool read_named_game(const Wanted *wanted, const Options *options, Error *error) {
    if (!game_file_read(wanted->found, options->game, error))
        return false;
    if (strcmp(wanted->found->fingerprint, wanted->fingerprint) != 0)
        return error_set(error, ERROR_FORMAT,
                         "%s is not the file that was recorded in %s, whose fingerprint is %s",
                         options->game, options->subject, wanted->fingerprint);
    note_place(wanted->fingerprint, "", options->game);
    return true;
}

bool origin_find_game(Game *game, const Options *options, const json_t *about, Error *error) {
    Wanted wanted = {text_in(about, "fingerprint"), &game->file};
    const char *file = text_in(about, "file");
    if (!wanted.fingerprint)
        return error_set(error, ERROR_FORMAT,
                         "%s has no game to run: it was not made in an emulator", options->subject);
    if (options->game)
        return read_named_game(&wanted, options, error);
    return search_for_game(&wanted, about, true) ||
           error_set(error, ERROR_MISSING,
                     "cannot find %s as it was recorded; --game says where the game is now",
                     file ? file : "the game");
}

bool origin_find_folder(Game *game, const Options *options, const json_t *about, bool is_own,
                        Error *error) {
    GameFile found = {0}, *file = &game->file;
    Wanted wanted = {file->fingerprint, &found};
    game->place = (int)(json_integer_value(json_object_get(about, "place")) & INT16_MAX);
    if (options->game && strcmp(options->game, "none") == 0)
        return true;
    bool has_folder = game_file_is_program(file) && !file->archive.size;
    bool is_found = options->game
                        ? read_named_game(&wanted, options, error)
                        : (options->usual_game && takes_game(options->usual_game, &wanted)) ||
                              (has_folder && search_for_game(&wanted, about, is_own));
    if (is_found)
        origin_note_game(game, found.path);
    if (is_found && has_folder) {
        memcpy(file->folder, found.folder, sizeof file->folder);
        file->data = found.data;
        found.data = (Buffer){0};
    }
    game_file_free(&found);
    game->lacks_folder = has_folder && !is_found && !json_is_true(json_object_get(about, "alone"));
    return is_found || !options->game;
}

// NULL if it has none with this fingerprint.
static const GamePart *disk_in(const GameFile *file, const char *fingerprint) {
    for (int i = 0; i < game_file_disk_count(file); i++)
        if (strcmp(BUFFER_ITEMS(file->disks, GamePart)[i].fingerprint, fingerprint) == 0)
            return &BUFFER_ITEMS(file->disks, GamePart)[i];
    return NULL;
}

static bool takes_disk(const char *path, void *context) {
    const Wanted *wanted = context;
    return read_if_a_game(path, wanted->found) && disk_in(wanted->found, wanted->fingerprint);
}

// Among those that were named, in any order, and then where it has been before.
static bool search_for_disk(Wanted *wanted, const Options *options, const json_t *about) {
    if (disk_in(wanted->found, wanted->fingerprint))
        return true;
    const json_t *old_paths = json_object_get(about, "disk_files");
    bool found = false;
    for (int i = 0; !found && i < options->disk_count; i++)
        found = takes_disk(options->disks[i], wanted);
    found = found || try_places(wanted, 0, takes_disk);
    for (size_t i = 0; !found && i < json_array_size(old_paths) && i < MOST_DISKS; i++) {
        const char *path = json_string_value(json_array_get(old_paths, i));
        found = path && takes_disk(path, wanted);
    }
    if (found)
        note_disks(wanted->found, 0, wanted->found->path);
    return found;
}

// A slip in a name is not to pass unnoticed just because the disk is found elsewhere.
static bool check_named_disks(const Options *options, Error *error) {
    bool done = true;
    for (int i = 0; done && i < options->disk_count; i++) {
        GameFile named = {0};
        done = game_file_add_disks(&named, options->disks[i], error);
        game_file_free(&named);
    }
    return done;
}

static bool find_disks(Game *game, const Options *options, const json_t *about, Error *error) {
    const json_t *fingerprints = json_object_get(about, "disks");
    GameFile found = {0};
    bool done = check_named_disks(options, error);
    for (size_t i = 0; done && i < json_array_size(fingerprints); i++) {
        const char *old = json_string_value(json_array_get(fingerprints, i)),
                   *name =
                       json_string_value(json_array_get(json_object_get(about, "disk_names"), i));
        Wanted wanted = {old ? old : "", &found};
        if ((int)i < game_file_disk_count(&game->file)) {
            const GamePart *own = &BUFFER_ITEMS(game->file.disks, GamePart)[i];
            done = strcmp(own->fingerprint, wanted.fingerprint) == 0 ||
                   error_set(error, ERROR_FORMAT, "%s is not the disk %zu that the game had",
                             own->name, i + 1);
        } else if (search_for_disk(&wanted, options, about)) {
            done = game_file_add_disk(&game->file, disk_in(&found, wanted.fingerprint), error);
        } else {
            done = error_set(error, ERROR_MISSING,
                             "cannot find the disk %zu that the game had%s%s; --disk says where "
                             "the disks are now",
                             i + 1, name ? ", " : "", name ? name : "");
        }
    }
    game_file_free(&found);
    return done;
}

// The path of a TOS goes where a game's would.
static bool takes_tos(const char *path, void *context) {
    const Wanted *wanted = context;
    char fingerprint[FINGERPRINT_SIZE];
    snprintf(wanted->found->path, sizeof wanted->found->path, "%s", path);
    return fingerprint_tos(path, fingerprint) &&
           (!wanted->fingerprint || strcmp(fingerprint, wanted->fingerprint) == 0);
}

// The one that it had before, if that is still to be found.
static bool find_tos_again(Game *game, const Options *options, const json_t *about, Error *error) {
    GameFile found;
    Wanted wanted = {text_in(about, "tos_fingerprint"), &found};
    const char *old = text_in(about, "tos");
    bool is_found = !options->tos && old &&
                    (wanted.fingerprint ? try_places(&wanted, 0, takes_tos)
                                        : *old == '/' && takes_tos(old, &wanted));
    return find_tos(game, is_found ? found.path : options->tos, options->usual_tos, old != NULL,
                    error);
}

bool origin_set_up(Game *game, const Options *options, const json_t *about, Error *error) {
    game->model = (StModel){.ste = json_is_true(json_object_get(about, "ste")),
                            .mono = json_is_true(json_object_get(about, "mono")),
                            .one_drive = json_is_true(json_object_get(about, "one_drive"))};
    game->date = json_integer_value(json_object_get(about, "date"));
    game->saves = json_incref(json_object_get(about, "saves"));
    return (!game->saves || saves_check(game->saves, options->subject, error)) &&
           find_disks(game, options, about, error) && find_tos_again(game, options, about, error);
}
