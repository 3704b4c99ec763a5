// What a machine's picture was shown on.
#pragma once

#include <string.h>

typedef enum {
    DISPLAY_UNKNOWN,
    DISPLAY_TELEVISION,
    DISPLAY_LCD,
    DISPLAY_GREY_LCD, // with four shades and no colour
    DISPLAY_PALE_LCD, // unlit, with colours that run into one another
    DISPLAY_DARK_LCD, // the same, and so dark that games were drawn too bright for any other
    DISPLAY_COUNT,
} DisplayKind;

// Recordings store these.
static inline const char *display_name(DisplayKind display) {
    static const char *const names[DISPLAY_COUNT] = {"unknown",  "television", "lcd",
                                                     "grey lcd", "pale lcd",   "dark lcd"};
    return names[display];
}

// Accepts NULL.
static inline DisplayKind display_named(const char *name) {
    DisplayKind display = name ? DISPLAY_COUNT - 1 : DISPLAY_UNKNOWN;
    while (display && strcmp(name, display_name(display)) != 0)
        display--;
    return display;
}
