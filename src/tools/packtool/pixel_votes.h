// Scenery that was cut out of pictures has figures in it, pixels of other layers, and made-up
// ground where it is hidden. So each pixel of its map is what was seen there for longest.
#pragma once

#include "tools/packtool/foremost.h"
#include "tools/packtool/maps.h"

// One layer, as a scene shows it.
typedef struct {
    const Scene *scene;
    const Foremost *foremost;
    const Quad *first, *last;
    bool takes_all; // of the scenery that was cut out of the picture
} Sighting;

// Whether it shows another screen than the map has.
bool pixel_votes_disagree(const Map *map, const Sighting *sighting);
// These return false when memory runs out.
bool pixel_votes_add(Map *map, const Sighting *sighting, int vbls);
// Gives each cell its image, and frees the votes.
bool pixel_votes_count(Map *map);
