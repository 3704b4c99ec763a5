// Finds where a game keeps its lives: a small number in RAM that seldom changes, and falls by one
// just when the player has lost control. A number that sinks, and runs out only then, is health.
#pragma once

#include "base/buffer.h"

// Zeroed, it is ready.
typedef struct {
    Buffer ram;             // as last seen
    Buffer habits;          // of each byte
    Buffer fallen, emptied; // addresses that may have been lives and health at the last look
    int looks, deaths;
    bool known;
} Lives;

typedef struct {
    bool lost;
    bool in_doubt; // it may have been a life; lives_judge settles that
    double health; // the share that is left after a wound, and otherwise 1
} LivesNews;

// What the next look compares with. False when memory runs out.
bool lives_start_from(Lives *lives, const uint8_t *ram, size_t size);
// `ram` has the size that it had then. False when memory runs out.
bool lives_look(Lives *lives, const uint8_t *ram, LivesNews *news);
// True if a life was lost, which takes two falls of one byte to tell.
bool lives_judge(Lives *lives, bool in_control);
void lives_free(Lives *lives);
