// Where Burnish, RetroArch and the distributions keep cores and what goes with them.
#pragma once

#include "base/file.h"
#include "base/phrase.h"

typedef enum { FOLDERS_OF_CORES, FOLDERS_OF_INFO, FOLDERS_OF_FIRMWARE } FolderPurpose;

typedef struct {
    char path[PATH_MAX];
} Folder;

// A new list of Folders, Burnish's own first. They need not exist.
Buffer core_folders(FolderPurpose purpose);
// Reads a line such as `key = "value"`, as RetroArch's files have them. Empty if there is none.
Phrase config_value(const Buffer *text, const char *key);
// An empty buffer if the file cannot be read.
Buffer config_read(const char *folder, const char *name);
