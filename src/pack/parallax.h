// What a pack set keeps for pack_set_add_layers. Zeroed, it is ready.
#pragma once

#include "pack/derived.h"

typedef struct {
    struct {
        int map, loss;
        Point shift;
        bool is_solid;
    } places[SCENERY_LAYERS][PLACES_OF_A_LAYER]; // as Places has them; under the set's lock
    Blanks blanks;
    Buffer quads, images; // the drawing thread's
    int room;             // for more quads
} Parallax;

// Without the lock, after derived_begin_scene.
void parallax_prepare(PackSet *set, const Scene *scene);
// With the lock. The layer that a quad is of, if any.
struct Job parallax_source(const PackSet *set, const Quad *quad);
void parallax_free(Parallax *parallax);
