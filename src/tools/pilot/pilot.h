// Plays a game through its joystick, from what the game's profile reads in RAM.
//
//     Source *flight = pilot_open(session, &(PilotOptions){.model = model}, error);
//     while (flight->next(flight, &(Input){0}, 0, &tick, error) == SOURCE_TICK)
//         audit_take(audit, &tick, error);
#pragma once

#include "stream/source.h"
#include "tools/pilot/model.h"
#include "tools/pilot/player.h"

typedef struct {
    Model *model; // the pilot takes it over, even if it fails to open
    PlayerKind player;
    uint64_t seed; // of the random player
    Input held;    // until the first decision
    bool ends;     // soon after a game has been won or lost, instead of starting another
} PilotOptions;

// The game's ticks, with the pilot's intent among their readings. As soon as the caller holds
// anything, the pilot lets go for good. Closing it leaves the game open.
Source *pilot_open(Source *game, const PilotOptions *options, Error *error);

// What a source from pilot_open will hold during the next VBL.
Input pilot_input(const Source *source);
