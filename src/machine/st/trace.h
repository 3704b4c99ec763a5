// Who drew what during one VBL, from a machine that follows every instruction. Addresses are the
// guest's. A routine is known by the address at which it was entered.
#pragma once

#include "machine/st/model.h"
#include "stream/quad.h"

enum { FIRST_ROM_ADDRESS = 0xe00000 };
enum { TRACE_MOST_DRAWERS = 4096, TRACE_MOST_CALLS = 8192, TRACE_MOST_SAMPLES = 2 };

// A routine that writes to a screen itself.
typedef struct {
    uint32_t routine, caller;
    uint32_t hook; // that last drew a quad in it or in a caller, or 0
} Drawer;

// A call in which a screen was written, by the routine or by those that it called.
typedef struct {
    uint32_t routine, caller;
    uint32_t registers[16]; // at its entry
    Box box;                // around what was written
    int own_pixels, pixels; // of the words written: by itself, and with its callees
} DrawCall;

// The machine at the entry of a routine that has drawn before.
typedef struct {
    uint32_t pc, registers[16], screens[4];
    uint32_t ram_size;
    uint8_t ram[ST_MOST_RAM];
} CallSample;

typedef struct Trace {
    int drawer_count; // since power-on
    Drawer drawers[TRACE_MOST_DRAWERS];
    // For each pixel of the picture, the drawer that last changed it, from 1; 0 if not known.
    uint16_t owners[320 * 200];
    uint32_t flip;  // the last instruction in this VBL that changed the screen's address, or 0
    int call_count; // in the order in which they ended
    DrawCall calls[TRACE_MOST_CALLS];
    int sample_count;
    CallSample samples[TRACE_MOST_SAMPLES];
} Trace;
