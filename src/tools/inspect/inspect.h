// Says what recordings hold, and takes their frames apart.
#pragma once

#include "base/report.h"

typedef struct {
    const char *recording;
    bool of_frame, has_diff, has_pixel, timing;
    uint32_t frame, diff, pixel[2];
} InspectConfig;

bool inspect_recording(const InspectConfig *config, Report *report, Error *error);
// Recordings, and folders of them. The list ends with NULL.
bool inspect_all(char *const *paths, Report *report, Error *error);

// Parts of inspect_recording, which add to its result.
bool inspect_frame(const InspectConfig *config, Report *report, Error *error);
bool inspect_timing(const InspectConfig *config, Report *report, Error *error);
