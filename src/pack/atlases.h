// Paint that was put on a dumped folder's atlases, where they lie. docs/packs.md has the format.
#pragma once

#include "pack/pack.h"

#define ATLAS_LAYOUT_FILE "originals/atlases.bin"

// Where an image lies on an atlas.
typedef struct {
    uint64_t key, context;
    uint64_t hash; // of its own pixels there
    int atlas;     // in the manifest's list, from 0
    Point corner;
    bool has_gaps;
} AtlasCell;

void atlas_cell_put(Buffer *file, const AtlasCell *cell);
uint64_t atlas_cell_hash(const Bitmap *pixels);

// Appends a PackEntry for each image that has been changed. The pack has its images by now, and no
// other entries. An atlas that is of no use is named and skipped.
bool atlases_cut(const Pack *pack, Buffer *cuts, PackComplaint *complain, void *context,
                 Error *error);
// Changes when any of them does.
uint64_t atlases_stamp(const Pack *pack);
