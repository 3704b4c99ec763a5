#include "machine/game_file.h"

#include "base/file.h"
#include "base/gzip.h"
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
    return count > 1 || game->subfolder[0];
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

static size_t stem_length(const char *name) {
    return path_ending(name) - basename(name);
}

// Where a disk stands among the spare kinds, from 1; 0 if it is not of one.
static size_t spare_rank(const char *name) {
    const MachineKind *kind = machine_kind_of_file(name);
    if (!kind || !path_ends_with_any(name, kind->spare_disks))
        return 0;
    return strcasestr(kind->spare_disks, path_ending(name) + 1) - kind->spare_disks + 1;
}

// How likely a file in a ZIP is to be its game. A game's own data may have any ending.
typedef enum { RANK_NONE, RANK_UNKNOWN, RANK_FOR_CORE, RANK_OWN } Rank;

static Rank rank_of(const GamePart *part) {
    const MachineKind *kind = machine_kind_of_file(part->name);
    if (kind)
        return kind->find_core ? RANK_FOR_CORE : RANK_OWN;
    bool is_text = !part->contents.size || !memchr(part->contents.bytes, 0, part->contents.size);
    return is_text || path_ends_with_any(part->name,
                                         "txt nfo pdf png jpg jpeg gif bmp sav srm rtc zip")
               ? RANK_NONE
               : RANK_UNKNOWN;
}

// Collections have the same game in several forms side by side.
static bool is_passed_over(const Buffer *list, const GamePart *part) {
    size_t rank = spare_rank(part->name), length = stem_length(part->name);
    for (int i = 0; rank && i < BUFFER_COUNT(*list, GamePart); i++) {
        const GamePart *rival = &BUFFER_ITEMS(*list, GamePart)[i];
        const char *other = rival->name;
        bool is_namesake = stem_length(other) == length &&
                           strncasecmp(basename(other), basename(part->name), length) == 0;
        if (rank_of(rival) == RANK_OWN &&
            (!is_disk(other) || (is_namesake && spare_rank(other) < rank)))
            return true;
    }
    return false;
}

// Returns the length of the path to the folder with the game's data, with its closing slash.
static size_t note_subfolder(GameFile *game, const char *path) {
    size_t length = basename(path) - path;
    const MachineKind *kind = machine_kind_of_file(game->name);
    const char *name = kind ? kind->boot_folder : NULL;
    size_t start = name && length > strlen(name) ? length - strlen(name) - 1 : length;
    if (start == length || !is_program(game->name) || (start && path[start - 1] != '/') ||
        strncasecmp(path + start, name, strlen(name)) != 0)
        return length;
    memcpy(game->subfolder, path + start, strlen(name));
    return start;
}

// RANK_NONE if there are only unknown files, and several of them.
static Rank best_rank(const Buffer *list) {
    Rank best = RANK_NONE;
    int unknown = 0;
    EACH(GamePart, part, *list) {
        Rank rank = rank_of(part);
        best = rank > best ? rank : best;
        unknown += rank == RANK_UNKNOWN;
    }
    return best == RANK_UNKNOWN && unknown > 1 ? RANK_NONE : best;
}

// The only program or cartridge, or the first disk. NULL, with an error, in doubt.
static const GamePart *choose(const Buffer *list, Rank rank, const char *path, Error *error) {
    const GamePart *parts = BUFFER_ITEMS(*list, GamePart), *chosen = NULL;
    for (int i = 0; i < BUFFER_COUNT(*list, GamePart); i++) {
        if (rank_of(&parts[i]) != rank || is_passed_over(list, &parts[i]))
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
    return chosen;
}

static bool sort_out(GameFile *game, const Buffer *list, Error *error) {
    Rank rank = best_rank(list);
    if ((game->is_whole_archive = rank == RANK_NONE)) {
        memcpy(game->name, game->path, sizeof game->name);
        return buffer_append(&game->contents, game->archive.bytes, game->archive.size) ||
               error_no_memory(error);
    }
    const GamePart *chosen = choose(list, rank, game->path, error);
    if (!chosen || !path_join(game->name, game->path, chosen->name, error))
        return false;
    size_t folder = note_subfolder(game, chosen->name);
    bool done = buffer_append(&game->contents, chosen->contents.bytes, chosen->contents.size) ||
                error_no_memory(error);
    for (int i = 0; done && i < BUFFER_COUNT(*list, GamePart); i++) {
        const GamePart *part = &BUFFER_ITEMS(*list, GamePart)[i];
        char name[PATH_MAX];
        if (is_disk(part->name) && rank_of(part) == rank && !is_passed_over(list, part))
            done = path_join(name, game->path, part->name, error) &&
                   add_disk(game, name, &part->contents, error);
        else if (is_program(chosen->name) && strncmp(part->name, chosen->name, folder) == 0)
            done = add_part(&game->data, part->name + folder, &part->contents, error);
        else if (!is_disk(chosen->name) && !is_program(chosen->name) && part != chosen)
            done = add_part(&game->data, part->name, &part->contents, error);
    }
    return done;
}

// Takes the ending off the name if it is that of a gzipped disk.
static bool is_gzipped_disk(char *name) {
    if (!path_ends_with(name, ".gz"))
        return false;
    char *dot = strrchr(name, '.');
    *dot = 0;
    if (!is_disk(name))
        *dot = '.';
    return !*dot;
}

static bool gunzip(GameFile *game, Error *error) {
    game->archive = game->contents;
    game->contents = (Buffer){0};
    return gzip_unpack(game->archive.bytes, game->archive.size, LARGEST_GAME, &game->contents) ||
           error_set(error, ERROR_FORMAT, "%s is damaged, or is no gzipped disk", game->path);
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
        done = (!is_gzipped_disk(game->name) || gunzip(game, error)) &&
               (!is_disk(game->name) || add_disk(game, game->name, &game->contents, error));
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
        game->folder[note_subfolder(game, game->folder)] = 0;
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
