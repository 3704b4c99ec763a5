// The Game Boy and Game Boy Color, on libmgba. Its hardware draws the tiles and sprites, so this
// machine describes every picture itself and needs no profile. docs/gameboy.md tells how.
#pragma once

#include "machine/kind.h"
#include "machine/save_files.h"

extern const MachineKind gameboy_kind;

// Fails with ERROR_FORMAT, and says why, unless this is a whole cartridge.
bool gameboy_check_game(const GameFile *game, Error *error);
// These take a game that has passed that check.
bool gameboy_has_battery(const GameFile *game);
bool gameboy_has_clock(const GameFile *game);
bool gameboy_has_mbc2(const GameFile *game);
// Appends the ROM in whole banks, and as many as its header says. False when memory runs out.
bool gameboy_pad_rom(const Buffer *rom, Buffer *padded);
// Of a cartridge with a clock.
size_t gameboy_clock_ram_size(const GameFile *game);

// These are the kind's.
void gameboy_find_saves(const GameFile *game, Buffer *found);
bool gameboy_read_save(const GameFile *game, const char *path, ForeignSave *save, Error *error);
bool gameboy_export_save(const GameFile *game, const json_t *saves, const char *path, Buffer *bytes,
                         ForeignSave *save, Error *error);
