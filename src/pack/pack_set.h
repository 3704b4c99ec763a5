// Layered packs as a source of art for the art cache.
//
// Live, a thread reads ahead and watches for edits, and what has not arrived is drawn by the
// built-in upscaler meanwhile. Otherwise art is decoded when it is prepared, so that every run is
// the same.
#pragma once

#include "art/art_cache.h"
#include "base/listener.h"
#include "pack/occasion.h"
#include "pack/pack.h"

typedef struct {
    const char *const *paths; // the last lies on top
    int count;
    const char *game, *fingerprint; // as for pack_check_game; read only while opening
    int scale;                      // of the canvas
    bool live;
    uint64_t most_bytes;     // of decoded art; 0 for PACK_MAX_BYTES
    PackComplaint *complain; // on any thread
    void *context;
} PackSetOptions;

typedef struct {
    uint64_t decoded, bytes; // bytes are those held now
    uint64_t misses;         // quads that were drawn before their art had arrived
} PackCounters;

typedef struct PackSet PackSet;

PackSet *pack_set_open(const PackSetOptions *options, Error *error);
// Accepts NULL.
void pack_set_close(PackSet *set);

ArtSource pack_set_source(PackSet *set);

// On the thread that draws: gives the scene the packs' own layers. Its quads are then valid until
// the next call.
void pack_set_add_layers(PackSet *set, Scene *scene);

// For a set that is not live, on the thread that prepares: decodes one image before it is needed.
// False when none is left.
bool pack_set_read_ahead(PackSet *set);

// On that thread too, for the scene that was prepared last: the paint that supplies this pixel of
// the quad's image, or NULL.
const PackEntry *pack_set_paint_at(PackSet *set, const Scene *scene, const Quad *quad, Point pixel);

// The rest are for any thread.

// Moves the art of a scene that is soon to come to the front of the queue.
void pack_set_expect(PackSet *set, const Scene *scene);
// Whether any of the packs does.
bool pack_set_allows_additions(PackSet *set);
// As of the last scene that was prepared.
bool pack_set_has_paint(PackSet *set);
PackCounters pack_set_counters(PackSet *set);
// Adds the bytes of RAM that the packs' conditions look at, the topmost's first.
void pack_set_list_bytes(PackSet *set, WatchList *list);
// Alerts to each pack that cannot show its art in a game that `about` describes, as a recording
// does.
void pack_set_explain_misfits(PackSet *set, const json_t *about, const Listener *listener);
// Whether any scene has had art from them.
bool pack_set_has_shown(PackSet *set);
// At the end, tells of any other that has shown nothing, or has lacked the RAM that it looks at.
void pack_set_explain_silence(PackSet *set, const Listener *listener);
