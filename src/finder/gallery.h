// The poses that figures have been drawn in. A figure is cut out of its ground a little differently
// each time, since some of its pixels have the ground's tone. A pose gathers all that were ever
// seen, so that the figure comes to have one image, with one key.
#pragma once

#include "finder/analysis.h"

enum { MOST_POSES = 512, PROVEN_USES = 3, LARGEST_POSE = 64 }; // pixels along a side

typedef struct {
    Dot *dots;     // from its corner
    Dot probes[3]; // a few of them, by which most poses are ruled out
    int dot_count, width, height;
    int uses;
    uint64_t last_use;
} KnownPose;

// Zeroed, it is empty.
typedef struct {
    KnownPose poses[MOST_POSES];
    int count;
    uint64_t clock;
} Gallery;

typedef struct {
    KnownPose *pose; // NULL if there is none
    Point corner;
    int covered; // of the figure's dots
} Likeness;

// Of the poses that the picture has there, to the last pixel that is on the screen, the one that
// covers most of the figure. `marks` is not 0 where the figure has a dot.
Likeness gallery_find(Gallery *gallery, const Picture *picture, Box box, int dot_count,
                      const uint16_t *marks);
// The pose that was used least lately makes room. False when memory runs out.
bool gallery_add(Gallery *gallery, const Dot *dots, int count, Box box);
void gallery_free(Gallery *gallery);
