// Watches a game's frames, and enters their art in a catalogue.
#pragma once

#include "packtool/catalogue.h"
#include "packtool/listener.h"
#include "stream/source.h"

// Reads the source to its end. What the catalogue had keeps its colours and its place on a sheet.
bool survey_source(Catalogue *catalogue, Source *source, const Listener *listener, Error *error);

static inline bool quad_shows_game_art(const Quad *quad) {
    return quad->image && !(quad->flags & QUAD_ADDITION);
}
