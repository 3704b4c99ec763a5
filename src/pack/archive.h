// The files of a pack, which is a folder or a ZIP. Nothing outside it can be reached. One thread
// uses it at a time.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

#define PACK_MANIFEST "pack.json"

typedef struct Archive Archive;

// In a ZIP, the manifest may lie in a folder, as it does when a file manager packs one.
Archive *archive_open(const char *path, Error *error);
void archive_close(Archive *archive);

// Whether the name is relative and never climbs with "..".
bool name_stays_inside(const char *name);
// As file_read does. A name is found in any letter case, as it would be on the artist's Windows or
// Mac.
bool archive_read(Archive *archive, const char *name, size_t limit, Buffer *contents, Error *error);
// Changes when the file does, and is 0 if it is not there. In a ZIP, it is that of the ZIP itself.
uint64_t archive_stamp(const Archive *archive, const char *name);
