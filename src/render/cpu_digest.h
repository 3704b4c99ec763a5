// Large art is mostly transparent or of one colour, and reading it costs more than blending it. A
// digest is the same picture in a fraction of the memory.
#pragma once

#include "base/buffer.h"
#include "render/blit.h"

enum {
    DIGEST_SLOTS = 4,
    DIGEST_MIN_AREA = 1 << 17, // pixels; smaller art stays in the processor's cache anyway
    DIGEST_MAX_BYTES = 4 << 20,
    DIGEST_PATIENCE = 8, // pictures that art must last, so that a fade makes none
};

typedef struct {
    uint64_t key, version;
    uint64_t last_picture;
    int pictures;                // that have shown this version
    Buffer rows, flats, details; // all empty unless it is made, and proved small enough
} Digest;

// Zeroed, it is empty and ready.
typedef struct {
    Digest slots[DIGEST_SLOTS];
    uint64_t picture; // the owner counts them, from 1
} Digests;

// NULL if the blit is to be drawn from its art. Valid until the next picture.
const Digest *digests_find(Digests *digests, const Blit *blit);
void digests_free(Digests *digests);
// Blends the blit that found the digest, or a part of that blit.
void digest_draw(const Digest *digest, const Blit *blit, const Bitmap *canvas);
