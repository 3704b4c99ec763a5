// Takes a live game back in time. What was shown is played backwards from a tape, so the emulator
// has to go back only once, at the end: to a snapshot, and from there with the same inputs.
//
//     rewinder_follow(&rewinder, &game, &tick, error);    // after each tick
//     if (rewinder_begin(&rewinder, &game)) {
//         rewinder_next(&rewinder, &tick, error);         // for as long as the player wants
//         rewinder_end(&rewinder, &game, error);
//     }
#pragma once

#include "game/game.h"
#include "game/tape.h"

enum { SECONDS_BETWEEN_MARKS = 3, REWINDER_MARKS = 22 }; // so it reaches a minute back
enum { CLIP_SECONDS = 30 }; // the tape has so many, even where the game cannot go back

// Zeroed, it has nothing to go back to.
typedef struct {
    Tape tape;
    GameMark marks[REWINDER_MARKS]; // the oldest first
    int mark_count;
    double mark_time; // of the newest
    Tick last;        // the game's, of which only the time and the VBL last
    double vbl_length;

    bool is_running;
    uint32_t vbl, oldest_vbl; // the one on show, and the last that can be
    uint32_t ticks, first_step;
    Tick tick; // its frames are retained
} Rewinder;

bool rewinder_follow(Rewinder *rewinder, Game *game, const Tick *tick, Error *error);
// False if the game cannot go back at all. It is then left as it was.
bool rewinder_begin(Rewinder *rewinder, Game *game);
// As a source's `next`. Time runs on in these ticks, while their frames go back.
bool rewinder_next(Rewinder *rewinder, Tick *tick, Error *error);
// The game goes on from what is on show.
bool rewinder_end(Rewinder *rewinder, Game *game, Error *error);
// The VBL that was CLIP_SECONDS ago.
uint32_t rewinder_clip_start(const Rewinder *rewinder);
void rewinder_free(Rewinder *rewinder);
