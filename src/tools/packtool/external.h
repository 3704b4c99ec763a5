// Runs another program as the upscaler, once for each sheet.
#pragma once

#include "tools/packtool/workshop.h"

// Leaves the results in the catalogue's views.
bool external_upscale(Workshop *workshop, const char *command, Error *error);
