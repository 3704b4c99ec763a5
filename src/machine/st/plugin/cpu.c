// SPDX-License-Identifier: GPL-2.0-or-later
// Our hold on Hatari's 68000: we stand in for each of its instructions.
#include "machine/st/plugin/plugin.h"

enum { SCREEN_MEMORY_VBLS = 50, VIDEO_BASE_REGISTERS = 0xff8200 };

Guest guest;
static Instruction originals[OPCODES];
static const uint8_t *hooks;
static Writer real_writers[2];
static bool tracing;

static uint32_t next_screen(void) {
    const uint8_t *registers = insides.io + (VIDEO_BASE_REGISTERS & 0xffff);
    return registers[1] << 16 | registers[3] << 8 | (mailbox->model.ste ? registers[13] & ~1 : 0);
}

// Puts the one that is set first. Only at a VBL is its address sure not to be half written. One
// that has long been out of use may hold anything by now.
static void note_screen(void) {
    uint32_t next = next_screen(), vbl = added.carried.vbl;
    int place = 0;
    while (place < KNOWN_SCREENS - 1 && added.screens[place] != next)
        place++;
    memmove(added.screens + 1, added.screens, place * sizeof(uint32_t));
    memmove(added.screen_vbls + 1, added.screen_vbls, place * sizeof(uint32_t));
    added.screens[0] = next;
    added.screen_vbls[0] = vbl;
    for (int i = 0; i < KNOWN_SCREENS; i++)
        if (vbl - added.screen_vbls[i] > SCREEN_MEMORY_VBLS)
            added.screens[i] = 0;
    memcpy(guest.screens, added.screens, sizeof guest.screens);
}

static void write_traced(uint32_t address, uint32_t value, int size) {
    uint32_t on_bus = address & 0xffffff;
    bool sets_screen = on_bus >= VIDEO_BASE_REGISTERS && on_bus < VIDEO_BASE_REGISTERS + 4;
    uint32_t screen = sets_screen ? next_screen() : 0;
    for (int byte = 0; tracing && byte < size; byte++)
        tracer_write(on_bus + byte, (uint8_t)(value >> 8 * (size - 1 - byte)));
    real_writers[size - 1](address, value);
    if (tracing && sets_screen && screen != next_screen())
        tracer_flip(guest.pc);
}

static void write_byte(uint32_t address, uint32_t value) {
    write_traced(address, value, 1);
}

static void write_word(uint32_t address, uint32_t value) {
    write_traced(address, value, 2);
}

// Hatari sets its writers anew on a reset, and a snapshot may bring back either pair.
void cpu_trace(bool on) {
    static const Writer ours[2] = {write_byte, write_word};
    tracing = on;
    for (int i = 0; i < 2; i++) {
        if (*insides.writers[i] != ours[i])
            real_writers[i] = *insides.writers[i];
        *insides.writers[i] = on ? ours[i] : real_writers[i];
    }
}

static bool is_hooked(uint32_t address) {
    return hooks && address < guest.ram_size && hook_map_has(hooks, address);
}

static __attribute__((noinline)) uint32_t follow_instruction(uint32_t opcode, uint32_t address) {
    uint32_t stack = guest.registers[15];
    guest.pc = address;
    if (tracing)
        tracer_before();
    if (is_hooked(address))
        serve_hook(address);
    uint32_t cycles = originals[opcode](opcode);
    if (tracing)
        tracer_after(opcode, stack, insides.cpu->pc);
    return cycles;
}

// Stands in for every instruction. Since Hatari 2.5 they return nothing, and nobody looks.
static uint32_t run_instruction(uint32_t opcode) {
    uint32_t address = insides.cpu->instruction_pc & 0xffffff;
    // Hatari's own instructions, as for GEMDOS, end by running a NOP from within.
    if ((tracing || is_hooked(address)) && opcode == insides.cpu->opcode)
        return follow_instruction(opcode, address);
    return originals[opcode](opcode);
}

void cpu_end_vbl(void) {
    note_screen();
    // Hatari builds its table anew on some resets.
    if (insides.table[0] == run_instruction)
        return;
    guest.registers = insides.cpu->data_and_address;
    for (int opcode = 0; opcode < OPCODES; opcode++) {
        originals[opcode] = insides.table[opcode];
        insides.table[opcode] = run_instruction;
    }
}

void cpu_watch(const uint8_t *hook_map) {
    hooks = hook_map;
}
