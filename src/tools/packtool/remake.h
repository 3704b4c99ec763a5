// What Burnish makes of an image with no pack at all.
#pragma once

#include "art/art_cache.h"
#include "tools/packtool/catalogue.h"

// Zeroed, it is ready.
typedef struct {
    CutMasks *masks[ART_MAX_SCALE + 1];
} Remaker;

// Into the view's art: the game's own pixels at a scale of 1, and otherwise the upscaler's.
bool remake_view(Remaker *remaker, View *view, int scale, Error *error);
// Whether `art` is just that, at its own scale.
bool remake_equals(Remaker *remaker, View *view, const Bitmap *art, bool *equals, Error *error);
void remaker_free(Remaker *remaker);
