// Derives the art of scenery from where it lies: on painted maps, and under standing figures.
#pragma once

#include "pack/assembly.h"

// Without the lock. `own` is the best art for the quad's image. `*derivation` is NULL if nothing is
// known of the place. False when memory runs out.
bool on_map_derive(PackSet *set, const Assembly *assembly, Job own, Derivation **derivation);
