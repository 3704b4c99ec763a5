// The ST's disks and its drive C:, which are the game's own with its saves laid over them.
#pragma once

#include "machine/game_file.h"
#include "machine/saves.h"
#include "machine/st/protocol.h"

typedef struct {
    char key[FINGERPRINT_SIZE + 16]; // in the saves
    Buffer original;                 // its sectors
} StoredDisk;

typedef struct {
    StoredDisk disks[MOST_DISKS];
    int disk_count;
    char drive[PATH_MAX], original[PATH_MAX]; // empty for a game that starts from a disk
} Storage;

// Into a zeroed storage, which must be freed even if this fails. `program` is the name that a
// program gets on drive C:, or NULL for a disk. `saves` has been checked, or is NULL.
bool storage_lay_out(Storage *storage, const GameFile *game, const char *home, const char *program,
                     const json_t *saves, Error *error);
bool storage_fill_disks(const Storage *storage, const json_t *saves, Disks *disks, Error *error);
// A new reference, or NULL on failure.
json_t *storage_saves(const Storage *storage, const Disks *disks, Error *error);
void storage_free(Storage *storage);
