// Keyboard, mouse and game controllers, as the game's input and as the player's wishes.
#pragma once

#include "window/controllers.h"

// Zeroed and given its bindings, it is ready.
typedef struct {
    Bindings bindings;
    int pads;         // controllers are dealt out to so many, and the keyboard is the first
    bool typing;      // every key goes to the game's keyboard, but the one that ends this
    bool has_disks;   // more than one; otherwise their key is the game's
    bool has_mouse;   // the mouse goes to the game
    bool prefers_pad; // hints name its buttons
    uint32_t mouse_buttons;
    float mouse_x, mouse_y; // motion that has not been taken yet, in the window's pixels
    SDL_Keysym keys[SDL_NUM_SCANCODES]; // by their places; zero unless down, and the game's
    Action own_keys[SDL_NUM_SCANCODES]; // the same, for those that are down for an action of ours
    Controllers controllers;
} Controls;

// Never returns an action that is held: those are in controls_input.
Action controls_handle(Controls *controls, const SDL_Event *event);
// What is held down.
Input controls_input(const Controls *controls);
// Whether a key or button of one of Burnish's own actions is down.
bool controls_hold(const Controls *controls, Action action);
// The mouse's motion since the last call, at `zoom` of the window's pixels to one of the game's.
// Fractions are kept for the next.
Input controls_take_motion(Controls *controls, float zoom);
// Whoever has the keyboard.
Action controls_bound_to(const Controls *controls, SDL_Keysym key);
// Nothing counts as held until it is pressed again.
void controls_let_go(Controls *controls);
void controls_close(Controls *controls);
