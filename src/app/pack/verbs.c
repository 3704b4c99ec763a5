#include "app/pack/verbs.h"

const Verb pack_verbs[] = {
    {"pack dump", "RECORDING -o DIR", "Start an art pack from a recording, or add to one.",
     "run.rec -o art", TAKES(OUTPUT) | TAKES(FORCE), verb_pack_dump},
    {"pack upscale", "DIR", "Upscale a pack's art, sparing what was edited.",
     "art --with 'xbrzscale 4 {in} {out}'",
     TAKES(SCALE) | TAKES(WITH) | TAKES(IMPORT) | TAKES(FORCE), verb_pack_upscale},
    {"pack build", "DIR -o ZIP", "Put what players need of a pack in one ZIP.", "art -o art.zip",
     TAKES(OUTPUT), verb_pack_build},
    {"pack check", "PACK", "Look for missing art, wrong sizes, rims, bleed and seams.",
     "art.zip --recording run.rec", TAKES(RECORDING), verb_pack_check},
    {0},
};
