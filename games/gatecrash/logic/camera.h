// The vertical camera. Lines are map lines, which fall toward the end of the level.
#pragma once

#include <stdint.h>

enum { CAMERA_SLACK = 16 }; // how far behind the camera its backward limit trails

typedef struct Camera {
    int16_t scroll;    // the top line of the next picture
    int16_t fine;      // scroll within its row of cells
    int16_t requested; // lines a step; positive is forward
    int16_t applied;   // what the limits left of the request
    int16_t limit;     // the largest scroll allowed
    int16_t backdrop_cursor;
} Camera;

// The top line of the picture that the last step made.
static inline int16_t camera_top(const Camera *camera) {
    return camera->scroll + camera->applied;
}

void camera_jump(Camera *camera, int16_t line);

// Lets the next move go back as far as `line`. It lasts for that move only.
void camera_restore_limit(Camera *camera, int16_t line);

// Ends a step: moves as far as the limits allow, then contracts the backward limit.
void camera_move(Camera *camera, int16_t requested);
