// All that moves in the newest game frame.
#pragma once

#include "base/buffer.h"
#include "base/key_map.h"
#include "motion/track.h"

// Zeroed, it has none.
typedef struct {
    Buffer all;
    KeyMap by_id;
    Track cameras[FRAME_MAX_CAMERAS]; // with id 0 where there is none
} Tracks;

// These two are false when memory runs out. The interval comes without its cameras.
// `before` is NULL after a cut; otherwise it had come `share` of its way.
bool tracks_land(Tracks *tracks, const Frame *frame, const Tracks *before, float share,
                 Interval interval);
// The outlook ends before any cut.
bool tracks_aim(Tracks *tracks, const Outlook *outlook, float share, Interval interval);
void tracks_free(Tracks *tracks);
