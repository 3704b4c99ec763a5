// Decides which of a survey's routines to hook, and how.
#pragma once

#include "tools/probe/survey.h"

#define LEAST_SHARE_TOLD 0.001

// One line of the ranking: a routine to hook, or one whose drawing no hook will explain.
typedef struct {
    const Routine *routine;
    double share;       // of all the pixels written
    const char *reason; // why it has no hook; NULL if it has
    bool is_idle;       // its hook works, but does not help, and is written as a comment
    Argument position[2], image;
    int offsets[2];   // from the position to the screen
    bool scrolls;     // the position is not the screen's
    bool drops_zeros; // it has no mask
    int hint;         // the address register that holds the object, or -1
} Pick;

#define IDLE_REASON "its hook gains too little over the pictures, or does harm"

static inline bool pick_is_hooked(const Pick *pick) {
    return !pick->reason && !pick->is_idle;
}

typedef struct {
    Buffer picks;  // the most pixels first
    uint32_t base; // the start of the program's text, or 0 if there is no sign of one
    bool flips;
} Choice;

// False when memory runs out. It borrows from the survey.
bool choice_make(Choice *choice, const Survey *survey);
