// What the finder looks at: a screen's tones. It is shared by counted reference within one thread.
#pragma once

#include "finder/tones.h"

typedef struct {
    int references;
    Grid grid;
    uint32_t vbl;
    uint64_t key;    // a hash of the size and the tones
    uint64_t source; // for its maker: a hash of what it was read from
    Tone *tones;     // TONE_UNSEEN in the margin
} Picture;

// Fill in the screen's part, and then seal it, after which it does not change. NULL when memory
// runs out.
Picture *picture_create(int width, int height, uint32_t vbl);
void picture_seal(Picture *picture);
// Both accept NULL.
Picture *picture_retain(Picture *picture);
void picture_release(Picture *picture);

// 0 for none.
static inline uint64_t picture_key(const Picture *picture) {
    return picture ? picture->key : 0;
}
