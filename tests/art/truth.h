// Art with a known truth. Each sample is drawn at TRUTH_SCALE, and reduced to pixel art from that.
#pragma once

#include "art/bitmap.h"

enum { TRUTH_SCALE = 4 };

typedef enum {
    TRUTH_FLAT,
    TRUTH_CHECKS, // these four are dithered
    TRUTH_ORDERED,
    TRUTH_LINES,
    TRUTH_DIFFUSED,
    TRUTH_TEXT,
    TRUTH_SMOOTH_TEXT,
    TRUTH_COUNT,
} TruthKind;

extern const char *const truth_names[TRUTH_COUNT];

// Free both bitmaps.
void truth_make(TruthKind kind, Bitmap *truth, Bitmap *art);
// The peak signal-to-noise ratio, in dB.
double truth_compare(const Bitmap *truth, const Bitmap *picture);
// As a background is upscaled. Free it.
Bitmap truth_upscale(const Bitmap *art, int scale);
