// How each of a profile's hooks has fared in a traced run, to point at the one that is at fault.
#pragma once

#include "base/buffer.h"
#include "capture/capture.h"
#include "stream/command.h"

typedef struct {
    Hook hook; // zeroed for `on_vbl`
    int64_t calls, quads;
    int64_t right, wrong; // quads that the emulator's picture bore out, and that it belied
    int64_t presents, faults;
    char first_fault[512];
} HookRecord;

// Zeroed, it is ready.
typedef struct {
    Buffer records;
    int64_t hooked_frames; // that were presented, and then shown
    uint32_t step;
} Census;

// `frame` is what capture has just made of the screen, or NULL. Failure shows in `records.failed`.
void census_take(Census *census, const Screen *screen, const Capture *capture, const Frame *frame);
// NULL if that hook was never in place.
const HookRecord *census_find(const Census *census, uint32_t address);
// What is wrong with the hook, or NULL.
const char *census_complaint(const Census *census, const HookRecord *record);
