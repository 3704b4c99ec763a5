// A second 68000, which runs one routine of the game on a scratch copy of its memory. The game
// cannot tell, and a rehearsal costs microseconds, where the emulator's own snapshots would cost
// half a millisecond for every sprite. It has no clock, interrupts, ROM or hardware.
#pragma once

#include "base/buffer.h"
#include "machine/st/rehearsal/guest.h"

enum { REHEARSAL_BUDGET = 300000 }; // instructions; several frames' worth

// What the screens seem to hold at the start.
typedef enum { SCREENS_AS_THEY_ARE, SCREENS_ZERO, SCREENS_ONES } Background;

// A word that a routine is given.
typedef struct {
    enum { OPERAND_LOW, OPERAND_HIGH, OPERAND_MEMORY } kind;
    uint32_t place; // a register, or an even address
} Operand;

typedef struct {
    Operand operand;
    int by;
} Nudge;

// Zeroed, it is ready.
typedef struct {
    const Guest *guest;
    Background background;
    uint32_t registers[16], pc, entry_stack;
    bool carry, overflow, zero, negative, extend;
    bool returned;
    int steps;           // instructions, since its owner last set this to 0
    const char *failure; // why it stopped short, or NULL

    // Memory is copied a line of 8 bytes at a time, when first written.
    Buffer copy, is_copied;
    Buffer written; // the addresses of those lines

    // What to note, if not NULL.
    Buffer *reads;           // addresses of data outside the screens, as they are read
    const uint8_t *hook_map; // a bit for each even address
    Buffer *hooks_passed;    // addresses, after the first instruction
} ScratchCpu;

// Runs from the machine's PC until the routine returns. False, with `failure` set, if it cannot.
bool scratch_cpu_run(ScratchCpu *cpu, const Guest *guest, Background background,
                     const Nudge *nudges, int nudge_count);
// Memory as the last run left it. `size` is 1, 2 or 4.
uint32_t scratch_cpu_peek(ScratchCpu *cpu, uint32_t address, int size);
void scratch_cpu_free(ScratchCpu *cpu);
