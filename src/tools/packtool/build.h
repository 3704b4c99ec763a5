// From a pack's folder to the ZIP that players get.
#pragma once

#include "tools/packtool/workshop.h"

// Takes the manifest, the files that it names, and any README or licence beside it. A pack with art
// that would not load is refused.
bool pack_build(const char *folder, const char *target, const Listener *listener, Tally *tally,
                Error *error);
