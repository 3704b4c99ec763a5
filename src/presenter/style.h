// How a picture is styled, beyond the choice of art and motion. docs/looks.md describes each.
#pragma once

#include "render/renderer.h"
#include "stream/display.h"

typedef enum {
    PALETTE_AUTO,
    PALETTE_GREY,
    PALETTE_GREEN,
    PALETTE_POCKET,
    PALETTE_LIGHT,
    PALETTE_SEPIA
} PaletteChoice;
typedef enum { COLOURS_AUTO, COLOURS_PLAIN, COLOURS_SOFT, COLOURS_SCREEN } ColoursChoice;
typedef enum { FLICKER_AUTO, FLICKER_SHOW, FLICKER_BLEND } FlickerChoice;
typedef enum { PLACES_FREE, PLACES_GRID } PlacesChoice;
typedef enum { SCALING_FIT, SCALING_WHOLE } ScalingChoice;

// Each ends with NULL.
extern const char *const dither_names[],
    *const palette_names[], *const colours_names[], *const flicker_names[],
                                                        *const places_names[],
                                                            *const scaling_names[],
                                                                *const screen_names[];

// Zeroed, it shows the machine's own colours, and nothing is added.
typedef struct {
    DitherStyle dither;
    PaletteChoice palette;
    ColoursChoice colours;
    FlickerChoice flicker;
    PlacesChoice places;
    ScalingChoice scaling;
    ScreenKind screen;
    DisplayKind display; // the machine's
} Style;

// Puts what looks best on that machine in the place of each "auto". A pack's artist has seen the
// machine's own colours beside the paint, so with one those stay.
Style style_at_its_best(Style style, bool has_packs);
void style_set_options(const Style *style, DrawOptions *options);
// With whole scaling, a pixel is a whole number wide too.
float style_pixel_shape(const Style *style, float shape, int scale);
