// What the parts of a drawing share.
#pragma once

#include "finder/drawing.h"
#include "finder/lanes.h"

enum {
    IN_FRONT = LAYER_SLOTS, // the depth of the still layer's part that lies in front
    HIDDEN = 0x8000,        // in `depths`: a figure or another quad lies over it
};

// A figure that gets a quad of its own. Any other is drawn as part of its layer, and rides on that.
typedef struct {
    const Figure *figure;
    const Figure *heir; // in the next picture, or NULL
} Shown;

typedef struct {
    Drawing *drawing;
    Canvas *canvas;
    const Analysis *const *chain, *analysis, *next;
    Grid grid;
} Job;

// Whether the chain goes on from the picture before to this one, with no cut.
static inline bool job_reaches(const Job *job, int ahead) {
    return job->chain[ahead] && !job->chain[ahead - 1]->ends_in_cut;
}

static inline int camera_of(int slot) {
    return QUAD_MAX_CAMERA + 1 - slot;
}

// steady.c: corrects the drawing's depths. Returns whether it has put anything in front.
bool steady_put_in_front(const Job *job);
// compose.c: fills in `box` of the drawing's plane. Layers are composed from the front.
void compose_begin(const Job *job);
void compose_layer(const Job *job, int slot, int depth, bool is_hindmost, Box box);

// Each of these that returns false has run out of memory.
// scenery.c: all that lies behind the figures, which must come first, and what lies in front.
bool scenery_add_behind(const Job *job, Colour blank, Camera *cameras);
bool scenery_add_in_front(const Job *job);
// sprites.c: what is hidden of the figures, and then those beneath the front or above it.
bool sprites_add_hidden_parts(const Job *job);
bool sprites_add(const Job *job, bool are_beneath);
Quad sprite_place(uint64_t id, Point anchor);
// overlays.c
bool overlays_add(const Job *job, Colour blank);
