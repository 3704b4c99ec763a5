// Which pieces belong together, by touch.
#pragma once

#include "machine/gameboy/matching.h"

// Adds a figure with a new identity, anchored at the piece, and returns its place.
int grouping_add_figure(Tracker *tracker, const Piece *piece, Point step);
// Gives each new piece a figure, divides figures that have come apart, and joins those that have
// long moved as one.
void grouping_settle(Tracker *tracker);
