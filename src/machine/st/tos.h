// What a TOS can run on, and start. Hatari would quietly be another machine to suit it, or leave a
// program unstarted.
#pragma once

#include "machine/st/model.h"

typedef struct {
    const char *path;
    int version; // 0x162 for 1.62
    bool needs_st, needs_ste;
} Tos;

// Refuses one that is for neither.
bool tos_read(Tos *tos, const char *path, Error *error);
bool tos_check(const Tos *tos, const StModel *model, bool runs_program, Error *error);
