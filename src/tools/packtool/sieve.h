// Much of what is found in pictures is seen only once: a cell that has half scrolled in, or two
// figures that overlap. The sieve lets such art through only when it has lasted, or come again.
#pragma once

#include "base/buffer.h"
#include "base/key_map.h"
#include "pack/scenery.h"
#include "stream/frame.h"

// Zeroed, it is ready.
typedef struct {
    KeyMap points;
    Camera cameras[FRAME_MAX_CAMERAS]; // of the last frame
    Buffer quads, stripped;            // the latter has images of figures without their ground
    Blanks blanks;
    Bitmap screen;
} Sieve;

// `sifted` is the frame, which was shown for so many VBLs, without what has not got through. It
// borrows from both. False when memory runs out.
bool sieve_sift(Sieve *sieve, const Frame *frame, uint32_t vbls, Frame *sifted);
void sieve_free(Sieve *sieve);
