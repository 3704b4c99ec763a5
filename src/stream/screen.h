// What an emulator shows and reports for one vertical blank. It borrows what it points to.
#pragma once

#include "stream/quad.h"

typedef struct {
    double time;  // seconds from power-on
    uint32_t vbl; // vertical blanks from power-on
    int width, height;
    const Colour *picture;  // opaque
    const uint8_t *indices; // a guess at each pixel's place in the palette, or NULL
    const Colour *palette;  // the first colour is the backdrop
    int colour_count;       // at least 1
    uint32_t buffer;        // the address of the screen buffer that was shown
    // What the game drew meanwhile (command.h), for pictures still to come.
    const uint8_t *commands;
    size_t commands_size;
    // The commands describe this very picture instead, and all of it, as a machine can whose
    // hardware does the drawing. They end with COMMAND_PRESENT or COMMAND_RETOUCH.
    bool is_described;
    // Where the palette changes on the way down, `palette` is several of `palette_size` colours,
    // and this has the number of each line's. Otherwise NULL.
    const uint8_t *line_palettes;
    int palette_size;
    const struct Trace *trace; // who drew what, in the machine's own terms; NULL unless asked for
    float pixel_shape;         // as a scene's
} Screen;

// Where the line's palette begins in the screen's.
static inline int screen_line_offset(const Screen *screen, int line) {
    return screen->line_palettes ? screen->line_palettes[line] * screen->palette_size : 0;
}

// How many colours of a line's palette an image's indices can reach.
static inline int screen_line_colours(const Screen *screen) {
    int count = screen->line_palettes ? screen->palette_size : screen->colour_count;
    return count < IMAGE_CLEAR ? count : IMAGE_CLEAR;
}
