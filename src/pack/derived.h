// Art that a pack set makes of its paint, for quads that it has no file for: pieces of a painted
// map, and images that painted ones are parts of. It is made on the thread that prepares, and only
// looked up by the one that draws.
#pragma once

#include "art/cut_masks.h"
#include "pack/derivations.h"
#include "pack/paint_index.h"
#include "pack/standing.h"

typedef struct PackSet PackSet;

// Zeroed, it is ready.
typedef struct {
    Shelf shelf; // these two are under the set's lock
    bool has_paint;
    uint64_t round;
    uint64_t edition; // of the set's paint, when it was indexed
    PaintIndex index;
    Places places;
    Standing standing;
    Buffer neighbours;    // of this scene
    KeyMap painted_boxes; // the first quad of this scene that has paint in each
    Bitmap screen;        // this scene's values, once they are needed
    uint64_t screen_round;
    Buffer whole_figures; // Parts on the screen: those that this scene's found figures show
    CutMasks *masks;
} Derived;

// Without the lock, for each scene and then for its quads in their order. False when memory runs
// out.
bool derived_begin_scene(PackSet *set, const Scene *scene);
bool derived_make(PackSet *set, const Scene *scene, const Quad *quad);
// With the lock. Fills in a new reference to the best art for the quad, derived or not.
bool derived_find(PackSet *set, const Scene *scene, const Quad *quad, Paint *paint);
// With the lock, on the thread that prepares. The art that supplies this pixel of the quad's image.
struct Job derived_source(PackSet *set, const Scene *scene, const Quad *quad, Point pixel);
void derived_free(Derived *derived);
