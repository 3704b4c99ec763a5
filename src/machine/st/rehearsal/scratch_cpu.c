// The scratch CPU's memory, operands and main loop.
#include "machine/st/rehearsal/internal.h"

#include <string.h>

enum { LINE = 8, ADDRESS_LINES = 0xffffff, HARDWARE = 0xff8000, BLITTER = 0xff8a00 };

static bool is_in_ram(ScratchCpu *cpu, uint32_t address, int size) {
    if (address + size > cpu->guest->ram_size)
        cpu->failure = address >= HARDWARE ? "it reads the hardware" : "it leaves RAM";
    else if (size > 1 && address % 2)
        cpu->failure = "it uses an odd address";
    return !cpu->failure;
}

static const uint8_t *line_at(const ScratchCpu *cpu, uint32_t start) {
    static const uint8_t zeros[LINE], ones[LINE] = {255, 255, 255, 255, 255, 255, 255, 255};
    if (cpu->is_copied.bytes[start / LINE])
        return cpu->copy.bytes + start;
    if (cpu->background != SCREENS_AS_THEY_ARE && guest_screen_at(cpu->guest, start))
        return cpu->background == SCREENS_ZERO ? zeros : ones;
    return cpu->guest->ram + start;
}

static uint32_t word_at(const ScratchCpu *cpu, uint32_t address) {
    const uint8_t *bytes = line_at(cpu, address & -LINE) + address % LINE;
    return (uint32_t)bytes[0] << 8 | bytes[1];
}

uint32_t scratch_cpu_peek(ScratchCpu *cpu, uint32_t address, int size) {
    address &= ADDRESS_LINES;
    if (!is_in_ram(cpu, address, size))
        return 0;
    if (size == 1)
        return line_at(cpu, address & -LINE)[address % LINE];
    return size == 2 ? word_at(cpu, address)
                     : word_at(cpu, address) << 16 | word_at(cpu, address + 2);
}

static void poke(ScratchCpu *cpu, uint32_t address, int size, uint32_t value) {
    address &= ADDRESS_LINES;
    if ((address & ~0xffu) == BLITTER)
        cpu->failure = "it uses the blitter";
    // Sounds and colours make no difference to what is drawn.
    if (address >= HARDWARE || !is_in_ram(cpu, address, size))
        return;
    for (uint32_t at = address + size; at-- > address; value >>= 8) {
        uint32_t start = at & -LINE;
        if (!cpu->is_copied.bytes[start / LINE]) {
            memcpy(cpu->copy.bytes + start, line_at(cpu, start), LINE);
            cpu->is_copied.bytes[start / LINE] = buffer_append(&cpu->written, &start, sizeof start);
        }
        cpu->copy.bytes[at] = (uint8_t)value;
    }
}

uint32_t cpu_fetch(ScratchCpu *cpu) {
    cpu->pc += 2;
    return scratch_cpu_peek(cpu, cpu->pc - 2, 2);
}

static uint32_t fetch_long(ScratchCpu *cpu) {
    uint32_t high = cpu_fetch(cpu);
    return high << 16 | cpu_fetch(cpu);
}

static uint32_t indexed(ScratchCpu *cpu, uint32_t base) {
    uint32_t word = cpu_fetch(cpu), index = cpu->registers[word >> 12];
    return base + extended(word, 1) + (word & 0x800 ? index : extended(index, 2));
}

Place cpu_locate(ScratchCpu *cpu, int field, int size) {
    uint32_t *base = &cpu->registers[8 + field % 8], pc = cpu->pc;
    int stride = size == 1 && field % 8 == 7 ? 2 : size; // the stack stays even
    switch (field < 070 ? field & 070 : field) {
    case 000:
    case 010:
        return (Place){IN_REGISTER, field};
    case 020:
        return (Place){IN_MEMORY, *base};
    case 030:
        return (Place){IN_MEMORY, (*base += stride) - stride};
    case 040:
        return (Place){IN_MEMORY, *base -= stride};
    case 050:
        return (Place){IN_MEMORY, *base + extended(cpu_fetch(cpu), 2)};
    case 060:
        return (Place){IN_MEMORY, indexed(cpu, *base)};
    case 070:
        return (Place){IN_MEMORY, extended(cpu_fetch(cpu), 2)};
    case 071:
        return (Place){IN_MEMORY, fetch_long(cpu)};
    case 072:
        return (Place){IN_MEMORY, pc + extended(cpu_fetch(cpu), 2)};
    case 073:
        return (Place){IN_MEMORY, indexed(cpu, pc)};
    case IMMEDIATE:
        return (Place){IN_CODE, size == 4 ? fetch_long(cpu) : cpu_fetch(cpu)};
    default:
        cpu->failure = "it is no code";
        return (Place){IN_CODE, 0};
    }
}

uint32_t cpu_get(ScratchCpu *cpu, Place place, int size) {
    if (place.where != IN_MEMORY)
        return (place.where == IN_CODE ? place.at : cpu->registers[place.at]) & mask_of(size);
    uint32_t value = scratch_cpu_peek(cpu, place.at, size);
    for (int offset = 0; cpu->reads && !cpu->failure && offset < size; offset += 2) {
        uint32_t address = (place.at + offset) & ADDRESS_LINES & ~1u;
        if (!guest_screen_at(cpu->guest, address))
            buffer_append(cpu->reads, &address, sizeof address);
    }
    return value;
}

void cpu_put(ScratchCpu *cpu, Place place, int size, uint32_t value) {
    if (place.where == IN_MEMORY)
        poke(cpu, place.at, size, value);
    else if (place.where == IN_CODE)
        cpu->failure = "it is no code";
    else
        cpu->registers[place.at] =
            (cpu->registers[place.at] & ~mask_of(size)) | (value & mask_of(size));
}

static bool forget_last_run(ScratchCpu *cpu, size_t ram_size) {
    for (int i = 0; i < BUFFER_COUNT(cpu->written, uint32_t); i++)
        cpu->is_copied.bytes[BUFFER_ITEMS(cpu->written, uint32_t)[i] / LINE] = false;
    cpu->written.size = 0;
    if (cpu->is_copied.size == ram_size / LINE)
        return true;
    cpu->copy.size = cpu->is_copied.size = 0;
    if (!buffer_extend(&cpu->copy, ram_size) || !buffer_extend(&cpu->is_copied, ram_size / LINE))
        return false;
    memset(cpu->is_copied.bytes, false, cpu->is_copied.size);
    return true;
}

static void apply(ScratchCpu *cpu, Nudge nudge) {
    Place place = {nudge.operand.kind == OPERAND_MEMORY ? IN_MEMORY : IN_REGISTER,
                   nudge.operand.place};
    if (place.where == IN_MEMORY) {
        poke(cpu, place.at, 2, scratch_cpu_peek(cpu, place.at, 2) + nudge.by);
        return;
    }
    // A register that holds a small number with its sign stays one.
    uint32_t value = cpu->registers[place.at];
    if (nudge.operand.kind == OPERAND_HIGH)
        cpu->registers[place.at] += (uint32_t)nudge.by << 16;
    else
        cpu_put(cpu, place, value == extended(value, 2) ? 4 : 2, value + nudge.by);
}

bool scratch_cpu_run(ScratchCpu *cpu, const Guest *guest, Background background,
                     const Nudge *nudges, int nudge_count) {
    cpu->guest = guest;
    cpu->background = background;
    memcpy(cpu->registers, guest->registers, sizeof cpu->registers);
    cpu->pc = guest->pc;
    cpu->entry_stack = cpu->registers[15];
    cpu->carry = cpu->overflow = cpu->zero = cpu->negative = cpu->extend = cpu->returned = false;
    cpu->failure = forget_last_run(cpu, guest->ram_size) ? NULL : "memory ran out";
    for (int i = 0; i < nudge_count && !cpu->failure; i++)
        apply(cpu, nudges[i]);
    for (int steps = 0; !cpu->returned && !cpu->failure; steps++, cpu->steps++) {
        uint32_t pc = cpu->pc & ADDRESS_LINES;
        if (steps && cpu->hooks_passed && pc < guest->ram_size && hook_map_has(cpu->hook_map, pc))
            buffer_append(cpu->hooks_passed, &pc, sizeof pc);
        if (steps == REHEARSAL_BUDGET)
            cpu->failure = "it waits, or runs for several frames";
        else
            cpu_step(cpu);
    }
    return !cpu->failure;
}

void scratch_cpu_free(ScratchCpu *cpu) {
    buffer_free(&cpu->copy);
    buffer_free(&cpu->is_copied);
    buffer_free(&cpu->written);
}
