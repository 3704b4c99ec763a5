// The game's own pixels for a pack's art. With them, paint is found where its image is only a part
// of what is drawn. docs/packs.md has the file's format.
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "base/key_map.h"
#include "stream/image.h"

enum { ORIGINALS_MAX_BYTES = 256 << 20 };

// An image that would take the file past its limit is left out.
void originals_add(Buffer *file, const Image *image);
// Fills `images`, by their keys. Free them even if this fails.
bool originals_parse(const Buffer *file, KeyMap *images, Error *error);
void originals_free(KeyMap *images);
