// Which hardware sprites make up one figure, and which figure that was in the frame before.
//
// Figures are followed as wholes, by shape, art and heading. A slot only breaks ties, since games
// shuffle theirs.
#pragma once

#include "machine/gameboy/raster.h"

enum { MOST_FIGURES = 2 * MOST_SPRITES, MOST_PIECES = 2 * MOST_SPRITES, NO_FIGURE = -1 };

// A sprite as part of a figure.
typedef struct {
    Box box, ink;   // `ink` holds the pixels that are not transparent
    uint32_t art;   // a hash; 0 if there are none
    Point drift;    // how far it has moved within its figure
    int16_t figure; // its place in the tracker, or NO_FIGURE for a sprite that is all transparent
    uint16_t trial; // frames for which any drift parts it from a figure that it has only joined
    uint8_t slot;
} Piece;

typedef struct {
    uint64_t id;
    Point anchor;
    Point step;      // since the frame before
    Point heading;   // its step when anything last moved
    int age, rest;   // frames since it appeared, and since it last moved; they stop at 255
    int missed;      // frames for which it has not been seen
    Point lead;      // how far it has been led on meanwhile
    bool has_moved;  // from where it was last seen or led to, even by less than a pixel a frame
    bool is_guessed; // found with no piece that it had, and not just as it was expected
    bool blinks;     // it has been away and come back
    bool is_double;  // it stands where another was, in case that one has not really moved
    int company;     // steps that it has taken together with another that it touches
} Figure;

// Plain data. Zeroed, it stands before the first frame.
typedef struct {
    Piece pieces[MOST_PIECES];    // the frame's sprites in their order, and then those remembered
    Figure figures[MOST_FIGURES]; // some may have no pieces
    int piece_count, figure_count;
    uint64_t ids_given;
} Tracker;

// Goes on to a frame with these sprites. Returns whether any figure on the screen has moved.
bool tracker_follow(Tracker *tracker, const Sprite *sprites, int count);
// Moves those that are away to where they would be. Call it for game frames alone: between two, the
// timeline moves them.
void tracker_lead_on(Tracker *tracker);
