// The list of kinds, and what help and messages say of them. Nothing outside this folder names one.
#pragma once

#include "machine/kind.h"

enum { MACHINE_KIND_COUNT = 2 };

extern const MachineKind *const machine_kinds[MACHINE_KIND_COUNT];

// By the ending of a file's name, or by what a recording says. NULL if there is none.
const MachineKind *machine_kind_of_file(const char *name);
const MachineKind *machine_kind_of_recording(const json_t *about);

#define GAME_FILES "prg tos st msa dim stx ipf ctr gb gbc cgb sgb dmg zip gz"
#define DISK_FILES "st msa dim stx ipf ctr zip gz"
#define GAMES_TEXT ".prg and .tos programs, .st, .msa, .dim and .stx disks, .gb and .gbc cartridges"
#define GAME_IN_ZIP_TEXT ".prg, .tos, .st, .msa, .dim, .stx, .gb or .gbc file"
#define DISK_TEXT ".st, .msa, .dim or .stx file"
#define GAME_HELP                                                                                  \
    "a .prg, .tos, .st, .msa, .dim or .stx file for the Atari ST, a .gb or .gbc file for the "     \
    "Game Boy"

// The game that comes with Burnish.
#define OWN_GAME "Gatecrash"
#define OWN_GAME_FILE "gatecrash.prg"
#define SEED_HELP "chooses Gatecrash's maze and waves (default 1)"

// The name is that of the option, of the setting, and of its member in stored files.
#define FIRMWARE_NAME "tos"
#define FIRMWARE_TITLE "TOS"
#define FIRMWARE_HELP "the ST's operating system"
#define FIRMWARE_EXAMPLE "etos192uk.img"

// Rows of the table of options.
#define MODEL_OPTIONS                                                                              \
    {"one-drive", NULL, "an ST without drive B"},                                                  \
        {"machine", "NAME", "the model of ST",                                                     \
         .choices = (const char *const[]){"st", "ste", NULL}},                                     \
        {"ram", "SIZE", "the ST's memory",                                                         \
         .choices = (const char *const[]){"1M", "512K", "2M", "4M", NULL}},                        \
        {"medium", NULL, "start the ST in its medium resolution"},                                 \
        {"mono", NULL, "a monochrome monitor"}

#define PLAY_EXAMPLE "llamatron.prg --tos etos192uk.img"
#define PROBE_EXAMPLE "game.prg --tos tos.img"
#define PACK_LINE_EXAMPLE "Gatecrash = ~/packs/gatecrash.zip"
#define CARTRIDGE_EXAMPLE "game.gb"
#define MACHINE_EXAMPLES                                                                           \
    {"play game.gb --fullscreen", "Play a Game Boy game."},                                        \
        {"play game.st --tos etos192uk.img --record run.rec",                                      \
         "Play an ST disk, and keep a recording."}
