// Pack art in other colours than it was painted in, within a budget. It is made on the thread that
// prepares and only looked up by the one that draws.
#pragma once

#include "art/shelf.h"
#include "pack/part.h"
#include "stream/scene.h"

#include <pthread.h>

// A piece of pack art, as one quad wants it.
typedef struct {
    const Image *art;
    bool enlarged;
    Layout layout;
    int presence; // of MIX_WHOLE: how much is left of what the artist added, in a fade of the whole
                  // picture
    uint64_t key; // the same through a fade
    uint64_t colours; // 0 if the art is wanted as it is
    Colour
        made_for[IMAGE_CLEAR]; // set only if `colours` is not 0; 0 for an index it was not made for
} Wanted;

// Of MIX_WHOLE: how much of its contrast a scene has kept, against the colours that art was made
// for.
int presence_in(const Colour *made_for, int colour_count, const Scene *scene, const Quad *quad);
// It takes the paint's reference over.
void wanted_describe(Wanted *wanted, const Paint *paint, const Scene *scene, const Quad *quad);

typedef struct {
    pthread_mutex_t lock;
    Shelf shelf;
    uint64_t round;
} Tinted;

#define TINTED_EMPTY ((Tinted){.lock = PTHREAD_MUTEX_INITIALIZER})

// Call before each scene's art is made. What the last few scenes wanted is kept whatever the
// budget.
void tinted_begin_scene(Tinted *tinted);
// False when memory runs out.
bool tinted_make(Tinted *tinted, const Wanted *wanted, const Scene *scene, const Quad *quad);
// A new reference, or NULL if it has not been made.
const Image *tinted_find(Tinted *tinted, const Wanted *wanted);
void tinted_free(Tinted *tinted);
