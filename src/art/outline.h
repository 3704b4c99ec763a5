// The built-in upscaler. Tracing decides once how each corner of each pixel is cut; the outline
// that results holds no colours and has no scale, and painting it gives HD pixels.
//
//     const Outline *outline = outline_trace(context, colours);
//     outline_paint(outline, colours, masks, DITHER_TONE, &bitmap);
#pragma once

#include "art/bitmap.h"
#include "art/context.h"
#include "art/coverage.h"
#include "art/cut_masks.h"
#include "art/dither.h"
#include "base/buffer.h"
#include "stream/quad.h"

// What an image's pixels stand for. For a direct image there need be none.
typedef struct {
    Colour of[256];       // by index
    const Colour *direct; // NULL, or in the place of all of a direct image's
} Colours;

// A cut along a slope that is too shallow for a mask. It is half a pixel deep at its corner.
typedef struct {
    uint16_t x, y;
    uint8_t corner;
    uint8_t length; // twice its reach, in pixels
    bool upright, curved;
} Ramp;

// Immutable, and shared by counted reference.
typedef struct {
    const Image *context;
    int width, height; // without the context's margin
    uint64_t key;      // a hash of the context and the cuts
    bool whole;        // traced by outline_trace_whole
    Buffer ramps;
    Dither dither;
    Inks *inks; // as coverage_find gives them
    atomic_int references;
    uint8_t cuts[][CORNER_COUNT]; // for each pixel, rows from the top
} Outline;

// Traces the middle of a context. No pixel's cuts depend on anything further from it than
// QUAD_CONTEXT_MARGIN, so pieces of a picture fit together. NULL when memory runs out.
const Outline *outline_trace(const Image *context, const Colours *colours);
// For an image that need not fit to any other: it also follows slopes as shallow as 1:48.
const Outline *outline_trace_whole(const Image *context, const Colours *colours);
// Both accept NULL, on any thread.
const Outline *outline_retain(const Outline *outline);
void outline_release(const Outline *outline);

// Without its context.
size_t outline_bytes(const Outline *outline);

// `target` has the outline's size times the masks' scale.
void outline_paint(const Outline *outline, const Colours *colours, const CutMasks *masks,
                   DitherStyle dither, const Bitmap *target);

// How unlike two colours look to the tracer: about 2,000 from black to white.
int colour_distance(Colour a, Colour b);

static inline Colour image_colour_at(const Image *image, const Colours *colours, ptrdiff_t at) {
    if (image->format == IMAGE_INDEXED)
        return colours->of[image->pixels[at]];
    return (colours && colours->direct ? colours->direct : image_colours(image))[at];
}

// These two are for an outline that has dither.
static inline const uint32_t *outline_junction_number(const Outline *outline, int x, int y,
                                                      int corner) {
    return &outline->dither.numbers[(y + !!(corner & CORNER_BOTTOM)) * (outline->width + 1) + x +
                                    (corner & CORNER_RIGHT)];
}

static inline const Junction *outline_junction(const Outline *outline, int x, int y, int corner) {
    return BUFFER_ITEMS(outline->dither.junctions, Junction) +
           *outline_junction_number(outline, x, y, corner);
}

// The corner that the pixel from which a cut is filled has at the same junction.
static inline int corner_of_fill(int corner, int cut) {
    return corner ^ (cut & CUT_FROM_BESIDE ? CORNER_RIGHT : CORNER_BOTTOM);
}
