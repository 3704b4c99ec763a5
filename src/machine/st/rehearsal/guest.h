// The emulated 68000 and its screens between two instructions, read only.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    SCREEN_COLUMNS = 320,
    SCREEN_LINES = 200,
    GROUP_BYTES = 8, // 16 pixels: a word of each of four planes
    LINE_GROUPS = SCREEN_COLUMNS / 16,
    SCREEN_GROUPS = LINE_GROUPS * SCREEN_LINES,
    SCREEN_BYTES = SCREEN_GROUPS * GROUP_BYTES,
    KNOWN_SCREENS = 4,
};

typedef struct {
    const uint8_t *ram;
    size_t ram_size;
    const uint32_t *registers; // D0 to D7, then A0 to A7
    uint32_t pc;
    // The buffer that is set to be shown next, then those that were before it; 0 for none.
    uint32_t screens[KNOWN_SCREENS];
} Guest;

// The screen that holds this address, or 0.
static inline uint32_t guest_screen_at(const Guest *guest, uint32_t address) {
    for (int i = 0; i < KNOWN_SCREENS; i++)
        if (address - guest->screens[i] < SCREEN_BYTES && guest->screens[i])
            return guest->screens[i];
    return 0;
}

// A hook map has a bit for each even address of RAM.
static inline bool hook_map_has(const uint8_t *map, uint32_t address) {
    return map[address >> 4] >> (address >> 1 & 7) & 1;
}
