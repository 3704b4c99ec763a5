#include "port/world.h"

#include <string.h>

enum { NO_STARS_YET = -1 };

void world_start(World *world, uint32_t seed) {
    memset(world, 0, sizeof *world);
    world->star_mode = NO_STARS_YET;
    game_start(&world->game, seed);
}

static void follow_stars(World *world) {
    const Starfield *field = &world->game.starfield;
    world->cut = world->star_mode != field->mode;
    world->star_mode = field->mode;
    if (field->mode != STARS_FLYING)
        return;
    for (int index = 0; index < STAR_COUNT; index++) {
        if (field->stars[index].depth > world->star_depths[index])
            world->star_serials[index] = ++world->serials_given;
        world->star_depths[index] = field->stars[index].depth;
    }
}

void world_step(World *world, uint8_t buttons) {
    game_step(&world->game, buttons);
    follow_stars(world);
    FOR_EACH_OBJECT(object, &world->game.pool) {
        if (!object->serial)
            object->serial = ++world->serials_given;
    }
}
