// The enemies that fly in waves.
#pragma once

#include "logic/game.h"

// Launches the wave's next member.
void flier_launch(Game *game, const Wave *wave);

// Counts an enemy's reload down. True when it should fire now: from on the screen, and from far
// enough away for the shot to be dodged. It then reloads for about `steps`.
bool enemy_may_fire(Game *game, Object *enemy, int16_t steps);

void flier_update(Game *game, Object *flier);
void gunship_update(Game *game, Object *gunship);
