// Turns a derivation's parts into its paint, whenever that has gone stale.
#pragma once

#include "pack/loader.h"

typedef struct {
    const Scene *scene;
    const Quad *quad; // as the parts lie under it
    Occasion occasion;
    const Image *shown; // NULL, or what the quad's image is in the colours of the moment
    int loss;           // as a ColourMap's
    bool is_needed;     // it differs from the game's image even if no part has paint
} Assembly;

// With the lock. It differs whenever other art is chosen for a part, and is 0 while any is awaited.
uint64_t assembly_choices(PackSet *set, const Assembly *assembly, const Parts *parts);
// Without the lock. False when memory runs out.
bool assembly_update(PackSet *set, const Assembly *assembly, Derivation *derivation);
// The same with `given` for the paint of its only part.
bool assembly_make_from(PackSet *set, const Assembly *assembly, Derivation *derivation,
                        const Paint *given);
