// Whole files, and files that appear complete or not at all.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

#include <limits.h>
#include <stdio.h>

// Fills an empty `contents`, and puts a zero after the end that `size` does not count. A file of
// more than `limit` bytes is refused with ERROR_LIMIT. On failure there is nothing to free.
bool file_read(const char *path, size_t limit, Buffer *contents, Error *error);
bool file_write(const char *path, const void *bytes, size_t size, Error *error);
// Some editors begin a text with one; 0 if this has none.
size_t byte_order_mark_size(const char *text);

// "folder/name" in `path`.
bool path_join(char path[PATH_MAX], const char *folder, const char *name, Error *error);
// Makes the folders on the way to a file.
bool folder_make_for(const char *path, Error *error);
// With all that is in it. Links go, and what they point to stays.
bool folder_remove(const char *folder);
// Compares in any letter case; `ending` includes its dot.
bool path_ends_with(const char *path, const char *ending);

// A file that is written beside its target and renamed over it when whole.
typedef struct {
    FILE *stream;
    char path[PATH_MAX], temporary[PATH_MAX];
} DraftFile;

bool draft_open(DraftFile *draft, const char *path, Error *error);
// Closes the draft, and discards it if any write to it failed.
bool draft_commit(DraftFile *draft, Error *error);
void draft_discard(DraftFile *draft);
