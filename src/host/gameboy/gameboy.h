// The Game Boy and Game Boy Color, on libmgba. Its hardware draws the tiles and sprites, so this
// host describes every picture itself and needs no profile. docs/gameboy.md tells how.
#pragma once

#include "host/game_file.h"
#include "host/host.h"
#include "host/saves.h"

// Among the files of the saves: the cartridge's RAM and then its clock, as in a .sav file.
#define GAMEBOY_SAVE_NAME "cartridge.sav"

typedef struct {
    const GameFile *game;
    const json_t *saves; // at power-on, or NULL
    // The date at power-on, in seconds from 1970, for a cartridge with a clock. With 0, no time has
    // passed since the saves were made.
    int64_t date;
    // From export_state, or NULL for power-on. The first step is the one that it was made for.
    const Buffer *state;
} GameboyOptions;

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

// Appends the ForeignSaves that lie beside the game or in its ZIP.
void gameboy_find_saves(const GameFile *game, Buffer *found);
// Free the save even if these fail.
bool gameboy_read_save(const GameFile *game, const char *path, ForeignSave *save, Error *error);
// Fills an empty `bytes` with a plain .sav, and says what that would read as at `path`.
bool gameboy_export_save(const GameFile *game, const json_t *saves, const char *path, Buffer *bytes,
                         ForeignSave *save, Error *error);

Host *gameboy_open(const GameboyOptions *options, Error *error);
