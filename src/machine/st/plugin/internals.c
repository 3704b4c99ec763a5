// SPDX-License-Identifier: GPL-2.0-or-later
// Finds Hatari's variables, gives it the input, and saves and restores its state.
#include "machine/st/plugin/internals.h"

#include "base/numbers.h"

#include <dlfcn.h>
#include <link.h>

enum { IO_SIZE = 1 << 16, STE_COLOURS = 4096, KEYBOARD_SIZE = 1204, KEYBOARD_PROCESSOR_SIZE = 76 };

Hatari hatari;
Added added;

static const char advice[] = "Burnish needs Hatari 2.4 as Debian 12 builds it";

static size_t size_of_symbol(const void *address) {
    const ElfW(Sym) *entry = NULL;
    dladdr1(address, &(Dl_info){0}, (void **)&entry, RTLD_DL_SYMENT);
    return entry ? entry->st_size : 0;
}

bool st_look_up(const Symbol *symbols, int count, Error *error) {
    for (int i = 0; i < count; i++) {
        void *address = dlsym(RTLD_DEFAULT, symbols[i].name);
        if (!address)
            return error_set(error, ERROR_EMULATOR,
                             "this Hatari is not supported: it does not export %s; %s",
                             symbols[i].name, advice);
        if (symbols[i].size && symbols[i].size != size_of_symbol(address))
            return error_set(error, ERROR_EMULATOR,
                             "this Hatari is not supported: its %s has %zu bytes, not %zu; %s",
                             symbols[i].name, size_of_symbol(address), symbols[i].size, advice);
        memcpy(symbols[i].target, &address, sizeof address);
    }
    return true;
}

bool st_bind(Error *error) {
    const Symbol symbols[] = {
        {"cpufunctbl", &hatari.table, sizeof(Instruction[OPCODES])},
        {"regs", &hatari.cpu},
        {"STRam", &hatari.ram, sizeof *hatari.ram},
        {"STRamEnd", &hatari.ram_size},
        {"IOmemory", &hatari.io},
        {"VideoBase", &hatari.video_base},
        {"ST2RGB", &hatari.colour_table, sizeof(uint32_t[STE_COLOURS])},
        {"nVBLs", &hatari.vbls},
        {"nScreenRefreshRate", &hatari.refresh_rate},
        {"STScreenStartHorizLine", &hatari.first_line},
        {"pFrameBuffer", &hatari.line_palettes},
        {"sdlscrn", &hatari.surface},
        {"AudioMixBuffer", &hatari.sound_ring, sizeof(int16_t[SOUND_RING][2])},
        {"AudioMixBuffer_pos_read", &hatari.sound_read},
        {"nGeneratedSamples", &hatari.sound_waiting},
        {"nAudioFrequency", &hatari.sound_rate},
        {"KeyboardProcessor", &hatari.mouse, KEYBOARD_PROCESSOR_SIZE},
        {"Keyboard", &hatari.keyboard, KEYBOARD_SIZE},
        {"__data_start", &hatari.data_start},
        {"_end", &hatari.data_end},
        {"x_put_byte", &hatari.writers[0]},
        {"x_put_word", &hatari.writers[1]},
        {"Video_GetScreenBaseAddr", &hatari.next_screen},
        {"Screen_SetFullUpdate", &hatari.redraw_all},
        {"MemorySnapShot_Capture_Immediate", &hatari.save_state},
        {"Joy_KeyDown", &hatari.joystick_down},
        {"Joy_KeyUp", &hatari.joystick_up},
        {"IKBD_PressSTKey", &hatari.press_key},
    };
    if (dlsym(RTLD_DEFAULT, "cpufunctbl_noret"))
        return error_set(error, ERROR_EMULATOR,
                         "this Hatari is not supported: it is 2.5 or later; %s", advice);
    return st_look_up(symbols, COUNT_OF(symbols), error);
}

void st_set_input(const Input *input) {
    // The keys that Hatari takes for a joystick unless it is configured otherwise.
    static const struct {
        uint32_t buttons;
        int key;
    } stick[] = {{BUTTON_UP, SDLK_UP},
                 {BUTTON_DOWN, SDLK_DOWN},
                 {BUTTON_LEFT, SDLK_LEFT},
                 {BUTTON_RIGHT, SDLK_RIGHT},
                 {BUTTON_FIRE | BUTTON_A | BUTTON_B, SDLK_RCTRL}};
    for (int i = 0; i < COUNT_OF(stick); i++)
        (input->buttons & stick[i].buttons ? hatari.joystick_down
                                           : hatari.joystick_up)(stick[i].key, 0);
    for (int key = 0; key < KEY_COUNT; key++)
        if (input_has_key(input, key) != input_has_key(&added.held, key) && st_scancode(key))
            hatari.press_key(st_scancode(key), input_has_key(input, key));
    for (int i = 0; i < 2; i++) {
        int *button = &hatari.keyboard->mouse_buttons[i];
        *button = (*button & ~1) | !!(input->buttons & BUTTON_MOUSE_LEFT << i);
    }
    hatari.mouse->x += input->mouse_x;
    hatari.mouse->y += input->mouse_y;
    floppies_insert(input->disk);
    added.held = *input;
}

void st_regions(Region regions[ST_REGIONS]) {
    // The table of instructions is left out: it is large, and must stay ours.
    char *table = (char *)hatari.table, *after_table = (char *)(hatari.table + OPCODES);
    regions[0] = (Region){hatari.data_start, table - hatari.data_start};
    regions[1] = (Region){after_table, hatari.data_end - after_table};
    regions[2] = (Region){*hatari.ram, st_guest()->ram_size};
    regions[3] = (Region){*hatari.io, IO_SIZE};
    regions[4] = (Region){&added, sizeof added};
}

void st_restored(void) {
    // Hatari redraws only what differs from its last picture, which is now one from the future.
    hatari.redraw_all();
    cpu_restored();
}

void st_export(Carried *carried) {
    *carried = (Carried){added.ticks, random_state, added.vbl, added.held};
    floppies_hide();
    hatari.save_state(CHILD_HOME_PATH "/" STATE_FILE, false);
    floppies_show();
}

void st_imported(const Carried *carried) {
    random_state = carried->random;
    added.ticks = carried->ticks;
    added.vbl = carried->vbl;
    added.seen_vbls = *hatari.vbls;
    added.shown_buffer = *hatari.video_base;
    floppies_show();
    report_tune_sound();
    // The keys are in Hatari's state already, but the joystick is not.
    added.held = carried->held;
    st_set_input(&carried->held);
    st_restored();
}
