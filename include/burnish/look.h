// How a stage's pictures are styled. For a handheld's green screen:
//
//     burnish_look look = burnish_default_look();
//     look.colours = BURNISH_COLOURS_GREEN;
//     look.screen = BURNISH_SCREEN_LCD;
//     burnish_set_look(stage, &look);
//
// docs/looks.md has pictures of each. By default nothing is added.
#ifndef BURNISH_LOOK_H
#define BURNISH_LOOK_H

#include "burnish.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    BURNISH_COLOURS_PLAIN,
    BURNISH_COLOURS_GREEN, // these four give greys the shades of a handheld without colour
    BURNISH_COLOURS_POCKET,
    BURNISH_COLOURS_LIGHT,
    BURNISH_COLOURS_SEPIA,
    BURNISH_COLOURS_SOFT,     // a little less harsh
    BURNISH_COLOURS_PALE_LCD, // as on an early screen with colour
    BURNISH_COLOURS_DARK_LCD  // as on one that had no light
} burnish_colours;

typedef enum { BURNISH_SCREEN_PLAIN, BURNISH_SCREEN_CRT, BURNISH_SCREEN_LCD } burnish_screen;

// Each int is 0 or 1.
typedef struct {
    size_t size;
    burnish_colours colours; // of the game's art, and not of a pack's
    burnish_screen screen;
    int keeps_dither;   // HD art shows dither as a pattern, and not as its tone
    int blends_flicker; // what is in every other frame or picture is half transparent in all
    int on_grid;        // moving things stand only on the game's own pixels
    int whole_scaling;  // OpenGL enlarges the picture by a whole number, if there is room
    // Where no quad is drawn, the picture is transparent, and so are OpenGL's borders. That needs a
    // plain screen. An emulator's pictures stay opaque.
    int transparent;
} burnish_look;

BURNISH_API void burnish_init_look(burnish_look *look, size_t size);
static inline burnish_look burnish_default_look(void) {
    burnish_look look;
    burnish_init_look(&look, sizeof look);
    return look;
}

// It holds from the next burnish_render. If it is refused, the old one stays.
BURNISH_API burnish_result burnish_set_look(burnish_stage *stage, const burnish_look *look);

#ifdef __cplusplus
}
#endif

#endif
