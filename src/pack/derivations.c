#include "pack/derivations.h"

enum { BUDGET = 48 << 20, ROUNDS_KEPT = 4 };

uint64_t derivation_key_of_image(const Quad *quad) {
    return key_vary(key_vary(quad->image->key, quad->context ? quad->context->key : 0),
                    quad->palette);
}

uint64_t derivation_key_of_spot(const Quad *quad) {
    return key_vary(key_vary(derivation_key_of_image(quad), point_bits(quad->home)),
                    (uint64_t)quad->motion << 24 | quad->camera << 16 | quad->flags);
}

static void discard(Derivation *derivation) {
    derivation_set_parts(derivation, &(Parts){0});
    image_release(derivation->paint.art);
    free(derivation);
}

static bool shelve(Shelf *shelf, Derivation *derivation) {
    const Image *art = derivation->paint.art;
    derivation->item.bytes = sizeof *derivation + (art ? image_byte_size(art) : 0);
    if (shelf_add(shelf, &derivation->item))
        return true;
    discard(derivation);
    return false;
}

Derivation *derivations_want(Shelf *shelf, uint64_t key) {
    Derivation *derivation = shelf_use(shelf, key);
    if (derivation || !(derivation = calloc(1, sizeof *derivation)))
        return derivation;
    derivation->item.key = key;
    return shelve(shelf, derivation) ? derivation : NULL;
}

void derivation_set_parts(Derivation *derivation, const Parts *parts) {
    for (int i = 0; i < parts->count; i++)
        image_retain(parts->all[i].original);
    for (int i = 0; i < derivation->parts.count; i++)
        image_release(derivation->parts.all[i].original);
    derivation->parts = *parts;
    derivation->painted = 0;
}

bool derivation_set_paint(Shelf *shelf, Derivation *derivation, const Paint *paint) {
    shelf_remove(shelf, &derivation->item);
    image_release(derivation->paint.art);
    derivation->paint = *paint;
    return shelve(shelf, derivation);
}

void derivations_drop(Shelf *shelf, uint64_t key) {
    Derivation *derivation = shelf_use(shelf, key);
    if (!derivation)
        return;
    shelf_remove(shelf, &derivation->item);
    discard(derivation);
}

void derivations_sweep(Shelf *shelf, uint64_t round) {
    while (shelf->bytes > BUDGET && ((Derivation *)shelf->oldest)->round + ROUNDS_KEPT < round)
        derivations_drop(shelf, shelf->oldest->key);
}

void derivations_free(Shelf *shelf) {
    while (shelf->oldest)
        derivations_drop(shelf, shelf->oldest->key);
    shelf_free(shelf);
    *shelf = (Shelf){0};
}
