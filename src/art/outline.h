// The built-in upscaler. Tracing decides once how each corner of each pixel is cut; the outline
// that results holds no colours and has no scale, and painting it gives HD pixels.
//
//     const Outline *outline = outline_trace(context, colours);
//     outline_paint(outline, colours, masks, &bitmap);
#pragma once

#include "art/bitmap.h"
#include "art/context.h"
#include "art/cut_masks.h"
#include "base/buffer.h"
#include "stream/quad.h"

// What an indexed image's bytes stand for. Direct images ignore it.
typedef struct {
    Colour of[256];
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

// `target` has the outline's size times the masks' scale.
void outline_paint(const Outline *outline, const Colours *colours, const CutMasks *masks,
                   const Bitmap *target);

// How unlike two colours look to the tracer: about 2,000 from black to white.
int colour_distance(Colour a, Colour b);

static inline Colour image_colour_at(const Image *image, const Colours *colours, ptrdiff_t at) {
    return image->format == IMAGE_DIRECT ? image_colours(image)[at]
                                         : colours->of[image->pixels[at]];
}
