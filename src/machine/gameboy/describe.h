// A raster as the commands that a profile would give for it.
#pragma once

#include "machine/gameboy/strips.h"
#include "machine/gameboy/tracker.h"
#include "stream/command.h"

// What earlier frames tell about this one. Plain data; zeroed, it stands before the first.
typedef struct {
    Strips strips;
    Tracker tracker;
    int motion_left; // VBLs for which the game still counts as moving
} Hindsight;

// Replaces the commands. What does not fit is left to the residual.
void describe_raster(const Raster *raster, Hindsight *hindsight, CommandList *commands);
