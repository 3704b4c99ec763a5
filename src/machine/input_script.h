// An inputs file: a line for each change, with a VBL number and what is held from then on.
//
//     800 fire        # press
//     810             # release everything
//     900 left key:space
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "stream/input.h"

typedef struct {
    uint32_t vbl;
    Input input;
} InputChange;

// Zeroed, it holds nothing, ever.
typedef struct {
    Buffer changes; // InputChanges in order
} InputScript;

bool input_script_load(InputScript *script, const char *path, Error *error);
// `text` ends with a zero, and is cut up. `name` is for messages.
bool input_script_parse(InputScript *script, char *text, const char *name, Error *error);
// Notes what is held from `vbl` on, which is no earlier than the last. False when memory runs out.
bool input_script_add(InputScript *script, uint32_t vbl, const Input *input);
void input_script_free(InputScript *script);

// What is held once `vbl` vertical blanks have passed.
Input input_script_at(const InputScript *script, uint32_t vbl);
