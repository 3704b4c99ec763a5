// Saves that come from other emulators, and go back to them. Each that passes is kept as a version,
// by which it is known again, so that one file is never taken for news twice.
#pragma once

#include "base/listener.h"
#include "machine/saves.h"

// Returns a new reference to the saves that the game is to start from: `own`, unless one of `found`
// (ForeignSaves) is new and was written later. The listener hears of each that is new. With
// `keeps`, the file at `path` and its versions are brought up to date. `path` may be empty.
json_t *foreign_saves_adopt(const char *path, bool keeps, json_t *own, const Buffer *found,
                            const Listener *listener);

// Makes it the current save, whatever its age.
bool foreign_save_import(const char *path, const ForeignSave *save, Error *error);
// Writes `bytes`, which read as `save`, to the file that `save` names. `present` is what that file
// reads as now, or NULL; it is replaced only if it is an earlier export.
bool foreign_save_export(const char *path, const Buffer *bytes, const ForeignSave *save,
                         const ForeignSave *present, Error *error);
