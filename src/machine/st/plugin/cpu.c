// SPDX-License-Identifier: GPL-2.0-or-later
// Our hold on Hatari's 68000: we stand in for each of its instructions.
#include "machine/st/plugin/internals.h"

#include "base/numbers.h"

enum {
    TRAP_1 = 0x4e41,
    GEMDOS_WRITE = 0x40,
    SCREEN_MEMORY_VBLS = 50,
    VIDEO_BASE_REGISTERS = 0xff8200
};

static Instruction originals[OPCODES];
static Guest guest;
static const uint8_t *hooks;
static Writer real_writers[2];
static bool vbl_ended, tracing;

// At a TRAP #1; -1 if the stack is not in RAM.
static int gemdos_function(void) {
    uint32_t stack = hatari.cpu->data_and_address[15] & 0xffffff;
    return stack + 2 > ST_RAM_SIZE ? -1 : guest.ram[stack] << 8 | guest.ram[stack + 1];
}

// Hatari answers GEMDOS calls with the machine's own files, which no snapshot can take back.
static bool calls_for_a_file(void) {
    int function = gemdos_function();
    bool console = (function >= 0x01 && function <= 0x0b) || (function >= 0x10 && function <= 0x13);
    bool system = function == 0x20 || (function >= 0x2a && function <= 0x30);
    bool memory = function >= 0x48 && function <= 0x4a;
    return !console && !system && !memory;
}

// Puts the one that is set first. Only at a VBL is its address sure not to be half written. One
// that has long been out of use may hold anything by now.
static void note_screen(void) {
    uint32_t next = hatari.next_screen();
    int place = 0;
    while (place < KNOWN_SCREENS - 1 && added.screens[place] != next)
        place++;
    memmove(added.screens + 1, added.screens, place * sizeof(uint32_t));
    memmove(added.screen_vbls + 1, added.screen_vbls, place * sizeof(uint32_t));
    added.screens[0] = next;
    added.screen_vbls[0] = added.vbl;
    for (int i = 0; i < KNOWN_SCREENS; i++)
        if (added.vbl - added.screen_vbls[i] > SCREEN_MEMORY_VBLS)
            added.screens[i] = 0;
    memcpy(guest.screens, added.screens, sizeof guest.screens);
}

static void write_traced(uint32_t address, uint32_t value, int size) {
    uint32_t on_bus = address & 0xffffff;
    bool sets_screen = on_bus >= VIDEO_BASE_REGISTERS && on_bus < VIDEO_BASE_REGISTERS + 4;
    uint32_t screen = sets_screen ? hatari.next_screen() : 0;
    for (int byte = 0; tracing && byte < size; byte++)
        tracer_write(&guest, on_bus + byte, (uint8_t)(value >> 8 * (size - 1 - byte)));
    real_writers[size - 1](address, value);
    if (tracing && sets_screen && screen != hatari.next_screen())
        tracer_flip(guest.pc);
}

static void write_byte(uint32_t address, uint32_t value) {
    write_traced(address, value, 1);
}

static void write_word(uint32_t address, uint32_t value) {
    write_traced(address, value, 2);
}

// Hatari sets its writers anew on a reset, and a snapshot may bring back either pair.
void st_trace(bool on) {
    static const Writer ours[2] = {write_byte, write_word};
    tracing = on;
    for (int i = 0; i < 2; i++) {
        if (*hatari.writers[i] != ours[i])
            real_writers[i] = *hatari.writers[i];
        *hatari.writers[i] = on ? ours[i] : real_writers[i];
    }
}

// Whatever waits for Burnish may come back at another instruction, so it reads the opcode afresh.
static __attribute__((noinline)) uint32_t interrupt_instruction(void) {
    if (vbl_ended) {
        vbl_ended = false;
        note_screen();
        serve_vbl();
    }
    while (hatari.cpu->opcode == TRAP_1 && calls_for_a_file() && !serve_file_call())
        continue;
    if (hatari.cpu->opcode == TRAP_1 && gemdos_function() == GEMDOS_WRITE)
        serve_file_written();
    uint32_t opcode = hatari.cpu->opcode, stack = guest.registers[15];
    guest.pc = hatari.cpu->instruction_pc & 0xffffff;
    if (tracing)
        tracer_before(&guest);
    if (hooks && guest.pc < ST_RAM_SIZE && hook_map_has(hooks, guest.pc))
        serve_hook(guest.pc);
    uint32_t cycles = originals[opcode](opcode);
    if (tracing)
        tracer_after(&guest, opcode, stack, hatari.cpu->pc);
    return cycles;
}

// Stands in for every instruction.
static uint32_t run_instruction(uint32_t opcode) {
    uint32_t address = hatari.cpu->instruction_pc & (ST_RAM_SIZE - 1);
    if (vbl_ended || tracing || opcode == TRAP_1 || (hooks && hook_map_has(hooks, address)))
        // Hatari's own instructions, as for GEMDOS, end by running a NOP from within.
        if (opcode == hatari.cpu->opcode)
            return interrupt_instruction();
    return originals[opcode](opcode);
}

void st_poll(void) {
    if (!hatari.vbls || *hatari.vbls == added.seen_vbls || !hatari.table[0])
        return;
    added.seen_vbls = *hatari.vbls;
    vbl_ended = true;
    // Hatari builds its table anew on some resets.
    if (hatari.table[0] == run_instruction)
        return;
    for (int opcode = 0; opcode < OPCODES; opcode++) {
        originals[opcode] = hatari.table[opcode];
        hatari.table[opcode] = run_instruction;
    }
    guest = (Guest){.ram = *hatari.ram,
                    .ram_size = min_int((int)*hatari.ram_size, ST_RAM_SIZE),
                    .registers = hatari.cpu->data_and_address};
}

const Guest *st_guest(void) {
    return &guest;
}

void st_watch(const uint8_t *hook_map) {
    hooks = hook_map;
}

void cpu_restored(void) {
    memcpy(guest.screens, added.screens, sizeof guest.screens);
    vbl_ended = false;
}
