// Draws a recording as a video, or as a folder of PNG files.
#pragma once

#include "annotate/painter.h"

enum { MOST_DROPS = 64 };

typedef struct {
    const char *recording, *output;
    PictureConfig picture;
    double fps;
    uint32_t from, to, every; // `to` is 0 for the end
    int drops[MOST_DROPS], drop_count;
    bool compare, labels;
} RenderConfig;

// A GIF may get fewer pictures a second than were asked for. The report may have no `text`.
bool render_recording(const RenderConfig *config, Report *report, Error *error);
