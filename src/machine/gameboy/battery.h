// What a cartridge keeps while it is switched off, in the layout of the .sav files that emulators
// share: its RAM, and then its clock if it has one.
#pragma once

#include "machine/gameboy/emulator.h"

// At power-on. `save` may be empty or of any size, and `date` is as in GameboyOptions.
void battery_load(Emulator *emulator, const Buffer *save, int64_t date);
// Appends. False when memory runs out.
bool battery_read(const Emulator *emulator, Buffer *save);
// It changes when the game writes the RAM or sets the clock, but not as time passes.
uint64_t battery_hash(const Emulator *emulator);
