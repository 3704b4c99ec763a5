// SPDX-License-Identifier: GPL-2.0-or-later
// The picture, palettes, sound and time of the VBL that has just ended.
#include "machine/st/plugin/internals.h"

#include "base/numbers.h"

enum {
    TICKS_PER_SECOND = 21300, // a whole number for each VBL at 50, 60 and 71 Hz
    START_UP_VBLS = 50,
};

static void report_pixels(Mailbox *mailbox, const SDL_Surface *surface) {
    const Colour *pixels = surface->pixels;
    int count = surface->w * surface->h;
    for (int i = 0; i < count; i++)
        mailbox->picture[i] = pixels[i] | 0xff000000;
    PlanarLayout layout = planar_screen(added.shown_buffer);
    Box whole = {0, 0, SCREEN_COLUMNS, SCREEN_LINES};
    if (surface->w == SCREEN_COLUMNS && planar_fits(&layout, whole, st_guest()->ram_size))
        planar_decode(&layout, whole, st_guest()->ram, mailbox->indices);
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
    screen->buffer = surface->w == SCREEN_COLUMNS ? added.shown_buffer : UINT32_MAX;
    // Hatari has just latched the address for the picture that begins now.
    added.shown_buffer = *hatari.video_base;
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
    return added.vbl < START_UP_VBLS && *hatari.refresh_rate == 60 ? 50 : *hatari.refresh_rate;
}

// An ST shows 50.053, 60.037 or 71.476 pictures a second. We call those 50, 60 and 71, and these
// rates then give 44,100 samples in one of our seconds.
void report_tune_sound(void) {
    *hatari.sound_rate = named_rate() == 50 ? 44147 : named_rate() == 60 ? 44128 : 44395;
}

bool st_report(Mailbox *mailbox, bool with_pixels, Error *error) {
    const SDL_Surface *surface = *hatari.surface;
    if (surface->w * surface->h > ST_MOST_PIXELS)
        return error_set(error, ERROR_EMULATOR, "a picture of %d by %d is not an ST's", surface->w,
                         surface->h);
    added.ticks += TICKS_PER_SECOND / named_rate();
    report_tune_sound();
    mailbox->output.screen.vbl = ++added.vbl;
    mailbox->output.screen.time = (double)added.ticks / TICKS_PER_SECOND;
    if (with_pixels)
        report_pixels(mailbox, surface);
    report_screen(mailbox, surface);
    report_sound(mailbox);
    return true;
}
