#include "window/action_table.h"

#include "base/numbers.h"

#include <SDL.h>

#include <strings.h>

#define KEY_PREFIX "key."

// Where an action exists.
typedef enum { ALL, GAMES, RECORDING, BUTTON, MOUSE, KEYBOARD, DISKS } Need;

Context context_of(const ControlSet *controls) {
    Context context = 0;
    while (context < CONTEXT_RECORDING && control_set_at(context) != controls)
        context++;
    return context;
}

Phrase context_section(Context context) {
    return context == CONTEXT_ALL
               ? phrase_of("keys")
               : phrase_of("keys.%s", context == CONTEXT_RECORDING ? "recording"
                                                                   : control_set_at(context)->id);
}

const char *context_help(Context context) {
    return context == CONTEXT_ALL ? "Wherever the action exists, unless a section below differs."
           : context == CONTEXT_RECORDING ? "In a recording."
                                          : control_set_at(context)->help;
}

// Users' files have these names.
static const struct {
    const char *name, *purpose;
    Need need;
    const char *triggers;
    uint32_t button;
} actions[ACTION_COUNT] = {
    [ACTION_UP] = {"up", "Up", BUTTON, "Up, pad:up, pad:leftstick-up", BUTTON_UP},
    [ACTION_DOWN] = {"down", "Down", BUTTON, "Down, pad:down, pad:leftstick-down", BUTTON_DOWN},
    [ACTION_LEFT] = {"left", "Left", BUTTON, "Left, pad:left, pad:leftstick-left", BUTTON_LEFT},
    [ACTION_RIGHT] = {"right", "Right", BUTTON, "Right, pad:right, pad:leftstick-right",
                      BUTTON_RIGHT},
    [ACTION_FIRE] = {"fire", "Fire", BUTTON, "Ctrl, pad:a, pad:b", BUTTON_FIRE},
    [ACTION_FIRE2] = {"fire2", "Second fire", BUTTON, "pad:b", BUTTON_FIRE2},
    // C is for layouts whose Z is far away.
    [ACTION_A] = {"a", "A", BUTTON, "X, Space, Ctrl, pad:a", BUTTON_A},
    [ACTION_B] = {"b", "B", BUTTON, "Z, C, pad:b, pad:x", BUTTON_B},
    [ACTION_X] = {"x", "X", BUTTON, "S, pad:y", BUTTON_X},
    [ACTION_Y] = {"y", "Y", BUTTON, "A, pad:x", BUTTON_Y},
    [ACTION_L] = {"l", "L", BUTTON, "Q, pad:leftshoulder", BUTTON_L},
    [ACTION_R] = {"r", "R", BUTTON, "W, pad:rightshoulder", BUTTON_R},
    [ACTION_L2] = {"l2", "L2", BUTTON, "1, pad:lefttrigger", BUTTON_L2},
    [ACTION_R2] = {"r2", "R2", BUTTON, "2, pad:righttrigger", BUTTON_R2},
    [ACTION_L3] = {"l3", "L3", BUTTON, "3, pad:leftstick", BUTTON_L3},
    [ACTION_R3] = {"r3", "R3", BUTTON, "4, pad:rightstick", BUTTON_R3},
    [ACTION_START] = {"start", "Start", BUTTON, "Return, Keypad Enter, pad:start", BUTTON_START},
    [ACTION_SELECT] = {"select", "Select", BUTTON, "Backspace, Shift, pad:back", BUTTON_SELECT},
    [ACTION_KEY + SDL_SCANCODE_RETURN] = {.triggers = "pad:y"},
    [ACTION_KEY + SDL_SCANCODE_SPACE] = {.triggers = "pad:x"},
    [ACTION_SEEK_BACK] = {"seek-back", "Five seconds back", RECORDING, "Left"},
    [ACTION_SEEK_ON] = {"seek-on", "Five seconds on", RECORDING, "Right"},
    [ACTION_STEP_BACK] = {"step-back", "One game frame back", RECORDING, "Comma"},
    [ACTION_STEP_ON] = {"step-on", "One game frame on", RECORDING, "Period"},
    [ACTION_REWIND] = {"rewind", "Back to the start", RECORDING, "Home"},
    [ACTION_MOUSE] = {"mouse", "Give the game the mouse (or click), or take it back", MOUSE, "M"},
    [ACTION_KEYBOARD] = {"keyboard", "Give the game all keys, or take them back", KEYBOARD, "Tab"},
    [ACTION_DISK] = {"disk", "Next disk, if there are several", DISKS, "D"},
    [ACTION_SAVE] = {"save", "Save the state", GAMES, "F5, pad:back+rightshoulder"},
    [ACTION_LOAD] = {"load", "Load the state", GAMES, "F9, pad:back+leftshoulder"},
    [ACTION_UNDO] = {"undo", "Undo the last save or load", GAMES, "U"},
    [ACTION_GO_BACK] = {"go-back", "Rewind, while it is held", GAMES, "B, pad:back+left"},
    [ACTION_FAST_FORWARD] = {"fast-forward", "Fast-forward, while it is held", GAMES,
                             "F, pad:back+right"},
    [ACTION_NEXT_FRAME] = {"next-frame", "Pause, and go one frame on", GAMES, "N"},
    [ACTION_ART] = {"art", "HD or original art", ALL, "R, pad:leftshoulder"},
    [ACTION_CROSSFADE] = {"crossfade", "Crossfade the art", ALL, "T"},
    [ACTION_MOTION] = {"motion", "Next motion mode", ALL, "I, pad:rightshoulder"},
    [ACTION_PAUSE] = {"pause", "Pause", ALL, "P, Pause, pad:start"},
    [ACTION_FIGURES] = {"figures", "Rates, frame time, snap", ALL, "O"},
    [ACTION_OVERLAY] = {"overlay", "Overlay of quads", ALL, "V"},
    [ACTION_FULLSCREEN] = {"fullscreen", "Full screen", ALL, "F11, Alt+Return"},
    [ACTION_SCREENSHOT] = {"screenshot", "Screenshot", ALL, "F12"},
    [ACTION_CLIP] = {"clip", "Keep the last 30 seconds as a video", GAMES, "G, pad:back+up"},
    [ACTION_HELP] = {"help", "The list of keys", ALL, "H, F1, pad:back"},
    [ACTION_MENU] = {"menu", "Menu", ALL, "Esc, pad:back+start, pad:guide"},
    [ACTION_QUIT] = {"quit", "Quit", ALL, "Alt+Q"},
};

void action_hold(Action action, int pad, Input *input) {
    input_press(input, pad, actions[action].button);
    if (action_is_key(action))
        input_set_key(input, (int)action - ACTION_KEY, true);
}

Action action_named(const char *name) {
    for (int action = 0; action < ACTION_COUNT; action++)
        if (actions[action].name && strcasecmp(name, actions[action].name) == 0)
            return action;
    Input input = {0};
    if (strncasecmp(name, KEY_PREFIX, strlen(KEY_PREFIX)) == 0)
        input_hold_named(&input, phrase_of("key:%s", name + strlen(KEY_PREFIX)).text);
    for (int key = 0; key < KEY_COUNT; key++)
        if (input_has_key(&input, key))
            return ACTION_KEY + key;
    return ACTION_NONE;
}

static const char *key_name(Action action, const ControlSet *controls) {
    const char *own = controls->key_name ? controls->key_name((int)action - ACTION_KEY) : NULL;
    return own ? own : SDL_GetScancodeName((int)action - ACTION_KEY);
}

// In the settings, keys are named as on the first machine.
Phrase action_name(Action action) {
    if (!action_is_key(action))
        return phrase_of("%s", actions[action].name);
    return phrase_in_lower_case(
        phrase_of(KEY_PREFIX "%s", key_name(action, control_set_at(0))).text);
}

Phrase action_purpose(Action action, Context context) {
    const ControlSet *controls = control_set_at(context);
    return action_is_key(action) && controls
               ? phrase_of("The %s's %s key", controls->title, key_name(action, controls))
               : phrase_of("%s", actions[action].purpose);
}

bool action_is_in(Action action, Context context) {
    Need need = action_is_key(action) ? KEYBOARD : actions[action].need;
    if (context >= CONTEXT_RECORDING)
        return context == CONTEXT_ALL || need == ALL || need == RECORDING;
    const ControlSet *controls = control_set_at(context);
    bool has[] = {[ALL] = true,
                  [GAMES] = true,
                  [BUTTON] = controls->buttons & actions[action].button,
                  [MOUSE] = controls->buttons & BUTTON_MOUSE_LEFT,
                  [KEYBOARD] = controls->has_keyboard,
                  [DISKS] = controls->has_disks};
    return has[need];
}

// NULL if it has the usual ones there.
static const char *own_triggers(Action action, Context context) {
    const ControlSet *controls = control_set_at(context);
    for (int i = 0; controls && i < COUNT_OF(controls->own_keys); i++)
        if (controls->own_keys[i].action && actions[action].name &&
            !strcmp(controls->own_keys[i].action, actions[action].name))
            return controls->own_keys[i].triggers;
    return context == CONTEXT_RECORDING && action == ACTION_PAUSE ? "P, Pause, Space, pad:start"
                                                                  : NULL;
}

const char *action_default(Action action, Context context) {
    const char *own = own_triggers(action, context);
    return own ? own : action_is_in(action, context) ? actions[action].triggers : NULL;
}

bool action_is_listed_under(Action action, Context context) {
    bool is_shared = true;
    for (Context game = 0; game < CONTEXT_RECORDING; game++)
        is_shared &= action_is_in(action, game) && !own_triggers(action, game);
    return action_default(action, context) && is_shared == (context == CONTEXT_ALL);
}
