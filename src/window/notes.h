// The last few things that a profile has printed, for the window.
#pragma once

#include "base/phrase.h"

#include <stdbool.h>

enum { MOST_NOTES = 4 };

// Zeroed, it is empty.
typedef struct {
    Phrase lines[MOST_NOTES]; // the oldest first
    int count;
} Notes;

// A hook often says the same in every frame, so this is false for a note that is still there.
bool notes_add(Notes *notes, const char *text);
