// The ST's disks and its drive C:, which are the game's own with its saves laid over them.
#pragma once

#include "machine/game_file.h"
#include "machine/saves.h"
#include "machine/st/protocol.h"

typedef struct {
    char key[FINGERPRINT_SIZE + 16]; // in the saves
    Buffer original;                 // as media_unpack_disk gives it
    bool is_pasti;
} StoredDisk;

typedef struct {
    StoredDisk disks[MOST_DISKS];
    int disk_count;
    bool has_pasti;
    char drive[PATH_MAX], original[PATH_MAX]; // empty for a game that starts from a disk
} Storage;

// Into a zeroed storage, which must be freed even if this fails.
bool storage_read_disks(Storage *storage, const GameFile *game, Error *error);
// For a program. Here and below, `saves` has been checked, or is NULL.
bool storage_lay_out_drive(Storage *storage, const GameFile *game, const char *home,
                           const StModel *model, const json_t *saves, Error *error);
bool storage_fill_disks(const Storage *storage, const json_t *saves, Disks *disks, Error *error);
// A new reference, or NULL on failure.
json_t *storage_saves(const Storage *storage, const Disks *disks, Error *error);
void storage_free(Storage *storage);
