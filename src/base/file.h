// Reading whole files, and their names. output.h writes them.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

#include <limits.h>
#include <stdio.h>

enum { MOST_PATHS = 16 };

typedef struct {
    const char *items[MOST_PATHS];
    int count;
} PathList;

// Fills an empty `contents`, and puts a zero after the end that `size` does not count. A file of
// more than `limit` bytes is refused with ERROR_LIMIT. On failure there is nothing to free.
bool file_read(const char *path, size_t limit, Buffer *contents, Error *error);
bool file_holds(const char *path, const void *bytes, size_t size);
// Some editors begin a text with one; 0 if this has none.
size_t byte_order_mark_size(const char *text);

// "folder/name" in `path`.
bool path_join(char path[PATH_MAX], const char *folder, const char *name, Error *error);
// From the root. Its folder must exist. A link keeps its own name. Sets errno if it fails.
bool path_whole(char whole[PATH_MAX], const char *path);
// Compares in any letter case; `ending` includes its dot.
bool path_ends_with(const char *path, const char *ending);
// `endings` have no dots, and spaces between them. NULL is none.
bool path_ends_with_any(const char *path, const char *endings);
// From the last dot of the file's own name; empty if it has none.
const char *path_ending(const char *path);
// Whether a name leads to something within the folder that it is taken from.
bool path_stays_within(const char *name);
// A name within an archive, as ".\sprites//a.png", in its plain form: "sprites/a.png".
void path_tidy(char tidy[PATH_MAX], const char *name);
