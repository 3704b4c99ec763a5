// Writes a pack's files, and remembers a hash of each, to tell its own work from an artist's. The
// hash is on disk before the file is, so a tool that is killed still knows its files next time.
#pragma once

#include "art/bitmap.h"
#include "base/key_map.h"

#define ORIGINALS "originals"
#define CATALOGUE_FILE ORIGINALS "/catalogue.json"

typedef struct {
    const char *folder;
    KeyMap records;
    bool has_unsorted, journal_is_foreign;
    FILE *journal;
} Ledger;

typedef enum {
    FILE_ABSENT,
    FILE_OURS,     // the tools can make it again
    FILE_IMPORTED, // the tools cut it from a sheet of the artist's
    FILE_UNSORTED, // one of those two: the first version of the journal does not say which
    FILE_EDITED,
} FileState;

// Borrows `folder`, and only reads. Close the ledger even if this fails.
bool ledger_read(Ledger *ledger, const char *folder, Error *error);
// Before anything is written.
bool ledger_begin(Ledger *ledger, Error *error);
void ledger_close(Ledger *ledger);

// Names are within the folder, and at most one folder deep.
FileState ledger_state(const Ledger *ledger, const char *name);
// Also gives the hash of a file that the tools wrote.
FileState ledger_examine(const Ledger *ledger, const char *name, uint64_t *hash);
// Says which an unsorted file is.
void ledger_sort(Ledger *ledger, const char *name, FileState state);
// These replace whatever is there, in one step. `state` is FILE_OURS or FILE_IMPORTED.
bool ledger_write_png(Ledger *ledger, const char *name, const Bitmap *bitmap, FileState state,
                      Error *error);
bool ledger_write(Ledger *ledger, const char *name, const void *bytes, size_t size, Error *error);
// Removes the file only if it is FILE_OURS.
bool ledger_remove(const Ledger *ledger, const char *name, Error *error);

uint64_t name_key(const char *name);
// The caller frees the bytes, if this succeeds. `name` is for messages.
bool png_in_memory(const Bitmap *bitmap, const char *name, char **bytes, size_t *size,
                   Error *error);
