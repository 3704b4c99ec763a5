// Gives a catalogue's views their places on sheets.
#pragma once

#include "tools/packtool/catalogue.h"

// atlas.c: adds sheets, class by class, for the views that have no place yet, each in a border.
bool atlas_lay_out(Catalogue *catalogue, Error *error);

// mosaic.c: fills `looks` with the views of tiles, by how they look with their surroundings.
bool mosaic_index_views(const Catalogue *catalogue, KeyMap *looks, Error *error);
// Cuts a map into sheets, and finds the views in them. `cells` are slots in the world's pixels.
bool mosaic_lay_out(Catalogue *catalogue, const KeyMap *looks, const Buffer *cells, Error *error);
