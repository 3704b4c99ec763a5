// Holds the motion that was found in a game's pictures against the truth: the same run with the
// quads that its profile or its hardware reports. docs/motion.md defines the figure.
#pragma once

#include "annotate/painter.h"

typedef struct {
    Painter found, truth;
    Bitmap right;          // the truth's last picture
    uint32_t step;         // the truth's
    double landed, middle; // of that game frame; `middle` is 0 unless it is known and still to come
    uint64_t wrong, wrong_if_held; // pixels
} Stepping;

// Close the zeroed measure even if this fails.
bool stepping_open(Stepping *stepping, MotionMode mode, Error *error);
void stepping_close(Stepping *stepping);
// The two ticks are of one VBL. The truth's must have been asked for an outlook.
bool stepping_take(Stepping *stepping, const Tick *found, const Tick *truth, Error *error);
// 0 for holding each frame, and 1 for the truth. NaN if nothing moved.
double stepping_removed(const Stepping *stepping);
