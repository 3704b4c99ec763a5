// Cuts a map into sheets, and finds which of their cells show a view that the game was seen to use.
#pragma once

#include "tools/packtool/catalogue.h"

// Fills `looks` with the views of tiles, by how they look with their surroundings.
bool mosaic_index_views(const Catalogue *catalogue, KeyMap *looks, Error *error);
// `cells` are slots in the world's pixels.
bool mosaic_lay_out(Catalogue *catalogue, const KeyMap *looks, const Buffer *cells, Error *error);
