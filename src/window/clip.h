// Makes videos of the last half minute in the current folder, on threads that give way to the game.
#pragma once

#include "annotate/painter.h"
#include "base/phrase.h"
#include "game/tape.h"

enum { MOST_CLIPS = 4 };

typedef struct Clip Clip;

// Zeroed, it is idle.
typedef struct {
    Clip *items[MOST_CLIPS]; // the oldest first
    int count;
} Clips;

// Takes over what is on the tape, from `first_vbl` on, and copies the rest.
bool clips_add(Clips *clips, Tape *tape, uint32_t first_vbl, const json_t *about,
               const PictureConfig *picture, Error *error);
// What to tell the user, once, when a video is done; otherwise nothing.
Phrase clips_poll(Clips *clips);
// Of the oldest.
int clips_percent_done(const Clips *clips);
// Gives up those that are not done.
void clips_close(Clips *clips);
