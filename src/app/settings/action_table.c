#include "app/settings/action_table.h"

#include "base/numbers.h"

#include <SDL.h>
#include <ctype.h>
#include <strings.h>

#define ST_KEY_PREFIX "key."

enum {
    ST = 1 << CONTEXT_ST,
    GAMEBOY = 1 << CONTEXT_GAMEBOY,
    RECORDING = 1 << CONTEXT_RECORDING,
    GAMES = ST | GAMEBOY,
    ALL = GAMES | RECORDING,
};

const ContextRow context_table[CONTEXT_ALL + 1] = {
    [CONTEXT_ST] = {"keys.st", "In an ST game. Keys that are not bound go to its keyboard."},
    [CONTEXT_GAMEBOY] = {"keys.gameboy", "In a Game Boy game."},
    [CONTEXT_RECORDING] = {"keys.recording", "In a recording."},
    [CONTEXT_ALL] = {"keys", "Wherever the action exists, unless a section below differs."}};

// Users' files have these names.
static const struct {
    const char *name, *purpose;
    int contexts;
    const char *triggers; // NULL if `by_context` has them
    uint32_t button;
} actions[ACTION_COUNT] = {
    [ACTION_UP] = {"up", "Up", GAMES, "Up, pad:up, pad:leftstick-up", BUTTON_UP},
    [ACTION_DOWN] = {"down", "Down", GAMES, "Down, pad:down, pad:leftstick-down", BUTTON_DOWN},
    [ACTION_LEFT] = {"left", "Left", GAMES, "Left, pad:left, pad:leftstick-left", BUTTON_LEFT},
    [ACTION_RIGHT] = {"right", "Right", GAMES, "Right, pad:right, pad:leftstick-right",
                      BUTTON_RIGHT},
    [ACTION_FIRE] = {"fire", "Fire", ST, "Ctrl, pad:a, pad:b", BUTTON_FIRE},
    // C is for layouts whose Z is far away.
    [ACTION_A] = {"a", "A", GAMEBOY, "X, Space, Ctrl, pad:a", BUTTON_A},
    [ACTION_B] = {"b", "B", GAMEBOY, "Z, C, pad:b, pad:x", BUTTON_B},
    [ACTION_START] = {"start", "Start", GAMEBOY, "Return, Keypad Enter, pad:start", BUTTON_START},
    [ACTION_SELECT] = {"select", "Select", GAMEBOY, "Backspace, Shift, pad:back", BUTTON_SELECT},
    [ACTION_ST_KEY + SDL_SCANCODE_RETURN] = {.triggers = "pad:y"},
    [ACTION_ST_KEY + SDL_SCANCODE_SPACE] = {.triggers = "pad:x"},
    [ACTION_SEEK_BACK] = {"seek-back", "Five seconds back", RECORDING, "Left"},
    [ACTION_SEEK_ON] = {"seek-on", "Five seconds on", RECORDING, "Right"},
    [ACTION_STEP_BACK] = {"step-back", "One game frame back", RECORDING, "Comma"},
    [ACTION_STEP_ON] = {"step-on", "One game frame on", RECORDING, "Period"},
    [ACTION_REWIND] = {"rewind", "Back to the start", RECORDING, "Home"},
    [ACTION_MOUSE] = {"mouse", "Give the game the mouse (or click), or take it back", ST, "M"},
    [ACTION_KEYBOARD] = {"keyboard", "Give the game all keys, or take them back", ST, "Tab"},
    [ACTION_DISK] = {"disk", "Next disk, if there are several", ST, "D"},
    [ACTION_SAVE] = {"save", "Save the state", GAMES, "F5"},
    [ACTION_LOAD] = {"load", "Load the state", GAMES, "F9"},
    [ACTION_ART] = {"art", "HD or original art", ALL, "R, pad:leftshoulder"},
    [ACTION_CROSSFADE] = {"crossfade", "Crossfade the art", ALL, "T"},
    [ACTION_MOTION] = {"motion", "Next motion mode", ALL, "I, pad:rightshoulder"},
    [ACTION_PAUSE] = {"pause", "Pause", ALL},
    [ACTION_FIGURES] = {"figures", "Rates, frame time, snap", ALL, "O"},
    [ACTION_OVERLAY] = {"overlay", "Overlay of quads", ALL, "V"},
    [ACTION_FULLSCREEN] = {"fullscreen", "Full screen", ALL, "F11, Alt+Return"},
    [ACTION_SCREENSHOT] = {"screenshot", "Screenshot", ALL, "F12"},
    [ACTION_HELP] = {"help", "The list of keys", ALL},
    [ACTION_QUIT] = {"quit", "Quit", ALL, "Esc"},
};

// The Game Boy needs the controller's Start and Back for itself.
static const struct {
    Action action;
    const char *triggers[CONTEXT_ALL];
} by_context[] = {
    {ACTION_PAUSE, {"P, Pause, pad:start", "P, Pause, pad:y", "P, Pause, Space, pad:start"}},
    {ACTION_HELP, {"H, F1, pad:back", "H, F1, pad:leftstick", "H, F1, pad:back"}},
};

void action_hold(Action action, Input *input) {
    input->buttons |= actions[action].button;
    if (action_is_st_key(action))
        input_set_key(input, (int)action - ACTION_ST_KEY, true);
}

Action action_named(const char *name) {
    for (int action = 0; action < ACTION_COUNT; action++)
        if (actions[action].name && strcasecmp(name, actions[action].name) == 0)
            return action;
    Input input = {0};
    if (strncasecmp(name, ST_KEY_PREFIX, strlen(ST_KEY_PREFIX)) == 0)
        input_hold_named(&input, phrase_of("key:%s", name + strlen(ST_KEY_PREFIX)).text);
    for (int key = 0; key < KEY_COUNT; key++)
        if (input_has_key(&input, key))
            return ACTION_ST_KEY + key;
    return ACTION_NONE;
}

static const char *st_key_name(Action action) {
    SDL_Scancode key = (int)action - ACTION_ST_KEY;
    return key == SDL_SCANCODE_PAGEUP     ? "Help"
           : key == SDL_SCANCODE_PAGEDOWN ? "Undo"
                                          : SDL_GetScancodeName(key);
}

Phrase action_name(Action action) {
    if (!action_is_st_key(action))
        return phrase_of("%s", actions[action].name);
    Phrase name = phrase_of(ST_KEY_PREFIX "%s", st_key_name(action));
    for (char *letter = name.text; *letter; letter++)
        *letter = (char)tolower(*letter);
    return name;
}

Phrase action_purpose(Action action) {
    return action_is_st_key(action) ? phrase_of("The ST's %s key", st_key_name(action))
                                    : phrase_of("%s", actions[action].purpose);
}

static int contexts_of(Action action) {
    return action_is_st_key(action) ? ST : actions[action].contexts;
}

bool action_is_in(Action action, Context context) {
    return context == CONTEXT_ALL || contexts_of(action) >> context & 1;
}

const char *action_default(Action action, Context context) {
    for (int i = 0; context != CONTEXT_ALL && i < COUNT_OF(by_context); i++)
        if (by_context[i].action == action)
            return by_context[i].triggers[context];
    return action_is_in(action, context) ? actions[action].triggers : NULL;
}

bool action_is_listed_under(Action action, Context context) {
    bool is_shared = actions[action].triggers && (contexts_of(action) & GAMES) == GAMES;
    return action_default(action, context) && is_shared == (context == CONTEXT_ALL);
}
