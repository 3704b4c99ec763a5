// Draws blits on a few rows of the canvas, which stay in the processor's cache from first to last.
// Different bands may be drawn at the same time.
#pragma once

#include "render/cpu_digest.h"
#include "render/cpu_sampler.h"

enum { BAND_ROWS = 32, BATCH_BLITS = 2048, BAND_SCRATCH_ROWS = SAMPLER_ROWS + 1 };

// A bit for each of up to 64 equal columns of the canvas.
typedef uint64_t Columns;

typedef struct {
    Bitmap pixels;   // at most BAND_ROWS rows, as wide as the canvas
    int top;         // the canvas's row that is its first
    uint8_t *hidden; // a byte for each pixel; needed only if a blit writes depth
    Box hidden_box;  // holds this picture's pixels that wrote depth
    Colour ground;   // the last colour to fill the whole band
    Columns soiled;  // where it may no longer show, from picture to picture
} Band;

typedef struct {
    int count;
    Blit blits[BATCH_BLITS];
    const Digest *digests[BATCH_BLITS]; // NULL for a blit without one
} Batch;

// A band of which no pixel is known.
Band band_of(Bitmap pixels, int top);
// `scratch` has BAND_SCRATCH_ROWS rows as wide as the canvas.
void band_draw(Band *band, const Batch *batch, const Bitmap *scratch);
