// A player, the native game and an audit, joined up. A tick is a whole step.
#pragma once

#include "pilot/native_game.h"
#include "tools/pilot/audit.h"
#include "tools/pilot/pilot.h"

typedef struct {
    Source source;
    NativeGame *game;
    Buffer readings;
    Frame frame;
    Source *pilot;
    Audit *audit;
    Tick tick; // the last
} NativeFlight;

// `level` is as for native_start. `options` may be NULL.
void flight_start(NativeFlight *flight, uint32_t seed, int level, PlayerKind player,
                  const ModelOptions *options);
// Stops early at the end of the game or a stall. Aborts on an error.
const Debrief *flight_run(NativeFlight *flight, int steps);
void flight_free(NativeFlight *flight);
