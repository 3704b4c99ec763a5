// A web page on which to browse a pack's folder.
#pragma once

#include "tools/packtool/workshop.h"

#define CONTACT_SHEET "index.html"

// One that the artist has edited is left alone, unless the workshop forces.
bool contact_sheet_write(Workshop *workshop, Error *error);
