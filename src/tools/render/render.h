// Draws a recording as a video, or as a folder of PNG files.
#pragma once

#include "annotate/painter.h"

enum { MOST_DROPS = 64 };

// From the recording's start.
typedef struct {
    bool is_given;
    double seconds;
} RenderTime;

typedef struct {
    const char *recording, *output;
    PictureConfig picture;
    double fps;
    uint32_t from, to, every; // `to` is 0 for the end
    int drops[MOST_DROPS], drop_count;
    bool compare, labels;
    RenderTime from_time, to_time; // in the place of `from` and `to`
} RenderConfig;

// A GIF may get fewer pictures a second than were asked for. The report may have no `text`.
bool render_recording(const RenderConfig *config, Report *report, Error *error);
