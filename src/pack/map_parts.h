// The pieces of painted maps that a quad of scenery shows.
#pragma once

#include "pack/places.h"

// Those of its own layer's first map, at its very place.
void map_parts_in_place(const MapIndex *index, const Places *places, const Quad *quad,
                        Parts *parts);
// Adds those of the other maps on the screen, where the finder has given their pixels to this
// layer.
void map_parts_of_others(const MapIndex *index, const Places *places, const Quad *quad,
                         Parts *parts);
// Where the quad lies beyond what was dumped, adds the nearest piece of the map that is the same.
void map_parts_borrow(const MapIndex *index, const Places *places, const Quad *quad, Parts *parts);
// Clears the plain ground that was cut out with a figure, whose values lie at `corner` of the
// screen. Returns whether there was any.
bool map_parts_trim(const MapIndex *index, const Places *places, const Bitmap *values,
                    Point corner);
