// One texture that holds the art in use. Large art goes in as pieces, and only those that show.
#pragma once

#include "art/art_cache.h"

// Piece n of a side starts at n * ATLAS_PIECE_SIDE and has one pixel more, for the filter.
enum { ATLAS_PIECE_SIDE = 511 };

typedef struct GlAtlas GlAtlas;

// What to add to a pixel's place in the art to get its place in the texture.
typedef struct {
    int x, y;
} AtlasOffset;

// `side` is more than ATLAS_PIECE_SIDE. NULL when memory runs out.
GlAtlas *gl_atlas_create(int side);
void gl_atlas_destroy(GlAtlas *atlas);
void gl_atlas_bind(const GlAtlas *atlas);

// Uploads the piece to the bound atlas unless it is there already, and adds the pixels sent to
// `uploaded`. False when there is no room, which an empty atlas always has if memory lasts.
bool gl_atlas_place(GlAtlas *atlas, const Art *art, int column, int row, AtlasOffset *offset,
                    uint64_t *uploaded);
// Whether any piece of the art is there, in whatever colours.
bool gl_atlas_knows(const GlAtlas *atlas, const Art *art);
// Whatever still refers to the texture must have been drawn.
void gl_atlas_empty(GlAtlas *atlas);
