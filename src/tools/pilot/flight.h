// Lets the pilot fly a game, or judges a recorded flight, and reports on it.
#pragma once

#include "tools/pilot/models.h"
#include "tools/render/render.h"

typedef struct {
    GameConfig game; // its subject may be a recording
    PilotConfig pilot;
    const char *output, *record, *map; // a folder for all files, and two files; each may be NULL
    const RenderConfig *videos;        // how to draw them, or NULL for none
} FlightConfig;

bool flight_run(const FlightConfig *config, Report *report, Error *error);
// Answers "why did it not go there?" for one frame of a recording.
bool flight_ask_route(const FlightConfig *config, uint32_t frame, Report *report, Error *error);
