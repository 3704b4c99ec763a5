// The program's surroundings: its own files, the user's, the clock and signals.
#pragma once

#include "base/file.h"

// One of the program's own files: in the folder "runtime" beside it, or else where it is installed.
bool runtime_path(char path[PATH_MAX], const char *name, Error *error);
// An environment variable, or NULL if it is no absolute path, as the XDG specification has it.
const char *runtime_folder_from(const char *variable);
// A file in the user's folder for Burnish, which need not exist.
bool runtime_user_path(char path[PATH_MAX], const char *name, Error *error);

double runtime_now(void); // seconds, on CLOCK_MONOTONIC
void runtime_sleep_until(double time);

// Or the first file that is opened would take a closed stream's place, and get what is printed.
void runtime_fill_closed_streams(void);
// Ctrl-C and the like then only set a flag, so that a command can end in good order.
void runtime_catch_signals(void);
bool runtime_was_interrupted(void);
// False, with an error, once interrupted.
bool runtime_may_go_on(Error *error);
