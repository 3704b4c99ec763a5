// Runs a game without a window, and reports fidelity, coverage and motion.
#pragma once

#include "game/game.h"
#include "motion/timeline.h"

typedef struct {
    GameConfig game;
    MotionMode motion;
    bool logs_motion;
    const char *coverage, *worst; // pictures to write, or NULL
} CheckConfig;

// Fails, with its result, if any frame is not exact.
bool check_game(const CheckConfig *config, Report *report, Error *error);
