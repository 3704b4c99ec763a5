// Plays pictures through capture and the timeline, and compares what is drawn halfway between them
// with what should be. Every frame must be exact.
#pragma once

#include "base/key_map.h"
#include "capture/capture.h"
#include "finder/world.h"
#include "motion/timeline.h"

typedef struct Play Play;

struct Play {
    World world;
    int frames;
    int warm_up;       // frames that are not judged
    MotionMode motion; // MOTION_HOLD stands for lookahead
    CaptureMode capture;
    bool has_no_palette;
    bool fades;
    int misleads; // in one frame of so many, what is foreseen does not come true
    // NULL, or paints in the world's place.
    void (*paint)(const Play *play, int half_frames, uint8_t *indices);
    // NULL, or gives each pixel's colour.
    Colour (*colour)(int frame, int at);
    // NULL, or says which pixels never change.
    bool (*stands)(int x, int y);
};

typedef struct {
    int wrong, wrong_if_held, moved; // pixels; the last differ from the frame that is on show
    int worst;                       // of one picture's wrong pixels
    int disturbed;                   // quarters of the pixels that stand
    int figure_images, scenery_images, cameras;
    int scenery_quads; // in all frames
    uint32_t steps;
    KeyMap still_cells; // the keys of the last frame's cells of the residual, and of its overlays
} Result;

// Free `still_cells`.
Result play_through(const Play *play);
