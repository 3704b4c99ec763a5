#include "logic/camera.h"

#include "logic/arithmetic.h"
#include "logic/assets.h"

void camera_jump(Camera *camera, int16_t line) {
    camera->scroll = line;
    camera->limit = line;
    camera_move(camera, 0);
}

void camera_restore_limit(Camera *camera, int16_t line) {
    if (camera->limit < line)
        camera->limit = line;
}

void camera_move(Camera *camera, int16_t requested) {
    int16_t top = camera->scroll;
    camera->backdrop_cursor = (top >> 1) - quotient(top >> 1, FIELD_HEIGHT) * FIELD_HEIGHT;

    camera->requested = requested;
    camera->scroll = clamp(top - requested, 0, camera->limit);
    camera->applied = top - camera->scroll;
    camera->fine = camera->scroll & (CELL - 1);
    if (camera->limit > camera->scroll + CAMERA_SLACK)
        camera->limit = camera->scroll + CAMERA_SLACK;
}
