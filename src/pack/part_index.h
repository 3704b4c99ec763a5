// Finds painted images within one that the pack lacks: a figure that has regrouped, overlaps
// another, has lost rows or is cut into slivers, or a status bar with other digits. Zeroed, the
// index is empty and ready.
#pragma once

#include "pack/locator.h"
#include "pack/part.h"

typedef struct {
    Buffer originals; // of references
    KeyMap by_key, by_shape;
    Locator locator;
    bool has_figures; // originals that are not opaque
} PartIndex;

// False when memory runs out.
bool part_index_add(PartIndex *index, const Image *original);
void part_index_free(PartIndex *index);

// Adds those that explain pixels which `parts` leave unexplained. In doubt it adds none.
void part_index_find(const PartIndex *index, const Image *image, Parts *parts);
// Whether the part has each of the image's solid pixels.
bool part_explains(const Part *part, const Image *image);

enum { PART_GUESSES = 2 * LOCATOR_GUESSES };

// For a caller that has more to go by than this image. Returns how many there are.
int part_index_guess(const PartIndex *index, const Image *image, Part guessed[PART_GUESSES]);
// The higher the better; 0 unless the figure is surely there.
int part_merit_in(const Part *part, const Bitmap *values);
