// SPDX-License-Identifier: GPL-2.0-or-later
// The picture and palettes of the VBL that has just ended.
#include "machine/st/plugin/plugin.h"

#include "base/numbers.h"

static void report_pixels(const SDL_Surface *surface, Box shown) {
    int width = shown.right - shown.left, height = shown.bottom - shown.top;
    Colour *next = mailbox->picture;
    for (int y = shown.top; y < shown.bottom; y++) {
        const Colour *line = (const Colour *)surface->pixels + y * surface->w + shown.left;
        for (int x = 0; x < width; x++)
            *next++ = line[x] | 0xff000000;
    }
    PlanarLayout layout = planar_screen(added.shown_buffer);
    Box whole = {0, 0, width, height};
    if (width == SCREEN_COLUMNS && insides.line_palettes &&
        planar_fits(&layout, whole, guest.ram_size))
        planar_decode_screen(guest.ram + added.shown_buffer, height, mailbox->indices);
    else
        memset(mailbox->indices, 0, (size_t)width * height);
}

// The STE's extra bit is the highest of each four, but counts least.
static Colour colour_of(uint16_t value) {
    Colour colour = 0xff000000;
    for (int part = 0; part < 3; part++, value >>= 4)
        colour |= (Colour)((value & 7) << 1 | (value >> 3 & 1)) * 0x11 << 8 * part;
    return colour;
}

// Adds the line's palette to the screen's, unless it is there already or there is no room.
static uint8_t number_palette(int line) {
    Colour palette[ST_COLOURS];
    for (int i = 0; i < ST_COLOURS; i++)
        palette[i] =
            colour_of(insides.line_palettes ? insides.line_palettes[line * ST_COLOURS + i] : 0);
    int *count = &mailbox->output.screen.colour_count, at = 0;
    while (at < *count && memcmp(mailbox->palette + at, palette, sizeof palette) != 0)
        at += ST_COLOURS;
    if (at == COUNT_OF(mailbox->palette))
        return 0;
    memcpy(mailbox->palette + at, palette, sizeof palette);
    *count = max_int(*count, at + ST_COLOURS);
    return (uint8_t)(at / ST_COLOURS);
}

static bool repeats_palette(int line) {
    const uint16_t *palette = insides.line_palettes;
    return !palette ||
           !memcmp(palette + (ptrdiff_t)line * ST_COLOURS,
                   palette + (ptrdiff_t)(line - 1) * ST_COLOURS, sizeof *palette * ST_COLOURS);
}

// Lines count from the top border, whether Hatari draws that or not.
static void report_palettes(int first_line) {
    Screen *screen = &mailbox->output.screen;
    screen->colour_count = 0;
    screen->palette_size = ST_COLOURS;
    number_palette(TOP_BORDER_LINES + SCREEN_LINES / 2);
    for (int y = 0; screen->width == SCREEN_COLUMNS && y < screen->height; y++)
        mailbox->line_palettes[y] = y && repeats_palette(first_line + y)
                                        ? mailbox->line_palettes[y - 1]
                                        : number_palette(first_line + y);
}

bool picture_report(uint32_t next_buffer, Error *error) {
    const SDL_Surface *surface = added.surface;
    int zoom = surface->w >= 2 * SCREEN_COLUMNS ? 2 : 1;
    int left = (surface->w - SCREEN_COLUMNS * zoom) / 2;
    int top = surface->h > SCREEN_LINES * zoom ? TOP_BORDER_LINES * zoom : 0;
    Box usual = {left, top, left + SCREEN_COLUMNS * zoom, top + SCREEN_LINES * zoom};
    if (left < 0 || usual.bottom > surface->h || surface->h > ST_MOST_LINES * zoom)
        return error_set(error, ERROR_EMULATOR, "a picture of %d by %d is not an ST's", surface->w,
                         surface->h);
    Box shown = borders_choose(surface, usual);
    Screen *screen = &mailbox->output.screen;
    screen->width = shown.right - shown.left;
    screen->height = shown.bottom - shown.top;
    report_pixels(surface, shown);
    report_palettes(TOP_BORDER_LINES + shown.top - usual.top);
    // Hooks describe lines of 160 bytes in the low resolution, so no other screen is their buffer.
    screen->buffer = screen->width == SCREEN_COLUMNS ? added.shown_buffer : UINT32_MAX;
    added.shown_buffer = next_buffer;
    return true;
}
