// The list of kinds, and what help and messages say of them. Nothing outside this folder names one.
#pragma once

#include "machine/kind.h"

enum { MACHINE_KIND_COUNT = 3, CONTROL_SET_COUNT = 4 };

extern const MachineKind *const machine_kinds[MACHINE_KIND_COUNT];

// Of all kinds, in order.
const ControlSet *control_set_at(int number);
// The one that runs cores.
const MachineKind *machine_kind_of_cores(void);
// These are NULL if there is none. By the endings that the kinds list:
const MachineKind *machine_kind_of_file(const char *name);
// By those, by the user's choice, and by the cores that are installed:
const MachineKind *machine_kind_for(const GameFile *game, const CoreChoice *choice);
const MachineKind *machine_kind_of_recording(const json_t *about);
// The core's name or file that the user has chosen for a game, or NULL.
const char *core_chosen_for(const GameFile *game, const CoreChoice *choice);

#define CORE_DISK_FILES "dsk tap tzx trd scl cdt d64 d71 d81 g64 t64 adf atr cas"
#define CORE_CARTRIDGE_FILES                                                                       \
    "nes fds unf gba sfc smc pce sgx ws wsc vb gen smd sms gg sg 32x a26 a78 lnx ngp ngc col z80 " \
    "szx sna cpr crt xex mx1 mx2"
#define GAME_FILES                                                                                 \
    "prg tos st msa dim stx ipf ctr gb gbc cgb sgb dmg " CORE_DISK_FILES " " CORE_CARTRIDGE_FILES  \
    " zip gz m3u"
#define DISK_FILES "st msa dim stx ipf ctr " CORE_DISK_FILES " zip gz"
#define GAMES_TEXT                                                                                 \
    ".prg and .tos programs, .st, .msa, .dim and .stx disks, .gb and .gbc cartridges, whatever "   \
    "an installed libretro core takes"
#define GAME_IN_ZIP_TEXT                                                                           \
    ".prg, .tos, .st, .msa, .dim, .stx, .gb or .gbc file, nor one for a libretro core"
#define DISK_TEXT ".st, .msa, .dim or .stx file, a disk or tape for a libretro core"
#define GAME_HELP                                                                                  \
    "a .prg, .tos, .st, .msa, .dim or .stx file for the Atari ST, a .gb or .gbc file for the "     \
    "Game Boy, a .nes, .sfc, .gba or any other file that a libretro core takes"

// The game that comes with Burnish.
#define OWN_GAME "Gatecrash"
#define OWN_GAME_FILE "gatecrash.prg"
#define OWN_GAME_PACK "gatecrash.zip"
#define OWN_GAME_PICTURE "gatecrash.png"
#define SEED_HELP "chooses Gatecrash's maze and waves (default 1)"

// The name is that of the option, of the setting, and of its member in stored files.
#define FIRMWARE_NAME "tos"
#define FIRMWARE_TITLE "TOS"
#define FIRMWARE_HELP "the ST's operating system"
#define FIRMWARE_EXAMPLE "etos192uk.img"
#define FIRMWARE_FILES "img rom bin"
#define FIRMWARE_ADVICE                                                                            \
    "Atari ST games need a TOS, the machine's operating system. EmuTOS is a free one: download "   \
    "its "                                                                                         \
    "192k version from emutos.sourceforge.io, unpack the ZIP, and choose etos192uk.img."

// Rows of the table of options.
#define MODEL_OPTIONS                                                                              \
    {"one-drive", NULL, "an ST without drive B"},                                                  \
        {"machine", "NAME", "the model of ST",                                                     \
         .choices = (const char *const[]){"st", "ste", NULL}},                                     \
        {"ram", "SIZE", "the ST's memory",                                                         \
         .choices = (const char *const[]){"1M", "512K", "2M", "4M", NULL}},                        \
        {"medium", NULL, "start the ST in its medium resolution"},                                 \
        {"mono", NULL, "a monochrome monitor"}

#define CORE_HELP "run the game in this libretro core, given by its name or its file"
#define CORE_EXAMPLE "nestopia"
#define CORE_ENDING_EXAMPLE "nes"
#define CORE_OPTION_EXAMPLE "nestopia_palette = raw"

#define PLAY_EXAMPLE "llamatron.prg --tos etos192uk.img"
#define PROBE_EXAMPLE "game.prg --tos tos.img"
#define PACK_LINE_EXAMPLE "Gatecrash = ~/packs/gatecrash.zip"
#define CARTRIDGE_EXAMPLE "game.gb"
#define MACHINE_EXAMPLES                                                                           \
    {"play game.gb --fullscreen", "Play a Game Boy game."},                                        \
        {"play game.nes", "Play an NES game, in a libretro core."},                                \
        {"play game.st --tos etos192uk.img --record run.rec",                                      \
         "Play an ST disk, and keep a recording."}
