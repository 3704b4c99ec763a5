// Where the program's own files are, and the user's.
#pragma once

#include "base/file.h"

// One of the program's own files: in the folder "runtime" beside it, or else where it is installed.
bool own_path(char path[PATH_MAX], const char *name, Error *error);
// The same for a library or a program, which are installed elsewhere.
bool own_code_path(char path[PATH_MAX], const char *name, Error *error);
// An environment variable, or NULL if it is no absolute path, as the XDG specification has it.
const char *folder_from(const char *variable);
// A file in the user's folder for Burnish, which need not exist.
bool user_path(char path[PATH_MAX], const char *name, Error *error);
