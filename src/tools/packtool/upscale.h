// Replaces the tools' art in a pack's folder with larger art. It is always made from the originals,
// so one upscaler can be tried after another.
#pragma once

#include "tools/packtool/workshop.h"

// With neither `command` nor `import`, the built-in upscaler works at `scale`.
typedef struct {
    int scale;
    const char *command; // with {in} and {out}; split into words as a shell would, and run by none
    const char *import;  // a sheet, or a folder of them
    bool force;          // replace edited and imported files too
} UpscaleOptions;

// No art is written until every sheet has come back valid.
bool pack_upscale(const char *folder, const UpscaleOptions *options, const Listener *listener,
                  Tally *tally, Error *error);
