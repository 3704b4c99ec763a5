// The small things that fly about: shots, explosions and pickups.
#pragma once

#include "logic/game.h"

// `kind` is KIND_BLAST or KIND_SPARK.
void explode(Game *game, Kind kind, Fixed x, Fixed y);
void explode_near(Game *game, Fixed x, Fixed y, int16_t reach);

Angle angle_to_ship(const Game *game, const Object *from);

// The shot starts `reach` pixels from the gunner's centre.
void plasma_fire(Game *game, const Object *gunner, Angle angle, int16_t reach);

void bolt_update(Game *game, Object *bolt);
void plasma_update(Game *game, Object *plasma);
void muzzle_update(Game *game, Object *muzzle);
void explosion_update(Game *game, Object *explosion);
void pickup_update(Game *game, Object *pickup);
