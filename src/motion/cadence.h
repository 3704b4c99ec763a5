// How long a game takes from one frame to the next, as measured. Zeroed, it knows nothing yet.
#pragma once

enum { CADENCE_MEMORY = 5 };

// Seconds. Over a longer gap the game was not moving, but waiting.
#define CADENCE_LONGEST 0.25

typedef struct {
    double intervals[CADENCE_MEMORY]; // newest first
    int count;
} Cadence;

void cadence_add(Cadence *cadence, double interval);
// The likeliest next interval, in seconds; 0 if none was measured.
double cadence_expected(const Cadence *cadence);
