#include "port/port.h"

#include "port/synthesiser.h"
#include "port/view.h"
#include "sound/sequencer.h"

#include <stdlib.h>

enum { BLANKS_PER_STEP = 4 };

struct GatecrashPort {
    World world, kept; // the second is the real one while the first looks ahead
    View view;
    Sequencer sequencer;
    Synthesiser synthesiser;
    int blanks_to_step;
    uint8_t held, tapped; // at the last blank, and newly pressed since the last step
    uint8_t foreseen;     // the buttons that the next frame was foreseen with
};

GatecrashPort *gatecrash_port_create(burnish_stage *stage, uint32_t seed) {
    GatecrashPort *port = calloc(1, sizeof *port);
    if (!port)
        return NULL;
    port->view.stage = stage;
    world_start(&port->world, seed);
    synthesiser_start(&port->synthesiser);
    return port;
}

void gatecrash_port_destroy(GatecrashPort *port) {
    if (port)
        view_free(&port->view);
    free(port);
}

static uint8_t joystick_of(unsigned buttons) {
    return (buttons & GATECRASH_UP ? BUTTON_UP : 0) | (buttons & GATECRASH_DOWN ? BUTTON_DOWN : 0) |
           (buttons & GATECRASH_LEFT ? BUTTON_LEFT : 0) |
           (buttons & GATECRASH_RIGHT ? BUTTON_RIGHT : 0) |
           (buttons & GATECRASH_FIRE ? BUTTON_FIRE : 0);
}

static void read_buttons(GatecrashPort *port, uint8_t held) {
    static const uint8_t axes[] = {BUTTON_UP | BUTTON_DOWN, BUTTON_LEFT | BUTTON_RIGHT};
    uint8_t pressed = held & ~port->held;
    // A push replaces a tap the other way, or the two would cancel.
    for (int axis = 0; axis < COUNT_OF(axes); axis++)
        if (pressed & axes[axis])
            port->tapped &= ~axes[axis];
    port->tapped |= pressed;
    port->held = held;
}

static burnish_result step(GatecrashPort *port, double time) {
    world_step(&port->world, port->held | port->tapped);
    port->tapped = 0;
    port->blanks_to_step = BLANKS_PER_STEP;
    burnish_result drawn = view_draw(&port->view, &port->world, false);
    burnish_result ended = burnish_end_frame(port->view.stage, time);
    return drawn != BURNISH_OK ? drawn : ended;
}

static burnish_result foresee(GatecrashPort *port, double now) {
    port->foreseen = port->held | port->tapped;
    port->kept = port->world;
    world_step(&port->world, port->foreseen);
    burnish_result drawn = view_draw(&port->view, &port->world, true);
    port->world = port->kept;
    double due = now + (double)port->blanks_to_step / GATECRASH_BLANK_RATE;
    burnish_result ended = burnish_foresee_frame(port->view.stage, due, now);
    return drawn != BURNISH_OK ? drawn : ended;
}

burnish_result gatecrash_port_blank(GatecrashPort *port, unsigned buttons, double time,
                                    int16_t *sound) {
    read_buttons(port, joystick_of(buttons));
    bool steps = port->blanks_to_step == 0;
    burnish_result result = steps ? step(port, time) : BURNISH_OK;
    if (result == BURNISH_OK && (steps || port->foreseen != (port->held | port->tapped)))
        result = foresee(port, time);
    port->blanks_to_step--;
    sequencer_advance(&port->sequencer, steps ? port->world.game.sound : SOUND_NONE);
    if (sound)
        synthesiser_play(&port->synthesiser, port->sequencer.registers, sound);
    return result;
}

GatecrashStatus gatecrash_port_status(const GatecrashPort *port) {
    const Game *game = &port->world.game;
    return (GatecrashStatus){game->level + 1, game->player.lives, game->player.score,
                             game->screen == SCREEN_TITLE, game->screen == SCREEN_PLAY};
}
