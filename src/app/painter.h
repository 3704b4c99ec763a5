// Draws scenes in the look that the user chose, with panels of text on top.
#pragma once

#include "app/options.h"
#include "app/overlay.h"
#include "base/buffer.h"
#include "pack/pack_set.h"
#include "render/gl_context.h"
#include "render/renderer.h"

typedef struct {
    Renderer *renderer;
    ArtCache *art;
    PackSet *packs;     // NULL without any
    GlContext *context; // NULL unless the painter made its own
    bool uses_gl;
    int scale;
    int game_width;       // of the first scene; a wider screen mode is drawn at a lower scale
    float original_share; // of a crossfade from HD art, from 0 to 1
    int upload_budget, threads;
    bool shows_overlay; // but never on the emulator's picture
    Overlay overlay;
    Buffer quads;
} Painter;

enum { STICKER_MARGIN = 3 }; // logical pixels

// A picture of text, drawn at its own size in canvas pixels.
typedef struct {
    const Image *image; // NULL draws nothing
    Vec2 place;         // 0 is the left or top edge, 1 the right or bottom
    float opacity;
} Sticker;

// With `uses_gl`, a context must be current. Close the painter even if opening fails.
bool painter_open(Painter *painter, bool uses_gl, int scale, Error *error);
bool painter_open_headless(Painter *painter, RendererChoice choice, int scale, Error *error);
// Loads the packs that the options name. `about` has the game's name and fingerprint, as a
// recording does. Live, nothing waits for a pack, and edits to it show.
bool painter_add_packs(Painter *painter, const Options *options, const json_t *about, bool live,
                       Error *error);
// Animation channels add to the game, so they come only with HD art.
bool painter_shows_channels(const Painter *painter, const Options *options, Look look);
void painter_close(Painter *painter);

// Whether it is worth loading a GL driver to see if it is a real GPU's.
bool machine_may_have_gpu(void);

// `scene` is `frame` as the timeline has moved it.
bool painter_draw(Painter *painter, const Frame *frame, const Scene *scene, Look look,
                  const Sticker *stickers, int sticker_count, Error *error);
