// Decodes and runs one instruction. Octal shows the 68000's fields best.
#include "machine/st/rehearsal/internal.h"

enum { PUSH = 047, POP = 037, SUPERVISOR = 0x2300 };

// The fields that most instructions have.
typedef struct {
    uint32_t word;
    int field;  // bits 0 to 5: mode and register
    int number; // bits 9 to 11: a register, or a small value
    int size;   // from bits 6 and 7; 8 means that it is some other instruction
    bool flag;  // bit 8
} Opcode;

static Place in_register(int number) {
    return (Place){IN_REGISTER, number};
}

static uint32_t read_operand(ScratchCpu *cpu, int field, int size) {
    return cpu_get(cpu, cpu_locate(cpu, field, size), size);
}

static void write_operand(ScratchCpu *cpu, int field, int size, uint32_t value) {
    cpu_put(cpu, cpu_locate(cpu, field, size), size, value);
}

static uint32_t status_of(const ScratchCpu *cpu) {
    return SUPERVISOR | cpu->extend << 4 | cpu->negative << 3 | cpu->zero << 2 |
           cpu->overflow << 1 | cpu->carry;
}

static void set_status(ScratchCpu *cpu, uint32_t status) {
    bool *flags[] = {&cpu->carry, &cpu->overflow, &cpu->zero, &cpu->negative, &cpu->extend};
    for (int bit = 0; bit < 5; bit++)
        *flags[bit] = status >> bit & 1;
}

// Numbered as the immediate instructions are.
enum { OR, AND, SUBTRACT, ADD, EOR = 5, COMPARE };

static uint32_t combine(ScratchCpu *cpu, int operation, uint32_t to, uint32_t value, int size) {
    if (operation == ADD || operation == SUBTRACT)
        return (operation == ADD ? cpu_add : cpu_subtract)(cpu, to, value, size, false);
    return cpu_test(cpu,
                    operation == OR    ? to | value
                    : operation == AND ? to & value
                                       : to ^ value,
                    size);
}

static void operate(ScratchCpu *cpu, int operation, int field, uint32_t value, int size) {
    Place place = cpu_locate(cpu, field, size);
    if (operation == COMPARE)
        cpu_compare(cpu, cpu_get(cpu, place, size), value, size);
    else
        cpu_put(cpu, place, size, combine(cpu, operation, cpu_get(cpu, place, size), value, size));
}

static void move_peripheral(ScratchCpu *cpu, Opcode op) {
    int size = op.word & 0100 ? 4 : 2;
    Place place = cpu_locate(cpu, 050 + op.field % 8, 1);
    uint32_t value = 0;
    for (int byte = size; byte-- > 0; place.at += 2) {
        if (op.word & 0200)
            cpu_put(cpu, place, 1, cpu->registers[op.number] >> 8 * byte);
        else
            value = value << 8 | cpu_get(cpu, place, 1);
    }
    if (!(op.word & 0200))
        cpu_put(cpu, in_register(op.number), size, value);
}

static void run_bit(ScratchCpu *cpu, Opcode op) {
    int size = op.field < 010 ? 4 : 1;
    uint32_t bit = 1u << (op.flag ? cpu->registers[op.number] : cpu_fetch(cpu)) % (8 * size);
    Place place = cpu_locate(cpu, op.field, size);
    uint32_t value = cpu_get(cpu, place, size);
    cpu->zero = !(value & bit);
    if (op.size > 1)
        cpu_put(cpu, place, size,
                op.size == 2   ? value ^ bit
                : op.size == 4 ? value & ~bit
                               : value | bit);
}

static void run_immediate(ScratchCpu *cpu, Opcode op) {
    if (op.flag && op.field / 8 == MODE_ADDRESS)
        move_peripheral(cpu, op);
    else if (op.flag || op.number == 4)
        run_bit(cpu, op);
    else if (op.size == 8 || op.number == 7)
        cpu->failure = "it is no code";
    else if (op.field == IMMEDIATE)
        set_status(cpu, combine(cpu, op.number, status_of(cpu), cpu_fetch(cpu), 2));
    else
        operate(cpu, op.number, op.field, read_operand(cpu, IMMEDIATE, op.size), op.size);
}

static void run_move(ScratchCpu *cpu, Opcode op) {
    int size = (int[]){0, 1, 4, 2}[op.word >> 12], target = (op.word >> 3 & 070) + op.number;
    uint32_t value = read_operand(cpu, op.field, size);
    if (target / 8 == MODE_ADDRESS)
        cpu->registers[target] = extended(value, size);
    else
        write_operand(cpu, target, size, cpu_test(cpu, value, size));
}

static void move_many(ScratchCpu *cpu, Opcode op) {
    int size = op.word & 0100 ? 4 : 2, mode = op.field / 8;
    bool loads = op.word & 0x400, descends = mode == MODE_DECREMENT;
    uint32_t list = cpu_fetch(cpu), *base = &cpu->registers[8 + op.field % 8];
    Place place = descends ? (Place){IN_MEMORY, *base} : cpu_locate(cpu, op.field, size);
    if (place.where != IN_MEMORY)
        cpu->failure = "it is no code";
    for (int bit = 0; bit < 16 && !cpu->failure; bit++) {
        if (!(list >> bit & 1))
            continue;
        place.at -= descends ? size : 0;
        if (loads)
            cpu->registers[bit] = extended(cpu_get(cpu, place, size), size);
        else
            cpu_put(cpu, place, size, cpu->registers[descends ? 15 - bit : bit]);
        place.at += descends ? 0 : size;
    }
    if (descends || mode == MODE_INCREMENT)
        *base = place.at;
}

static void return_from(ScratchCpu *cpu, bool with_status) {
    cpu->returned = cpu->registers[15] - cpu->entry_stack < 256;
    if (with_status)
        set_status(cpu, read_operand(cpu, POP, 2));
    cpu->pc = read_operand(cpu, POP, 4);
}

static void run_control(ScratchCpu *cpu, Opcode op) {
    uint32_t *frame = &cpu->registers[8 + op.field % 8], *stack = &cpu->registers[15];
    if (op.word & 0200) { // JSR and JMP
        uint32_t target = cpu_locate(cpu, op.field, 4).at;
        if (!(op.word & 0100))
            write_operand(cpu, PUSH, 4, cpu->pc);
        cpu->pc = target;
    } else if (op.word >> 3 == 0x4e50 >> 3) { // LINK
        write_operand(cpu, PUSH, 4, *frame);
        *frame = *stack;
        *stack += extended(cpu_fetch(cpu), 2);
    } else if (op.word >> 3 == 0x4e58 >> 3) { // UNLK
        *stack = *frame;
        uint32_t saved = read_operand(cpu, POP, 4);
        *frame = saved;
    } else if (op.word == 0x4e73 || op.word == 0x4e75 || op.word == 0x4e77) {
        return_from(cpu, op.word != 0x4e75);
    } else if (op.word != 0x4e71) { // NOP
        cpu->failure = op.word < 0x4e50 ? "it calls the system" : "it waits, or changes mode";
    }
}

static void run_unary(ScratchCpu *cpu, Opcode op) {
    if (op.size == 8 && op.number == 0) {
        write_operand(cpu, op.field, 2, status_of(cpu));
    } else if (op.size == 8) {
        set_status(cpu, read_operand(cpu, op.field, 2));
    } else if (op.number == 1) { // CLR
        write_operand(cpu, op.field, op.size, cpu_test(cpu, 0, op.size));
    } else { // NEGX, NEG and NOT
        Place place = cpu_locate(cpu, op.field, op.size);
        uint32_t value = cpu_get(cpu, place, op.size);
        cpu_put(cpu, place, op.size,
                op.number == 3 ? cpu_test(cpu, ~value, op.size)
                               : cpu_subtract(cpu, 0, value, op.size, op.number == 0));
    }
}

static void run_miscellany(ScratchCpu *cpu, Opcode op) {
    uint32_t *data = &cpu->registers[op.field % 8];
    bool on_data = op.field < 010;
    if (op.flag && op.size == 8) { // LEA
        uint32_t address = cpu_locate(cpu, op.field, 4).at;
        cpu->registers[8 + op.number] = address;
    } else if (op.flag) { // CHK, which a working game passes
        read_operand(cpu, op.field, 2);
    } else if (op.number < 4) {
        run_unary(cpu, op);
    } else if (op.number == 5) { // TST and TAS
        Place place = cpu_locate(cpu, op.field, op.size == 8 ? 1 : op.size);
        uint32_t value = cpu_get(cpu, place, op.size == 8 ? 1 : op.size);
        cpu_test(cpu, value, op.size == 8 ? 1 : op.size);
        if (op.size == 8)
            cpu_put(cpu, place, 1, value | 0x80);
    } else if (op.number == 7) {
        run_control(cpu, op);
    } else if (op.size == 1) { // NBCD
        Place place = cpu_locate(cpu, op.field, 1);
        cpu_put(cpu, place, 1, cpu_decimal(cpu, 0, cpu_get(cpu, place, 1), true));
    } else if (op.size == 2 && on_data) { // SWAP
        *data = cpu_test(cpu, *data << 16 | *data >> 16, 4);
    } else if (op.size == 2) { // PEA
        write_operand(cpu, PUSH, 4, cpu_locate(cpu, op.field, 4).at);
    } else if (on_data) { // EXT
        int size = op.size / 2;
        write_operand(cpu, op.field, size, cpu_test(cpu, extended(*data, size / 2), size));
    } else {
        move_many(cpu, op);
    }
}

static void run_quick(ScratchCpu *cpu, Opcode op) {
    uint32_t value = op.number ? op.number : 8, start = cpu->pc;
    if (op.size == 8 && op.field / 8 == MODE_ADDRESS) { // DBcc
        uint32_t target = start + extended(cpu_fetch(cpu), 2);
        uint16_t count = (uint16_t)cpu->registers[op.field % 8];
        if (cpu_condition(cpu, op.word >> 8 & 15))
            return;
        write_operand(cpu, op.field % 8, 2, count - 1u);
        cpu->pc = count ? target : cpu->pc;
    } else if (op.size == 8) { // Scc
        write_operand(cpu, op.field, 1, cpu_condition(cpu, op.word >> 8 & 15) ? 0xff : 0);
    } else if (op.field / 8 == MODE_ADDRESS) {
        cpu->registers[op.field] += op.flag ? -value : value;
    } else {
        operate(cpu, op.flag ? SUBTRACT : ADD, op.field, value, op.size);
    }
}

static void run_branch(ScratchCpu *cpu, Opcode op) {
    int condition = op.word >> 8 & 15;
    uint32_t target = cpu->pc;
    target += op.word & 0xff ? extended(op.word, 1) : extended(cpu_fetch(cpu), 2);
    if (condition == 1)
        write_operand(cpu, PUSH, 4, cpu->pc);
    if (condition == 1 || cpu_condition(cpu, condition))
        cpu->pc = target;
}

// Multiplications, divisions, and sums into an address register.
static void run_wide(ScratchCpu *cpu, Opcode op, int operation) {
    uint32_t *data = &cpu->registers[op.number], *address = data + 8;
    int size = op.flag && operation != OR && operation != AND ? 4 : 2;
    uint32_t value = read_operand(cpu, op.field, size);
    if (operation == OR)
        *data = cpu_divide(cpu, *data, value, op.flag);
    else if (operation == AND)
        *data = cpu_test(
            cpu, op.flag ? extended(*data, 2) * extended(value, 2) : (*data & 0xffff) * value, 4);
    else if (operation == COMPARE)
        cpu_compare(cpu, *address, extended(value, size), 4);
    else
        *address += operation == ADD ? extended(value, size) : -extended(value, size);
}

// ADDX, SUBX, ABCD, SBCD, CMPM and EXG.
static void run_paired(ScratchCpu *cpu, Opcode op, int operation) {
    bool second_mode = op.field & 010;
    if (operation == AND && op.size > 1) {
        uint32_t *one = &cpu->registers[op.number + (op.size == 2 && second_mode ? 8 : 0)];
        uint32_t value = *one;
        *one = cpu->registers[op.field];
        cpu->registers[op.field] = value;
        return;
    }
    int mode = operation == COMPARE ? 030 : second_mode ? 040 : 0;
    uint32_t value = read_operand(cpu, mode + op.field % 8, op.size);
    Place place = cpu_locate(cpu, mode + op.number, op.size);
    uint32_t to = cpu_get(cpu, place, op.size);
    if (operation == COMPARE)
        cpu_compare(cpu, to, value, op.size);
    else if (operation == OR || operation == AND)
        cpu_put(cpu, place, 1, cpu_decimal(cpu, to & 0xff, value & 0xff, operation == OR));
    else
        cpu_put(cpu, place, op.size,
                (operation == ADD ? cpu_add : cpu_subtract)(cpu, to, value, op.size, true));
}

static void run_binary(ScratchCpu *cpu, Opcode op, int operation) {
    if (op.size == 8)
        run_wide(cpu, op, operation);
    else if (!op.flag)
        operate(cpu, operation, op.number, read_operand(cpu, op.field, op.size), op.size);
    else if (op.field / 8 == MODE_ADDRESS || (op.field < 010 && operation != COMPARE))
        run_paired(cpu, op, operation);
    else
        operate(cpu, operation == COMPARE ? EOR : operation, op.field,
                read_operand(cpu, op.number, op.size), op.size);
}

static void run_shift(ScratchCpu *cpu, Opcode op) {
    bool in_memory = op.size == 8;
    int size = in_memory ? 2 : op.size, count = op.number ? op.number : 8;
    if (in_memory || op.field & 040)
        count = in_memory ? 1 : (int)(cpu->registers[op.number] % 64);
    Place place = cpu_locate(cpu, in_memory ? op.field : op.field % 8, size);
    cpu_put(cpu, place, size,
            cpu_shift(cpu, cpu_get(cpu, place, size), size,
                      (in_memory ? op.number : op.field / 8) % 4, op.flag, count));
}

void cpu_step(ScratchCpu *cpu) {
    static const int operations[16] = {[8] = OR, [9] = SUBTRACT, [11] = COMPARE, AND, ADD};
    uint32_t word = cpu_fetch(cpu);
    Opcode op = {word, word & 077, word >> 9 & 7, 1 << (word >> 6 & 3), word & 0x100};
    if (cpu->failure)
        return;
    switch (word >> 12) {
    case 0:
        run_immediate(cpu, op);
        break;
    case 1:
    case 2:
    case 3:
        run_move(cpu, op);
        break;
    case 4:
        run_miscellany(cpu, op);
        break;
    case 5:
        run_quick(cpu, op);
        break;
    case 6:
        run_branch(cpu, op);
        break;
    case 7:
        cpu->registers[op.number] = cpu_test(cpu, extended(word, 1), 4);
        break;
    case 10:
    case 15:
        cpu->failure = "it calls the system";
        break;
    case 14:
        run_shift(cpu, op);
        break;
    default:
        run_binary(cpu, op, operations[word >> 12]);
    }
}
