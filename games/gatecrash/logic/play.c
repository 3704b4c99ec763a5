#include "logic/play.h"

#include "logic/collisions.h"
#include "logic/fixtures.h"
#include "logic/guardian.h"
#include "logic/kinds.h"
#include "logic/script.h"
#include "logic/ship.h"

enum { HUD_TEXT_Y = FIELD_HEIGHT + 2 };

static void resume_at_checkpoint(Game *game) {
    pool_clear(&game->pool);
    game->guardian.awake = false;
    script_rewind(game);
    fixtures_rewind(game);
    ship_launch(game);
}

void play_begin(Game *game) {
    const Level *level = levels[game->level];
    terrain_load(&game->terrain, level->scenery);
    game->script.checkpoint = level->cues;
    game->guardian = (Guardian){0};
    resume_at_checkpoint(game);
}

static void follow_wreck(Game *game) {
    Player *player = &game->player;
    // A ship that took the guardian with it has still cleared the level.
    if (player->ship || player->wrecked > 0 || (game->guardian.dying && player->lives > 0))
        return;
    if (player->lives > 0)
        resume_at_checkpoint(game);
    else
        game->next_screen = SCREEN_GAME_OVER;
}

static void update_objects(Game *game) {
    FOR_EACH_OBJECT(object, &game->pool) {
        object->flashing = false;
        if (object->age < INT16_MAX)
            object->age++;
        if (kind_traits[object->kind].update)
            kind_traits[object->kind].update(game, object);
    }
}

static void show_hud(Game *game) {
    Display *display = &game->display;
    display_number(display, game->player.score, 6, HUD_SCORE_X, HUD_TEXT_Y);
    display_stamp(display, SPRITE_GAUGE + game->player.shield, HUD_GAUGE_X, HUD_TEXT_Y);
    display_number(display, game->player.lives, 1, HUD_LIVES_X, HUD_TEXT_Y);
    display_number(display, clamp(game->levels_cleared + 1, 1, 9), 1, HUD_LEVEL_X, HUD_TEXT_Y);
}

void play_step(Game *game) {
    follow_wreck(game);
    // Until the camera moves again below, `scroll` is this picture's top line and `applied` is
    // how far the walls have come since the last picture.
    stars_scroll(&game->starfield, game->camera.applied);
    script_step(game);
    fixtures_step(game);
    ship_step(game);
    guardian_step(game);
    update_objects(game);
    collisions_step(game);
    ship_show(game);

    display_objects(&game->display, &game->pool);
    show_hud(game);
    camera_move(&game->camera, ship_scroll_request(game));
}
