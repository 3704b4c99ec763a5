// Random instructions, run by Hatari's 68000 and by the scratch CPU, must leave the same registers,
// flags and memory after each.
#include "support/test.h"

#include "base/numbers.h"
#include "machine/st/hatari.h"
#include "machine/st/rehearsal/drawn_pixels.h"
#include "support/scratch.h"

#include <stdlib.h>
#include <string.h>

// The code must end below the stacks that Hatari gives a program with no TOS.
enum { CASES = 1000, SCRATCH = 0x80000, SCRATCH_SIZE = 256, LOG_END = 0xd0000 };
enum { SIZED = 1, NUMBERED = 2, WITH_VALUE = 4, WITH_WORD = 8, PAIRED = 16 };
// Sets of the modes Dn, An, (An), (An)+, -(An), d(An), d(An,Dn) and immediate, from bit 0 up.
enum { ANY = 0xff, DATA = 0xfd, CHANGEABLE = 0x7d, MEMORY = 0x7c, CONTROL = 0x64, REGISTER = 1 };

static const struct {
    uint16_t bits;
    int form, modes;
} forms[] = {
    {0x0000, SIZED | WITH_VALUE, CHANGEABLE},
    {0x0200, SIZED | WITH_VALUE, CHANGEABLE},
    {0x0400, SIZED | WITH_VALUE, CHANGEABLE},
    {0x0600, SIZED | WITH_VALUE, CHANGEABLE},
    {0x0a00, SIZED | WITH_VALUE, CHANGEABLE},
    {0x0c00, SIZED | WITH_VALUE, CHANGEABLE},
    {0x0100, SIZED | NUMBERED, CHANGEABLE},
    {0x01c0, NUMBERED, CHANGEABLE}, // bits
    {0x0800, SIZED | WITH_WORD, CHANGEABLE},
    {0x08c0, WITH_WORD, CHANGEABLE},
    {0x1000, NUMBERED, DATA},
    {0x3000, NUMBERED, ANY},
    {0x2000, NUMBERED, ANY}, // moves
    {0x3040, NUMBERED, ANY},
    {0x10c0, NUMBERED, DATA},
    {0x2100, NUMBERED, ANY},
    {0x4000, SIZED, CHANGEABLE},
    {0x4200, SIZED, CHANGEABLE},
    {0x4400, SIZED, CHANGEABLE},
    {0x4600, SIZED, CHANGEABLE},
    {0x4a00, SIZED, CHANGEABLE},
    {0x4ac0, 0, CHANGEABLE},
    {0x44c0, 0, DATA},
    {0x4840, 0, REGISTER},
    {0x4880, 0, REGISTER},
    {0x48c0, 0, REGISTER},
    {0x41c0, NUMBERED, CONTROL},
    {0x4890, WITH_WORD, 0},
    {0x48e1, WITH_WORD, 0}, // LEA, MOVEM
    {0x4c9a, WITH_WORD, 0},
    {0x4cd3, WITH_WORD, 0},
    {0x0108, NUMBERED | WITH_WORD, 0}, // MOVEP
    {0x01c9, NUMBERED | WITH_WORD, 0},
    {0x5000, SIZED | NUMBERED, CHANGEABLE},
    {0x5100, SIZED | NUMBERED, CHANGEABLE},
    {0x5148, NUMBERED, 0},
    {0x50c0, NUMBERED, CHANGEABLE},
    {0x51c0, NUMBERED, CHANGEABLE},
    {0x5ac0, NUMBERED, REGISTER},
    {0x5bc0, NUMBERED, REGISTER},
    {0x7085, NUMBERED, 0},
    {0x8000, SIZED | NUMBERED, DATA},
    {0x8100, SIZED | NUMBERED, MEMORY},
    {0x9000, SIZED | NUMBERED, DATA},
    {0x9100, SIZED | NUMBERED, MEMORY},
    {0xb000, SIZED | NUMBERED, DATA},
    {0xb100, SIZED | NUMBERED, CHANGEABLE},
    {0xc000, SIZED | NUMBERED, DATA},
    {0xc100, SIZED | NUMBERED, MEMORY},
    {0xd000, SIZED | NUMBERED, DATA},
    {0xd100, SIZED | NUMBERED, MEMORY},
    {0x90c0, NUMBERED, ANY},
    {0xd1c0, NUMBERED, ANY},
    {0xb0c0, NUMBERED, ANY},
    {0xb1c0, NUMBERED, ANY},
    {0xc0c0, NUMBERED, DATA},
    {0xc1c0, NUMBERED, DATA},
    {0x80fc, NUMBERED | WITH_WORD, 0},
    {0x81fc, NUMBERED | WITH_WORD, 0}, // divisions
    {0x9100, SIZED | NUMBERED | PAIRED, 0},
    {0xd100, SIZED | NUMBERED | PAIRED, 0},
    {0xb109, SIZED | NUMBERED, 0},
    {0xc141, NUMBERED, 0},
    {0xc14a, NUMBERED, 0},
    {0xc18b, NUMBERED, 0},
    {0xe001, SIZED | NUMBERED, 0},
    {0xe102, SIZED | NUMBERED, 0}, // shifts
    {0xe023, SIZED | NUMBERED, 0},
    {0xe124, SIZED | NUMBERED, 0},
    {0xe02a, SIZED | NUMBERED, 0},
    {0xe12b, SIZED | NUMBERED, 0},
    {0xe031, SIZED | NUMBERED, 0},
    {0xe132, SIZED | NUMBERED, 0},
    {0xe03b, SIZED | NUMBERED, 0},
    {0xe13c, SIZED | NUMBERED, 0},
    {0xe0c0, 0, MEMORY},
    {0xe3c0, 0, MEMORY},
    {0xe5c0, 0, MEMORY},
    {0xe6c0, 0, MEMORY},
};

static void put(Buffer *code, uint32_t value, int size) {
    for (int byte = size; byte-- > 0;)
        buffer_append(code, &(uint8_t){value >> 8 * byte}, 1);
}

static uint32_t telling_value(uint64_t *seed) {
    static const uint32_t edges[] = {0,      1,      0x7f,       0x80,       0xff,      0x7fff,
                                     0x8000, 0xffff, 0x7fffffff, 0x80000000, UINT32_MAX};
    return random_next(seed) % 2 ? edges[random_next(seed) % COUNT_OF(edges)] : random_next(seed);
}

static int size_of(uint16_t opcode, int form) {
    if (form & SIZED)
        return 1 << (opcode >> 6 & 3);
    return opcode >> 12 == 2 || (opcode >> 12 > 8 && opcode >> 12 != 12 && opcode & 0x100) ? 4 : 2;
}

// It uses D0 to D4 and A0 to A4. D7 is an index, and A6 leads the log.
static uint16_t put_instruction(Buffer *code, uint64_t *seed) {
    int choice = random_between(seed, 0, COUNT_OF(forms) - 1), form = forms[choice].form, mode = 0;
    uint16_t opcode = forms[choice].bits;
    opcode |= form & SIZED ? random_between(seed, 0, 2) << 6 : 0;
    opcode |= form & NUMBERED ? random_between(seed, 0, 4) << 9 : 0;
    opcode |= form & PAIRED ? random_between(seed, 0, 1) << 3 | random_between(seed, 0, 4) : 0;
    while (forms[choice].modes && !(forms[choice].modes >> (mode = random_between(seed, 0, 7)) & 1))
        continue;
    if (forms[choice].modes)
        opcode |= mode == 7 ? 074 : mode << 3 | random_between(seed, 0, 4);
    put(code, opcode, 2);
    if (form & WITH_VALUE)
        put(code, telling_value(seed), max_int(size_of(opcode, form), 2));
    // Small and even, it suits a bit's number, a register list, a displacement and a divisor.
    if (form & WITH_WORD)
        put(code, opcode >> 12 == 8 ? telling_value(seed) | 1 : random_between(seed, 1, 15) * 2u,
            2);
    if (mode == 5 || mode == 6)
        put(code, (mode == 6 ? 0x7000 : 0) | random_between(seed, 0, 15) * 2, 2);
    if (mode == 7)
        put(code, telling_value(seed), size_of(opcode, form) == 4 ? 4 : 2);
    return opcode;
}

static void put_routine(Buffer *code, uint64_t *seed, uint16_t opcodes[CASES]) {
    put(code, 0x4df9, 2); // LEA to A6
    put(code, LOG_END, 4);
    put(code, 0x7efc, 2); // MOVEQ to D7
    for (int i = 0; i < SCRATCH_SIZE; i += 4) {
        put(code, 0x23fc, 2); // MOVE.L to an address
        put(code, telling_value(seed), 4);
        put(code, SCRATCH + i, 4);
    }
    for (int i = 0; i < CASES; i++) {
        for (int number = 0; number < 5; number++) {
            put(code, 0x203c | number << 9, 2);
            put(code, telling_value(seed), 4);
            put(code, 0x41f9 | number << 9, 2);
            put(code, SCRATCH + random_between(seed, 32, 80) * 2, 4);
        }
        put(code, 0x44fc0000 | random_between(seed, 0, 31), 4); // MOVE to CCR
        opcodes[i] = put_instruction(code, seed);
        put(code, 0x40c6, 2); // MOVE from SR to D6
        put(code, 0x0286, 2); // ANDI.L
        put(code, 0x1f, 4);
        put(code, 0x48e6faf8, 4); // MOVEM.L D0-D4/D6/A0-A4
    }
    put(code, 0x4e75, 2);
}

static void compare_with_hatari(uint64_t seed) {
    enum { HEADER = 28, ENTRY = 11 * 4, ROUTINE = 10, STACK = SCRATCH - 64 };
    static uint16_t opcodes[CASES];
    Buffer code = {0};
    memset(buffer_extend(&code, HEADER), 0, HEADER);
    put(&code, 0x4ff9, 2); // LEA to A7
    put(&code, STACK, 4);
    put(&code, 0x610260fe, 4); // BSR over a loop on itself
    put_routine(&code, &seed, opcodes);
    uint32_t text_size = (uint32_t)code.size - HEADER;
    put(&code, 0, 4);
    put(&(Buffer){code.bytes, 0, 6}, 0x601a, 2);
    put(&(Buffer){code.bytes, 2, 6}, text_size, 4);

    Error error;
    GameFile game;
    assert_true(game_file_read(&game, scratch_write("random.prg", code.bytes, code.size), &error));
    Machine *machine = hatari_open(
        &(HatariOptions){.program = "hatari", .plugin = RUNTIME "/hatari-plugin.so", .game = &game},
        &error);
    assert_non_null(machine);
    for (int vbl = 0; vbl < 15; vbl++)
        if (machine->step(machine, &(Input){0}, false, &(MachineOutput){0}, &error) != STEP_DONE)
            fail_msg("%s", error.message);
    Guest guest = {.registers = (uint32_t[16]){[15] = STACK}};
    guest.ram = machine->memory(machine, &guest.ram_size, &error);
    const uint8_t *text = memmem(guest.ram, guest.ram_size, code.bytes + HEADER, text_size);
    assert_non_null(text);
    guest.pc = (uint32_t)(text - guest.ram) + ROUTINE;

    ScratchCpu cpu = {0};
    assert_true(scratch_cpu_run(&cpu, &guest, SCREENS_AS_THEY_ARE, NULL, 0));
    assert_int_equal(cpu.registers[14], LOG_END - CASES * ENTRY);
    for (int at = 1; at <= CASES * ENTRY; at++)
        if (scratch_cpu_peek(&cpu, LOG_END - at, 1) != guest.ram[LOG_END - at])
            fail_msg("opcode %04x: long %d differs", opcodes[(at - 1) / ENTRY],
                     10 - (at - 1) % ENTRY / 4);
    for (int at = SCRATCH; at < SCRATCH + SCRATCH_SIZE; at++)
        assert_int_equal(scratch_cpu_peek(&cpu, at, 1), guest.ram[at]);
    scratch_cpu_free(&cpu);
    machine->close(machine);
    game_file_free(&game);
    buffer_free(&code);
}

static void it_runs_random_instructions_as_hatari_does(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 12; seed++)
        compare_with_hatari(seed);
}

// A wrong hook sends it into data.
static void it_survives_random_bytes_and_leaves_ram_alone(void **state) {
    (void)state;
    enum { RAM = 1 << 16 };
    static uint8_t ram[RAM], before[RAM];
    static DrawnPixels drawn;
    uint64_t seed = 2;
    uint32_t registers[16];
    for (int i = 0; i < RAM; i++)
        before[i] = ram[i] = (uint8_t)(random_next(&seed) & (i % 4 == 3 ? 0xfe : 0xff));
    int failures = 0;
    for (int round = 0; round < 20000; round++) {
        for (int i = 0; i < 16; i++)
            registers[i] = random_next(&seed) % RAM & ~1u;
        Guest guest = {ram, RAM, registers, random_next(&seed) % RAM & ~1u, {0x4000, 0xf000}};
        failures += !drawn_pixels_find(&drawn, &guest, NULL, 0, IMAGE_CLEAR);
    }
    assert_true(failures > 19000);
    assert_memory_equal(ram, before, RAM);
    drawn_pixels_free(&drawn);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_runs_random_instructions_as_hatari_does),
        cmocka_unit_test(it_survives_random_bytes_and_leaves_ram_alone),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
