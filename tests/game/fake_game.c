#include "game/fake_game.h"

#include "support/stage_set.h"

// Each has new art, which keeps an art cache busy.
static const Frame *frame_at(uint32_t vbl) {
    Quad quad = test_quad(CLASS_OBJECT, 1, (float)vbl, 20);
    quad.image = test_image(&(uint64_t){vbl}, 16, 16, 2, 30);
    const Frame *frame = test_frame(vbl / 4 + 1, vbl / 50.0, 0, &quad, 1);
    image_release(quad.image);
    return frame;
}

static void release_frames(Source *source) {
    FakeGame *game = (FakeGame *)source;
    frame_release(game->frame);
    frame_release(game->next);
    game->frame = game->next = NULL;
}

static SourceResult next_tick(Source *source, const Input *input, int foresight, Tick *tick,
                              Error *error) {
    (void)error;
    FakeGame *game = (FakeGame *)source;
    release_frames(source);
    if (game->vbl == game->last_vbl)
        return SOURCE_ENDED;
    uint32_t vbl = ++game->vbl;
    if (vbl % 4 == 1) {
        game->frame = frame_at(vbl);
        game->next = foresight ? frame_at(vbl + 4) : NULL;
    }
    if (game->on_step)
        game->on_step(vbl, game->next != NULL);
    game->input = *input;
    game->sound[0] = (int16_t)vbl;
    *tick = (Tick){vbl / 50.0,
                   vbl,
                   *input,
                   game->frame,
                   game->next != NULL,
                   {{game->next}, game->next != NULL},
                   game->sound,
                   FAKE_PAIRS};
    return SOURCE_TICK;
}

void fake_game_start(FakeGame *game, uint32_t last_vbl) {
    *game = (FakeGame){.source = {next_tick, release_frames}, .last_vbl = last_vbl};
}
