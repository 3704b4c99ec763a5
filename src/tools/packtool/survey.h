// Watches a game's frames, and enters their art in a catalogue.
#pragma once

#include "base/listener.h"
#include "stream/source.h"
#include "tools/packtool/catalogue.h"

typedef struct {
    // `sifted` has what a dump takes of the frame, which is shown for so many VBLs.
    bool (*see)(void *context, const Frame *frame, const Frame *sifted, int vbls, Error *error);
    void *context;
} FrameWatcher;

// Reads the source to its end. What the catalogue had keeps its colours and its place on a sheet.
// `watcher` may be NULL.
bool survey_source(Catalogue *catalogue, Source *source, const FrameWatcher *watcher,
                   const Listener *listener, Error *error);

static inline bool quad_shows_game_art(const Quad *quad) {
    return quad->image && !(quad->flags & QUAD_ADDITION);
}
