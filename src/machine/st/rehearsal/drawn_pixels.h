// What a routine would draw, found with no knowledge of its data: it is rehearsed over a screen of
// zeros and over one of ones. A pixel that ends the same in both is the sprite's; one that keeps
// both backgrounds is not; any other is a mix, which a third rehearsal over the real screen
// settles.
#pragma once

#include "machine/st/rehearsal/scratch_cpu.h"
#include "stream/quad.h"

enum { MOST_PIECES = 255 };

// A patch of the screen that was written apart from all others.
typedef struct {
    Box box; // of its pixels
    int pixels;
    int written; // pixels of the words that were written, changed or not
} Piece;

// Zeroed, it is ready.
typedef struct {
    uint32_t screen; // the buffer that was written most; 0 if none was
    int piece_count;
    Piece pieces[MOST_PIECES];
    int mixed; // pixels that depend on what lay beneath

    ScratchCpu cpu;
    uint16_t planes[3][SCREEN_GROUPS][4]; // by background
    uint8_t piece_of[SCREEN_GROUPS];      // from 1
    uint16_t groups[SCREEN_GROUPS];       // those that were written
    int group_count;
    int transparent;
} DrawnPixels;

// Pixels that come out as `transparent` on the zeros are left out; IMAGE_CLEAR leaves all in.
// False, with `cpu.failure` set, if the routine cannot be rehearsed. What `cpu` is to note is noted
// once.
bool drawn_pixels_find(DrawnPixels *drawn, const Guest *guest, const Nudge *nudges, int nudge_count,
                       int transparent);
// Writes an index, or IMAGE_CLEAR, for each pixel of the piece's box.
void drawn_piece_indices(const DrawnPixels *drawn, int piece, uint8_t *indices);
void drawn_pixels_free(DrawnPixels *drawn);
