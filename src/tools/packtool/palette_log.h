// The palettes of a recording in order, to find the colours in which an image is best seen. Zeroed,
// a log is empty and ready.
#pragma once

#include "base/buffer.h"
#include "stream/frame.h"

typedef struct {
    Buffer eras, colours;
    uint32_t changed[SCENE_MAX_COLOURS]; // the VBL at which each colour last did
} PaletteLog;

// The best sight of one image so far. Zeroed, there has been none.
typedef struct {
    int64_t merit;
    int era, offset;
    bool steady;
    uint64_t last_judged; // spares judging the same sight in every frame
} Sight;

// The frame is shown until the VBL `end`. False when memory runs out.
bool palette_log_add(PaletteLog *log, const Frame *frame, uint32_t end);
// The quad has an indexed image, and is of the frame last added.
void palette_log_judge(const PaletteLog *log, const Scene *scene, const Quad *quad, Sight *best);
// Returns how many colours there are. An image that was seen only in a fade gets those that the
// fade led to, or came from.
int palette_log_colours(const PaletteLog *log, const Sight *best, const Colour **colours);
void palette_log_free(PaletteLog *log);
