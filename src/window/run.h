// The window from its opening to its closing: a library of games, play, and the menu over that.
#pragma once

#include "annotate/painter.h"
#include "game/live.h"
#include "window/preferences.h"

typedef struct {
    // The first game, unless it `opens_library`. What it has from the settings serves for all.
    GameConfig game;
    PictureConfig picture;   // its look and motion are the preferences'; its packs the first game's
    Preferences preferences; // but for the choices, which the window opens
    // Is told of each game that has opened, and adds the settings' packs to a list that is empty.
    bool (*prepare)(void *context, const LiveFacts *game, PathList *packs, Error *error);
    void *context;
    const char *record;    // of the first game, or NULL
    const char *complaint; // to show at once, or NULL
    bool opens_library, keeps_choices, logs_motion;
    // Without these, trouble with the first game ends the run, as a script needs it to.
    bool shows_failures, asks_for_firmware;
    bool has_pilot, is_for_probe;
} WindowConfig;

// The report is of the last game that was played, and gets no text.
bool window_run(const WindowConfig *config, Report *report, Error *error);
