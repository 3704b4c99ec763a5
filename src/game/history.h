// Every change of input since power-on, which a checkpoint needs. It lies in a temporary file, so
// that memory does not grow with the time played. If that fails, only reading does.
#pragma once

#include "machine/input_script.h"

#include <stdio.h>

typedef struct {
    FILE *file;
    Input held;
} History;

History history_open(const InputScript *past);
void history_close(History *history);

// Notes what is held from `vbl` on.
void history_add(History *history, uint32_t vbl, const Input *input);
// Forgets what was held from `vbl` on, of which `all` is what history_read gave.
void history_cut(History *history, const InputScript *all, uint32_t vbl);
// Appends it all to `script`.
bool history_read(const History *history, InputScript *script, Error *error);
