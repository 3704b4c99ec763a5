// The renderer's peer: the same blits, as a loop of calls to pixman.
#pragma once

#include "art/art_cache.h"
#include "base/buffer.h"

#include <pixman.h>

typedef struct {
    Buffer calls;
    pixman_image_t *canvas, *fitted, *window;
    Box place; // of the canvas in the window, whose height it fills
} PixmanPeer;

// Borrows both bitmaps. Close the zeroed peer even if this fails.
bool pixman_peer_open(PixmanPeer *peer, const Bitmap *canvas, const Bitmap *window, Error *error);
void pixman_peer_close(PixmanPeer *peer);

// Apart from drawing, so that the peer is not charged for placing quads or finding their art.
bool pixman_peer_plan(PixmanPeer *peer, const Scene *scene, ArtCache *cache, int scale,
                      Error *error);
void pixman_peer_draw(const PixmanPeer *peer);
// Stretches the canvas over its place in the window.
void pixman_peer_fit(const PixmanPeer *peer);
