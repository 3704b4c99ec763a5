// The margin that the upscaler sees around an image whose surroundings are unknown.
#pragma once

#include "stream/quad.h"

typedef enum { MARGIN_CLEAR, MARGIN_REPEATS_EDGE } MarginKind;

// A solid image is taken for part of something larger, unless it is a star.
static inline MarginKind margin_for(const Image *image, MotionClass motion) {
    return image->opaque && motion != CLASS_STAR ? MARGIN_REPEATS_EDGE : MARGIN_CLEAR;
}

// Makes up a context for an image that has none. NULL when memory runs out.
const Image *context_create(const Image *image, MarginKind margin);
