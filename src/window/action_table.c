#include "window/action_table.h"

#include "base/numbers.h"

#include <SDL.h>
#include <ctype.h>
#include <strings.h>

#define KEY_PREFIX "key."

// Where an action exists.
typedef enum { ALL, GAMES, RECORDING, BUTTON, MOUSE, KEYBOARD, DISKS } Need;

Context context_of(const MachineKind *kind) {
    Context context = 0;
    while (context < CONTEXT_RECORDING && machine_kinds[context] != kind)
        context++;
    return context;
}

Phrase context_section(Context context) {
    return context == CONTEXT_ALL
               ? phrase_of("keys")
               : phrase_of("keys.%s",
                           context == CONTEXT_RECORDING ? "recording" : machine_kinds[context]->id);
}

const char *context_help(Context context) {
    return context == CONTEXT_ALL ? "Wherever the action exists, unless a section below differs."
           : context == CONTEXT_RECORDING ? "In a recording."
                                          : machine_kinds[context]->keys_help;
}

// Users' files have these names.
static const struct {
    const char *name, *purpose;
    Need need;
    const char *triggers; // NULL if `by_context` has them
    uint32_t button;
} actions[ACTION_COUNT] = {
    [ACTION_UP] = {"up", "Up", BUTTON, "Up, pad:up, pad:leftstick-up", BUTTON_UP},
    [ACTION_DOWN] = {"down", "Down", BUTTON, "Down, pad:down, pad:leftstick-down", BUTTON_DOWN},
    [ACTION_LEFT] = {"left", "Left", BUTTON, "Left, pad:left, pad:leftstick-left", BUTTON_LEFT},
    [ACTION_RIGHT] = {"right", "Right", BUTTON, "Right, pad:right, pad:leftstick-right",
                      BUTTON_RIGHT},
    [ACTION_FIRE] = {"fire", "Fire", BUTTON, "Ctrl, pad:a, pad:b", BUTTON_FIRE},
    // C is for layouts whose Z is far away.
    [ACTION_A] = {"a", "A", BUTTON, "X, Space, Ctrl, pad:a", BUTTON_A},
    [ACTION_B] = {"b", "B", BUTTON, "Z, C, pad:b, pad:x", BUTTON_B},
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

// For a machine with no Start button, for one that needs the controller's Start and Back for
// itself, and for a recording.
static const struct {
    Action action;
    const char *triggers[3];
} by_context[] = {
    {ACTION_PAUSE, {"P, Pause, pad:start", "P, Pause, pad:y", "P, Pause, Space, pad:start"}},
    {ACTION_HELP, {"H, F1, pad:back", "H, F1, pad:leftstick", "H, F1, pad:back"}},
};

void action_hold(Action action, Input *input) {
    input->buttons |= actions[action].button;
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

// Keys are named as on the first machine that has a keyboard.
static const MachineKind *keyboard_kind(void) {
    const MachineKind *const *kind = machine_kinds;
    while (!(*kind)->key_name)
        kind++;
    return *kind;
}

static const char *key_name(Action action) {
    const char *own = keyboard_kind()->key_name((int)action - ACTION_KEY);
    return own ? own : SDL_GetScancodeName((int)action - ACTION_KEY);
}

Phrase action_name(Action action) {
    if (!action_is_key(action))
        return phrase_of("%s", actions[action].name);
    Phrase name = phrase_of(KEY_PREFIX "%s", key_name(action));
    for (char *letter = name.text; *letter; letter++)
        *letter = (char)tolower(*letter);
    return name;
}

Phrase action_purpose(Action action) {
    return action_is_key(action)
               ? phrase_of("The %s's %s key", keyboard_kind()->title, key_name(action))
               : phrase_of("%s", actions[action].purpose);
}

bool action_is_in(Action action, Context context) {
    Need need = action_is_key(action) ? KEYBOARD : actions[action].need;
    if (context >= CONTEXT_RECORDING)
        return context == CONTEXT_ALL || need == ALL || need == RECORDING;
    const MachineKind *kind = machine_kinds[context];
    bool has[] = {[ALL] = true,
                  [GAMES] = true,
                  [BUTTON] = kind->buttons & actions[action].button,
                  [MOUSE] = kind->buttons & BUTTON_MOUSE_LEFT,
                  [KEYBOARD] = kind->key_name,
                  [DISKS] = kind->disks};
    return has[need];
}

const char *action_default(Action action, Context context) {
    for (int i = 0; context != CONTEXT_ALL && i < COUNT_OF(by_context); i++)
        if (by_context[i].action == action)
            return by_context[i]
                .triggers[context == CONTEXT_RECORDING ? 2 : action_is_in(ACTION_START, context)];
    return action_is_in(action, context) ? actions[action].triggers : NULL;
}

bool action_is_listed_under(Action action, Context context) {
    bool is_shared = actions[action].triggers;
    for (Context game = 0; game < CONTEXT_RECORDING; game++)
        is_shared &= action_is_in(action, game);
    return action_default(action, context) && is_shared == (context == CONTEXT_ALL);
}
