#include "machine/game_file.h"

#include "base/file.h"
#include "machine/kinds.h"

#include <dirent.h>
#include <sha1.h>
#include <stdlib.h>
#include <string.h>

static bool is_disk(const char *name) {
    const MachineKind *kind = machine_kind_of_file(name);
    return kind && path_ends_with_any(name, kind->disks);
}

static bool is_program(const char *name) {
    const MachineKind *kind = machine_kind_of_file(name);
    return kind && path_ends_with_any(name, kind->programs);
}

// Collections often give a ZIP the name of the game in it.
static bool is_zip(const char *name, const Buffer *bytes) {
    return path_ends_with(name, ".zip") || (bytes->size > 4 && !memcmp(bytes->bytes, "PK\3\4", 4));
}

bool game_file_is_program(const GameFile *game) {
    return is_program(game->name);
}

bool game_file_has_company(const GameFile *game) {
    DIR *entries = opendir(game->folder);
    int count = BUFFER_COUNT(game->data, GamePart);
    for (const struct dirent *entry; entries && count < 2 && (entry = readdir(entries));)
        count += entry->d_name[0] != '.';
    if (entries)
        closedir(entries);
    return count > 1;
}

static bool add_part(Buffer *parts, const char *name, const Buffer *contents, Error *error) {
    GamePart part = {0};
    snprintf(part.name, sizeof part.name, "%s", name);
    SHA1Data(contents->bytes, contents->size, part.fingerprint);
    if (buffer_append(&part.contents, contents->bytes, contents->size) &&
        buffer_append(parts, &part, sizeof part))
        return true;
    buffer_free(&part.contents);
    return error_no_memory(error);
}

static bool add_disk(GameFile *game, const char *name, const Buffer *contents, Error *error) {
    if (game_file_disk_count(game) == MOST_DISKS)
        return error_set(error, ERROR_LIMIT, "a game has at most %d disks, and %s is one more",
                         MOST_DISKS, name);
    return add_part(&game->disks, name, contents, error);
}

// The only program or cartridge, or the first disk. NULL, with an error, if none is or in doubt.
static const GamePart *choose(const Buffer *list, const char *path, Error *error) {
    const GamePart *parts = BUFFER_ITEMS(*list, GamePart), *chosen = NULL;
    for (int i = 0; i < BUFFER_COUNT(*list, GamePart); i++) {
        if (!machine_kind_of_file(parts[i].name))
            continue;
        // A game's web version often has the very same cartridge again.
        if (chosen && !is_disk(chosen->name) && chosen->contents.size == parts[i].contents.size &&
            memcmp(chosen->contents.bytes, parts[i].contents.bytes, chosen->contents.size) == 0)
            continue;
        if (chosen && !(is_disk(chosen->name) && is_disk(parts[i].name))) {
            error_set(error, ERROR_FORMAT,
                      "%s holds both %s and %s; unpack it, and name the one to start", path,
                      chosen->name, parts[i].name);
            return NULL;
        }
        chosen = chosen ? chosen : &parts[i];
    }
    if (!chosen)
        error_set(error, ERROR_FORMAT, "%s holds no game: no " GAME_IN_ZIP_TEXT, path);
    return chosen;
}

static bool sort_out(GameFile *game, const Buffer *list, Error *error) {
    const GamePart *chosen = choose(list, game->path, error);
    if (!chosen || !path_join(game->name, game->path, chosen->name, error))
        return false;
    size_t folder = basename(chosen->name) - chosen->name;
    bool done = buffer_append(&game->contents, chosen->contents.bytes, chosen->contents.size) ||
                error_no_memory(error);
    for (int i = 0; done && i < BUFFER_COUNT(*list, GamePart); i++) {
        const GamePart *part = &BUFFER_ITEMS(*list, GamePart)[i];
        char name[PATH_MAX];
        if (is_disk(part->name))
            done = path_join(name, game->path, part->name, error) &&
                   add_disk(game, name, &part->contents, error);
        else if (is_program(chosen->name) && strncmp(part->name, chosen->name, folder) == 0)
            done = add_part(&game->data, part->name + folder, &part->contents, error);
        else if (!is_disk(chosen->name) && !is_program(chosen->name) && part != chosen)
            done = add_part(&game->data, part->name, &part->contents, error);
    }
    return done;
}

bool game_file_take(GameFile *game, const char *path, Buffer *bytes, Error *error) {
    *game = (GameFile){0};
    snprintf(game->path, sizeof game->path, "%s", path);
    bool done;
    if (is_zip(path, bytes)) {
        Buffer parts = {0};
        game->archive = *bytes;
        done = game_parts_unzip(&parts, bytes, path, error) && sort_out(game, &parts, error);
        game_parts_free(&parts);
    } else {
        game->contents = *bytes;
        memcpy(game->name, game->path, sizeof game->name);
        done = !is_disk(path) || add_disk(game, path, bytes, error);
    }
    *bytes = (Buffer){0};
    SHA1Data(game->contents.bytes, game->contents.size, game->fingerprint);
    return done;
}

bool game_file_read(GameFile *game, const char *path, Error *error) {
    Buffer bytes = {0};
    *game = (GameFile){0};
    if (!file_read(path, LARGEST_GAME, &bytes, error) || !game_file_take(game, path, &bytes, error))
        return false;
    if (game_file_is_program(game) && !game->archive.size && realpath(path, game->folder))
        *basename(game->folder) = 0;
    return true;
}

bool game_file_add_disk(GameFile *game, const GamePart *disk, Error *error) {
    return add_disk(game, disk->name, &disk->contents, error);
}

bool game_file_add_disks(GameFile *game, const char *path, Error *error) {
    GameFile more;
    bool done =
        game_file_read(&more, path, error) &&
        (more.disks.size || error_set(error, ERROR_FORMAT,
                                      "%s is not a disk: a " DISK_TEXT ", or a ZIP of them", path));
    for (int i = 0; done && i < game_file_disk_count(&more); i++)
        done = game_file_add_disk(game, &BUFFER_ITEMS(more.disks, GamePart)[i], error);
    game_file_free(&more);
    return done;
}

void game_file_free(GameFile *game) {
    buffer_free(&game->archive);
    buffer_free(&game->contents);
    game_parts_free(&game->disks);
    game_parts_free(&game->data);
}
