// Gatecrash's native port, which draws through the public API.
#include "api/stage.h"
#include "core/page.h"
#include "core/show.h"
#include "port/port.h"

#include <math.h>

_Static_assert((int)GATECRASH_UP == (int)BUTTON_UP && (int)GATECRASH_DOWN == (int)BUTTON_DOWN &&
                   (int)GATECRASH_LEFT == (int)BUTTON_LEFT &&
                   (int)GATECRASH_RIGHT == (int)BUTTON_RIGHT &&
                   (int)GATECRASH_FIRE == (int)BUTTON_FIRE,
               "the same buttons");

enum { SEED = 1, PRESS_BLANKS = 8 };

typedef struct {
    Show show;
    burnish_stage *stage;
    GatecrashPort *port;
    uint32_t blanks;
    uint32_t tapped; // since the last blank, since a display can be quicker than the game
    bool is_starting;
} GatecrashShow;

static double next_blank(const GatecrashShow *game) {
    return (double)game->blanks / GATECRASH_BLANK_RATE;
}

void gatecrash_show_start_game(Show *show) {
    ((GatecrashShow *)show)->is_starting = true;
}

static void press_to_start(GatecrashShow *game) {
    GatecrashStatus status = gatecrash_port_status(game->port);
    game->is_starting &= status.on_title || !status.lives;
    if (game->is_starting && game->blanks / PRESS_BLANKS % 2)
        game->tapped |= GATECRASH_FIRE;
}

static bool run_until(Show *show, double time, uint32_t buttons, Error *error) {
    GatecrashShow *game = (GatecrashShow *)show;
    game->tapped |= buttons;
    for (; next_blank(game) <= time + TICK_SAME_TIME; game->blanks++) {
        int16_t sound[2 * GATECRASH_SOUND_PAIRS];
        press_to_start(game);
        if (gatecrash_port_blank(game->port, buttons | game->tapped, next_blank(game), sound) !=
            BURNISH_OK)
            return error_no_memory(error);
        page_play_sound(sound, GATECRASH_SOUND_PAIRS, GATECRASH_SOUND_RATE);
        show->time = next_blank(game);
        game->tapped = 0;
    }
    show->time = fmax(time, show->time);
    return true;
}

static void describe(const Show *show, char *text, size_t room) {
    GatecrashStatus status = gatecrash_port_status(((const GatecrashShow *)show)->port);
    if (!status.on_title)
        snprintf(text, room, "Gatecrash: level %d, %d %s, %d points", status.level, status.lives,
                 status.lives == 1 ? "life" : "lives", status.score);
    else
        snprintf(text, room, "Gatecrash: fire starts a game");
}

static void close_show(Show *show) {
    GatecrashShow *game = (GatecrashShow *)show;
    if (game->port)
        gatecrash_port_destroy(game->port);
    burnish_stage_destroy(game->stage);
    free(game);
}

static bool start(GatecrashShow *game, MotionMode motion, Error *error) {
    burnish_stage_options options = burnish_default_stage_options();
    if (burnish_stage_create(&options, &game->stage) != BURNISH_OK ||
        !(game->port = gatecrash_port_create(game->stage, SEED)))
        return error_no_memory(error);
    // The page draws the stage as it draws a recording, with the slider and a pack.
    game->show.presenter = &game->stage->presenter;
    presenter_set_motion(game->show.presenter, motion);
    while (!presenter_frame(game->show.presenter))
        if (!run_until(&game->show, next_blank(game), 0, error))
            return false;
    return true;
}

Show *gatecrash_show_open(MotionMode motion, Error *error) {
    GatecrashShow *game = malloc(sizeof *game);
    if (!game) {
        error_no_memory(error);
        return NULL;
    }
    *game = (GatecrashShow){.show = {.game = "Gatecrash",
                                     .run_until = run_until,
                                     .describe = describe,
                                     .close = close_show}};
    if (start(game, motion, error))
        return &game->show;
    close_show(&game->show);
    return NULL;
}
