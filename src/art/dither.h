// Finds dither, and the tone that it stands for.
//
// It is judged at each junction of four pixels, from the six by six around it. Those lie within a
// context's margin for all four, so the pieces of a picture agree.
#pragma once

#include "base/buffer.h"
#include "stream/quad.h"

typedef struct Samples Samples;

enum { DITHER_WINDOW = 2 * QUAD_CONTEXT_MARGIN, BLEND_COLOURS = 4, BLEND_WHOLE = 128 };

typedef enum { DITHER_TONE, DITHER_PATTERN } DitherStyle;

// A mixture that holds no colours, so that it follows a fade. Zeroed, it is none.
typedef struct {
    uint8_t
        corners; // a bit for each of the junction's pixels that is of this dither, by its corner
    uint8_t strength;               // 0 leaves the pattern, and BLEND_WHOLE gives the plain tone
    uint8_t places[BLEND_COLOURS];  // in the window, row by row
    uint8_t weights[BLEND_COLOURS]; // they add up to BLEND_WHOLE
} Blend;

// Two dithers may meet.
typedef struct {
    Blend blends[2];
} Junction;

// Zeroed, it is that of an image without any.
typedef struct {
    uint32_t *numbers; // of each corner of a pixel within the margin, row by row
    Buffer junctions;  // by those numbers. The first has no blends
} Dither;

// False when memory runs out. Free it either way.
bool dither_find(Samples context, Dither *dither);
void dither_free(Dither *dither);

// NULL unless the pixel that has this corner at the junction is dither.
static inline const Blend *junction_blend(const Junction *junction, int corner) {
    return junction->blends[0].corners >> corner & 1   ? &junction->blends[0]
           : junction->blends[1].corners >> corner & 1 ? &junction->blends[1]
                                                       : NULL;
}
