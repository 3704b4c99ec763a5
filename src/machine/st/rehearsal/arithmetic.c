// The 68000's sums and shifts, with their flags.
#include "machine/st/rehearsal/internal.h"

uint32_t cpu_test(ScratchCpu *cpu, uint32_t value, int size) {
    value &= mask_of(size);
    cpu->negative = sign_of(value, size);
    cpu->zero = !value;
    cpu->carry = cpu->overflow = false;
    return value;
}

// A sum with X is one part of a longer one, so it can clear Z but not set it.
static uint32_t finish_sum(ScratchCpu *cpu, uint64_t wide, uint32_t overflows, int size,
                           bool with_extend) {
    bool was_zero = cpu->zero;
    uint32_t result = cpu_test(cpu, (uint32_t)wide, size);
    cpu->zero &= was_zero || !with_extend;
    cpu->carry = cpu->extend = wide >> 8 * size & 1;
    cpu->overflow = sign_of(overflows, size);
    return result;
}

uint32_t cpu_add(ScratchCpu *cpu, uint32_t to, uint32_t value, int size, bool with_extend) {
    uint64_t sum = (uint64_t)to + value + (with_extend && cpu->extend);
    return finish_sum(cpu, sum, (to ^ sum) & (value ^ sum), size, with_extend);
}

uint32_t cpu_subtract(ScratchCpu *cpu, uint32_t from, uint32_t value, int size, bool with_extend) {
    uint64_t rest = (uint64_t)from - value - (with_extend && cpu->extend);
    return finish_sum(cpu, rest, (from ^ value) & (from ^ rest), size, with_extend);
}

void cpu_compare(ScratchCpu *cpu, uint32_t from, uint32_t value, int size) {
    bool extend = cpu->extend;
    cpu_subtract(cpu, from, value, size, false);
    cpu->extend = extend;
}

enum { SHIFT_ARITHMETIC, SHIFT_LOGICAL, ROTATE_WITH_EXTEND, ROTATE };

uint32_t cpu_shift(ScratchCpu *cpu, uint32_t value, int size, int kind, bool left, int count) {
    int top = 8 * size - 1;
    bool out = kind == ROTATE_WITH_EXTEND && cpu->extend, sign_changed = false;
    for (int i = 0; i < count; i++) {
        bool sign = value >> top & 1, last_out = out;
        out = left ? sign : value & 1;
        bool in[] = {!left && sign, false, last_out, out};
        value = left ? value << 1 | in[kind] : value >> 1 | (uint32_t)in[kind] << top;
        sign_changed |= sign != (value >> top & 1);
    }
    value = cpu_test(cpu, value, size);
    cpu->carry = out;
    cpu->overflow = kind == SHIFT_ARITHMETIC && sign_changed;
    if (count && kind != ROTATE)
        cpu->extend = out;
    return value;
}

uint32_t cpu_divide(ScratchCpu *cpu, uint32_t dividend, uint32_t divisor, bool with_sign) {
    if (!divisor) {
        cpu->failure = "it divides by zero";
        return 0;
    }
    int64_t whole = with_sign ? (int64_t)(int32_t)dividend : (int64_t)dividend;
    int64_t part = with_sign ? (int64_t)(int16_t)divisor : (int64_t)divisor;
    int64_t quotient = whole / part;
    cpu_test(cpu, (uint32_t)quotient, 2);
    if (quotient == (with_sign ? (int64_t)(int16_t)quotient : (int64_t)(uint16_t)quotient))
        return (uint32_t)(whole % part) << 16 | (uint16_t)quotient;
    cpu->overflow = cpu->negative = true;
    cpu->zero = false;
    return dividend;
}

uint32_t cpu_decimal(ScratchCpu *cpu, uint32_t to, uint32_t value, bool subtracts) {
    int change = (int)(value / 16 * 10 + value % 16) + cpu->extend;
    int sum = (int)(to / 16 * 10 + to % 16) + (subtracts ? -change : change);
    cpu->carry = cpu->extend = sum < 0 || sum > 99;
    sum = (sum + 200) % 100;
    cpu->zero &= !sum;
    return (uint32_t)(sum / 10 * 16 + sum % 10);
}

bool cpu_condition(const ScratchCpu *cpu, int condition) {
    bool less = cpu->negative != cpu->overflow;
    // Each is followed by its opposite.
    bool holds[] = {
        true,  !cpu->carry && !cpu->zero, !cpu->carry, !cpu->zero, !cpu->overflow, !cpu->negative,
        !less, !less && !cpu->zero};
    return holds[condition / 2] != condition % 2;
}
