// A tone says what a pixel is in 16 bits: its index in the palette, which a fade or a colour cycle
// leaves alone, or the number of a colour that the palette lacks.
#pragma once

#include "base/buffer.h"
#include "base/key_map.h"
#include "finder/plane.h"
#include "stream/screen.h"

typedef uint16_t Tone;

enum {
    TONE_VOID = IMAGE_CLEAR, // other quads draw this pixel
    TONE_FIRST_COLOUR,
    TONE_EXCESS = 0x7ffc, // any colour for which there was no number left
    TONE_UNSEEN,          // a picture does not tell: it is off the screen, or under another quad
    TONE_CLEAR,           // a layer has nothing here
    TONE_NONE,
    TONE_BITS = 0x7fff, // the last bit is free for a mark
};

// The colours that have been given numbers. Zeroed, it has none.
typedef struct {
    Buffer colours;
    KeyMap numbers;
} Tones;

// Fills in the screen's part of a plane. False when memory runs out.
bool tones_read(Tones *tones, const Screen *screen, Grid grid, Tone *plane);
// Tones that were read before mean nothing afterwards.
void tones_free(Tones *tones);

static inline bool tones_are_used_up(const Tones *tones) {
    return BUFFER_COUNT(tones->colours, Colour) == TONE_EXCESS - TONE_FIRST_COLOUR;
}

static inline bool tone_is_drawn(Tone tone) {
    return tone != TONE_VOID && tone <= TONE_EXCESS;
}

// 0 for a tone that is not drawn. The line is one of the screen's.
static inline Colour tone_colour(const Tones *tones, const Screen *screen, Tone tone, int line) {
    if (tone >= TONE_FIRST_COLOUR && tone < TONE_EXCESS)
        return BUFFER_ITEMS(tones->colours, Colour)[tone - TONE_FIRST_COLOUR];
    return tone < screen_line_colours(screen)
               ? screen->palette[screen_line_offset(screen, line) + tone]
               : 0;
}
