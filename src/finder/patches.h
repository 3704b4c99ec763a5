// Connected patches of a plane.
#pragma once

#include "base/buffer.h"
#include "finder/plane.h"

// Part of a line; `right` lies outside.
typedef struct {
    int16_t left, right, y;
    uint16_t value;
    int next; // of the same patch, or -1
} Run;

typedef struct {
    Box box;
    int area, first_run;
    uint16_t value;
} Patch;

// Zeroed, it is ready.
typedef struct {
    Buffer runs, patches, roots;
} Patches;

// Pixels within `box` that have one value other than 0 belong together if they are at most `reach`
// apart along both axes. False when memory runs out.
bool patches_find(Patches *patches, Grid grid, const uint16_t *plane, Box box, int reach);
// Sets their pixels to 0.
void patches_erase(const Patches *patches, Grid grid, uint16_t *plane);
void patches_free(Patches *patches);

static inline const Run *patch_run(const Patches *patches, int number) {
    return number < 0 ? NULL : BUFFER_ITEMS(patches->runs, Run) + number;
}

// NOLINTBEGIN(bugprone-macro-parentheses): a name that is declared takes none
#define EACH_RUN(run, patches, patch)                                                              \
    for (const Run *run = patch_run(patches, (patch)->first_run); (run);                           \
         (run) = patch_run(patches, (run)->next))
// NOLINTEND(bugprone-macro-parentheses)
