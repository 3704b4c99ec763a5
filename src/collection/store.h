// A small file of JSON in the user's folder, with named values in sections. Each change is written
// at once, over what another window may have changed meanwhile.
#pragma once

#include "base/file.h"

#include <jansson.h>

enum { STORE_VERSION = 1 };

typedef struct {
    const char *name;    // the file is NAME.json, and has its version as "burnish_NAME"
    char path[PATH_MAX]; // empty if nothing is written
    json_t *root;
} Store;

// The store can be used, and must be closed, even if this fails. A damaged file is then kept as an
// earlier version, and one from a later Burnish is left alone. Without `is_kept` it is in memory.
bool store_open(Store *store, const char *name, bool is_kept, Error *error);
void store_close(Store *store);

// Valid until the next change; NULL if there is none.
json_t *store_section(const Store *store, const char *section);
// Takes `value` over, and puts it last; NULL removes it. If this fails, it still holds until the
// store is closed.
bool store_set(Store *store, const char *section, const char *name, json_t *value, Error *error);

// A path may have any bytes, so it is stored as a file: URI. Free both with g_free; each is NULL
// if it is given none.
char *path_to_stored(const char *path);
char *path_from_stored(const char *stored);
