// Which of a sheet's quads covers each pixel of the screen, and with what.
//
// The quads fall in two groups. Scenery is what comes before the first thing that moves over it;
// figures are the rest. What the hooks missed is drawn between the two, so a figure that moves
// uncovers it and passes in front of it.
#pragma once

#include "capture/sheet.h"
#include "stream/screen.h"

enum { COVER_NONE = UINT16_MAX };

// Unset where no quad lies.
typedef struct {
    uint16_t beneath; // the index under the lowest figure, or COVER_NONE if unknown
    Colour top;       // the owner's colour
    Colour scenery;   // the colour of the scenery alone; 0 where there is none
} CoverPixel;

// Pixels on which a quad lies topmost, and those of them that the picture does not have.
typedef struct {
    int shown, wrong;
} Tally;

typedef struct {
    Buffer owners;  // a uint16_t for each pixel of the screen: the topmost quad, or COVER_NONE
    Buffer pixels;  // a CoverPixel for each
    Buffer tallies; // a Tally for each quad
    Buffer dropped; // a bool for each quad: the picture shows that the game did not draw it so
    int first_figure;
} Cover;

// Lays the sheet, which may be NULL, over the screen. False when memory runs out.
bool cover_lay(Cover *cover, const Sheet *sheet, const Screen *screen);
void cover_free(Cover *cover);
// The first pixel from `at` on that has an owner, or else `end`.
int cover_next_owned(const Cover *cover, int at, int end);
