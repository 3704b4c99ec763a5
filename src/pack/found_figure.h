// The finder cuts a figure out as well as it can. It may take ground along, leave pixels behind
// that have the ground's colour, or cut the figure in two. With paint, any of that would show.
#pragma once

#include "pack/derived.h"

// The image with no ground, and with all that the screen shows of the painted figures among
// `parts`, which lie under it. It reaches beyond the quad by `*growth`, and is clear where an
// earlier quad of the scene has taken its pixels over. NULL if it is as it was, or memory runs out.
const Image *found_figure_mend(Derived *derived, const Scene *scene, const Quad *quad,
                               const Parts *parts, Box *growth);
