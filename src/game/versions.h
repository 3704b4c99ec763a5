// The other versions of a save or a state. Those of FOLDER/NAME.ENDING lie in FOLDER/.earlier/NAME,
// as 1.ENDING, 2.ENDING and so on. Whoever changes them holds the lock.
#pragma once

#include "base/output.h"

#include <time.h>

// Of the earlier versions, so many of the newest stay, and of the rest the first of each day.
enum { VERSIONS_NEWEST_KEPT = 50 };

typedef enum {
    VERSION_EARLIER,  // it was the current one; only these are thinned out
    VERSION_APART,    // of a run that did not begin from the current one
    VERSION_IMPORTED, // another emulator's
    VERSION_EXPORTED,
    VERSION_KIND_COUNT,
} VersionKind;

typedef struct {
    int number; // from 1; it never changes, and is not used again
    VersionKind kind;
    time_t date;
} Version;

const char *version_kind_name(VersionKind kind);

// Makes the file's folder, and waits until no other Burnish is changing a file there. Returns a
// descriptor to close, or -1.
int versions_lock(const char *path, Error *error);

// Fills an empty buffer with Versions, the oldest first. Free it even if this fails.
bool versions_list(const char *path, Buffer *versions, Error *error);
bool version_path(char found[PATH_MAX], const char *path, Version version, Error *error);
// Gives a version of that kind the next number, and a place in which to be written.
bool versions_add(const char *path, Version *version, char place[PATH_MAX], Error *error);

// Keeps what is there as an earlier version, and then writes the file.
bool versions_replace(const char *path, const OutputKind *kind, const Buffer *bytes, Error *error);
// Makes a version the current one, in that way. This takes the lock itself.
bool versions_restore(const char *path, const OutputKind *kind, int number, Error *error);
// Keeps what is there as an earlier version, and then removes the file. This takes the lock too.
bool versions_retire(const char *path, Error *error);
// The highest number that there is, or 0.
int versions_newest(const char *path);
