// Maps the wall clock to the game's time. Both are in seconds; it reads no clock itself.
#pragma once

#include <stdbool.h>

typedef struct {
    double wall, game; // one moment, on both clocks
    double rate;       // game seconds per wall second; 0 in a pause
    double sound_surplus;
    double speed; // the rate that is meant, outside a pause
} GameClock;

// Sound that is kept queued ahead of the device, against a late step.
#define SOUND_RESERVE 0.045
// How far the game may fall behind and still catch up.
#define MOST_LATENESS 0.1

GameClock game_clock_start(double wall, double game);
double game_clock_read(const GameClock *clock, double wall);
// Not in a pause.
double game_clock_wall_time(const GameClock *clock, double game);
void game_clock_pause(GameClock *clock, double wall, bool paused);

void game_clock_set_speed(GameClock *clock, double wall, double speed);

// The sound device has a crystal of its own. Rather than resample, the game follows that crystal,
// by at most half a percent. Call once a VBL with the seconds of sound still queued.
void game_clock_follow_sound(GameClock *clock, double wall, double queued);
// A game that has fallen a little behind catches up. One that is far behind starts afresh from
// where it is, so that lateness never builds on itself.
void game_clock_forgive(GameClock *clock, double wall, double game);
