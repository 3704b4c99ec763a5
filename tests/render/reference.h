// The rules of drawing, followed a pixel at a time with none of the renderers' code.
#pragma once

#include "render/renderer.h"

// HD and finished art come from the cache, and are filtered in floating point. The caller frees the
// result.
Bitmap reference_draw(const Scene *scene, ArtCache *cache, const DrawOptions *options);
