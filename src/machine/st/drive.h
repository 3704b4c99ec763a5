// A folder that a game may write in, laid over one that it must not. It begins as links to the
// original's entries, which may be many and large; a link becomes a copy when it is to be written.
#pragma once

#include "base/output.h"

// For files in a temporary folder, such as a drive, that no link leads to.
extern const OutputKind drive_file_kind;

// Makes the folder, with a link to each entry of `original` that is not hidden.
bool drive_lay_over(const char *drive, const char *original, Error *error);
// If the path is a link to a folder, it becomes a folder that is laid over that one.
bool drive_open_folder(const char *path, Error *error);
// Call before `name` is written, made or removed. No link then leads to it. A file's contents are
// lost unless `keeps_contents`.
bool drive_claim(const char *drive, const char *name, bool keeps_contents, Error *error);
// Fills an empty buffer with each name that was claimed, perhaps many times, and its closing zero.
bool drive_claims(const char *drive, Buffer *names, Error *error);
