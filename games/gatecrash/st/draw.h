// Turns the game's display list into pixels.
#pragma once

#include "logic/game.h"

// Fills the whole draw buffer, and the palette that goes with it.
void draw_frame(const Game *game);

void stars_draw(const Starfield *field);
