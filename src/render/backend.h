// What a renderer is made of. Arguments are checked before they reach a back end.
#pragma once

#include "render/blit.h"

typedef struct {
    // Starts a picture on a canvas of this size, whose pixels the blits will all replace.
    bool (*begin)(Renderer *renderer, int width, int height, Error *error);
    BlitSink *blit;
    // Lays the screen over the picture. Reports what went wrong in any blit.
    bool (*end)(Renderer *renderer, Error *error);
    const Bitmap *(*read)(Renderer *renderer, Error *error);
    // `place` is where the canvas goes in the target.
    bool (*present)(Renderer *renderer, const Bitmap *target, Box place, Error *error);
    void (*destroy)(Renderer *renderer);
    // Whether drawing this art would have to upload it first. NULL if none ever does.
    bool (*lacks)(Renderer *renderer, const Art *art);
} Backend;

// The first member of a back end's own struct.
struct Renderer {
    const Backend *backend;
    int width, height; // of the canvas; 0 while it holds no picture
    float pixel_shape;
    bool fits_whole, is_see_through;
    ScreenTable screen;
    int threads;   // for this picture: at least 1
    uint64_t hash; // of the canvas's blits and options
    bool is_still; // the picture before had the same
    bool may_wait; // with its drawing, until the picture is read or presented
    RenderCounters counters;
    void *context; // for GL, if it is the renderer's own
    void (*close_context)(void *context);
    uint64_t upload_limit; // the count of uploaded pixels at which this picture has had its share
};
