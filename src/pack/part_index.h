// Finds painted images within one that the pack lacks: a figure that has regrouped, overlaps
// another, has lost rows or is cut into slivers, or a status bar with other digits. Zeroed, the
// index is empty and ready.
#pragma once

#include "pack/locator.h"
#include "pack/part.h"

typedef struct {
    Buffer originals; // of references
    KeyMap by_shape;
    Locator locator;
} PartIndex;

// False when memory runs out.
bool part_index_add(PartIndex *index, const Image *original);
void part_index_free(PartIndex *index);

// Adds those that explain pixels which `parts` leave unexplained. In doubt it adds none.
void part_index_find(const PartIndex *index, const Image *image, Parts *parts);
// Whether the part has each of the image's solid pixels.
bool part_explains(const Part *part, const Image *image);
