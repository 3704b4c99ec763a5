// What the screen shows from one moment on: an immutable value, shared by counted reference.
//
// A game frame is one step of the game. A palette change or unhooked drawing between two steps
// makes another frame with the same `step`.
#pragma once

#include "stream/scene.h"

enum { FRAME_MAX_CAMERAS = QUAD_MAX_CAMERA };

typedef struct {
    bool present;
    Vec2 position; // the point of the world at the top left of the view
} Camera;

typedef struct {
    double time;   // seconds from power-on
    uint32_t vbl;  // vertical blanks from power-on
    uint32_t step; // game frames so far
    bool cut;      // nothing moves from the step before into this one
    Camera cameras[FRAME_MAX_CAMERAS];
    Scene scene;
    const Image *picture; // the emulator's own, or NULL
} Frame;

// A copy of `draft` that owns its quads, palette and images. NULL when memory runs out.
const Frame *frame_create(const Frame *draft);
// Both accept NULL, on any thread.
const Frame *frame_retain(const Frame *frame);
void frame_release(const Frame *frame);
