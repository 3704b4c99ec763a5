// Finds the file to paint for what is seen at a pixel.
#pragma once

#include "base/listener.h"
#include "stream/frame.h"

#include <jansson.h>
#include <limits.h>

// Names within the pack's folder.
typedef struct {
    char file[PATH_MAX];
    char map[PATH_MAX]; // the sheet that has this place too, if the file is a tile's; or empty
    bool was_dumped;
} Pick;

// That is the paint which shows there, or else the thing's own file. It is dumped if the pack lacks
// it, and the pack is started if need be. `about` is as a recording has it.
bool pack_pick(const char *folder, const Frame *frame, Point pixel, const json_t *about,
               const Listener *listener, Pick *pick, Error *error);
