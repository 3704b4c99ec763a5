#include "logic/fixtures.h"

#include "logic/effects.h"
#include "logic/enemies.h"

enum { TURRET_TURN = 8, BARREL_LENGTH = 12, FORGET_MARGIN = 32 };

static Object *place(Game *game, Kind kind, const Fixture *fixture) {
    const Box *area = &fixture->area;
    int16_t y = (area->top + area->bottom) / 2 - game->camera.scroll;
    Object *object =
        object_allocate(&game->pool, kind, fixed((area->left + area->right) / 2), fixed(y));
    if (object)
        object->fixture = fixture;
    return object;
}

void fixtures_rewind(Game *game) {
    const Scenery *scenery = game->terrain.scenery;
    int16_t next = 0;
    while (next < scenery->fixture_count &&
           scenery->fixtures[next].area.top > game->camera.scroll + FIELD_HEIGHT)
        next++;
    game->script.next_fixture = next;
}

void fixtures_step(Game *game) {
    const Scenery *scenery = game->terrain.scenery;
    for (int16_t *next = &game->script.next_fixture; *next < scenery->fixture_count; ++*next) {
        const Fixture *fixture = &scenery->fixtures[*next];
        if (fixture->area.bottom < game->camera.scroll - CELL)
            return;
        bool is_gate = fixture->kind == FIXTURE_GATE;
        if (is_gate && !terrain_is_shut(&game->terrain, fixture->area))
            continue;
        Object *object = place(game, is_gate ? KIND_LOCK : KIND_TURRET, fixture);
        if (!object)
            return;
        object->angle = ANGLE_DOWN;
        object->reload = random_in(&game->random, 18, 30);
        object->health += 2 * game->lap;
        object->cargo = is_gate ? KIND_REPAIR : KIND_COIN;
    }
}

// False once the camera can no longer come back to it.
static bool ride_wall(Game *game, Object *object) {
    const Box *area = &object->fixture->area;
    object->y = fixed((area->top + area->bottom) / 2 - game->camera.scroll);
    if (area->top < game->camera.limit + FIELD_HEIGHT + FORGET_MARGIN)
        return true;
    object_destroy(object);
    return false;
}

void turret_update(Game *game, Object *turret) {
    if (!ride_wall(game, turret))
        return;
    int16_t error = (int16_t)((angle_to_ship(game, turret) - turret->angle + 128) & 255) - 128;
    turret->angle += clamp(error, -TURRET_TURN, TURRET_TURN);
    object_show(turret, (Angle)(turret->angle + 8) >> 4);
    if (enemy_may_fire(game, turret, 30))
        plasma_fire(game, turret, turret->angle, BARREL_LENGTH);
}

void lock_update(Game *game, Object *lock) {
    if (!ride_wall(game, lock))
        return;
    object_animate(lock);
    if (enemy_may_fire(game, lock, 22))
        plasma_fire(game, lock, angle_to_ship(game, lock), BARREL_LENGTH);
}

void gate_collapse(Game *game, const Fixture *gate) {
    if (!place(game, KIND_COLLAPSE, gate))
        terrain_open(&game->terrain, gate->area);
    game_sound(game, SOUND_COLLAPSE);
}

// The gap widens by a column on each side, every other step.
void collapse_update(Game *game, Object *collapse) {
    if (!(collapse->age & 1))
        return;
    Box gap = collapse->fixture->area;
    int16_t middle = ((gap.left + gap.right) / 2) & -CELL, reach = (collapse->age + 1) / 2 * CELL;
    bool last = middle - reach <= gap.left && middle + reach >= gap.right;
    gap.left = clamp(middle - reach, gap.left, middle);
    gap.right = clamp(middle + reach, middle, gap.right);
    terrain_open(&game->terrain, gap);

    Fixed y = fixed((gap.top + gap.bottom) / 2 - game->camera.scroll);
    if (last) {
        object_destroy(collapse);
    } else if (collapse->age & 2) {
        explode_near(game, fixed(gap.left), y, 4);
        explode_near(game, fixed(gap.right), y, 4);
    } else {
        explode(game, KIND_SPARK, fixed(gap.left), y);
        explode(game, KIND_SPARK, fixed(gap.right), y);
    }
}
