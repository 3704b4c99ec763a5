#include "motion/fringe.h"

#include "base/hash.h"
#include "motion/vec2.h"

static bool is_tile(const Quad *quad) {
    return quad->motion == CLASS_TERRAIN && quad->camera && quad->image;
}

// `scroll` is how far the view has gone on since then.
static bool is_out_of_view(const Quad *tile, const Scene *scene, Vec2 scroll) {
    Quad moved = *tile;
    moved.anchor = vec2_add(tile->anchor, scroll);
    Box view = box_intersection(tile->clip, (Box){0, 0, scene->width, scene->height});
    return box_is_empty(box_intersection(quad_box(&moved, 1), view));
}

// A tile may be drawn again over a figure, without its backdrop.
static uint64_t key_of(const Quad *tile, Vec2 scroll) {
    float place[] = {tile->anchor.x + scroll.x,
                     tile->anchor.y + scroll.y,
                     tile->size.x,
                     tile->size.y,
                     tile->camera,
                     tile->image->opaque};
    return XXH3_64bits(place, sizeof place) | 1;
}

static Vec2 scroll_between(const Frame *from, const Frame *to, int camera) {
    return vec2_subtract(to->cameras[camera].position, from->cameras[camera].position);
}

static bool take_tiles(Fringe *fringe, const Frame *shown, const Frame *source) {
    const Scene *scene = &source->scene;
    for (const Quad *tile = scene->quads; tile < scene->quads + scene->quad_count; tile++) {
        if (!is_tile(tile) || fringe->sources[tile->camera - 1] != source)
            continue;
        Vec2 scroll = scroll_between(shown, source, tile->camera - 1);
        if (is_out_of_view(tile, scene, scroll) &&
            !key_map_put(&fringe->tiles, key_of(tile, scroll), (void *)tile))
            return false;
    }
    return true;
}

bool fringe_foresee(Fringe *fringe, const Frame *shown, const Outlook *outlook) {
    fringe_clear(fringe);
    for (int ahead = 0; ahead < outlook->count; ahead++) {
        const Frame *frame = outlook->frames[ahead];
        bool is_source = false;
        for (int i = 0; i < FRAME_MAX_CAMERAS; i++) {
            if (fringe->sources[i] || !shown->cameras[i].present || !frame->cameras[i].present ||
                !vec2_length(scroll_between(shown, frame, i)))
                continue;
            fringe->sources[i] = frame_retain(frame);
            is_source = true;
        }
        if (is_source && !take_tiles(fringe, shown, frame))
            return false;
    }
    return true;
}

void fringe_apply(const Fringe *fringe, const Frame *shown, Quad *quads) {
    const uint16_t flips = QUAD_FLIP_X | QUAD_FLIP_Y;
    for (Quad *tile = quads; fringe->tiles.count && tile < quads + shown->scene.quad_count;
         tile++) {
        const Quad *later = is_tile(tile) && is_out_of_view(tile, &shown->scene, (Vec2){0})
                                ? key_map_get(&fringe->tiles, key_of(tile, (Vec2){0}))
                                : NULL;
        // One that differs only in its surroundings has art that is ready.
        if (!later || (later->image->key == tile->image->key && later->flags == tile->flags))
            continue;
        tile->image = later->image;
        tile->context = later->context;
        tile->flags = (tile->flags & ~flips) | (later->flags & flips);
    }
}

void fringe_clear(Fringe *fringe) {
    key_map_clear(&fringe->tiles);
    for (int i = 0; i < FRAME_MAX_CAMERAS; i++) {
        frame_release(fringe->sources[i]);
        fringe->sources[i] = NULL;
    }
}

void fringe_free(Fringe *fringe) {
    fringe_clear(fringe);
    key_map_free(&fringe->tiles);
}
