// Quads and frames for tests to build scenes from.
#pragma once

#include "stream/frame.h"

// A 16 by 16 fill.
Quad test_quad(MotionClass motion, uint64_t id, float x, float y);
// A 320 by 200 frame, whose camera 1 is at 0, `camera_y`.
const Frame *test_frame(uint32_t step, double time, float camera_y, const Quad *quads, int count);
// Indices below `colours`, and about `clear_share` percent transparent.
const Image *test_image(uint64_t *seed, int width, int height, int colours, int clear_share);
