// What a state shows of itself in a list: when it was saved, and what was on the screen.
#pragma once

#include "base/buffer.h"
#include "stream/frame.h"

#include <time.h>

typedef struct {
    time_t date;
    const Image *picture; // of colours; may be NULL
    float pixel_shape;
} Cover;

// Appends it as a checkpoint stores it. Failure shows in `bytes->failed`.
void cover_pack(const Frame *frame, time_t date, Buffer *bytes);
// False if it makes no sense. Otherwise release its picture.
bool cover_unpack(const Buffer *bytes, Cover *cover);
