// Draws scenes, on the CPU or with OpenGL. A renderer belongs to one thread.
//
// A scene is drawn on a canvas that is a whole number of times its logical size, with every quad on
// whole canvas pixels, so that no seam can open. The canvas is then read, or fitted to a window.
#pragma once

#include "art/art_cache.h"
#include "art/bitmap.h"
#include "render/screen_look.h"

enum { RENDER_MAX_SCALE = 16, RENDER_MAX_THREADS = 8 };

typedef struct {
    int scale; // canvas pixels per logical pixel, from 1 to RENDER_MAX_SCALE
    ArtKind art;
    uint8_t original_share; // with HD art, how far it is crossfaded to the original, of 255
    // The pixels of new HD art that one picture may send to a GPU, or 0 for any number. Art past
    // that is drawn as the original until a later picture has room.
    int upload_budget;
    // How many threads the CPU renderer draws and presents with, up to RENDER_MAX_THREADS. With 0
    // or 1 it starts none. The picture is the same.
    int threads;
    DitherStyle dither;
    GradeKind grade;
    ScreenLook screen;
    bool fits_whole; // renderer_present enlarges by a whole number, if there is room for that
    // The backdrop is transparent, and so is what renderer_present leaves around the canvas. GL
    // then blends over the target. It needs a plain screen.
    bool is_see_through;
    bool skips_same; // a picture that stands still is soon no longer drawn, nor counted
    // The picture is presented or read before its scene or the cache is used again. The CPU
    // renderer then draws straight into the target.
    bool is_direct;
} DrawOptions;

typedef struct Renderer Renderer;

Renderer *cpu_renderer_create(Error *error);
// Needs a current context of OpenGL ES 3 or OpenGL 3.3 in every call, from this one to
// renderer_destroy.
Renderer *gl_renderer_create(Error *error);

typedef enum { RENDERER_CPU, RENDERER_GL, RENDERER_AUTO } RendererChoice;

// Where a GL context comes from. `open` makes it current; it returns NULL on failure.
typedef struct {
    void *(*open)(void *owner, Error *error);
    void (*close)(void *context);
    void *owner;
} GlProvider;

// Auto is GL if that runs on a GPU. With no provider, the context needs no window. It lasts as long
// as the renderer.
Renderer *renderer_open(RendererChoice choice, const GlProvider *provider, Error *error);
const char *renderer_name(const Renderer *renderer); // "cpu" or "gl", of one from renderer_open
void renderer_destroy(Renderer *renderer);

bool renderer_draw(Renderer *renderer, const Scene *scene, ArtCache *cache,
                   const DrawOptions *options, Error *error);
// The canvas as last drawn, valid until the renderer's next call, and not to be written. NULL on
// failure.
const Bitmap *renderer_read(Renderer *renderer, Error *error);
// Fits the canvas into `target`: centred, in its true shape and with black around it. The CPU
// renderer writes the target's pixels; the GL renderer takes only its size, and draws to the
// framebuffer that the caller had bound at renderer_draw.
bool renderer_present(Renderer *renderer, const Bitmap *target, Error *error);
// The same for GL, within a part of the target. The caller's scissor must keep the black to that.
bool renderer_present_within(Renderer *renderer, const Bitmap *target, Box part, Error *error);
// Where renderer_present puts the picture, which must have been drawn, in a target of this size.
Box renderer_fit(const Renderer *renderer, Point room);

// Totals since the renderer was made.
typedef struct {
    uint64_t blits;
    uint64_t draw_calls, uploaded_pixels; // GL only
    uint64_t pictures;
} RenderCounters;

RenderCounters renderer_counters(const Renderer *renderer);
