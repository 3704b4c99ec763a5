// Learns which style of play pays in this part of the game.
#pragma once

#include "tools/explore/hands.h"

// Zeroed, it is ready.
typedef struct {
    double tries[STYLE_COUNT], gains[STYLE_COUNT]; // both fade with time
    double usual_variety, usual_gain;
} Coach;

Style coach_choose(const Coach *coach, uint64_t *dice);
void coach_learn(Coach *coach, Style style, int variety, bool harmed);
