// What the window says of the keys, from the bindings in force.
#pragma once

#include "window/controls.h"

// The whole list, for panel_create. NULL when memory runs out; free it.
char *key_list(const Controls *controls);
// "P goes on", for `words` of "goes on". Empty if nothing is bound to the action.
Phrase key_hint(const Controls *controls, Action action, const char *words);
// The line that is shown as play begins, and as probe's does.
Phrase key_greeting(const Controls *controls, bool has_pilot);
Phrase key_probe_greeting(const Controls *controls);
