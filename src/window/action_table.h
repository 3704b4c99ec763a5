// What a key or a controller's button can do in play, and which do it unless the settings differ.
#pragma once

#include "base/phrase.h"
#include "machine/kinds.h"

// What is being played: the number of a set of controls, or one of these.
typedef int Context;

enum { CONTEXT_RECORDING = CONTROL_SET_COUNT, CONTEXT_ALL };

// `controls` is NULL for a recording.
Context context_of(const ControlSet *controls);
Phrase context_section(Context context);
const char *context_help(Context context);

// In the order of the list of keys.
typedef enum {
    ACTION_NONE,
    ACTION_UP,
    ACTION_DOWN,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_FIRE,
    ACTION_FIRE2,
    ACTION_A,
    ACTION_B,
    ACTION_X,
    ACTION_Y,
    ACTION_L,
    ACTION_R,
    ACTION_L2,
    ACTION_R2,
    ACTION_L3,
    ACTION_R3,
    ACTION_START,
    ACTION_SELECT,
    ACTION_KEY, // plus the key's number
    ACTION_SEEK_BACK = ACTION_KEY + KEY_COUNT,
    ACTION_SEEK_ON,
    ACTION_STEP_BACK,
    ACTION_STEP_ON,
    ACTION_REWIND,
    ACTION_MOUSE,    // `has_mouse` has changed
    ACTION_KEYBOARD, // `typing` has changed
    ACTION_DISK,
    ACTION_SAVE,
    ACTION_LOAD,
    ACTION_UNDO,
    ACTION_GO_BACK, // these two last while their key is down
    ACTION_FAST_FORWARD,
    ACTION_NEXT_FRAME,
    ACTION_ART,
    ACTION_CROSSFADE,
    ACTION_MOTION,
    ACTION_PAUSE,
    ACTION_FIGURES,
    ACTION_OVERLAY,
    ACTION_FULLSCREEN,
    ACTION_SCREENSHOT,
    ACTION_CLIP,
    ACTION_HELP,
    ACTION_MENU,
    ACTION_QUIT,
    ACTION_COUNT,
} Action;

// Whether it is an input of the game's, which lasts while its key is down.
static inline bool action_is_held(Action action) {
    return action > ACTION_NONE && action < ACTION_SEEK_BACK;
}

static inline bool action_is_key(Action action) {
    return action >= ACTION_KEY && action < ACTION_SEEK_BACK;
}

// Does nothing for one that is not held. Pads count from 0.
void action_hold(Action action, int pad, Input *input);

// ACTION_NONE for an unknown name. Any letter case will do.
Action action_named(const char *name);
Phrase action_name(Action action);
Phrase action_purpose(Action action, Context context);
bool action_is_in(Action action, Context context);
// As the settings would spell it; NULL if nothing is bound to it.
const char *action_default(Action action, Context context);
// Whether its default is shown in that section: in the one for all, if it can be.
bool action_is_listed_under(Action action, Context context);
