// A game, read whole. Machines run a copy, so the user's file is never written.
#pragma once

#include "machine/game_part.h"

enum { LARGEST_GAME = 64 << 20 };

typedef struct {
    char path[PATH_MAX];
    Buffer archive;                     // the file, if it is a ZIP or gzipped
    char name[PATH_MAX];                // the path, and in a ZIP that of the game inside
    Buffer contents;                    // the program, the cartridge, or the first disk
    char fingerprint[FINGERPRINT_SIZE]; // the SHA-1 of the contents, as sha1sum prints it
    Buffer disks;                       // GameParts: all of them, in order
    Buffer data;                        // GameParts: what lies beside it in a ZIP
    char folder[PATH_MAX];              // where a program that is in no ZIP lies; otherwise empty
    // The boot folder's name, if a program is in one. `data` and `folder` are then of the one
    // above.
    char subfolder[NAME_MAX + 1];
    // No game was found in the ZIP. Its contents are the ZIP itself, which a core may take.
    bool is_whole_archive;
} GameFile;

// Free the game even if these fail.
bool game_file_read(GameFile *game, const char *path, Error *error);
// As if `bytes` had been read from a file of this name, with nothing beside it. It takes them over.
bool game_file_take(GameFile *game, const char *path, Buffer *bytes, Error *error);
bool game_file_add_disk(GameFile *game, const GamePart *disk, Error *error);
// A disk, or a ZIP of them.
bool game_file_add_disks(GameFile *game, const char *path, Error *error);
void game_file_free(GameFile *game);

bool game_file_is_program(const GameFile *game);
// Whether a program has other files beside it.
bool game_file_has_company(const GameFile *game);

static inline int game_file_disk_count(const GameFile *game) {
    return BUFFER_COUNT(game->disks, GamePart);
}
