// Gives a catalogue's views their places on sheets.
#pragma once

#include "tools/packtool/catalogue.h"
#include "tools/packtool/maps.h"

// atlas.c: adds sheets, class by class, for the views that have no place yet, each in a border.
bool atlas_lay_out(Catalogue *catalogue, Error *error);

// mosaic.c: cuts each map that shows something new into sheets, and finds the views in them. Each
// piece has its palette by now.
bool mosaics_lay_out(Catalogue *catalogue, const Maps *maps, const PaletteLog *log, Error *error);
