// Finds the figures of one frame again among the pieces of the next.
#pragma once

#include "machine/gameboy/tracker.h"

#include <stdlib.h>

typedef struct {
    bool found;
    Point way;     // since it was last seen
    bool doubtful; // it may well be another thing, shown in turns with this one
    bool guessed;  // as in Figure
    bool redrawn;  // it has kept none of its art
} Find;

typedef struct {
    Find finds[MOST_FIGURES];   // for each earlier figure
    bool is_found[MOST_PIECES]; // for each earlier piece
    int earlier[MOST_SPRITES];  // for each new piece, the one whose place it has, or -1
} Matching;

enum { LONGEST_SURPRISE = 16 }; // pixels from where a figure was, or was heading

void match_figures(Matching *matching, const Tracker *before, const Piece *pieces, int count);

static inline Point way_between(const Piece *from, const Piece *to) {
    return (Point){to->box.left - from->box.left, to->box.top - from->box.top};
}
