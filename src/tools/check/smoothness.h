// Judges the pictures between game frames by their pixels alone, which no table of identities can
// flatter. docs/motion.md defines the two figures.
#pragma once

#include "annotate/painter.h"

enum { WORST_LOOKS = 5 };

// A picture that was presented, and the emulator's frames on either side of it.
typedef struct {
    const Frame *before, *after;
    Bitmap shown;
    int pixels; // by which it is at fault
} Finding;

// Zeroed, it is ready.
typedef struct {
    uint64_t changed, arrived;       // pixels
    uint64_t looks, harmful;         // pictures
    Finding waiting[LOOKAHEAD_VBLS]; // for the next game frame
    int waiting_count;
    Finding least_arrived, most_harmful[WORST_LOOKS];
    double time; // of the last tick
    Buffer quads;
} Smoothness;

// Looks at what the painter, which draws at 1x, shows until the tick, and then has it take that.
bool smoothness_take(Smoothness *smoothness, Painter *painter, const Tick *tick, Error *error);
void smoothness_free(Smoothness *smoothness);

double smoothness_arrived(const Smoothness *smoothness);
double smoothness_harm(const Smoothness *smoothness);
// Where each is worst.
json_t *smoothness_worst_to_json(const Smoothness *smoothness);
// A column for each of those: the frame before, the picture, the frame after, and the faults.
bool smoothness_write_picture(const Smoothness *smoothness, const char *path, Error *error);
