#include "pack/loader.h"

#include <time.h>

enum { WATCH_PERIOD_NS = 200000000, NS_PER_SECOND = 1000000000 };

typedef struct {
    const PackSet *set;
    int layer;
} Blame;

static void complain_of(void *context, const char *message) {
    const Blame *blame = context;
    const PackSetOptions *options = &blame->set->options;
    Error error;
    error_set(&error, ERROR_FORMAT, "the pack %s: %s", blame->set->paths[blame->layer], message);
    options->complain(options->context, error.message);
}

Layer *loader_open_layer(const PackSet *set, int number, Error *error) {
    Pack *pack = pack_open(set->paths[number], complain_of, &(Blame){set, number}, error);
    return pack ? layer_create(pack, number, complain_of, &(Blame){set, number}, error) : NULL;
}

static size_t size_of(const Image *art) {
    return art ? image_byte_size(art) : 0;
}

void loader_load(PackSet *set, Job job) {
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
        set->edition +=
            slot->art || slot->authorship != loaded.authorship || slot->state >= SLOT_BAD;
        image_release(slot->art);
        slot->art = loaded.art;
        slot->authorship = loaded.authorship;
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

// The packs are read in step, entry by entry, since each is in the order of the game.
Job loader_next_job(PackSet *set) {
    while (set->urgent.size) {
        set->urgent.size -= sizeof(Job);
        Job job = BUFFER_ITEMS(set->urgent, Job)[BUFFER_COUNT(set->urgent, Job)];
        if (slot_is_pending(job.slot))
            return job;
    }
    while (set->pass < 2) {
        bool any_left = false;
        for (int i = set->options.count - 1; i >= 0; i--) {
            if (set->cursor >= set->layers[i]->pack->entry_count)
                continue;
            Slot *slot = &set->layers[i]->slots[set->cursor];
            any_left = true;
            if (slot_is_pending(slot) &&
                (set->pass || (when_holds_in(slot->entry->when, set->conditions) &&
                               when_holds_in(slot->entry->seen_when, set->conditions))))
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
    Layer *fresh = loader_open_layer(set, number, &error), *old = set->layers[number];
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
    fresh->was_wanted = old->was_wanted;
    set->layers[number] = fresh;
    set->edition++;
    set->has_margins |= fresh->has_margins;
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
        uint64_t stamp = pack_stamp(layer->pack);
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
            loader_load(set, (Job){number, slot});
            pthread_mutex_unlock(&set->lock);
        }
    }
}

void *loader_run(void *context) {
    PackSet *set = context;
    pthread_mutex_lock(&set->lock);
    while (!set->stopping) {
        Job job = loader_next_job(set);
        if (job.slot) {
            loader_load(set, job);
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
