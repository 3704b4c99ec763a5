#include "render/gl_atlas.h"

#include "art/shelf.h"
#include "base/numbers.h"
#include "render/gl_programs.h"

#include <stb_rect_pack.h>
#include <stdlib.h>

enum { MAX_SLOTS = 2 * SCENE_MAX_QUADS };

typedef struct {
    int x, y;
    uint64_t version;
} Slot;

struct GlAtlas {
    GLuint texture;
    int side;
    KeyMap by_key;
    Slot slots[MAX_SLOTS];
    stbrp_context packer;
    stbrp_node nodes[];
};

GlAtlas *gl_atlas_create(int side) {
    GlAtlas *atlas = calloc(1, sizeof *atlas + side * sizeof(stbrp_node));
    if (!atlas)
        return NULL;
    atlas->side = side;
    atlas->texture = gl_texture_create(side, side);
    gl_atlas_empty(atlas);
    return atlas;
}

void gl_atlas_destroy(GlAtlas *atlas) {
    if (!atlas)
        return;
    glDeleteTextures(1, &atlas->texture);
    key_map_free(&atlas->by_key);
    free(atlas);
}

void gl_atlas_bind(const GlAtlas *atlas) {
    glBindTexture(GL_TEXTURE_2D, atlas->texture);
}

void gl_atlas_empty(GlAtlas *atlas) {
    key_map_clear(&atlas->by_key);
    stbrp_init_target(&atlas->packer, atlas->side, atlas->side, atlas->nodes, atlas->side);
}

static Slot *add_slot(GlAtlas *atlas, uint64_t key, int width, int height) {
    stbrp_rect rect = {.w = width, .h = height};
    if (atlas->by_key.count == MAX_SLOTS || !stbrp_pack_rects(&atlas->packer, &rect, 1))
        return NULL;
    Slot *slot = &atlas->slots[atlas->by_key.count];
    *slot = (Slot){.x = rect.x, .y = rect.y};
    return key_map_put(&atlas->by_key, key, slot) ? slot : NULL;
}

static uint64_t piece_key(const Art *art, int column, int row) {
    return key_vary(art->key, (uint64_t)row << 32 | column);
}

bool gl_atlas_knows(const GlAtlas *atlas, const Art *art) {
    for (int row = 0; row * ATLAS_PIECE_SIDE < art->bitmap.height; row++)
        for (int column = 0; column * ATLAS_PIECE_SIDE < art->bitmap.width; column++)
            if (key_map_get(&atlas->by_key, piece_key(art, column, row)))
                return true;
    return false;
}

bool gl_atlas_place(GlAtlas *atlas, const Art *art, int column, int row, AtlasOffset *offset,
                    uint64_t *uploaded) {
    int left = column * ATLAS_PIECE_SIDE, top = row * ATLAS_PIECE_SIDE;
    int width = min_int(art->bitmap.width - left, ATLAS_PIECE_SIDE + 1);
    int height = min_int(art->bitmap.height - top, ATLAS_PIECE_SIDE + 1);
    uint64_t key = piece_key(art, column, row);
    Slot *slot = key_map_get(&atlas->by_key, key);
    if (!slot)
        slot = add_slot(atlas, key, width, height);
    if (!slot)
        return false;
    if (slot->version != art->version) {
        glPixelStorei(GL_UNPACK_ROW_LENGTH, art->bitmap.stride);
        glTexSubImage2D(GL_TEXTURE_2D, 0, slot->x, slot->y, width, height, GL_RGBA,
                        GL_UNSIGNED_BYTE, bitmap_row(&art->bitmap, top) + left);
        glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
        slot->version = art->version;
        *uploaded += (uint64_t)width * height;
    }
    *offset = (AtlasOffset){slot->x - left, slot->y - top};
    return true;
}
