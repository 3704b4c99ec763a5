// The presentation's side of animation channels: it notices starts, and gives them time.
#pragma once

#include "base/buffer.h"
#include "stream/frame.h"

// Zeroed, it is ready.
typedef struct {
    Buffer running, spare; // one for each of the newest frame's quads with a channel, by handle
    Buffer places;         // those quads' numbers, in order
    Buffer quads;
} Tweens;

// A channel that the frame does not draw is forgotten. False when memory runs out.
bool tweens_follow(Tweens *tweens, const Frame *frame);
// `quads` are a copy of the newest frame's. Those with channels are changed, and trade places so
// that they are drawn in order of handle.
void tweens_apply(Tweens *tweens, Quad *quads, double time);
void tweens_free(Tweens *tweens);
