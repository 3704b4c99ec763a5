// Watches a traced game, and gathers what is known of each routine that draws.
#pragma once

#include "base/error.h"
#include "base/key_map.h"
#include "machine/st/trace.h"
#include "stream/screen.h"
#include "tools/probe/experiment.h"

enum { MOST_CALLERS = 32, CODE_BYTES = 256, USE_BITS = 16 };

typedef struct {
    uint32_t address;
    int64_t calls, own_pixels, pixels;
    int caller_count;
    struct {
        uint32_t address;
        int64_t pixels;
    } callers[MOST_CALLERS];
    int64_t steady_calls[7]; // in which this address register had led to the same spot before
    Evidence evidence;

    // Only for one that may be hooked.
    int flipping_calls; // of those that were tried, the ones made while the game had two screens
    Buffer ram;         // at the last call that was tried
    bool code_changes[CODE_BYTES];
} Routine;

typedef Routine *RoutineReference;

// Of one value in one address register.
typedef struct {
    uint32_t key, vbl, routine;
    Box box;
    bool was_steady;
} LastUse;

// Zeroed, it is ready.
typedef struct {
    Buffer routines; // RoutineReferences
    KeyMap by_address;
    uint32_t vbls, flips;
    uint32_t flip; // the instruction that makes most of them
    int flip_votes;
    Laboratory lab;
    LastUse last_uses[1 << USE_BITS];
} Survey;

// The screen has a trace with samples.
bool survey_take(Survey *survey, const Screen *screen, Error *error);
// NULL if it never drew.
Routine *survey_find(const Survey *survey, uint32_t address);
void survey_free(Survey *survey);
