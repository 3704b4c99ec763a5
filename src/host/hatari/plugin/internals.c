// SPDX-License-Identifier: GPL-2.0-or-later
// Written against Hatari 2.4. Everything is looked up by name, and only the leading members of a
// few structures are relied on.
#include "host/hatari/plugin/plugin.h"

#include "base/numbers.h"

#include <SDL.h>
#include <dlfcn.h>
#include <link.h>

enum {
    OPCODES = 65536,
    TRAP_1 = 0x4e41,
    GEMDOS_WRITE = 0x40,
    IO_SIZE = 1 << 16,
    SOUND_RING = 16384,
    STE_COLOURS = 4096,
    KEYBOARD_SIZE = 1204,
    KEYBOARD_PROCESSOR_SIZE = 76,
    TICKS_PER_SECOND = 21300, // a whole number for each VBL at 50, 60 and 71 Hz
    START_UP_VBLS = 50,
    SCREEN_MEMORY_VBLS = 50,
    VIDEO_BASE_REGISTERS = 0xff8200,
};

typedef uint32_t (*Instruction)(uint32_t opcode);
typedef void (*Writer)(uint32_t address, uint32_t value);

static struct {
    Instruction *table;
    struct {
        uint32_t data_and_address[16], pc;
        uint8_t *fetch, *fetch_start;
        uint16_t opcode;
        uint32_t instruction_pc;
    } * cpu;
    uint8_t **ram, **io;
    uint32_t *ram_size, *video_base, *colour_table;
    int *vbls, *refresh_rate, *first_line;
    uint16_t **line_palettes; // the first member of the frame buffer
    SDL_Surface **surface;
    int16_t *sound_ring;
    int *sound_read, *sound_waiting, *sound_rate;
    struct {
        int absolute[5], x, y; // motion that has not been reported yet
    } * mouse;
    struct {
        uint8_t keys[0x73], output[1024];
        int head, tail, output_size;
        bool paused;
        uint8_t input[8];
        int input_size, mouse_buttons[2]; // bit 0 is the mouse's own; a joystick sets another
    } * keyboard;
    char *data_start, *data_end;
    Writer *writers[2]; // of bytes and words; a 68000 writes a long as two words
    uint32_t (*next_screen)(void);
    void (*redraw_all)(void);
    void (*save_state)(const char *path, bool ask);
    bool (*joystick_down)(int key, int modifiers);
    bool (*joystick_up)(int key, int modifiers);
    void (*press_key)(uint8_t scancode, bool down);
} hatari;

// What the plug-in adds to the machine's state.
static struct {
    int seen_vbls;
    uint32_t vbl, shown_buffer, screens[KNOWN_SCREENS], screen_vbls[KNOWN_SCREENS];
    uint64_t ticks;
    Input held;
} state;

static Instruction originals[OPCODES];
static Machine machine;
static const uint8_t *hooks;
static Writer real_writers[2];
static bool vbl_ended, tracing;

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
        {"cpufunctbl", &hatari.table, sizeof originals},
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

// At a TRAP #1; -1 if the stack is not in RAM.
static int gemdos_function(void) {
    uint32_t stack = hatari.cpu->data_and_address[15] & 0xffffff;
    return stack + 2 > ST_RAM_SIZE ? -1 : machine.ram[stack] << 8 | machine.ram[stack + 1];
}

// Hatari answers GEMDOS calls with the host's own files, which no snapshot can take back.
static bool calls_for_a_file(void) {
    int function = gemdos_function();
    bool console = (function >= 0x01 && function <= 0x0b) || (function >= 0x10 && function <= 0x13);
    bool system = function == 0x20 || (function >= 0x2a && function <= 0x30);
    bool memory = function >= 0x48 && function <= 0x4a;
    return !console && !system && !memory;
}

// Puts the one that is set first. Only at a VBL is its address sure not to be half written. One
// that has long been out of use may hold anything by now.
static void note_screen(void) {
    uint32_t next = hatari.next_screen();
    int place = 0;
    while (place < KNOWN_SCREENS - 1 && state.screens[place] != next)
        place++;
    memmove(state.screens + 1, state.screens, place * sizeof(uint32_t));
    memmove(state.screen_vbls + 1, state.screen_vbls, place * sizeof(uint32_t));
    state.screens[0] = next;
    state.screen_vbls[0] = state.vbl;
    for (int i = 0; i < KNOWN_SCREENS; i++)
        if (state.vbl - state.screen_vbls[i] > SCREEN_MEMORY_VBLS)
            state.screens[i] = 0;
    memcpy(machine.screens, state.screens, sizeof machine.screens);
}

static void write_traced(uint32_t address, uint32_t value, int size) {
    uint32_t on_bus = address & 0xffffff;
    bool sets_screen = on_bus >= VIDEO_BASE_REGISTERS && on_bus < VIDEO_BASE_REGISTERS + 4;
    uint32_t screen = sets_screen ? hatari.next_screen() : 0;
    for (int byte = 0; tracing && byte < size; byte++)
        tracer_write(&machine, on_bus + byte, (uint8_t)(value >> 8 * (size - 1 - byte)));
    real_writers[size - 1](address, value);
    if (tracing && sets_screen && screen != hatari.next_screen())
        tracer_flip(machine.pc);
}

static void write_byte(uint32_t address, uint32_t value) {
    write_traced(address, value, 1);
}

static void write_word(uint32_t address, uint32_t value) {
    write_traced(address, value, 2);
}

// Hatari sets its writers anew on a reset, and a snapshot may bring back either pair.
void st_trace(bool on) {
    static const Writer ours[2] = {write_byte, write_word};
    tracing = on;
    for (int i = 0; i < 2; i++) {
        if (*hatari.writers[i] != ours[i])
            real_writers[i] = *hatari.writers[i];
        *hatari.writers[i] = on ? ours[i] : real_writers[i];
    }
}

// Whatever waits for Burnish may come back at another instruction, so it reads the opcode afresh.
static __attribute__((noinline)) uint32_t interrupt_instruction(void) {
    if (vbl_ended) {
        vbl_ended = false;
        note_screen();
        serve_vbl();
    }
    while (hatari.cpu->opcode == TRAP_1 && calls_for_a_file() && !serve_file_call())
        continue;
    if (hatari.cpu->opcode == TRAP_1 && gemdos_function() == GEMDOS_WRITE)
        serve_file_written();
    uint32_t opcode = hatari.cpu->opcode, stack = machine.registers[15];
    machine.pc = hatari.cpu->instruction_pc & 0xffffff;
    if (tracing)
        tracer_before(&machine);
    if (hooks && machine.pc < ST_RAM_SIZE && hook_map_has(hooks, machine.pc))
        serve_hook(machine.pc);
    uint32_t cycles = originals[opcode](opcode);
    if (tracing)
        tracer_after(&machine, opcode, stack, hatari.cpu->pc);
    return cycles;
}

// Stands in for every instruction.
static uint32_t run_instruction(uint32_t opcode) {
    uint32_t address = hatari.cpu->instruction_pc & (ST_RAM_SIZE - 1);
    if (vbl_ended || tracing || opcode == TRAP_1 || (hooks && hook_map_has(hooks, address)))
        // Hatari's own instructions, as for GEMDOS, end by running a NOP from within.
        if (opcode == hatari.cpu->opcode)
            return interrupt_instruction();
    return originals[opcode](opcode);
}

void st_poll(void) {
    if (!hatari.vbls || *hatari.vbls == state.seen_vbls || !hatari.table[0])
        return;
    state.seen_vbls = *hatari.vbls;
    vbl_ended = true;
    // Hatari builds its table anew on some resets.
    if (hatari.table[0] == run_instruction)
        return;
    for (int opcode = 0; opcode < OPCODES; opcode++) {
        originals[opcode] = hatari.table[opcode];
        hatari.table[opcode] = run_instruction;
    }
    machine = (Machine){.ram = *hatari.ram,
                        .ram_size = min_int((int)*hatari.ram_size, ST_RAM_SIZE),
                        .registers = hatari.cpu->data_and_address};
}

const Machine *st_machine(void) {
    return &machine;
}

void st_watch(const uint8_t *hook_map) {
    hooks = hook_map;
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
        if (input_has_key(input, key) != input_has_key(&state.held, key) && st_scancode(key))
            hatari.press_key(st_scancode(key), input_has_key(input, key));
    for (int i = 0; i < 2; i++) {
        int *button = &hatari.keyboard->mouse_buttons[i];
        *button = (*button & ~1) | !!(input->buttons & BUTTON_MOUSE_LEFT << i);
    }
    hatari.mouse->x += input->mouse_x;
    hatari.mouse->y += input->mouse_y;
    floppies_insert(input->disk);
    state.held = *input;
}

static void report_pixels(Mailbox *mailbox, const SDL_Surface *surface) {
    const Colour *pixels = surface->pixels;
    int count = surface->w * surface->h;
    for (int i = 0; i < count; i++)
        mailbox->picture[i] = pixels[i] | 0xff000000;
    PlanarLayout layout = planar_screen(state.shown_buffer);
    Box whole = {0, 0, SCREEN_COLUMNS, SCREEN_LINES};
    if (surface->w == SCREEN_COLUMNS && planar_fits(&layout, whole, machine.ram_size))
        planar_decode(&layout, whole, machine.ram, mailbox->indices);
    else
        memset(mailbox->indices, 0, count);
}

// Adds the line's palette to the screen's, unless it is there already.
static uint8_t number_palette(Mailbox *mailbox, int line) {
    const uint16_t *registers = *hatari.line_palettes + (*hatari.first_line + line) * ST_COLOURS;
    Colour palette[ST_COLOURS];
    for (int i = 0; i < ST_COLOURS; i++)
        palette[i] = hatari.colour_table[registers[i] & 0xfff] | 0xff000000;
    int *count = &mailbox->output.screen.colour_count, at = 0;
    while (at < *count && memcmp(mailbox->palette + at, palette, sizeof palette) != 0)
        at += ST_COLOURS;
    memcpy(mailbox->palette + at, palette, sizeof palette);
    *count = max_int(*count, at + ST_COLOURS);
    return (uint8_t)(at / ST_COLOURS);
}

static void report_screen(Mailbox *mailbox, const SDL_Surface *surface) {
    Screen *screen = &mailbox->output.screen;
    screen->width = surface->w;
    screen->height = surface->h;
    screen->colour_count = 0;
    screen->palette_size = ST_COLOURS;
    number_palette(mailbox, ST_LINES / 2);
    for (int line = 0; surface->w == SCREEN_COLUMNS && surface->h == ST_LINES && line < ST_LINES;
         line++)
        mailbox->line_palettes[line] = number_palette(mailbox, line);
    // Hooks describe the low resolution only, so no other screen counts as their buffer.
    screen->buffer = surface->w == SCREEN_COLUMNS ? state.shown_buffer : UINT32_MAX;
    // Hatari has just latched the address for the picture that begins now.
    state.shown_buffer = *hatari.video_base;
}

static void report_sound(Mailbox *mailbox) {
    int pairs = clamp_int(*hatari.sound_waiting, 0, ST_MOST_SOUND_PAIRS);
    for (int i = 0; i < pairs * 2; i++)
        mailbox->sound[i] = hatari.sound_ring[(*hatari.sound_read * 2 + i) % (SOUND_RING * 2)];
    *hatari.sound_read = (*hatari.sound_read + pairs) % SOUND_RING;
    *hatari.sound_waiting = 0;
    mailbox->output.sound_pairs = pairs;
}

// An ST starts at 60 Hz for a moment, which would put all later VBLs between a 50 fps video's
// pictures.
static int named_rate(void) {
    return state.vbl < START_UP_VBLS && *hatari.refresh_rate == 60 ? 50 : *hatari.refresh_rate;
}

// An ST shows 50.053, 60.037 or 71.476 pictures a second. We call those 50, 60 and 71, and these
// rates then give 44,100 samples in one of our seconds.
static void tune_sound(void) {
    *hatari.sound_rate = named_rate() == 50 ? 44147 : named_rate() == 60 ? 44128 : 44395;
}

bool st_report(Mailbox *mailbox, bool with_pixels, Error *error) {
    const SDL_Surface *surface = *hatari.surface;
    if (surface->w * surface->h > ST_MOST_PIXELS)
        return error_set(error, ERROR_EMULATOR, "a picture of %d by %d is not an ST's", surface->w,
                         surface->h);
    state.ticks += TICKS_PER_SECOND / named_rate();
    tune_sound();
    mailbox->output.screen.vbl = ++state.vbl;
    mailbox->output.screen.time = (double)state.ticks / TICKS_PER_SECOND;
    if (with_pixels)
        report_pixels(mailbox, surface);
    report_screen(mailbox, surface);
    report_sound(mailbox);
    return true;
}

void st_regions(Region regions[ST_REGIONS]) {
    // The table of instructions is left out: it is large, and must stay ours.
    char *table = (char *)hatari.table, *after_table = (char *)(hatari.table + OPCODES);
    regions[0] = (Region){hatari.data_start, table - hatari.data_start};
    regions[1] = (Region){after_table, hatari.data_end - after_table};
    regions[2] = (Region){*hatari.ram, machine.ram_size};
    regions[3] = (Region){*hatari.io, IO_SIZE};
    regions[4] = (Region){&state, sizeof state};
}

void st_restored(void) {
    // Hatari redraws only what differs from its last picture, which is now one from the future.
    hatari.redraw_all();
    memcpy(machine.screens, state.screens, sizeof machine.screens);
    vbl_ended = false;
}

void st_export(Carried *carried) {
    *carried = (Carried){state.ticks, random_state, state.vbl, state.held};
    floppies_hide();
    hatari.save_state(CHILD_HOME_PATH "/" STATE_FILE, false);
    floppies_show();
}

void st_imported(const Carried *carried) {
    random_state = carried->random;
    state.ticks = carried->ticks;
    state.vbl = carried->vbl;
    state.seen_vbls = *hatari.vbls;
    state.shown_buffer = *hatari.video_base;
    floppies_show();
    tune_sound();
    // The keys are in Hatari's state already, but the joystick is not.
    state.held = carried->held;
    st_set_input(&carried->held);
    st_restored();
}
