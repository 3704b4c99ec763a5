#include "tools/pilot/player.h"

#include "base/hash.h"
#include "stream/input.h"

enum { LONGEST_HOLD = 12 }; // steps

const char *const player_names[PLAYER_KINDS + 1] = {"pilot", "idle", "forward", "random"};

uint32_t plain_player_step(PlainPlayer *player) {
    static const uint32_t across[] = {0, BUTTON_LEFT, BUTTON_RIGHT},
                          along[] = {0, BUTTON_UP, BUTTON_DOWN};
    if (player->kind != PLAYER_RANDOM)
        return player->kind == PLAYER_FORWARD ? BUTTON_UP | BUTTON_FIRE : 0;
    if (player->steps_left-- <= 0) {
        uint64_t dice = player->random = XXH3_64bits(&player->random, sizeof player->random);
        player->buttons = across[dice % 3] | along[dice / 3 % 3] | (dice / 9 % 4 ? BUTTON_FIRE : 0);
        player->steps_left = (int)(dice / 36 % LONGEST_HOLD);
    }
    return player->buttons;
}
