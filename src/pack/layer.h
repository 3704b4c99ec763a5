// One open pack, with the art that has been decoded from it so far.
#pragma once

#include "base/key_map.h"
#include "pack/occasion.h"
#include "pack/pack.h"
#include "pack/part.h"
#include "stream/scene.h"

typedef struct Slot {
    const PackEntry *entry;
    struct Slot *alternative; // the next for the same image and context
    enum { SLOT_WAITING, SLOT_URGENT, SLOT_READY, SLOT_BAD, SLOT_UNPAINTED } state;
    Authorship authorship;
    const Image *art;   // direct
    bool enlarged;      // it was painted at more than 1x
    uint64_t stamp;     // of its file, when it was last read
    uint64_t last_seen; // that stamp, when it was last looked at
} Slot;

typedef struct {
    Pack *pack;
    int number;                // in its set
    uint64_t stamp, last_seen; // of its manifest
    Slot *slots;               // one for each entry
    KeyMap by_key;
    KeyMap originals;
    bool has_margins;
    WatchList watched;                         // the bytes of RAM that its conditions look at
    bool was_wanted, had_bytes, was_explained; // for silence.c
} Layer;

// Takes the pack over, even if it fails. It does without originals that cannot be read.
Layer *layer_create(Pack *pack, int number, PackComplaint *complain, void *context, Error *error);
void layer_destroy(Layer *layer);

// The best entry for the image that is not known to be bad: the one with the most conditions that
// all hold, then the one that is most the artist's, and then the one for its very context, which
// may be NULL. NULL if there is none.
Slot *layer_choose(const Layer *layer, const Occasion *occasion, const Image *image,
                   const Image *context);
// Fills in a new reference. False if the slot has no art.
bool slot_paint(const Slot *slot, Paint *paint);

// Returns a slot like this one, READY with new art or BAD. Art above 1x is resampled to `scale`, so
// that drawing it is a plain copy. It reads the pack but no slot.
Slot layer_load(const Layer *layer, const PackEntry *entry, int scale, Error *error);
