#include "finder/world.h"

#include "base/numbers.h"

enum { TILE = 16, FIRST_ACTOR_COLOUR = 2, NOTHING = -1 };

uint32_t world_noise(uint64_t seed, int x, int y) {
    uint64_t mixed = (seed + 1) * 0x9e3779b97f4a7c15 ^ ((uint64_t)(uint32_t)x << 32 | (uint32_t)y);
    mixed = (mixed ^ mixed >> 31) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 29) * 0x94d049bb133111eb;
    return (uint32_t)(mixed >> 32);
}

// Tiles of five kinds, with blobs of 2 by 2 pixels.
static int scenery_at(const Scenery *scenery, int half_frames, int x, int y) {
    if (!box_encloses(scenery->window, (Box){x, y, x + 1, y + 1}))
        return NOTHING;
    x += 4096 - scenery->speed.x * half_frames / 2;
    y += 4096 - scenery->speed.y * half_frames / 2;
    uint32_t tile = world_noise(scenery->seed, x / TILE, y / TILE);
    if ((int)(tile >> 8) % 8 < scenery->gaps)
        return NOTHING;
    return scenery->first_colour +
           (scenery->is_flat
                ? 0
                : (int)(world_noise(scenery->seed + tile % 5, x % TILE / 2, y % TILE / 2) % 4));
}

// A disc, whose lower third changes with its pose. It shares two colours with the first scenery.
static void paint_actor(const World *world, const Actor *actor, int half_frames, uint8_t *indices) {
    int frame = half_frames / 2, moving = max_int(half_frames - 2 * actor->waits, 0),
        side = actor->side;
    Point corner = {actor->start.x + actor->speed.x * moving / 2,
                    actor->start.y + actor->speed.y * moving / 2};
    for (int y = 0; y < side && !(actor->blinks && frame % 2); y++) {
        for (int x = 0; x < side; x++) {
            int across = 2 * x + 1 - side, down = 2 * y + 1 - side;
            int pose = 3 * y > 2 * side && moving ? frame % max_int(actor->poses, 1) : 0;
            Point at = {corner.x + x, corner.y + y};
            if (across * across + down * down <= side * side && at.x >= 0 && at.x < world->width &&
                at.y >= 0 && at.y < world->height)
                indices[at.y * world->width + at.x] =
                    (uint8_t)(side == 1 ? WORLD_COLOURS - 1
                                        : FIRST_ACTOR_COLOUR +
                                              world_noise(actor->seed + 99 * pose, x, y) % 20);
        }
    }
}

static void paint_actors(const World *world, bool are_beneath, int half_frames, uint8_t *indices) {
    for (int i = 0; i < WORLD_MOST_THINGS; i++)
        if (world->actors[i].is_beneath == are_beneath)
            paint_actor(world, &world->actors[i], half_frames, indices);
}

void world_paint(const World *world, int half_frames, uint8_t *indices) {
    const int width = world->width, zoom = max_int(world->zoom, 1);
    for (int layer = 0; layer < COUNT_OF(world->scenery); layer++) {
        if (layer == COUNT_OF(world->scenery) - 1)
            paint_actors(world, true, half_frames, indices);
        for (int at = 0; at < width * world->height; at++) {
            int index = scenery_at(&world->scenery[layer], half_frames, at % width, at / width);
            indices[at] = (uint8_t)(index != NOTHING ? index : layer ? indices[at] : 0);
        }
    }
    paint_actors(world, false, half_frames, indices);
    for (int at = width * world->height * zoom * zoom - 1; zoom > 1 && at >= 0; at--)
        indices[at] = indices[at / (width * zoom) / zoom * width + at % (width * zoom) / zoom];
}
