// A small game behind the Machine interface, which fails a test that breaks the interface's rules.
//
// The player walks down an endless corridor, with a new image in each room, and dodges between two
// lanes. One lane of every seventh room kills, and after three deaths the game starts again.
#pragma once

#include "machine/machine.h"

enum { CORRIDOR_ROOM_VBLS = 20, CORRIDOR_IMAGES = 1024 };

typedef struct {
    bool has_title;     // which waits for the start button
    bool has_no_hooks;  // so that there is only the picture
    bool crashes;       // in place of a death
    bool saves_scores;  // to a file, at each death
    int rooms_per_file; // 0 if it loads none
} Quirks;

typedef struct {
    uint32_t vbl, walked, file_calls;
    uint8_t lives, lane, dying, playing, crashed;
} World;

typedef struct {
    Machine machine;
    Quirks quirks;
    World world, snapshots[MACHINE_SNAPSHOTS];
    bool blocked;
    uint32_t steps;
    int shown; // the image of the last step, or -1
    bool seen[CORRIDOR_IMAGES];
    Colour picture[1];
    _Alignas(max_align_t) uint8_t commands[1024];
} Corridor;

// It has taken one step.
void corridor_open(Corridor *corridor, Quirks quirks);
