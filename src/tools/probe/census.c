#include "tools/probe/census.h"

#include <stdio.h>

const HookRecord *census_find(const Census *census, uint32_t address) {
    for (int i = 0; i < BUFFER_COUNT(census->records, HookRecord); i++)
        if (BUFFER_ITEMS(census->records, HookRecord)[i].hook.address == address)
            return BUFFER_ITEMS(census->records, HookRecord) + i;
    return NULL;
}

static void take_command(Census *census, const Command *command) {
    if (command->kind == COMMAND_NOTE ||
        (!census_find(census, command->hook.address) &&
         !buffer_append(&census->records, &(HookRecord){command->hook}, sizeof(HookRecord))))
        return;
    HookRecord *record = (HookRecord *)census_find(census, command->hook.address);
    record->calls += command->kind == COMMAND_HOOK_RAN;
    record->quads += command->kind == COMMAND_QUAD && !(command->quad.flags & QUAD_ADDITION);
    record->presents += command->kind == COMMAND_PRESENT;
    if (command->kind == COMMAND_FAULT && !record->faults++)
        snprintf(record->first_fault, sizeof record->first_fault, "%s", command_payload(command));
}

void census_take(Census *census, const Screen *screen, const Capture *capture, const Frame *frame) {
    size_t offset = 0;
    for (const Command *command;
         (command = command_next(screen->commands, screen->commands_size, &offset));)
        take_command(census, command);
    if (!frame || frame->step == census->step)
        return;
    census->step = frame->step;
    census->hooked_frames += capture_is_hooked(capture);
    QuadFate fate;
    for (int quad = 0; capture_fate(capture, quad, &fate); quad++) {
        HookRecord *record = (HookRecord *)census_find(census, fate.hook);
        if (record) {
            record->wrong += fate.dropped;
            record->right += !fate.dropped && fate.shown;
        }
    }
}

const char *census_complaint(const Census *census, const HookRecord *record) {
    if (record->faults)
        return record->first_fault;
    if (!record->calls && record->hook.address)
        return "it never ran: its address is wrong, or this run did not get there";
    if (record->presents && !census->hooked_frames)
        return "no buffer that it presented was ever shown";
    if (record->wrong > record->right)
        return "most of its quads are not in the picture: look at their position and image";
    // With no frame, the flip is to blame.
    if (record->quads && !record->right && census->hooked_frames)
        return "none of its quads was seen: look at their position and canvas";
    return NULL;
}
