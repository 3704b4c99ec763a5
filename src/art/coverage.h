// Anti-aliased lettering, and other fine drawing in one ink on one paper. Its half-tones are no
// shapes of their own, but tell how much of a pixel is covered, so its edges are found from that.
#pragma once

#include "stream/quad.h"

typedef struct Samples Samples;

enum { COVERAGE_WINDOW = 2 * QUAD_CONTEXT_MARGIN + 1 };

// Where a pixel's two colours are in the window around it, row by row. Zeroed, it is no such pixel.
typedef struct {
    uint8_t dark, light;
} Inks;

// `*inks` becomes NULL if there is none. Otherwise it has an entry for each pixel within the
// margin; free it. False when memory runs out.
bool coverage_find(Samples context, Inks **inks);

enum { COVERAGE_TAPS = 5 };

// Paints one pixel from the colours of the five by five around it.
void coverage_paint(const Colour around[COVERAGE_TAPS * COVERAGE_TAPS], Colour dark, Colour light,
                    int scale, Colour *block, int stride);
