// A presenter with a renderer, whose pictures can have the overlay and panels of text on top.
#pragma once

#include "annotate/overlay.h"
#include "base/file.h"
#include "base/report.h"
#include "presenter/presenter.h"

typedef struct {
    ViewOptions view;
    bool overlay;   // but never on the emulator's picture
    PathList packs; // the last lies on top
    RendererChoice renderer;
} PictureConfig;

typedef struct {
    Presenter presenter;
    Renderer *renderer;
    DrawOptions options; // for a crossfade, uploads and threads
    int canvas_scale;    // 0 for the view's, for which stickers are made in any case
    int game_width;      // of the first scene; a wider screen mode is drawn at a lower scale
    bool shows_overlay;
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

// `gl` is as for renderer_open. Close the zeroed painter even if this fails.
bool painter_open(Painter *painter, const PictureConfig *config, const GlProvider *gl,
                  Error *error);
// `about` has the game's name and fingerprint, as a recording does. Live, nothing waits for a pack,
// edits to it show, and the listener hears from another thread.
bool painter_add_packs(Painter *painter, const PathList *packs, const json_t *about, bool live,
                       const Listener *listener, Error *error);
// For another game, with the same renderer. It has no packs, and no meter.
bool painter_restart(Painter *painter, ViewOptions view, Error *error);
void painter_close(Painter *painter);

bool painter_draw(Painter *painter, const Scene *scene, const Sticker *stickers, int sticker_count,
                  Error *error);
// Draws it with no stickers, and returns what renderer_read does.
const Bitmap *painter_read(Painter *painter, const Scene *scene, Error *error);
