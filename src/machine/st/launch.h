// A private folder for Hatari, and its command line.
//
// The folder is Hatari's home, which keeps the user's own configuration out, and holds a program's
// drive C:.
#pragma once

#include "base/temp_folder.h"
#include "machine/st/hatari.h"
#include "machine/st/storage.h"

typedef struct {
    TempFolder home;
    char game[64]; // as Hatari sees it
    Storage storage;
    json_t *saves; // that the run begins with, or NULL
    Carried carried;
    const char *arguments[64]; // ends with NULL
} Launch;

// The launch must start zeroed, and be cleaned up even if this fails.
bool launch_prepare(Launch *launch, const HatariOptions *options, Error *error);
// Appends the state that Hatari has just saved in the folder.
bool launch_collect_state(const Launch *launch, const Mailbox *mailbox, Buffer *state,
                          Error *error);
void launch_clean_up(Launch *launch);
