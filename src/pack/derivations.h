// What has been worked out for quads that a pack has no file for, within a budget. Only the thread
// that prepares changes it. Each call needs the set's lock. Zeroed, the shelf is empty.
#pragma once

#include "art/shelf.h"
#include "pack/part.h"
#include "stream/scene.h"

typedef struct {
    ShelfItem item;
    uint64_t round;        // the last in which it was wanted
    uint64_t sought, made; // hashes of all that its parts, and its paint, came from; 0 at first
    uint64_t tint;         // a hash of how its paint was recoloured, or 0
    bool is_in_place;      // its own map has all of it
    Parts parts;
    int painted; // a bit for each part that has paint
    // Colours that it took from the scene, which may have been in a fade.
    uint64_t borrowed[4], made_in, last_seen;
    int steady_scenes;
    Paint paint; // with no art if none fits
} Derivation;

// For all quads with this image in these surroundings.
uint64_t derivation_key_of_image(const Quad *quad);
// For this one alone.
uint64_t derivation_key_of_spot(const Quad *quad);

// Finds or adds one, which lasts at least until the next sweep. NULL when memory runs out.
Derivation *derivations_want(Shelf *shelf, uint64_t key);
void derivation_set_parts(Derivation *derivation, const Parts *parts);
// Takes the art over. False when memory runs out, and the derivation is then gone.
bool derivation_set_paint(Shelf *shelf, Derivation *derivation, const Paint *paint);
void derivations_drop(Shelf *shelf, uint64_t key);
// What the last few rounds wanted is kept whatever the budget.
void derivations_sweep(Shelf *shelf, uint64_t round);
void derivations_free(Shelf *shelf);
