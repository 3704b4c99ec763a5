#include "pack/pack_set.h"

#include "base/numbers.h"
#include "pack/layer.h"
#include "pack/tinted.h"
#include "stream/conditions.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { WATCH_PERIOD_NS = 200000000, NS_PER_SECOND = 1000000000 };

typedef const Image *ImageReference;

typedef struct {
    int layer;
    Slot *slot;
} Job;

// Only one thread reads the packs or replaces a layer: the loader, or without one whoever prepares.
// It needs the lock only to publish, so no other waits for a disk or a decoder.
struct PackSet {
    PackSetOptions options;
    pthread_t loader;
    bool has_loader;
    Tinted tinted;
    Buffer on_screen; // the drawing thread's references

    pthread_mutex_t lock; // guards all below, and the slots
    pthread_cond_t changed;
    Layer *layers[PACK_SET_MOST];
    Buffer urgent; // Jobs
    char conditions[CONDITIONS_SIZE];
    int cursor, pass; // of the read-ahead: first what the conditions call for, then the rest
    bool stopping, full;
    PackCounters counters;
};

typedef struct {
    const PackSet *set;
    int layer;
} Blame;

static void complain_of(void *context, const char *message) {
    const Blame *blame = context;
    const PackSetOptions *options = &blame->set->options;
    Error error;
    error_set(&error, ERROR_FORMAT, "the pack %s: %s", options->paths[blame->layer], message);
    options->complain(options->context, error.message);
}

static Layer *open_layer(const PackSet *set, int number, Error *error) {
    Pack *pack = pack_open(set->options.paths[number], complain_of, &(Blame){set, number}, error);
    return pack ? layer_create(pack, error) : NULL;
}

static size_t size_of(const Image *art) {
    return art ? image_byte_size(art) : 0;
}

// Called with the lock, which it lets go of meanwhile. Art that fails to load again stays as it
// was.
static void load(PackSet *set, Job job) {
    Slot *slot = job.slot, loaded = {.state = SLOT_BAD};
    Error error = {0};
    if (!set->full) {
        pthread_mutex_unlock(&set->lock);
        loaded = layer_load(set->layers[job.layer], slot->entry, set->options.scale, &error);
        pthread_mutex_lock(&set->lock);
    }
    uint64_t bytes = set->counters.bytes + size_of(loaded.art) - size_of(slot->art);
    if (loaded.art && bytes > set->options.most_bytes) {
        error_set(&error, ERROR_LIMIT,
                  "from %s on, it is past the limit of %llu MiB of decoded art", slot->entry->file,
                  (unsigned long long)set->options.most_bytes >> 20);
        set->full = true;
        image_release(loaded.art);
    } else if (loaded.art) {
        image_release(slot->art);
        slot->art = loaded.art;
        slot->enlarged = loaded.enlarged;
        set->counters.bytes = bytes;
        set->counters.decoded++;
    }
    slot->stamp = loaded.stamp;
    slot->state = slot->art ? SLOT_READY : SLOT_BAD;
    if (error.code) {
        pthread_mutex_unlock(&set->lock);
        complain_of(&(Blame){set, job.layer}, error.message);
        pthread_mutex_lock(&set->lock);
    }
}

static bool is_pending(const Slot *slot) {
    return slot->state == SLOT_WAITING || slot->state == SLOT_URGENT;
}

// The packs are read in step, entry by entry, since each is in the order of the game.
static Job next_job(PackSet *set) {
    while (set->urgent.size) {
        set->urgent.size -= sizeof(Job);
        Job job = BUFFER_ITEMS(set->urgent, Job)[BUFFER_COUNT(set->urgent, Job)];
        if (is_pending(job.slot))
            return job;
    }
    while (set->pass < 2) {
        bool any_left = false;
        for (int i = set->options.count - 1; i >= 0; i--) {
            if (set->cursor >= set->layers[i]->pack->entry_count)
                continue;
            Slot *slot = &set->layers[i]->slots[set->cursor];
            any_left = true;
            if (is_pending(slot) &&
                (set->pass || (conditions_match(set->conditions, slot->entry->when) >= 0 &&
                               conditions_match(set->conditions, slot->entry->seen_when) >= 0)))
                return (Job){i, slot};
        }
        set->cursor = any_left ? set->cursor + 1 : 0;
        set->pass += !any_left;
    }
    return (Job){0};
}

// Without the lock. A manifest that has gone bad is named once, and the old one stays.
static void reopen(PackSet *set, int number, uint64_t stamp) {
    Error error;
    Layer *fresh = open_layer(set, number, &error), *old = set->layers[number];
    if (!fresh) {
        old->stamp = stamp;
        set->options.complain(set->options.context, error.message);
        return;
    }
    pthread_mutex_lock(&set->lock);
    for (int i = 0; i < BUFFER_COUNT(set->urgent, Job); i++) {
        Slot *slot = BUFFER_ITEMS(set->urgent, Job)[i].slot;
        slot->state = slot->state == SLOT_URGENT ? SLOT_WAITING : slot->state;
    }
    for (int i = 0; i < old->pack->entry_count; i++)
        set->counters.bytes -= size_of(old->slots[i].art);
    set->layers[number] = fresh;
    set->urgent.size = 0;
    set->cursor = set->pass = 0;
    set->full = false;
    pthread_mutex_unlock(&set->lock);
    layer_destroy(old);
}

// A file that an editor is still writing is left until it has come to rest.
static bool was_edited(uint64_t stamp, uint64_t when_read, uint64_t *last_seen) {
    bool at_rest = stamp == *last_seen;
    *last_seen = stamp;
    return at_rest && stamp != when_read;
}

// Without the lock, when everything has been read.
static void look_for_edits(PackSet *set) {
    for (int number = 0; number < set->options.count; number++) {
        Layer *layer = set->layers[number];
        const Archive *archive = layer->pack->archive;
        uint64_t stamp = archive_stamp(archive, PACK_MANIFEST);
        if (was_edited(stamp, layer->stamp, &layer->last_seen)) {
            reopen(set, number, stamp);
            continue;
        }
        for (Slot *slot = layer->slots;
             !set->full && slot < layer->slots + layer->pack->entry_count; slot++) {
            if (!was_edited(archive_stamp(archive, slot->entry->file), slot->stamp,
                            &slot->last_seen))
                continue;
            pthread_mutex_lock(&set->lock);
            load(set, (Job){number, slot});
            pthread_mutex_unlock(&set->lock);
        }
    }
}

static void *run_loader(void *context) {
    PackSet *set = context;
    pthread_mutex_lock(&set->lock);
    while (!set->stopping) {
        Job job = next_job(set);
        if (job.slot) {
            load(set, job);
            continue;
        }
        struct timespec until;
        timespec_get(&until, TIME_UTC);
        long nanoseconds = until.tv_nsec + WATCH_PERIOD_NS;
        until = (struct timespec){until.tv_sec + nanoseconds / NS_PER_SECOND,
                                  nanoseconds % NS_PER_SECOND};
        pthread_cond_timedwait(&set->changed, &set->lock, &until);
        pthread_mutex_unlock(&set->lock);
        look_for_edits(set);
        pthread_mutex_lock(&set->lock);
    }
    pthread_mutex_unlock(&set->lock);
    return NULL;
}

bool pack_set_read_ahead(PackSet *set) {
    pthread_mutex_lock(&set->lock);
    Job job = set->has_loader ? (Job){0} : next_job(set);
    if (job.slot)
        load(set, job);
    pthread_mutex_unlock(&set->lock);
    return job.slot;
}

// With the lock.
static Job choose(const PackSet *set, const Scene *scene, const Quad *quad) {
    for (int i = set->options.count - 1; i >= 0 && quad->image && !(quad->flags & QUAD_FINISHED);
         i--) {
        Slot *slot = layer_choose(set->layers[i], scene, quad);
        if (slot)
            return (Job){i, slot};
    }
    return (Job){0};
}

static void hurry(PackSet *set, Job job) {
    if (job.slot && job.slot->state == SLOT_WAITING &&
        buffer_append(&set->urgent, &job, sizeof job))
        job.slot->state = SLOT_URGENT;
}

// With the lock. `wanted->art` is a new reference.
static bool describe(Job job, const Scene *scene, const Quad *quad, Wanted *wanted) {
    if (!job.slot || !job.slot->art)
        return false;
    const PackEntry *entry = job.slot->entry;
    wanted_describe(wanted, image_retain(job.slot->art), entry->palette, entry->colour_count, scene,
                    quad);
    return true;
}

void pack_set_expect(PackSet *set, const Scene *scene) {
    pthread_mutex_lock(&set->lock);
    for (int i = 0; set->has_loader && i < scene->quad_count; i++)
        hurry(set, choose(set, scene, &scene->quads[i]));
    const char *conditions = scene->conditions ? scene->conditions : "";
    if (strcmp(set->conditions, conditions) != 0 && set->pass < 2) {
        snprintf(set->conditions, sizeof set->conditions, "%s", conditions);
        set->cursor = set->pass = 0;
    }
    pthread_mutex_unlock(&set->lock);
}

static bool prepare(void *context, const Scene *scene, Error *error) {
    PackSet *set = context;
    pack_set_expect(set, scene);
    tinted_begin_scene(&set->tinted);
    bool done = true;
    for (const Quad *quad = scene->quads; done && quad < scene->quads + scene->quad_count; quad++) {
        Wanted wanted;
        Job job;
        pthread_mutex_lock(&set->lock);
        while ((job = choose(set, scene, quad)).slot && is_pending(job.slot) && !set->has_loader)
            load(set, job);
        bool found = describe(job, scene, quad, &wanted);
        pthread_mutex_unlock(&set->lock);
        if (!found)
            continue;
        done = tinted_make(&set->tinted, &wanted, scene, quad) || error_no_memory(error);
        image_release(wanted.art);
    }
    return done;
}

static void begin_picture(void *context) {
    Buffer *on_screen = &((PackSet *)context)->on_screen;
    for (int i = 0; i < BUFFER_COUNT(*on_screen, ImageReference); i++)
        image_release(BUFFER_ITEMS(*on_screen, ImageReference)[i]);
    on_screen->size = 0;
}

static bool find(void *context, const Scene *scene, const Quad *quad, Art *art) {
    PackSet *set = context;
    Wanted wanted;
    pthread_mutex_lock(&set->lock);
    Job job = choose(set, scene, quad);
    bool found = describe(job, scene, quad, &wanted), smooth = found && job.slot->enlarged;
    set->counters.misses += job.slot && !found;
    pthread_mutex_unlock(&set->lock);
    if (!found)
        return false;
    ImageReference image = tinted_find(&set->tinted, &wanted);
    image_release(wanted.art);
    if (!image || !buffer_append(&set->on_screen, &image, sizeof(ImageReference))) {
        image_release(image);
        return false;
    }
    *art = (Art){.bitmap = {(Colour *)image->pixels, image->width, image->height, image->width},
                 .key = wanted.key,
                 .version = image->key,
                 .opaque = image->opaque,
                 .smooth = smooth};
    return true;
}

PackSet *pack_set_open(const PackSetOptions *options, Error *error) {
    PackSet *set = malloc(sizeof *set);
    if (!set) {
        error_no_memory(error);
        return NULL;
    }
    *set = (PackSet){.options = *options,
                     .tinted = TINTED_EMPTY,
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .changed = PTHREAD_COND_INITIALIZER};
    if (!options->most_bytes)
        set->options.most_bytes = PACK_MAX_BYTES;
    bool done = options->count <= PACK_SET_MOST ||
                error_set(error, ERROR_LIMIT, "at most %d packs can be layered", PACK_SET_MOST);
    for (int i = 0; done && i < options->count; i++) {
        done = (set->layers[i] = open_layer(set, i, error)) != NULL;
        if (done &&
            !pack_check_game(set->layers[i]->pack, options->game, options->fingerprint, error))
            done =
                error_set(error, error->code, "the pack %s: %s", options->paths[i], error->message);
    }
    if (done && options->live) {
        set->has_loader = pthread_create(&set->loader, NULL, run_loader, set) == 0;
        done = set->has_loader || error_no_memory(error);
    }
    if (done)
        return set;
    pack_set_close(set);
    return NULL;
}

void pack_set_close(PackSet *set) {
    if (!set)
        return;
    pthread_mutex_lock(&set->lock);
    set->stopping = true;
    pthread_cond_signal(&set->changed);
    pthread_mutex_unlock(&set->lock);
    if (set->has_loader)
        pthread_join(set->loader, NULL);
    begin_picture(set);
    for (int i = 0; i < PACK_SET_MOST; i++)
        layer_destroy(set->layers[i]);
    tinted_free(&set->tinted);
    buffer_free(&set->on_screen);
    buffer_free(&set->urgent);
    free(set);
}

ArtSource pack_set_source(PackSet *set) {
    return (ArtSource){set, prepare, begin_picture, find};
}

bool pack_set_allows_additions(PackSet *set) {
    bool allowed = false;
    pthread_mutex_lock(&set->lock);
    for (int i = 0; i < set->options.count; i++)
        allowed |= set->layers[i]->pack->additions;
    pthread_mutex_unlock(&set->lock);
    return allowed;
}

PackCounters pack_set_counters(PackSet *set) {
    pthread_mutex_lock(&set->lock);
    PackCounters counters = set->counters;
    pthread_mutex_unlock(&set->lock);
    return counters;
}
