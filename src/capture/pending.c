#include "capture/pending.h"

#include <string.h>

enum {
    LONGEST_FRAME = 25,    // VBLs; a profile that has not presented by then has missed its flip
    SPARE_BYTES = 1 << 20, // so that a full frame still gets its cameras and conditions
};

_Static_assert(SCENE_MAX_QUADS == 16384 && SCENE_CAPACITY == 17408, "as the texts say");

const char *excess_text(Excess excess) {
    static const char *const texts[] = {
        [EXCESS_OF_QUADS] =
            "the profile drew more than 16384 quads in one frame; does it call draw.present?",
        [EXCESS_OF_BYTES] = "more than 64 MiB drawn in one frame; the rest is left to the residual",
        [EXCESS_OF_COPIES] =
            "with its copies for each band of colours, a frame has more than 17408 quads"};
    return texts[excess];
}

Excess pending_add(Pending *pending, const Command *command) {
    bool is_quad = command->kind == COMMAND_QUAD;
    if (is_quad && ++pending->quads > SCENE_MAX_QUADS)
        return EXCESS_OF_QUADS;
    if (pending->commands.size + command->size > PENDING_MOST_BYTES + (is_quad ? 0 : SPARE_BYTES))
        return EXCESS_OF_BYTES;
    buffer_append(&pending->commands, command, command->size);
    return EXCESS_NONE;
}

// A game may have begun on its next buffer before this one was presented. Those quads get one more
// frame's chance.
void pending_present(Pending *pending, uint32_t buffer) {
    Buffer *commands = &pending->commands;
    size_t offset = 0, kept = 0;
    pending->quads = pending->vbls = 0;
    for (const Command *command;
         (command = command_next(commands->bytes, commands->size, &offset));) {
        if (command->kind != COMMAND_QUAD || !command->buffer || command->buffer == buffer ||
            command->is_carried)
            continue;
        Command *moved = memmove(commands->bytes + kept, command, command->size);
        moved->is_carried = true;
        kept += moved->size;
        pending->quads++;
    }
    commands->size = kept;
}

void pending_count_vbl(Pending *pending) {
    if (pending->commands.size && ++pending->vbls > LONGEST_FRAME)
        pending->commands.size = pending->quads = pending->vbls = 0;
}
