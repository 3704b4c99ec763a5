#include "machine/gameboy/battery.h"

#include "base/hash.h"

#include <endian.h>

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

static bool has_clock(const Emulator *emulator) {
    return emulator->gb->memory.mbcType == GB_MBC3_RTC;
}

void battery_load(Emulator *emulator, const Buffer *save, int64_t date) {
    struct GBMemory *memory = &emulator->gb->memory;
    size_t size = save->size < emulator->gb->sramSize ? save->size : emulator->gb->sramSize;
    if (size)
        memcpy(memory->sram, save->bytes, size);
    // mGBA keeps two cells in a byte, and other emulators one.
    if (memory->mbcType == GB_MBC2 && save->size >= MBC2_CELLS)
        for (size_t i = 0; i < MBC2_CELLS; i += 2)
            memory->sram[i / 2] = (uint8_t)((save->bytes[i] & 15) | save->bytes[i + 1] << 4);
    if (!has_clock(emulator))
        return;
    SavedClock clock = {0};
    size_t rest = save->size - size;
    if (rest == sizeof clock || rest == sizeof clock - 4)
        memcpy(&clock, save->bytes + size, rest);
    for (int i = 0; i < CLOCK_REGISTERS; i++)
        memory->rtcRegs[i] = (uint8_t)le32toh(clock.latched[i]);
    int64_t saved = (uint32_t)le64toh(clock.date);
    emulator->date = date > saved ? date : saved;
    memory->rtcLastLatch = saved >= EARLIEST_REAL_DATE ? saved : emulator->date;
}

bool battery_read(const Emulator *emulator, Buffer *save) {
    const struct GBMemory *memory = &emulator->gb->memory;
    SavedClock clock = {.date = htole64(memory->rtcLastLatch)};
    for (int i = 0; i < CLOCK_REGISTERS; i++)
        clock.running[i] = clock.latched[i] = htole32(memory->rtcRegs[i]);
    return buffer_append(save, memory->sram, emulator->gb->sramSize) &&
           (!has_clock(emulator) || buffer_append(save, &clock, sizeof clock));
}

uint64_t battery_hash(const Emulator *emulator) {
    const struct GBMemory *memory = &emulator->gb->memory;
    const uint8_t *clock = memory->rtcRegs;
    int64_t days = clock[3] + 256 * (clock[4] & 1);
    int64_t seconds = ((days * 24 + clock[2]) * 60 + clock[1]) * 60 + clock[0];
    return XXH3_64bits_withSeed(memory->sram, emulator->gb->sramSize,
                                has_clock(emulator) ? seconds - memory->rtcLastLatch : 0);
}
