#include "presenter/style.h"

const char *const
    dither_names[] = {"tone", "pattern", NULL},
    *const palette_names[] = {"auto", "grey", "green", "pocket", "light", "sepia", NULL},
    *const colours_names[] = {"auto", "plain", "soft", "screen", NULL},
    *const flicker_names[] = {"auto", "show", "blend", NULL},
    *const places_names[] = {"free", "grid", NULL}, *const scaling_names[] = {"fit", "whole", NULL},
    *const screen_names[] = {"plain", "crt", "lcd", NULL};

Style style_at_its_best(Style style, bool has_packs) {
    bool is_graded = style.display >= DISPLAY_GREY_LCD && !has_packs;
    if (!style.palette && is_graded)
        style.palette = PALETTE_GREEN;
    if (!style.colours && is_graded)
        style.colours = COLOURS_SOFT;
    if (!style.flicker && style.display >= DISPLAY_LCD)
        style.flicker = FLICKER_BLEND;
    return style;
}

// The first release's recordings do not say what their machine had, so there any wish is met.
static GradeKind grade_of(const Style *style) {
    DisplayKind display = style->display;
    if (style->palette > PALETTE_GREY && (!display || display == DISPLAY_GREY_LCD))
        return GRADE_GREEN + (style->palette - PALETTE_GREEN);
    if (style->colours <= COLOURS_PLAIN || (display && display < DISPLAY_PALE_LCD))
        return GRADE_NONE;
    if (style->colours == COLOURS_SOFT)
        return GRADE_SOFT_LCD;
    return display == DISPLAY_DARK_LCD ? GRADE_DARK_LCD : GRADE_PALE_LCD;
}

void style_set_options(const Style *style, DrawOptions *options) {
    options->dither = style->dither;
    options->grade = grade_of(style);
    options->screen = (ScreenLook){
        style->screen, style->display == DISPLAY_GREY_LCD ? grade_lightest(options->grade) : 0};
    // Its pattern would beat against the window's pixels.
    options->fits_whole = style->screen;
}

float style_pixel_shape(const Style *style, float shape, int scale) {
    return shape && style->scaling == SCALING_WHOLE
               ? fminf(fmaxf(roundf(shape * (float)scale), 1) / (float)scale, MOST_PIXEL_STRETCH)
               : shape;
}
