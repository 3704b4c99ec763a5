#include "api/stage.h"

#include <burnish/look.h>

_Static_assert((int)BURNISH_SCREEN_LCD == (int)SCREEN_LCD &&
                   BURNISH_COLOURS_SEPIA - BURNISH_COLOURS_GREEN == PALETTE_SEPIA - PALETTE_GREEN,
               "the same order");

void burnish_init_look(burnish_look *look, size_t size) {
    write_sized(look, size, &size, sizeof size);
}

static void set_colours(Style *style, burnish_colours colours) {
    if (colours >= BURNISH_COLOURS_SOFT) {
        style->colours = colours == BURNISH_COLOURS_SOFT ? COLOURS_SOFT : COLOURS_SCREEN;
        style->display = colours == BURNISH_COLOURS_DARK_LCD ? DISPLAY_DARK_LCD : DISPLAY_PALE_LCD;
    } else if (colours) {
        style->palette = PALETTE_GREEN + (colours - BURNISH_COLOURS_GREEN);
        style->display = DISPLAY_GREY_LCD;
    }
}

burnish_result burnish_set_look(burnish_stage *stage, const burnish_look *look) {
    burnish_look given = burnish_default_look();
    if (!read_sized(&given, sizeof given, look))
        return stage_refuse(stage, "a look must come from burnish_default_look");
    if ((unsigned)given.colours > BURNISH_COLOURS_DARK_LCD ||
        (unsigned)given.screen > BURNISH_SCREEN_LCD)
        return stage_refuse(stage, "there are no such colours, or no such screen");
    if (given.transparent && given.screen)
        return stage_refuse(stage, "a transparent picture needs a plain screen");
    Style style = {.dither = given.keeps_dither ? DITHER_PATTERN : DITHER_TONE,
                   .flicker = given.blends_flicker ? FLICKER_BLEND : FLICKER_SHOW,
                   .places = given.on_grid ? PLACES_GRID : PLACES_FREE,
                   .scaling = given.whole_scaling ? SCALING_WHOLE : SCALING_FIT,
                   .screen = (ScreenKind)given.screen};
    set_colours(&style, given.colours);
    presenter_set_style(&stage->presenter, style);
    stage->is_see_through = given.transparent;
    return BURNISH_OK;
}
