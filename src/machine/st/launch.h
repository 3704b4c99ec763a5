// A private folder for Hatari, its command line, and all that it is to find in the mailbox.
//
// The folder is Hatari's home, which keeps the user's own configuration out, and holds a program's
// drive C:.
#pragma once

#include "base/temp_folder.h"
#include "machine/st/hatari.h"
#include "machine/st/storage.h"

typedef struct {
    TempFolder home;
    Storage storage;
    char game[64], disks[2][DISK_PATH_SIZE], ram[16], sound_rate[16]; // for the arguments
    const char *arguments[80];                                        // ends with NULL
} Launch;

// Both must start zeroed, and the launch be cleaned up even if this fails.
bool launch_prepare(Launch *launch, const HatariOptions *options, Mailbox *mailbox, Error *error);
void launch_clean_up(Launch *launch);
