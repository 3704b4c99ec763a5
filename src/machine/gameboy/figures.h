// A tracker's figures as quads, each with one image made of all its sprites.
#pragma once

#include "machine/gameboy/tracker.h"
#include "stream/command.h"

// Zeroed but for the first three, it is ready. The steps below are taken in their order.
typedef struct {
    CommandList *commands;
    const Raster *raster;
    const Tracker *tracker;
    Box swept[2 * MOST_SPRITES]; // where the quads so far are, or may soon be
    int swept_count;
    uint8_t painted[LCD_HEIGHT][LCD_WIDTH]; // the topmost index among them
} FigurePainter;

// Figures that the tiles' colours 1 to 3 hide, wholly or in part.
void figures_add_behind(FigurePainter *painter);
// The rest, and those parts of the former that are not hidden so.
void figures_add_in_front(FigurePainter *painter);
// Where the sprites of two figures interleave, no order of the two is right. This adds the pixels
// that are then wrongly covered, as a quad that moves with their figure.
void figures_add_patches(FigurePainter *painter);
// A figure that blinks keeps its place, as a quad of no size, so that it moves while it is shown.
void figures_add_absent(FigurePainter *painter);
