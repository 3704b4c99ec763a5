// Watches mGBA's renderer draw, and fills in a Raster.
#pragma once

#include "machine/gameboy/mgba.h"
#include "machine/gameboy/raster.h"

typedef struct {
    struct GBVideoSoftwareRenderer renderer; // first, since it is all that mGBA calls us with
    void (*draw_range)(struct GBVideoRenderer *renderer, int left, int right, int y);
    uint8_t (*write_register)(struct GBVideoRenderer *renderer, uint16_t address, uint8_t value);
    bool is_true_to_hardware; // in two things in which mGBA is not; older recordings lack them
    bool is_warming_up;       // the display shows nothing of its first frame
    bool rescrolled;
    uint8_t sprite_of_slot[GB_VIDEO_MAX_OBJ]; // in the raster, from 1
    Raster raster;
    color_t output[LCD_HEIGHT * LCD_WIDTH];
    Colour picture[LCD_HEIGHT * LCD_WIDTH];
} Beam;

// Becomes the emulator's renderer.
void beam_attach(Beam *beam, const Mgba *mgba, struct GB *gb);
void beam_begin_frame(Beam *beam);
// Completes the raster and the picture.
void beam_end_frame(Beam *beam);
