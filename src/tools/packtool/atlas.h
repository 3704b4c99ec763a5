// Packs images on sheets, each in a border of its own.
#pragma once

#include "tools/packtool/catalogue.h"

// Adds sheets, class by class, for the views that have no place yet.
bool atlas_lay_out(Catalogue *catalogue, Error *error);
