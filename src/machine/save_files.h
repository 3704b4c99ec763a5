// The files in which other emulators keep a cartridge's battery: .sav or .srm, and .rtc for a
// clock.
#pragma once

#include "machine/game_file.h"
#include "machine/saves.h"

// Among the files of our own saves: the cartridge's RAM, as in a .sav file.
#define BATTERY_SAVE_NAME "cartridge.sav"

typedef struct {
    char name[PATH_MAX];
    Buffer bytes;
    struct timespec date; // 0 in a ZIP
} SaveFile;

// A clock's file is none.
bool path_names_a_save(const char *name);
bool save_file_read(SaveFile *source, const char *path, Error *error);
// False, with the reason, if it is in a form that cannot be read.
bool save_file_is_plain(const SaveFile *file, Error *remark);

// `sources` is a list of SaveFiles in these.
// Appends the saves and clocks beside `path` that are named after it or after `other`. One that
// cannot be read is told of in `found`, as a ForeignSave.
void save_files_beside(const char *path, const char *other, Buffer *sources, Buffer *found);
void save_files_inside(const GameFile *game, Buffer *sources);
// The latest, or NULL.
const SaveFile *save_files_clock(const Buffer *sources);
void save_files_free(Buffer *sources);
