// What the page plays: a recording, or Gatecrash.
#pragma once

#include "presenter/presenter.h"

typedef struct Show Show;

struct Show {
    Presenter *presenter;           // has a frame
    const char *game, *fingerprint; // either may be NULL
    double time;                    // what is shown now, in seconds from power-on
    bool ended;

    // Only a recording has these.
    const json_t *about;
    uint32_t first_vbl, vbl, last_vbl;
    double first_time, last_time;
    // Starts the presenter afresh, with its art too unless a glimpse will do.
    bool (*seek)(Show *show, uint32_t vbl, bool glimpse, Error *error);

    // Goes on to `time`, and hands the page its sound on the way.
    bool (*run_until)(Show *show, double time, uint32_t buttons, Error *error);
    // A line about the state of play.
    void (*describe)(const Show *show, char *text, size_t room);
    void (*close)(Show *show);
};

Show *recording_show_open(const char *path, MotionMode motion, Error *error);
Show *gatecrash_show_open(MotionMode motion, Error *error);
// It presses fire until a game has begun, unless one is being played.
void gatecrash_show_start_game(Show *show);
