// Writes a pack's files, and remembers a hash of each, to tell its own work from an artist's. The
// hash is on disk before the file is, so a tool that is killed still knows its files next time.
#pragma once

#include "art/bitmap.h"
#include "base/file.h"
#include "base/key_map.h"

#define ORIGINALS "originals"
#define CATALOGUE_FILE ORIGINALS "/catalogue.json"

typedef struct {
    const char *folder;
    KeyMap records;
    FILE *journal;
} Ledger;

typedef enum { FILE_ABSENT, FILE_OURS, FILE_EDITED } FileState;

// Borrows `folder`, and only reads. Close the ledger even if this fails.
bool ledger_read(Ledger *ledger, const char *folder, Error *error);
// Before anything is written. Clears away the drafts of a tool that was killed.
bool ledger_begin(Ledger *ledger, Error *error);
void ledger_close(Ledger *ledger);

// Names are within the folder, and at most one folder deep.
FileState ledger_state(const Ledger *ledger, const char *name);
// These replace whatever is there, in one step.
bool ledger_write_png(Ledger *ledger, const char *name, const Bitmap *bitmap, Error *error);
bool ledger_write(Ledger *ledger, const char *name, const void *bytes, size_t size, Error *error);

// A path for a passing file, which ledger_close removes.
bool ledger_draft_path(const Ledger *ledger, char path[PATH_MAX], const char *name, Error *error);

uint64_t name_key(const char *name);
