// Gives identities to quads whose producer has none for them, by following them from one game frame
// to the next.
//
// A quad with QUAD_GUESSED_ID is matched. Its `id` on entry is a hint (a slot that the game may
// have reused) or 0; on return it is an identity.
#pragma once

#include "base/buffer.h"
#include "stream/quad.h"

// What one game frame leaves for the next. Zeroed, it stands before the first.
typedef struct {
    Buffer sightings;
    uint64_t ids_given;
} Trail;

// Fills the zeroed `after`. False when memory runs out; `after` must be freed either way.
bool match_quads(Quad *quads, int count, const Trail *before, Trail *after);
void trail_free(Trail *trail);
