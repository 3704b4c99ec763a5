// What is built into the walls: turrets, and gates with their locks.
#pragma once

#include "logic/game.h"

// After a camera jump: forgets the fixtures behind the screen, and brings back the others.
void fixtures_rewind(Game *game);

// Brings to life the fixtures that are about to scroll in.
void fixtures_step(Game *game);

// Starts the fall of the gate whose lock has just been destroyed.
void gate_collapse(Game *game, const Fixture *gate);

void turret_update(Game *game, Object *turret);
void lock_update(Game *game, Object *lock);
void collapse_update(Game *game, Object *collapse);
