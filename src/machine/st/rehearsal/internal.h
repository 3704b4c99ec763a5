// What the scratch CPU's files share. A `size` is 1, 2 or 4 bytes.
#pragma once

#include "machine/st/rehearsal/scratch_cpu.h"

// Where an instruction's operand is.
typedef struct {
    enum { IN_REGISTER, IN_MEMORY, IN_CODE } where;
    uint32_t at; // the register, the address or the value
} Place;

enum { MODE_ADDRESS = 1, MODE_INCREMENT = 3, MODE_DECREMENT = 4, IMMEDIATE = 074 };

static inline uint32_t mask_of(int size) {
    return UINT32_MAX >> (32 - 8 * size);
}

static inline bool sign_of(uint32_t value, int size) {
    return value >> (8 * size - 1) & 1;
}

static inline uint32_t extended(uint32_t value, int size) {
    return sign_of(value, size) ? value | ~mask_of(size) : value & mask_of(size);
}

// scratch CPU.c
uint32_t cpu_fetch(ScratchCpu *cpu);
// `field` is an instruction's six bits of mode and register.
Place cpu_locate(ScratchCpu *cpu, int field, int size);
uint32_t cpu_get(ScratchCpu *cpu, Place place, int size);
void cpu_put(ScratchCpu *cpu, Place place, int size, uint32_t value);

// arithmetic.c: each sets the flags, and returns the result.
uint32_t cpu_test(ScratchCpu *cpu, uint32_t value, int size);
uint32_t cpu_add(ScratchCpu *cpu, uint32_t to, uint32_t value, int size, bool with_extend);
uint32_t cpu_subtract(ScratchCpu *cpu, uint32_t from, uint32_t value, int size, bool with_extend);
void cpu_compare(ScratchCpu *cpu, uint32_t from, uint32_t value, int size);
// `kind` is arithmetic, logical, rotating through X or plain rotating.
uint32_t cpu_shift(ScratchCpu *cpu, uint32_t value, int size, int kind, bool left, int count);
uint32_t cpu_divide(ScratchCpu *cpu, uint32_t dividend, uint32_t divisor, bool with_sign);
uint32_t cpu_decimal(ScratchCpu *cpu, uint32_t to, uint32_t value, bool subtracts);
bool cpu_condition(const ScratchCpu *cpu, int condition);

// instructions.c
void cpu_step(ScratchCpu *cpu);
