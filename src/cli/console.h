// The terminal. Results go to standard output, and all else to standard error.
#pragma once

#include "base/report.h"

// Call first. Ctrl-C and the like then only stop a job in good order, through the listener.
void console_open(void);

// Prints notes. Of progress, a terminal gets one line that changes, and a log a line now and then.
extern const Listener console_listener;
// From now on, the end of each stage is shown however soon it comes.
void console_show_stage_ends(void);
void console_note(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Its text goes to standard output, or with `as_json` nowhere. NULL on failure.
FILE *console_open_text(bool as_json);
// Clears the line of progress.
void console_settle(void);
