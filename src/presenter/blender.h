// Games show things in every other VBL, to look half transparent. This shows them so all the time.
//
// A figure that takes turns is drawn at half its opacity, wherever it moves. Any other pixel that
// takes turns between two colours is covered with their mean.
#pragma once

#include "base/buffer.h"
#include "stream/source.h"

enum { BLENDER_VBLS = 4 };

typedef struct {
    Quad quad;      // from a frame that is still held
    int index;      // its place among that frame's quads
    Vec2 speed;     // in pixels a second
    double sampled; // when it had that anchor
} Blinker;

// Zeroed, it is ready.
typedef struct {
    const Frame *shown[BLENDER_VBLS]; // in the last VBLs, the newest first
    Buffer blinkers;
    Quad cover; // with no image if no other pixel takes turns
    Buffer pixels;
} Blender;

// For every tick. False when memory runs out.
bool blender_follow(Blender *blender, const Tick *tick);
// Blends the figures among `quads`, which are a scene's at `time`. The caller adds the cover.
// With `holds`, nothing moves between two frames.
void blender_apply(Blender *blender, Buffer *quads, double time, bool holds);
void blender_free(Blender *blender);
