// What the packs have painted, to be found again in a game's images. Zeroed, it is empty and ready.
#pragma once

#include "pack/layer.h"
#include "pack/map_index.h"
#include "pack/part_index.h"

typedef struct {
    MapIndex maps;
    PartIndex parts;
    KeyMap neighbours; // the images that conditions want near
    bool has_conditions, has_local_conditions;
    int reach; // the widest margin
    Buffer listed;
} PaintIndex;

// These two fill an empty index. Only the first needs the set's lock, and it is quick.
void paint_index_list(PaintIndex *index, const Layer *layer);
// False when memory runs out.
bool paint_index_finish(PaintIndex *index);
// Afterwards it is as if zeroed.
void paint_index_free(PaintIndex *index);
