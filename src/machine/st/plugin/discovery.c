// SPDX-License-Identifier: GPL-2.0-or-later
// Finds what hooks need of Hatari's insides, by watching it run a small program of ours.
#include "machine/st/plugin/plugin.h"

#include "base/numbers.h"

#include <stdlib.h>

enum {
    // Low addresses are RAM even before the ST has been told how much it has.
    PROGRAM_AT = 0x100,
    TARGET = 0x60,
    MOVE_BYTE = 0x1080,
    MOVE_WORD = 0x3080,
    MOVE_BYTE_AT = PROGRAM_AT + 22,
    MOVEQ = 0x7000,
    PALETTE_REGISTERS = 0x8240,
    LONGEST_SHORT_TABLE = 512,
    MOST_VBLS = 10,
};

// The marks follow it, their second half first, so that they stand in order only where it puts
// them.
// clang-format off
static const uint16_t program[] = {
    0x4cfa, 0x00f0, 24,     //       movem.l second_half(pc), d4-d7
    0x4cfa, 0x000f, 34,     //       movem.l first_half(pc), d0-d3
    0x48f8, 0x00ff, 0x8240, //       movem.l d0-d7, $ffff8240.w
    0x41f8, TARGET,         //       lea     TARGET.w, a0
    MOVE_BYTE,              // loop: move.b  d0, (a0)
    MOVE_WORD,              //       move.w  d0, (a0)
    0x60fa,                 //       bra.s   loop
};
// They are colours too, which an ST keeps whole.
static const uint16_t marks[ST_COLOURS] = {
    0x0135, 0x0624, 0x0471, 0x0253, 0x0716, 0x0342, 0x0567, 0x0031,
    0x0614, 0x0275, 0x0403, 0x0156, 0x0732, 0x0347, 0x0520, 0x0661,
};
// clang-format on

Insides insides;
static Insides found;

// The first after `after`, which may be NULL, in Hatari's variables and then in its heap.
static uint8_t *find(const void *bytes, size_t size, const uint8_t *after) {
    Region regions[] = {executable_data(), heap_used()};
    for (int i = region_has(regions[1], after); i < COUNT_OF(regions); i++) {
        size_t from = region_has(regions[i], after) ? after + 1 - regions[i].bytes : 0;
        uint8_t *at = memmem(regions[i].bytes + from, regions[i].size - from, bytes, size);
        if (at)
            return at;
    }
    return NULL;
}

static void find_io(void) {
    uint8_t on_bus[2 * ST_COLOURS];
    for (int i = 0; i < COUNT_OF(on_bus); i++)
        on_bus[i] = (uint8_t)(marks[i / 2] >> (i % 2 ? 0 : 8));
    const uint8_t *at = find(on_bus, sizeof on_bus, NULL);
    found.io = at ? at - PALETTE_REGISTERS : NULL;
}

// Hatari keeps a palette for each line that it draws, and by now they all have the marks.
static void find_line_palettes(void) {
    uint16_t lines[ST_MOST_LINES][ST_COLOURS];
    for (int line = 0; line < ST_MOST_LINES; line++)
        memcpy(lines[line], marks, sizeof lines[line]);
    found.line_palettes = (const uint16_t *)find(lines, sizeof lines, NULL);
}

// The spies below stand in for these.
static Instruction *watched_table, real_moves[2];
static uintptr_t (*real_callee)(uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t);
// Of each function pointer among Hatari's variables, and how many were tried for each move.
static Buffer pointers;
static int tried[2], size_tried;
static uintptr_t writer_frames[2];

// It may stand in for any function, so it passes on all that one could have been given.
static uintptr_t spy_on_call(uintptr_t address, uintptr_t value, uintptr_t c, uintptr_t d,
                             uintptr_t e, uintptr_t f) {
    uintptr_t frame = (uintptr_t)__builtin_frame_address(0);
    // The write goes through several, of which we want the outermost.
    if ((uint32_t)address == TARGET && (uint8_t)value == (uint8_t)marks[1] &&
        frame > writer_frames[size_tried]) {
        writer_frames[size_tried] = frame;
        found.writers[size_tried] = BUFFER_ITEMS(pointers, Writer *)[tried[size_tried]];
    }
    return real_callee(address, value, c, d, e, f);
}

static const Registers *find_registers(void) {
    uint32_t loaded[ST_COLOURS / 2];
    for (int i = 0; i < COUNT_OF(loaded); i++)
        loaded[i] = (uint32_t)marks[2 * i] << 16 | marks[2 * i + 1];
    for (const uint8_t *at = NULL; (at = find(loaded, sizeof loaded, at));) {
        const Registers *cpu = (const Registers *)at;
        if (cpu->opcode == MOVE_BYTE && cpu->instruction_pc == MOVE_BYTE_AT &&
            cpu->pc == MOVE_BYTE_AT)
            return cpu;
    }
    return NULL;
}

// Each time round the loop, it tries another pointer.
static uint32_t spy_on_move(uint32_t opcode) {
    size_tried = opcode == MOVE_WORD;
    if (!found.table && opcode == MOVE_BYTE) {
        found.table = watched_table;
        found.cpu = find_registers();
    }
    if (tried[size_tried] == BUFFER_COUNT(pointers, void *))
        return real_moves[size_tried](opcode);
    void *pointer = BUFFER_ITEMS(pointers, void *)[tried[size_tried]];
    __typeof__(real_callee) spy = spy_on_call;
    memcpy(&real_callee, pointer, sizeof spy);
    memcpy(pointer, &spy, sizeof spy);
    uint32_t cycles = real_moves[size_tried](opcode);
    if (memcmp(pointer, &spy, sizeof spy) == 0)
        memcpy(pointer, &real_callee, sizeof spy);
    tried[size_tried]++;
    return cycles;
}

// One function does MOVEQ for all its 256 values.
static bool is_table(void *const *table) {
    return table[MOVEQ] != table[MOVEQ - 1] && table[MOVEQ] != table[MOVEQ + 0x100] &&
           table[MOVEQ] == table[MOVEQ + 0xff] && table[MOVEQ] == table[MOVEQ + 0x200] &&
           table[MOVE_BYTE] != table[MOVE_WORD];
}

// Sorts the pointers to Hatari's code into tables of instructions, and those in no long table.
static void list_pointers(Buffer *tables) {
    Region data = executable_data();
    void **end = (void **)(data.bytes + data.size);
    for (void **start = (void **)data.bytes, **next = start; start < end; start = ++next) {
        while (next < end && executable_has_code(*next))
            next++;
        for (void **at = start; next - start <= LONGEST_SHORT_TABLE && at < next; at++)
            buffer_append(&pointers, &at, sizeof at);
        for (void **at = start; next - at >= OPCODES; at++)
            if (is_table(at))
                buffer_append(tables, &at, sizeof at);
    }
}

// Only one table is in use.
static void watch_table(Instruction *table) {
    watched_table = table;
    real_moves[0] = table[MOVE_BYTE];
    real_moves[1] = table[MOVE_WORD];
    table[MOVE_BYTE] = table[MOVE_WORD] = spy_on_move;
    for (int vbls = 0; vbls < MOST_VBLS && vbl_run() == STOP_STATE_OPENED; vbls++)
        if (!found.table || tried[0] == BUFFER_COUNT(pointers, void *))
            break;
}

static void write_program(void) {
    char words[(COUNT_OF(program) + ST_COLOURS) * sizeof " $ffff"], *next = words;
    for (int i = 0; i < COUNT_OF(program); i++)
        next += snprintf(next, sizeof " $ffff", " $%04x", program[i]);
    for (int i = 0; i < ST_COLOURS; i++)
        next += snprintf(next, sizeof " $ffff", " $%04x", marks[(i + ST_COLOURS / 2) % ST_COLOURS]);
    console_command("hatari-debug memwrite w $%x%s", PROGRAM_AT, words);
    console_command("hatari-debug memwrite l $4 $%x", PROGRAM_AT);
}

void discover_insides(void) {
    if (!mailbox->fails_discovery)
        write_program();
    // In the second, every line has the palette.
    for (int vbls = 0; vbls < 2; vbls++)
        vbl_run();
    find_io();
    find_line_palettes();
    Buffer tables = {0};
    list_pointers(&tables);
    for (int i = 0; found.io && !found.table && i < BUFFER_COUNT(tables, void *); i++)
        watch_table(BUFFER_ITEMS(tables, Instruction *)[i]);
    buffer_free(&tables);
    buffer_free(&pointers);
    if (found.cpu && found.writers[0] && found.writers[1] &&
        (found.line_palettes || mailbox->model.mono))
        insides = found;
}
