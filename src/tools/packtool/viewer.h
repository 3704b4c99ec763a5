// Shows frames with a pack, without drawing them, to tell whose work each pixel is.
#pragma once

#include "pack/pack_set.h"
#include "pack/scenery.h"
#include "stream/frame.h"
#include "tools/packtool/foremost.h"

typedef struct {
    PackSet *packs;
    Blanks blanks;
    Scene scene; // the frame's, with its blanks and the pack's layers
    Buffer games, quads;
    Foremost foremost;
} Viewer;

// `about` is as a recording has it. Close the viewer even if this fails.
bool viewer_open(Viewer *viewer, const char *pack, const json_t *about, Error *error);
void viewer_close(Viewer *viewer);
// The frame must last while it is asked about.
bool viewer_show(Viewer *viewer, const Frame *frame, Error *error);
// Whether the game has drawn no image there. Accepts NULL.
bool viewer_is_blank(const Viewer *viewer, const Quad *quad);
// The paint that is seen at a pixel, or NULL. `*quad` is what lies there, or NULL.
const PackEntry *viewer_paint_at(const Viewer *viewer, Point pixel, const Quad **quad);
