// SPDX-License-Identifier: GPL-2.0-or-later
// Follows the 68000's calls and its writes to the screens. Only steps that are not tentative are
// followed, so none of this belongs in a snapshot.
#include "machine/st/plugin/plugin.h"

#include "base/key_map.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST = 64, ADDRESS_LINES = 0xffffff, FIRST_SAMPLE_GAP = 5 };

typedef struct {
    DrawCall call;
    uint32_t stack, hook;
    bool is_exception;
    uint16_t drawer; // 0 until it writes
    uint32_t serial;
} Activation;

// Of a routine that has drawn.
typedef struct {
    uint32_t samples, due_vbl;
    uint32_t calls_to_skip; // or only the first sprite of a frame would ever be seen
} Sampling;

static Trace *trace;
static TraceLevel level;
static Activation activations[DEEPEST];
static Activation *top = activations;
static uint32_t vbl, serials, next_pc;
static KeyMap drawer_numbers, samplings;
static uint16_t owners[ST_MOST_RAM / GROUP_BYTES][16];
static uint8_t drawing_entries[ST_MOST_RAM / 16]; // as a hook map
static uint32_t last_writers[ST_MOST_RAM / GROUP_BYTES];

void tracer_begin_vbl(Trace *into, TraceLevel wanted) {
    trace = into;
    level = wanted;
    trace->call_count = trace->sample_count = 0;
    trace->flip = 0;
    vbl++;
}

void tracer_end_vbl(uint32_t shown) {
    if (shown > ST_MOST_RAM - SCREEN_BYTES)
        memset(trace->owners, 0, sizeof trace->owners);
    else
        memcpy(trace->owners, owners[shown / GROUP_BYTES], sizeof trace->owners);
}

static void take_sample(uint32_t routine) {
    Sampling *sampling = key_map_get(&samplings, routine + 1);
    if (!sampling || vbl < sampling->due_vbl || trace->sample_count == TRACE_MOST_SAMPLES)
        return;
    if (sampling->calls_to_skip--)
        return;
    sampling->samples++;
    sampling->due_vbl = vbl + FIRST_SAMPLE_GAP + sampling->samples / 2;
    sampling->calls_to_skip = sampling->samples * 7 % 13;
    CallSample *sample = &trace->samples[trace->sample_count++];
    sample->pc = routine;
    sample->ram_size = (uint32_t)guest.ram_size;
    memcpy(sample->registers, guest.registers, sizeof sample->registers);
    memcpy(sample->screens, guest.screens, sizeof sample->screens);
    memcpy(sample->ram, guest.ram, guest.ram_size);
}

static void leave(void) {
    Activation *ended = top--;
    const DrawCall *drawn = &ended->call;
    if (!drawn->pixels)
        return;
    if (trace->call_count < TRACE_MOST_CALLS)
        trace->calls[trace->call_count++] = *drawn;
    if (!ended->is_exception) {
        top->call.pixels += drawn->pixels;
        top->call.box = box_around(top->call.box, drawn->box);
    }
    if (drawn->routine < ST_MOST_RAM && !hook_map_has(drawing_entries, drawn->routine)) {
        drawing_entries[drawn->routine >> 4] |= 1 << (drawn->routine >> 1 & 7);
        Sampling *sampling = calloc(1, sizeof *sampling);
        if (sampling && !key_map_put(&samplings, drawn->routine + 1, sampling))
            free(sampling);
    }
}

static void enter(uint32_t routine, bool is_exception) {
    uint32_t stack = guest.registers[15];
    while (top == &activations[DEEPEST - 1])
        leave();
    const Activation *caller = top++;
    *top = (Activation){.call = {routine, is_exception ? 0 : caller->call.routine},
                        .stack = stack,
                        .hook = is_exception ? 0 : caller->hook,
                        .is_exception = is_exception,
                        .serial = ++serials};
    memcpy(top->call.registers, guest.registers, sizeof top->call.registers);
    if (level == TRACE_WITH_SAMPLES)
        take_sample(routine);
}

// An RTS that matches no call is a jump. An exception may end on another stack than it began on.
static void return_from(uint32_t stack, bool is_exception) {
    const Activation *ending = top;
    while (ending > activations && !ending->is_exception &&
           (is_exception || ending->stack != stack))
        ending--;
    if (ending == activations || ending->is_exception != is_exception)
        return;
    // With it end those that jumped to it.
    while (!is_exception && ending - 1 > activations && !ending[-1].is_exception &&
           ending[-1].stack == stack)
        ending--;
    while (top >= ending)
        leave();
}

static void call(void) {
    // Games do not return from everything that they call.
    while (top > activations && !top->is_exception && top->stack <= guest.registers[15])
        leave();
    enter(next_pc, false);
}

static bool jumps_into_routine(void) {
    return next_pc < ST_MOST_RAM && hook_map_has(drawing_entries, next_pc) &&
           next_pc != top->call.routine && top->stack == guest.registers[15] && !top->is_exception;
}

void tracer_before(void) {
    if (guest.pc != next_pc)
        enter(guest.pc, true);
}

void tracer_after(uint32_t opcode, uint32_t stack_before, uint32_t pc) {
    next_pc = pc & ADDRESS_LINES;
    if (opcode >> 8 == 0x61 || opcode >> 6 == 0x4e80 >> 6) // BSR and JSR
        call();
    else if (opcode >> 4 == 0x4e4 || opcode >> 12 == 0xa) // TRAP and line A
        next_pc = next_pc == guest.pc + 2 ? next_pc : UINT32_MAX;
    else if (opcode == 0x4e73 || opcode == 0x4e75 || opcode == 0x4e77) // RTE, RTS and RTR
        return_from(stack_before, opcode == 0x4e73);
    else if (jumps_into_routine())
        enter(next_pc, false);
}

void tracer_hook_drew(uint32_t hook) {
    top->drawer = top->hook == hook ? top->drawer : 0;
    top->hook = hook;
}

static uint16_t number_drawer(void) {
    uint64_t key = ((uint64_t)top->hook << 32 | top->call.routine) + 1;
    const Drawer *known = key_map_get(&drawer_numbers, key);
    if (known)
        return (uint16_t)(known - trace->drawers + 1);
    Drawer *drawer = &trace->drawers[trace->drawer_count];
    if (trace->drawer_count == TRACE_MOST_DRAWERS || !key_map_put(&drawer_numbers, key, drawer))
        return 0;
    *drawer =
        (Drawer){top->call.routine ? top->call.routine : guest.pc, top->call.caller, top->hook};
    return (uint16_t)++trace->drawer_count;
}

void tracer_write(uint32_t address, uint8_t value) {
    uint32_t screen = guest_screen_at(&guest, address);
    if (!screen || address >= guest.ram_size)
        return;
    uint32_t group = (address - screen) / GROUP_BYTES, in_ram = screen / GROUP_BYTES + group;
    if (!top->drawer)
        top->drawer = number_drawer();
    for (unsigned changed = value ^ guest.ram[address]; changed; changed &= changed - 1)
        owners[in_ram][address % 2 * 8 + 7 - __builtin_ctz(changed)] = top->drawer;
    if (last_writers[in_ram] == top->serial)
        return;
    last_writers[in_ram] = top->serial;
    top->call.own_pixels += 16;
    top->call.pixels += 16;
    int x = (int)group % LINE_GROUPS * 16, y = (int)group / LINE_GROUPS;
    top->call.box = box_around(top->call.box, (Box){x, y, x + 16, y + 1});
}

void tracer_flip(uint32_t pc) {
    // The system does it for a game that asks, so the place to name is where it asked.
    const Activation *asker = top;
    while (pc >= ST_MOST_RAM && asker > activations && asker->call.routine >= ST_MOST_RAM)
        asker--;
    trace->flip = pc >= ST_MOST_RAM && asker > activations ? asker->call.routine : pc;
}
