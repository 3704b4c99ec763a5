#include "host/gameboy/battery.h"

#include <endian.h>
#include <xxhash.h>

enum {
    CLOCK_REGISTERS = 5,
    MBC2_CELLS = 512, // of four bits
    // An earlier date is that of a run that was never told the real one.
    EARLIEST_REAL_DATE = 1000000000,
};

// Little-endian. Ours has the same registers twice, and so has an imported one (foreign_save.c).
typedef struct {
    uint32_t running[CLOCK_REGISTERS], latched[CLOCK_REGISTERS];
    uint64_t date;
} SavedClock;

static bool has_clock(const Machine *machine) {
    return machine->gb->memory.mbcType == GB_MBC3_RTC;
}

void battery_load(Machine *machine, const Buffer *save, int64_t date) {
    struct GBMemory *memory = &machine->gb->memory;
    size_t size = save->size < machine->gb->sramSize ? save->size : machine->gb->sramSize;
    if (size)
        memcpy(memory->sram, save->bytes, size);
    // mGBA keeps two cells in a byte, and other emulators one.
    if (memory->mbcType == GB_MBC2 && save->size >= MBC2_CELLS)
        for (size_t i = 0; i < MBC2_CELLS; i += 2)
            memory->sram[i / 2] = (uint8_t)((save->bytes[i] & 15) | save->bytes[i + 1] << 4);
    if (!has_clock(machine))
        return;
    SavedClock clock = {0};
    size_t rest = save->size - size;
    if (rest == sizeof clock || rest == sizeof clock - 4)
        memcpy(&clock, save->bytes + size, rest);
    for (int i = 0; i < CLOCK_REGISTERS; i++)
        memory->rtcRegs[i] = (uint8_t)le32toh(clock.latched[i]);
    int64_t saved = (uint32_t)le64toh(clock.date);
    machine->date = date > saved ? date : saved;
    memory->rtcLastLatch = saved >= EARLIEST_REAL_DATE ? saved : machine->date;
}

bool battery_read(const Machine *machine, Buffer *save) {
    const struct GBMemory *memory = &machine->gb->memory;
    SavedClock clock = {.date = htole64(memory->rtcLastLatch)};
    for (int i = 0; i < CLOCK_REGISTERS; i++)
        clock.running[i] = clock.latched[i] = htole32(memory->rtcRegs[i]);
    return buffer_append(save, memory->sram, machine->gb->sramSize) &&
           (!has_clock(machine) || buffer_append(save, &clock, sizeof clock));
}

uint64_t battery_hash(const Machine *machine) {
    const struct GBMemory *memory = &machine->gb->memory;
    const uint8_t *clock = memory->rtcRegs;
    int64_t days = clock[3] + 256 * (clock[4] & 1);
    int64_t seconds = ((days * 24 + clock[2]) * 60 + clock[1]) * 60 + clock[0];
    return XXH3_64bits_withSeed(memory->sram, machine->gb->sramSize,
                                has_clock(machine) ? seconds - memory->rtcLastLatch : 0);
}
