// What the hooks leave to the residual: how much, where, and when.
#pragma once

#include "annotate/painter.h"

// Zeroed, it is ready.
typedef struct {
    uint64_t lit, unexplained; // pixels that are not the backdrop colour, and those of them missed
    Buffer quads;
    int width, height; // of the first frame; other screen modes count only toward the totals
    Buffer misses;     // a count for each pixel, over the frames in which hooks drew
    uint32_t hooked_frames, unhooked_frames;
    const Frame *worst; // of those frames
    uint32_t worst_pixels;
} Coverage;

// The painter draws at 1x. Returns the frame as its hooks alone draw it, until the painter is next
// used; NULL on failure.
const Bitmap *coverage_add(Coverage *coverage, Painter *painter, const Frame *frame, Error *error);
void coverage_free(Coverage *coverage);

double coverage_share(const Coverage *coverage);
json_t *coverage_to_json(const Coverage *coverage);
// Without `has_hooks`, the quads came from the machine's own tiles and sprites.
void coverage_print(const Coverage *coverage, bool has_hooks, Report *report);
// On the left the worst frame with its misses marked, and on the right how often each pixel is
// missed.
bool coverage_write_picture(Coverage *coverage, Painter *painter, const char *path, Error *error);
