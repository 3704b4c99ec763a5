// The game controllers that are plugged in, and which player has each.
#pragma once

#include "window/bindings.h"

enum { MOST_CONTROLLERS = 8 };

// Sets have a bit for each of pad_controls.
typedef struct {
    SDL_GameController *handle; // NULL in a free place
    int player;                 // from 1; 0 until it is first used
    uint64_t down;
    uint64_t combined;  // of those, the ones that have been part of a combination
    Action actions[64]; // what each that is down was pressed for
} Controller;

// Zeroed, it has none.
typedef struct {
    Controller items[MOST_CONTROLLERS];
} Controllers;

// Once, before any events. On failure, SDL has the reason.
bool controllers_start(void);
// Returns what the event asks for, which may be an action that is held.
Action controllers_handle(Controllers *controllers, const Bindings *bindings,
                          const SDL_Event *event);
// Players beyond `pads` share those, in turn.
void controllers_add_input(const Controllers *controllers, int pads, Input *input);
bool controllers_hold(const Controllers *controllers, Action action);
// What is down now does nothing more, as when a menu opens or closes over it.
void controllers_let_go(Controllers *controllers);
// A bit for each player who has one.
unsigned controllers_players(const Controllers *controllers);
void controllers_close(Controllers *controllers);
