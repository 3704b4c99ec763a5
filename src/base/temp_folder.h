// A private folder for passing files. One that a killed process has left is removed when the next
// is made in the same place.
#pragma once

#include "base/file.h"

// Zeroed, it is closed.
typedef struct {
    char path[PATH_MAX]; // absolute
    int lock;            // held for as long as the folder is in use
} TempFolder;

// `parent` is NULL for the system's folder of temporary files.
bool temp_folder_open(TempFolder *folder, const char *parent, Error *error);
// Removes all that is in it. Links go, and what they lead to stays.
void temp_folder_close(TempFolder *folder);
// Removes those in `parent` that are no longer in use.
void temp_folder_sweep(const char *parent);
