// mGBA's Game Boy, a frame at a time, with snapshots that lose nothing.
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "machine/gameboy/beam.h"
#include "machine/gameboy/resampler.h"

enum { TICKS_A_SECOND = 1 << 23 }; // mGBA counts cycles at the Color's double speed

typedef struct {
    Mgba mgba;
    struct mCore *core;
    struct GB *gb;
    Buffer rom;
    struct mAVStream listener;
    struct mRTCSource clock;
    int64_t date;   // at power-on, in seconds
    uint64_t ticks; // since then
    uint32_t vbl;
    Beam beam;
    Resampler sound;
} Emulator;

// Into a zeroed emulator, which must not move, and must be closed either way.
bool emulator_open(Emulator *emulator, const Buffer *rom, Error *error);
void emulator_close(Emulator *emulator);
// Runs to the next vertical blank, with these BUTTON_ bits held.
void emulator_run(Emulator *emulator, uint32_t buttons);

// Each of these appends, and returns false when memory runs out.
// Work RAM, high RAM, and the cartridge's.
bool emulator_read_ram(const Emulator *emulator, Buffer *ram);
// Where that has an address, or SIZE_MAX. Of banks, the first counts.
size_t emulator_place_in_ram(const Emulator *emulator, uint32_t address);
// For this very emulator alone, since it holds pointers.
bool emulator_save(Emulator *emulator, Buffer *snapshot);
// mGBA's own state, and what that leaves out.
bool emulator_export(Emulator *emulator, Buffer *state);

void emulator_restore(Emulator *emulator, const Buffer *snapshot);
// False unless it is a state of this cartridge that mGBA accepts.
bool emulator_import(Emulator *emulator, const Buffer *state);
