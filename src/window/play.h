// Shows a live game or recording in a window, until it ends or the player quits.
#pragma once

#include "annotate/painter.h"
#include "game/live.h"
#include "window/bindings.h"

typedef struct {
    PictureConfig picture;
    const Bindings *bindings;
    const char *record; // or NULL
    int volume;
    bool fullscreen, logs_motion;
    bool has_pilot, is_for_probe; // these choose the greeting
    int mouse_speed;              // in percent
} PlayConfig;

// Starts `live`, and finishes it. The report gets no text.
bool window_play(Live *live, const PlayConfig *config, Report *report, Error *error);
