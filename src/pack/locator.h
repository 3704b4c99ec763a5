// Guesses where known images lie in a picture. Small blocks of them are looked up by their hash,
// and each that is found votes for a place. The caller compares the pixels there.
#pragma once

#include "base/buffer.h"
#include "base/key_map.h"
#include "pack/values.h"

// Zeroed but for the first two, it is ready.
typedef struct {
    int block;    // the side of one
    int stride;   // between those that are entered
    KeyMap lasts; // by a block's hash: the number of its last posting, from 1
    Buffer postings;
} Locator;

typedef struct {
    int item;
    Point corner; // the picture's top left pixel, in the item
} Guess;

enum { LOCATOR_GUESSES = 12 };

// The image lies at `corner` of its item. Past a limit, images are passed over. False when memory
// runs out.
bool locator_add(Locator *locator, const Bitmap *values, int item, Point corner);
// Returns how many guesses there are, the likeliest first; none when memory runs out.
int locator_guess(const Locator *locator, const Bitmap *values, Guess guesses[LOCATOR_GUESSES]);
void locator_free(Locator *locator);
