// The one way in which Burnish writes, replaces or deletes a file outside its temporary folders.
//
// The rule: it replaces only what it made itself, and only with a whole file that has reached the
// disk. docs/files.md lists every kind.
//
//     Output output;
//     if (!output_open(&output, "run.mp4", &video_kind, error))
//         return false;
//     fwrite(bytes, 1, size, output.stream);
//     return output_commit(&output, error);
#pragma once

#include "base/file.h"

#include <inttypes.h>

// For printf. Most seals hold their hash as this text.
#define SEAL_FORMAT "burnish:%016" PRIx64

// A kind of file, and how one is known for Burnish's own. With none of the three ways, no file is.
typedef struct {
    const char *stranger; // what a file that is not one is called, as in "it is not a video"

    // A format that only Burnish writes begins with this.
    const char *signature;
    // Any other ends with a seal: a hash of the rest, where the format allows a comment. A file
    // that was edited no longer fits its seal. This appends the ending, always of one size.
    void (*seal)(Buffer *ending, uint64_t hash);
    int sealed_over; // how many of the file's last bytes that ending takes the place of
    // Or the caller knows, as by a list of what it wrote.
    bool is_vouched_for;

    bool is_one_of_many; // they come in thousands, too many to wait for the disk after each
    // Even a part is of use, so it is written under a name that outlasts a crash: its own, or
    // while an older file has that, NAME.incomplete.ENDING.
    bool lasts_unfinished;
} OutputKind;

extern const OutputKind vouched_file;

typedef struct {
    FILE *stream; // NULL unless it is open
    int file;     // its descriptor, which outlasts it
    const OutputKind *kind;
    bool is_device;      // such as /dev/null or a pipe, which is written as it is
    char name[PATH_MAX]; // as the user gave it
    char path[PATH_MAX]; // whole, and without links
    char
        draft[PATH_MAX]; // where it lies meanwhile; empty if nowhere, so that a kill leaves nothing
} Output;

// output_open asks this too. Ask first where much work comes before the writing.
bool output_may_replace(const char *path, const OutputKind *kind, Error *error);
// One of the next three must follow, unless this fails.
bool output_open(Output *output, const char *path, const OutputKind *kind, Error *error);
// Discards the file if any write to it has failed.
bool output_commit(Output *output, Error *error);
// These do nothing for an output that is zeroed or closed.
void output_discard(Output *output);
// Keeps a file that lasts unfinished.
void output_leave(Output *output);

bool output_write(const char *path, const OutputKind *kind, const void *bytes, size_t size,
                  Error *error);
// The copy has the same date. `to` must be free.
bool output_copy(const char *from, const char *to, Error *error);
// Makes `to`, which must be free, a symbolic link.
bool output_link(const char *from, const char *to, Error *error);
// The caller vouches for the file. One that has gone already counts as removed.
bool output_remove(const char *path, Error *error);
// Makes the folders on the way to a file.
bool folder_make_for(const char *path, Error *error);
// Waits until no other Burnish has locked the folder of this file. Returns a descriptor, which
// holds the lock until it is closed, or -1.
int folder_lock_for(const char *path, Error *error);
