#include "app/pack/verbs.h"

const Verb pack_verbs[] = {
    {"pack dump", "RECORDING -o DIR", "Start an art pack from a recording, or add to one.",
     "run.rec -o art", TAKES(OUTPUT) | TAKES(FORCE), verb_pack_dump},
    {"pack upscale", "DIR", "Upscale a pack's art, sparing what was edited.",
     "art --with 'xbrzscale 4 {in} {out}'",
     TAKES(SCALE) | TAKES(WITH) | TAKES(IMPORT) | TAKES(FORCE), verb_pack_upscale},
    {0},
};
