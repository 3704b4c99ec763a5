// The commands of the game frame that is being drawn, kept within a frame's limits.
#pragma once

#include "stream/command.h"

enum { PENDING_MOST_BYTES = 64 << 20 };

// Zeroed to begin with. Free `commands`.
typedef struct {
    Buffer commands;
    int quads, vbls;
} Pending;

typedef enum { EXCESS_NONE, EXCESS_OF_QUADS, EXCESS_OF_BYTES, EXCESS_OF_COPIES } Excess;

const char *excess_text(Excess excess);

// A command that is past a limit is left out. When memory runs out, `commands.failed` is set.
Excess pending_add(Pending *pending, const Command *command);
// The frame in this buffer is complete, and the next begins.
void pending_present(Pending *pending, uint32_t buffer);
// Forgets a frame that has waited too long to be presented.
void pending_count_vbl(Pending *pending);
