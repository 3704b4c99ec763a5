#include "game/origin.h"

#include "base/folders.h"
#include "game/places.h"

#include <sha1.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// A file that is looked for by its fingerprint.
typedef struct {
    const char *fingerprint;
    GameFile *found;
    const MachineKind *kind; // of firmware
} Wanted;

static json_t *name_of(const char *path) {
    return *path ? json_of_text(basename(path)) : json_null();
}

static bool try_places(Wanted *wanted, json_int_t first, bool (*takes)(const char *, void *)) {
    return places_try(wanted->fingerprint, (int)(first & INT16_MAX), takes, wanted);
}

void origin_note_game(Game *game, const char *path) {
    snprintf(game->path, sizeof game->path, "%s", path);
    game->place = places_note(game->setup.file.fingerprint, game->setup.name, path);
}

static void note_disks(const GameFile *file, int first, const char *path) {
    for (int i = first; i < game_file_disk_count(file); i++)
        places_note(BUFFER_ITEMS(file->disks, GamePart)[i].fingerprint, "", path);
}

bool origin_add_disks(Game *game, const char *path, Error *error) {
    int first = game_file_disk_count(&game->setup.file);
    if (!game_file_add_disks(&game->setup.file, path, error))
        return false;
    note_disks(&game->setup.file, first, path);
    return true;
}

// False unless the file has the size of a ROM, so that no other is ever read.
static bool fingerprint_firmware(const MachineKind *kind, const char *path,
                                 char fingerprint[FINGERPRINT_SIZE]) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           kind->may_be_firmware(status.st_size) && SHA1File(path, fingerprint);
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

void origin_describe(Game *game, const json_t *seed, const Past *past) {
    json_t *about = game->about = json_pack(
        "{ss ss so ss so so so so* so* sO*}", "made_by", "burnish " BURNISH_VERSION, "host",
        game->setup.kind->stored, "game", json_of_text(game->setup.name), "fingerprint",
        game->setup.file.fingerprint, "file", name_of(game->setup.file.path), FIRMWARE_NAME,
        name_of(game->setup.firmware), "profile", name_of(game->setup.profile), "seed",
        json_copy((json_t *)seed), "resumed", past ? past_to_json(past) : NULL, "saves",
        saves_are_empty(game->setup.saves) ? NULL : game->setup.saves);
    json_object_set_new(about, "emulator", json_of_text(game->machine->emulator));
    json_object_set_new(about, "display", json_string(display_name(game->machine->display)));
    char fingerprint[FINGERPRINT_SIZE];
    if (game->setup.firmware[0] &&
        fingerprint_firmware(game->setup.kind, game->setup.firmware, fingerprint)) {
        json_object_set_new(about, FIRMWARE_NAME "_fingerprint", json_string(fingerprint));
        places_note(fingerprint, "", game->setup.firmware);
    }
    if (game->setup.profile[0] && SHA1File(game->setup.profile, fingerprint)) {
        json_object_set_new(about, "profile_fingerprint", json_string(fingerprint));
        if (!game->unpacked.path[0])
            places_note(fingerprint, "", game->setup.profile);
    }
    describe_disks(&game->setup.file, about);
    if (game->place)
        json_object_set_new(about, "place", json_integer(game->place));
    json_object_update(about, game->setup.model);
    if (game_file_is_program(&game->setup.file) && !game->lacks_folder &&
        !game_file_has_company(&game->setup.file))
        json_object_set_new(about, "alone", json_true());
}

bool origin_unpack_game(Game *game, Checkpoint *checkpoint, Error *error) {
    const char *file = json_text_at(checkpoint->about, "file");
    const MachineKind *kind = machine_kind_of_recording(checkpoint->about);
    if (!json_text_at(checkpoint->about, "fingerprint") || !(file || kind))
        return error_set(error, ERROR_FORMAT, "%s does not say what game it is of",
                         game->config.subject);
    return game_file_take(&game->setup.file,
                          file ? basename(file)
                               : kind->guess_file_name(checkpoint->about, &checkpoint->game),
                          &checkpoint->game, error);
}

// Nothing is opened that is not named as a game is, whatever a file from elsewhere may say.
static bool may_follow(const char *stored_path) {
    return stored_path && path_ends_with_any(stored_path, GAME_FILES);
}

static bool read_if_a_game(const char *path, GameFile *file) {
    struct stat status;
    game_file_free(file);
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           game_file_read(file, path, &(Error){0});
}

static bool takes_game(const char *path, void *context) {
    const Wanted *wanted = context;
    return read_if_a_game(path, wanted->found) &&
           strcmp(wanted->found->fingerprint, wanted->fingerprint) == 0;
}

static bool search_for_game(Wanted *wanted, const json_t *about, bool trusts_path) {
    char own[PATH_MAX];
    const char *old = json_text_at(about, "file");
    return (trusts_path && may_follow(old) && *old == '/' && takes_game(old, wanted)) ||
           try_places(wanted, json_integer_value(json_object_get(about, "place")), takes_game) ||
           (own_path(own, OWN_GAME_FILE, &(Error){0}) && takes_game(own, wanted));
}

static bool read_named_game(const Wanted *wanted, const GameConfig *config, Error *error) {
    if (!game_file_read(wanted->found, config->game, error))
        return false;
    if (strcmp(wanted->found->fingerprint, wanted->fingerprint) != 0)
        return error_set(error, ERROR_FORMAT,
                         "%s is not the file that was recorded in %s, whose fingerprint is %s",
                         config->game, config->subject, wanted->fingerprint);
    places_note(wanted->fingerprint, "", config->game);
    return true;
}

bool origin_find_game(Game *game, const json_t *about, Error *error) {
    const GameConfig *config = &game->config;
    Wanted wanted = {json_text_at(about, "fingerprint"), &game->setup.file};
    const char *file = json_text_at(about, "file");
    if (!wanted.fingerprint)
        return error_set(error, ERROR_FORMAT,
                         "%s has no game to run: it was not made in an emulator", config->subject);
    if (config->game)
        return read_named_game(&wanted, config, error);
    return search_for_game(&wanted, about, true) ||
           error_set(error, ERROR_MISSING,
                     "cannot find %s as it was recorded; --game says where the game is now",
                     file ? file : "the game");
}

bool origin_find_folder(Game *game, const json_t *about, bool is_own, Error *error) {
    const GameConfig *config = &game->config;
    GameFile found = {0}, *file = &game->setup.file;
    Wanted wanted = {file->fingerprint, &found};
    game->place = (int)(json_integer_value(json_object_get(about, "place")) & INT16_MAX);
    if (config->game && strcmp(config->game, "none") == 0)
        return true;
    bool has_folder = game_file_is_program(file) && !file->archive.size;
    bool is_found = config->game
                        ? read_named_game(&wanted, config, error)
                        : (config->usual_game && takes_game(config->usual_game, &wanted)) ||
                              (has_folder && search_for_game(&wanted, about, is_own));
    if (is_found)
        origin_note_game(game, found.path);
    if (is_found && has_folder) {
        memcpy(file->folder, found.folder, sizeof file->folder);
        memcpy(file->subfolder, found.subfolder, sizeof file->subfolder);
        file->data = found.data;
        found.data = (Buffer){0};
    }
    game_file_free(&found);
    game->lacks_folder = has_folder && !is_found && !game->setup.title &&
                         !json_is_true(json_object_get(about, "alone"));
    return is_found || !config->game;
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
static bool search_for_disk(Wanted *wanted, const GameConfig *config, const json_t *about) {
    if (disk_in(wanted->found, wanted->fingerprint))
        return true;
    const json_t *old_paths = json_object_get(about, "disk_files");
    bool found = false;
    for (int i = 0; !found && i < config->disks.count; i++)
        found = takes_disk(config->disks.items[i], wanted);
    found = found || try_places(wanted, 0, takes_disk);
    for (size_t i = 0; !found && i < json_array_size(old_paths) && i < MOST_DISKS; i++) {
        const char *path = json_string_value(json_array_get(old_paths, i));
        found = may_follow(path) && takes_disk(path, wanted);
    }
    if (found)
        note_disks(wanted->found, 0, wanted->found->path);
    return found;
}

// A slip in a name is not to pass unnoticed just because the disk is found elsewhere.
static bool check_named_disks(const GameConfig *config, Error *error) {
    bool done = true;
    for (int i = 0; done && i < config->disks.count; i++) {
        GameFile named = {0};
        done = game_file_add_disks(&named, config->disks.items[i], error);
        game_file_free(&named);
    }
    return done;
}

static bool find_disks(Game *game, const json_t *about, Error *error) {
    const GameConfig *config = &game->config;
    const json_t *fingerprints = json_object_get(about, "disks");
    GameFile found = {0};
    bool done = check_named_disks(config, error);
    for (size_t i = 0; done && i < json_array_size(fingerprints); i++) {
        const char *old = json_string_value(json_array_get(fingerprints, i)),
                   *name =
                       json_string_value(json_array_get(json_object_get(about, "disk_names"), i));
        Wanted wanted = {old ? old : "", &found};
        if ((int)i < game_file_disk_count(&game->setup.file)) {
            const GamePart *own = &BUFFER_ITEMS(game->setup.file.disks, GamePart)[i];
            done = strcmp(own->fingerprint, wanted.fingerprint) == 0 ||
                   error_set(error, ERROR_FORMAT, "%s is not the disk %zu that the game had",
                             own->name, i + 1);
        } else if (search_for_disk(&wanted, config, about)) {
            done =
                game_file_add_disk(&game->setup.file, disk_in(&found, wanted.fingerprint), error);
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

// Its path goes where a game's would.
static bool takes_firmware(const char *path, void *context) {
    const Wanted *wanted = context;
    char fingerprint[FINGERPRINT_SIZE];
    snprintf(wanted->found->path, sizeof wanted->found->path, "%s", path);
    return fingerprint_firmware(wanted->kind, path, fingerprint) &&
           (!wanted->fingerprint || strcmp(fingerprint, wanted->fingerprint) == 0);
}

// The one that it had before, if that is still to be found.
static bool find_firmware_again(Setup *setup, const GameConfig *config, const json_t *about,
                                Error *error) {
    GameFile found;
    Wanted wanted = {json_text_at(about, FIRMWARE_NAME "_fingerprint"), &found, setup->kind};
    const char *old = json_text_at(about, FIRMWARE_NAME);
    bool is_found = !config->firmware && old &&
                    (wanted.fingerprint ? try_places(&wanted, 0, takes_firmware)
                                        : *old == '/' && takes_firmware(old, &wanted));
    return setup->kind->find_firmware(setup, is_found ? found.path : config->firmware,
                                      config->usual_firmware, old != NULL, error);
}

bool origin_set_up(Game *game, const json_t *about, Error *error) {
    Setup *setup = &game->setup;
    setup->model = json_object();
    for (const char *const *member = setup->kind->model_members; *member; member++)
        json_object_set(setup->model, *member, json_object_get(about, *member));
    setup->saves = json_incref(json_object_get(about, "saves"));
    return (!setup->saves || saves_check(setup->saves, game->config.subject, error)) &&
           find_disks(game, about, error) &&
           (!setup->kind->find_core || setup->kind->find_core(setup, about, error)) &&
           (!setup->kind->find_firmware || find_firmware_again(setup, &game->config, about, error));
}
