// Cuts upscaled sheets into the art of a catalogue's views.
#pragma once

#include "tools/packtool/workshop.h"

// Whether all the art would be within a pack's limit at this scale.
bool scale_fits_a_pack(const Catalogue *catalogue, int scale, Error *error);
// `name` is what messages call the file.
bool import_sheet(const Catalogue *catalogue, Page *page, const char *path, const char *name,
                  Error *error);
// `path` is a PNG or a folder of them. Each is known by the sheet's name somewhere in its own.
bool import_sheets(Workshop *workshop, const char *path, Error *error);
// external.c: runs another program as the upscaler, once for each sheet, and imports what it gives.
bool external_upscale(Workshop *workshop, const char *command, Error *error);
