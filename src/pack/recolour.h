// Lets painted art follow the game's palette.
//
// Each of its pixels is taken to be a mix of two of the indices that the game's image has nearby,
// plus what the artist added. The mix follows the palette exactly, and the addition dims with it.
// So a fade ends in black, a cycled colour leaves no fringe, and art that is a plain copy stays
// one. A pixel that is like no such mix follows the indices whose colours are nearest to its own,
// wherever they are, so that the game's pattern does not show through new paint.
#pragma once

#include "stream/image.h"

// `art` is direct, and `original` indexed and a whole number of times smaller. `made_for` has a
// colour for each index. All three return NULL when memory runs out.
const Image *recolour_analyse(const Image *art, const Image *original, const Colour *made_for);
// `mixes` is the result of that. Additions keep at most `presence`, of MIX_WHOLE.
const Image *recolour_apply(const Image *art, const Image *mixes, const Colour *made_for,
                            const Colour *wanted, int presence);
// The art's shape in one colour.
const Image *recolour_silhouette(const Image *art, Colour ink);

enum { DRIFT_BOTH_WAYS = 3 };

// A bit for whether any channel has fallen, and one for whether any has risen.
static inline int colour_drift(Colour from, Colour to) {
    int drift = 0;
    for (int shift = 0; shift < 24; shift += 8)
        drift |= ((to >> shift & 0xff) < (from >> shift & 0xff)) |
                 ((to >> shift & 0xff) > (from >> shift & 0xff)) << 1;
    return drift;
}
