// A level comes in pieces when the player dies, or the finder loses its layer. This joins those
// that overlap.
#pragma once

#include "tools/packtool/catalogue.h"
#include "tools/packtool/maps.h"

// After maps_finish. A map that has gone into another is left without cells. One that goes on from
// a map of the catalogue gets that one's number and coordinates, and keeps only what is new. False
// when memory runs out.
bool maps_join(Maps *maps, const Catalogue *catalogue);
