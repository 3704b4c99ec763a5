#include "art/outline_store.h"

#include "art/art_cache.h"
#include "art/colour.h"
#include "art/painting.h"
#include "art/shelf.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    SCENES_IN_FLIGHT = 4, // so many prepared scenes may still wait to be drawn
    MAX_RETRACES = 6,
    FAINT_RANGE = 160, // levels between a picture's darkest and lightest
    USUAL_RANGE = 200,
    FAINT_CONTRAST = 96, // a gain smaller than this is not worth a trace in the middle of a fade
    SETTLING_SCENES = 4, // doubles with each retrace, so that a slow fade cannot use them all up
};

typedef struct {
    ShelfItem item;
    const Outline *outline;
    uint64_t drawn; // the last picture that used it
    int scenes;     // that have had it, up to ART_LASTING

    // Only the preparing thread touches these.
    uint64_t prepared;    // the last scene that had it
    uint64_t swatch_hash; // of the colours in that scene
    int steady_scenes;    // since those colours last changed
    int contrast;
    uint64_t traced_hash; // of the colours at the last trace
    int traced_contrast;
    bool traced_at_rest; // those colours stayed for a while
    int retraces;
} Entry;

struct OutlineStore {
    size_t budget, max_area;
    uint64_t scene;
    pthread_mutex_t lock; // guards what follows, and each entry's item, outline, drawn and scenes
    Shelf shelf;
    uint64_t picture, traces;
};

static bool has_context(const Quad *quad) {
    const Image *image = quad->image, *context = quad->context;
    return context && context->format == image->format &&
           context->width == image->width + 2 * QUAD_CONTEXT_MARGIN &&
           context->height == image->height + 2 * QUAD_CONTEXT_MARGIN;
}

static uint64_t key_of(const Quad *quad) {
    return has_context(quad) ? quad->context->key
                             : key_vary(quad->image->key, margin_for(quad->image, quad->motion));
}

static bool is_traceable(const OutlineStore *store, const Quad *quad) {
    const Image *image = quad->image;
    return image && !(quad->flags & QUAD_FINISHED) &&
           (quad->flags & (QUAD_PACK_ONLY | QUAD_AT_REST)) != QUAD_PACK_ONLY &&
           (size_t)image->width * image->height <= store->max_area &&
           image->width <= IMAGE_MAX_SIDE / 2 && image->height <= IMAGE_MAX_SIDE / 2;
}

static void discard(OutlineStore *store, Entry *entry) {
    shelf_remove(&store->shelf, &entry->item);
    outline_release(entry->outline);
    free(entry);
}

OutlineStore *outline_store_create(size_t budget, size_t max_area) {
    OutlineStore *store = malloc(sizeof *store);
    if (!store)
        return NULL;
    // Picture 0 and its successor are past, so that an entry never drawn does not count as in use.
    *store = (OutlineStore){.budget = budget, .max_area = max_area, .picture = 2};
    pthread_mutex_init(&store->lock, NULL);
    return store;
}

void outline_store_destroy(OutlineStore *store) {
    if (!store)
        return;
    while (store->shelf.oldest)
        discard(store, (Entry *)store->shelf.oldest);
    shelf_free(&store->shelf);
    pthread_mutex_destroy(&store->lock);
    free(store);
}

// In a fade all colours are close, and lettering would pass for dither. So a faint scene is traced
// with more contrast than it has.
static const Outline *trace_in(const Scene *scene, const Quad *quad, const Image *context,
                               const Swatch *swatch, bool whole) {
    ColourRange range = COLOUR_RANGE_EMPTY;
    for (int word = 0; word < COUNT_OF(scene->used); word++)
        for (uint64_t left = scene->used[word]; left; left &= left - 1)
            colour_range_add(&range, scene_colour(scene, quad, 64 * word + __builtin_ctzll(left)));
    int width = colour_range_width(&range);
    Colours colours = swatch->colours;
    for (int index = 0; width > 0 && width < FAINT_RANGE && index < IMAGE_CLEAR; index++) {
        if (!image_uses(context, index) || !colour_is_opaque(colours.of[index]))
            continue;
        Colour stretched = 0xff000000;
        for (int channel = 0; channel < 3; channel++)
            stretched |= (Colour)clamp_int(
                             ((int)(colours.of[index] >> 8 * channel & 0xff) - range.low[channel]) *
                                 USUAL_RANGE / width,
                             0, 255)
                         << 8 * channel;
        colours.of[index] = stretched;
    }
    return (whole ? outline_trace_whole : outline_trace)(context, &colours);
}

static bool add_entry(OutlineStore *store, const Scene *scene, const Quad *quad) {
    const Image *context = has_context(quad)
                               ? image_retain(quad->context)
                               : context_create(quad->image, margin_for(quad->image, quad->motion));
    if (!context)
        return false;
    Swatch swatch;
    swatch_read(&swatch, context, scene, quad);
    const Outline *outline = trace_in(scene, quad, context, &swatch, !has_context(quad));
    image_release(context);
    Entry *entry = outline ? malloc(sizeof *entry) : NULL;
    bool added = false;
    if (entry) {
        size_t bytes = sizeof *entry + outline_bytes(outline) + sizeof(Image) +
                       image_byte_size(outline->context);
        int contrast = swatch_contrast(&swatch);
        *entry = (Entry){.item = {.key = key_of(quad), .bytes = bytes},
                         .outline = outline,
                         .scenes = 1,
                         .prepared = store->scene,
                         .swatch_hash = swatch.hash,
                         .contrast = contrast,
                         .traced_hash = swatch.hash,
                         .traced_contrast = contrast};
        pthread_mutex_lock(&store->lock);
        added = shelf_add(&store->shelf, &entry->item);
        store->traces++;
        pthread_mutex_unlock(&store->lock);
    }
    if (!added) {
        outline_release(outline);
        free(entry);
    }
    return added;
}

static bool is_at_rest(const Entry *entry) {
    return entry->steady_scenes >= SETTLING_SCENES << entry->retraces;
}

// An image first seen in a fade is traced again when its colours have become far more telling. When
// they come to rest, better is enough, or no worse if the last trace caught them in passing.
static bool deserves_retrace(const Entry *entry) {
    int traced = entry->traced_contrast;
    if (entry->contrast >= 2 * traced + FAINT_CONTRAST)
        return true;
    return is_at_rest(entry) &&
           entry->contrast > traced + (entry->traced_at_rest ? traced : -traced) / 16;
}

static bool review_entry(OutlineStore *store, Entry *entry, const Scene *scene, const Quad *quad) {
    bool seen = entry->prepared == store->scene;
    entry->prepared = store->scene;
    const Outline *old = entry->outline;
    if (seen || entry->retraces == MAX_RETRACES || old->context->format == IMAGE_DIRECT)
        return true;
    Swatch swatch;
    swatch_read(&swatch, old->context, scene, quad);
    if (swatch.hash != entry->swatch_hash) {
        entry->swatch_hash = swatch.hash;
        entry->contrast = swatch_contrast(&swatch);
        entry->steady_scenes = 0;
    } else if (entry->steady_scenes < SETTLING_SCENES << MAX_RETRACES) {
        entry->steady_scenes++;
    }
    if (swatch.hash == entry->traced_hash) {
        entry->traced_at_rest |= is_at_rest(entry);
        return true;
    }
    if (!deserves_retrace(entry))
        return true;
    const Outline *outline = trace_in(scene, quad, old->context, &swatch, old->whole);
    if (!outline)
        return false;
    entry->traced_contrast = entry->contrast;
    entry->traced_hash = swatch.hash;
    entry->traced_at_rest = is_at_rest(entry);
    entry->retraces++;
    pthread_mutex_lock(&store->lock);
    entry->outline = outline;
    store->traces++;
    pthread_mutex_unlock(&store->lock);
    outline_release(old);
    return true;
}

static bool is_in_use(const OutlineStore *store, const Entry *entry) {
    return entry->drawn + 1 >= store->picture || entry->prepared + SCENES_IN_FLIGHT > store->scene;
}

static void evict(OutlineStore *store) {
    pthread_mutex_lock(&store->lock);
    ShelfItem *next = store->shelf.oldest;
    while (next && (store->shelf.bytes > store->budget ||
                    ((Entry *)next)->prepared + ART_LONGEST_IDLE < store->scene)) {
        Entry *entry = (Entry *)next;
        next = next->newer;
        if (!is_in_use(store, entry))
            discard(store, entry);
    }
    pthread_mutex_unlock(&store->lock);
}

bool outline_store_prepare(OutlineStore *store, const Scene *scene) {
    store->scene++;
    for (int i = 0; i < scene->quad_count; i++) {
        const Quad *quad = &scene->quads[i];
        if (!is_traceable(store, quad))
            continue;
        uint64_t key = key_of(quad);
        pthread_mutex_lock(&store->lock);
        Entry *entry = shelf_use(&store->shelf, key);
        if (entry && entry->prepared != store->scene)
            entry->scenes += entry->scenes < ART_LASTING;
        pthread_mutex_unlock(&store->lock);
        if (!(entry ? review_entry(store, entry, scene, quad) : add_entry(store, scene, quad)))
            return false;
    }
    evict(store);
    return true;
}

void outline_store_begin_picture(OutlineStore *store) {
    pthread_mutex_lock(&store->lock);
    store->picture++;
    pthread_mutex_unlock(&store->lock);
}

const Outline *outline_store_find(OutlineStore *store, const Quad *quad, bool *is_lasting) {
    uint64_t key = key_of(quad);
    const Outline *outline = NULL;
    pthread_mutex_lock(&store->lock);
    Entry *entry = shelf_use(&store->shelf, key);
    if (entry) {
        entry->drawn = store->picture;
        *is_lasting = entry->scenes == ART_LASTING;
        outline = outline_retain(entry->outline);
    }
    pthread_mutex_unlock(&store->lock);
    return outline;
}

void outline_store_count(OutlineStore *store, uint64_t *traces, size_t *bytes) {
    pthread_mutex_lock(&store->lock);
    *traces = store->traces;
    *bytes = store->shelf.bytes;
    pthread_mutex_unlock(&store->lock);
}
