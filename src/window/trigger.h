// The keys and a controller's buttons, by the names that the settings use.
#pragma once

#include "base/error.h"
#include "base/phrase.h"

#include <SDL.h>

// A button, or a stick or trigger that is pushed one way.
typedef struct {
    const char *name, *label;
    int number;    // SDL's, of the button or the axis
    int direction; // along the axis; 0 for a button
} PadControl;

// Ends with one that has no name.
extern const PadControl pad_controls[];

typedef struct {
    const PadControl *pad;  // NULL for a key
    SDL_Keycode key;        // by the letter on it, whatever the layout
    int modifiers;          // of KMOD_CTRL, KMOD_ALT and KMOD_SHIFT
    const PadControl *held; // with which `pad` is pressed, or NULL
} Trigger;

enum { MOST_TRIGGERS = 16 };

typedef struct {
    Trigger items[MOST_TRIGGERS];
    int count;
    bool has_none; // the word "none" was among them
} Triggers;

// Names with commas between, in any letter case. "Ctrl", "Shift" and "Alt" are two keys each.
bool triggers_parse(Triggers *triggers, const char *text, Error *error);
// As triggers_parse reads them, or with `as_labels` as the window shows them.
Phrase triggers_spell(const Triggers *triggers, bool as_labels);

bool trigger_equal(Trigger a, Trigger b);
// A keyboard's state, as a trigger's modifiers.
int trigger_modifiers(int state);
