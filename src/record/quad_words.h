// A quad as the 32-bit words that a recording stores.
#pragma once

#include "stream/quad.h"

// Images are stored by their number in the reel, from 1; 0 is none.
enum { WORD_IMAGE, WORD_CONTEXT, QUAD_WORDS = 34, QUAD_MASK_BYTES = 5 };

// Both leave the two images to the caller.
void quad_to_words(const Quad *quad, uint32_t words[QUAD_WORDS]);
Quad quad_from_words(const uint32_t words[QUAD_WORDS]);
