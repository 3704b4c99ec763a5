// Groups images into figures: those that one thing on the screen has turned into one another.
// Zeroed, it is ready.
#pragma once

#include "tools/packtool/catalogue.h"

typedef struct {
    KeyMap poses; // the last piece of each identity
} Figures;

// False when memory runs out.
bool figures_note(Figures *figures, uint64_t id, Piece *piece);
void figures_free(Figures *figures);
// The same for all of a figure's poses: the first that was seen.
Piece *figure_of(Piece *piece);
// Its pixels that are not clear.
int count_solid(const Image *image);
// Whether they differ only in what was cut out with them, so that paint on one is found in the
// other.
bool are_one_pose(const Image *a, const Image *b);
