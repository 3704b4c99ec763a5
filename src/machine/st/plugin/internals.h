// SPDX-License-Identifier: GPL-2.0-or-later
// Written against Hatari 2.4. Everything is looked up by name, and only the leading members of a
// few structures are relied on.
#pragma once

#include "machine/st/plugin/plugin.h"

#include <SDL.h>

enum { OPCODES = 65536, SOUND_RING = 16384 };

typedef uint32_t (*Instruction)(uint32_t opcode);
typedef void (*Writer)(uint32_t address, uint32_t value);

typedef struct {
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
} Hatari;

// What the plug-in adds to the machine's state.
typedef struct {
    int seen_vbls;
    uint32_t vbl, shown_buffer, screens[KNOWN_SCREENS], screen_vbls[KNOWN_SCREENS];
    uint64_t ticks;
    Input held;
} Added;

extern Hatari hatari;
extern Added added;

// cpu.c: after the machine's state has been written back.
void cpu_restored(void);
// report.c: sets the rate of Hatari's sound for its present refresh rate.
void report_tune_sound(void);
