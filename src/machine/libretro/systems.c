#include "machine/libretro/systems.h"

#include "base/file.h"
#include "base/numbers.h"

#include <string.h>

// Quick cores come before those that are more exact, since each step is run twice. A package has
// the first core.
static const System systems[] = {
    {"the NES", "nes fds unf", "nestopia fceumm mesen quicknes", "libretro-nestopia"},
    {"the Game Boy Advance", "gba", "mgba vba_next vbam gpsp", "libretro-mgba"},
    {"the SNES", "sfc smc",
     "bsnes_mercury_performance snes9x bsnes_mercury_balanced bsnes_mercury_accuracy bsnes",
     "libretro-bsnes-mercury-performance"},
    {"the PC Engine", "pce", "mednafen_pce_fast mednafen_pce", "libretro-beetle-pce-fast"},
    {"the SuperGrafx", "sgx", "mednafen_supergrafx mednafen_pce"},
    {"the WonderSwan", "ws wsc", "mednafen_wswan", "libretro-beetle-wswan"},
    {"the Virtual Boy", "vb", "mednafen_vb", "libretro-beetle-vb"},
    {"the Game Boy", "gb gbc cgb sgb dmg", "gambatte sameboy mgba", "libretro-gambatte"},
    {"Sega's consoles", "md gen smd sms gg sg", "genesis_plus_gx picodrive"},
    {"the 32X", "32x", "picodrive"},
    {"the Atari 2600", "a26", "stella stella2014"},
    {"the Atari 7800", "a78", "prosystem"},
    {"the Lynx", "lnx", "handy mednafen_lynx"},
    {"the Neo Geo Pocket", "ngp ngc", "mednafen_ngp race"},
    {"the ColecoVision", "col", "gearcoleco bluemsx"},
    {"the ZX Spectrum", "tap tzx trd scl z80 szx", "fuse", NULL, true},
    {"the Amstrad CPC", "dsk cdt sna cpr", "cap32 crocods", NULL, true},
    {"the Commodore 64", "d64 d71 d81 g64 t64 crt", "vice_x64 vice_x64sc", NULL, true},
    {"the Amiga", "adf", "puae puae2021", NULL, true},
    {"Atari's 8-bit computers", "atr xex", "atari800", NULL, true},
    {"the MSX", "cas mx1 mx2", "bluemsx fmsx", NULL, true},
};

const System *system_of_file(const char *name) {
    for (int i = 0; i < COUNT_OF(systems); i++)
        if (path_ends_with_any(name, systems[i].endings))
            return &systems[i];
    return NULL;
}

// A core of the Game Boy has palettes and corrections of its own, among its options.
DisplayKind display_of_file(const char *name) {
    if (path_ends_with(name, ".gba"))
        return DISPLAY_DARK_LCD;
    return path_ends_with_any(name, "gb gbc cgb sgb dmg ws wsc gg lnx ngp ngc")
               ? DISPLAY_LCD
               : DISPLAY_TELEVISION;
}

const char *package_of_core(const char *core) {
    for (int i = 0; i < COUNT_OF(systems); i++)
        if (strcspn(systems[i].cores, " ") == strlen(core) &&
            !strncmp(systems[i].cores, core, strlen(core)))
            return systems[i].package;
    return NULL;
}

size_t copier_header_size(const char *name, size_t size) {
    enum { HEADER = 512, LEAST_BANK = 32 << 10 };
    return path_ends_with_any(name, "sfc smc") && size > HEADER && size % LEAST_BANK == HEADER
               ? HEADER
               : 0;
}
