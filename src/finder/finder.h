// Finds scrolling layers and figures in a game's pictures, and gives them as quads. It knows no
// machine and no game. docs/pictures.md tells how it works.
//
//     finder_show(finder, picture);             // for each game frame
//     finder_foresee(finder, pictures, count);  // with those to come, if any are known
//     finder_draw(finder, &canvas, blank, cameras);
//
// A picture is analysed with the one after it. Those that are foreseen are analysed at once, and
// not again when they come true.
#pragma once

#include "finder/cells.h"
#include "finder/picture.h"
#include "stream/source.h"

typedef struct Finder Finder;

// NULL when memory runs out, which is also what false means here.
Finder *finder_create(void);
// Accepts NULL.
void finder_destroy(Finder *finder);

// Forgets all that it has seen.
void finder_forget(Finder *finder);
// With NULL there is no picture, and the next is a cut.
bool finder_show(Finder *finder, Picture *picture);
// Returns for how many of the pictures it can give places, or -1 when memory runs out. It analyses
// only a few in one call, so that no call takes long.
int finder_foresee(Finder *finder, Picture *const *pictures, int count);

// These two come after finder_foresee. Both add to the cameras.
// Appends the picture on show. `blank` is a colour that needs no drawing at the back, or 0.
bool finder_draw(Finder *finder, Canvas *canvas, Colour blank, Camera cameras[FRAME_MAX_CAMERAS]);
// Appends quads of no size, which say where the figures are in a picture to come, counted from 0.
bool finder_place(const Finder *finder, int ahead, Buffer *quads,
                  Camera cameras[FRAME_MAX_CAMERAS]);
