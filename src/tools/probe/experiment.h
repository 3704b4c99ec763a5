// Learns what a routine draws, and from which arguments, by rehearsing calls of it with one word
// changed: the word that moves the picture sideways, and changes nothing else, is x.
#pragma once

#include "machine/st/rehearsal/drawn_pixels.h"
#include "tools/probe/argument.h"

enum { RECENT_SHAPES = 16 };

// What a call leaves on the screen.
typedef enum {
    MARK_SPRITE, // small, and the screen shows through or around it
    MARK_BLOCK,  // small and solid
    MARK_FILL,   // of one colour, or colour 0 through a mask
    MARK_SPECKS,
    MARK_LARGE,
    MARK_FAILED, // could not be rehearsed
    MARKS,
} Mark;

// Zeroed, it is ready.
typedef struct {
    int marks[MARKS]; // calls that drew so
    int trials;       // of those, the ones whose arguments were sought
    int lone_calls;   // small ones that drew in one place
    int holed_blocks; // solid, with some colour 0
    int travels;      // of those, ones whose shape had been seen at another place
    Piece recent[RECENT_SHAPES];
    const char *failure;
    Ballot axes[2], image;
} Evidence;

// Memory to work in. Zeroed, it is ready.
typedef struct {
    DrawnPixels drawn;
    Buffer reads, pixels;
} Laboratory;

// The machine is at the entry of the routine.
void experiment(Laboratory *lab, const Guest *guest, Evidence *evidence);
void laboratory_free(Laboratory *lab);

// The usual one; MARKS if no call that was tried drew.
Mark evidence_mark(const Evidence *evidence);
// 0 for x and 1 for y. Its kind is ARGUMENT_NONE unless a good share of the trials agree.
Candidate evidence_axis(const Evidence *evidence, int axis);
