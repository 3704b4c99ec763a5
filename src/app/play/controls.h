// Keyboard, mouse and game controllers, as the game's input and as the player's wishes.
#pragma once

#include "stream/input.h"

#include <SDL.h>

typedef enum {
    ACTION_NONE,
    ACTION_QUIT,
    ACTION_ART,
    ACTION_CROSSFADE,
    ACTION_MOTION,
    ACTION_PAUSE,
    ACTION_FULLSCREEN,
    ACTION_SCREENSHOT,
    ACTION_HELP,
    ACTION_FIGURES,
    ACTION_OVERLAY,
    ACTION_SAVE,
    ACTION_LOAD,
    ACTION_SEEK_BACK,
    ACTION_SEEK_ON,
    ACTION_STEP_BACK,
    ACTION_STEP_ON,
    ACTION_REWIND,
    ACTION_DISK,
    ACTION_MOUSE,    // `has_mouse` has changed
    ACTION_KEYBOARD, // `typing` has changed
} Action;

enum { MOST_CONTROLLERS = 8 };

// Zeroed, it is ready.
typedef struct {
    bool replaying; // there is no game to take keys
    bool handheld;  // the game has A, B, Start and Select, and no keyboard, mouse or disks
    bool typing;    // every key but Tab goes to the game's keyboard
    bool has_disks; // more than one; otherwise their key is the game's
    bool has_mouse; // the mouse goes to the game
    uint32_t mouse_buttons;
    float mouse_x, mouse_y; // motion that has not been taken yet, in the window's pixels
    bool keys[KEY_COUNT];
    SDL_GameController *controllers[MOST_CONTROLLERS];
} Controls;

// The list of keys, for panel_create.
const char *controls_help(const Controls *controls);

Action controls_handle(Controls *controls, const SDL_Event *event);
// What is held down.
Input controls_input(const Controls *controls);
// The mouse's motion since the last call, at `zoom` of the window's pixels to one of the game's.
// Fractions are kept for the next.
Input controls_take_motion(Controls *controls, float zoom);
void controls_close(Controls *controls);
