// Which keys and buttons do what, in one context.
#pragma once

#include "window/action_table.h"
#include "window/trigger.h"

enum { MOST_BINDINGS = 256 };

typedef struct {
    Trigger trigger;
    Action action;
    int line; // in the settings; 0 for a default
} Binding;

typedef struct {
    Context context;
    Binding items[MOST_BINDINGS];
    int count;
    Phrase losses; // the actions whose last key the settings took for another, and where
} Bindings;

typedef enum { DEVICE_KEYBOARD = 1, DEVICE_PAD = 2, DEVICE_BOTH = 3 } Device;

Bindings bindings_default(Context context);
// Keys replace the action's keys, and buttons its buttons; "none" removes both.
bool bindings_bind(Bindings *bindings, Action action, const Triggers *triggers, int line,
                   Error *error);
// Call once all is bound. A default gives way to a line of the settings, so that a new default
// breaks nobody's file. Two lines that want one key are an error, of the later `line`.
bool bindings_settle(Bindings *bindings, int *line, Error *error);

// For a game that reads a keyboard: each default that is one of its keys becomes a chord with Alt.
void bindings_spare_keyboard(Bindings *bindings);

// As bindings_bind, but any other action that has one of the triggers loses it.
bool bindings_take(Bindings *bindings, Action action, const Triggers *triggers, Error *error);

Action bindings_find(const Bindings *bindings, Trigger trigger);
Triggers bindings_triggers(const Bindings *bindings, Action action, Device devices);
// As the settings would have it.
Phrase bindings_spelling(const Bindings *bindings, Action action);
