// Saves pictures in the current folder, on a thread, so that play never waits for the disk.
#pragma once

#include "art/bitmap.h"

#include <pthread.h>

// Zeroed, it is idle.
typedef struct {
    pthread_t thread;
    bool started;
    atomic_bool finished;
    Bitmap picture;
    int width;     // in its true shape
    Error outcome; // its message is for the user, whether or not it failed
} Screenshot;

// Does nothing while the last one is still being saved.
void screenshot_begin(Screenshot *shot, const Bitmap *picture, float pixel_shape);
// What to tell the user, once, when the file is done; otherwise NULL.
const char *screenshot_poll(Screenshot *shot);
// Waits for the file, of which screenshot_poll then still tells.
void screenshot_close(Screenshot *shot);
