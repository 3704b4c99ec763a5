// The shapes that the upscaler cuts from a pixel's corner, and what they cover at one scale.
#pragma once

#include <stdint.h>

// A slope or an arc leaves the middle of a one-pixel step and meets the straight run beside it half
// way along; the number is the run's length. An arc meets it at a tangent. What reaches into the
// second pixel is a tail.
typedef enum {
    CUT_NONE,
    CUT_BOX,  // barely rounds a right angle
    CUT_DOT,  // four make one pixel a disc
    CUT_BALL, // four make two by two pixels a disc
    CUT_SLOPE_1,
    CUT_SLOPE_2,
    CUT_SLOPE_3,
    CUT_ARC_3,
    CUT_SLOPE_4,
    CUT_ARC_4,
    CUT_SLOPE_3_TAIL,
    CUT_ARC_3_TAIL,
    CUT_SLOPE_4_TAIL,
    CUT_ARC_4_TAIL,
    CUT_CROWN, // the tail of CUT_SLOPE_4, levelling off
    CUT_SHAPE_COUNT,
} CutShape;

// A cut is a byte: a CutShape and these bits.
enum {
    CUT_SHAPE_BITS = 15,
    CUT_UPRIGHT = 16,     // the run is vertical
    CUT_FROM_BESIDE = 32, // filled from the pixel to the left or right, not above or below
};

enum { CORNER_RIGHT = 1, CORNER_BOTTOM = 2, CORNER_COUNT = 4 };

enum { CUT_MAX_SCALE = 16 };

typedef struct {
    uint8_t x, y;
    uint16_t weight; // 1 to MIX_WHOLE
} CutPixel;

typedef struct {
    const CutPixel *pixels;
    int count;
} CutMask;

typedef struct {
    int scale;
    CutMask masks[CORNER_COUNT][CUT_FROM_BESIDE]; // by shape and CUT_UPRIGHT
    CutPixel pixels[];
} CutMasks;

// `scale` is 1 to CUT_MAX_SCALE. The caller frees the result; NULL when memory runs out.
CutMasks *cut_masks_create(int scale);
