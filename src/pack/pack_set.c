#include "pack/pack_set.h"

#include "pack/loader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef const Image *ImageReference;

bool pack_set_read_ahead(PackSet *set) {
    pthread_mutex_lock(&set->lock);
    Job job = set->has_loader ? (Job){0} : loader_next_job(set);
    if (job.slot)
        loader_load(set, job);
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
        while ((job = choose(set, scene, quad)).slot && slot_is_pending(job.slot) &&
               !set->has_loader)
            loader_load(set, job);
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
    PackSet *set = allocate(sizeof *set, error);
    if (!set)
        return NULL;
    *set = (PackSet){.options = *options,
                     .tinted = TINTED_EMPTY,
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .changed = PTHREAD_COND_INITIALIZER};
    if (!options->most_bytes)
        set->options.most_bytes = PACK_MAX_BYTES;
    bool done = options->count <= PACK_SET_MOST ||
                error_set(error, ERROR_LIMIT, "at most %d packs can be layered", PACK_SET_MOST);
    for (int i = 0; done && i < options->count; i++) {
        snprintf(set->paths[i], sizeof set->paths[i], "%s", options->paths[i]);
        done = (set->layers[i] = loader_open_layer(set, i, error)) != NULL;
        if (done &&
            !pack_check_game(set->layers[i]->pack, options->game, options->fingerprint, error))
            done =
                error_set(error, error->code, "the pack %s: %s", options->paths[i], error->message);
    }
    if (done && options->live) {
        set->has_loader = pthread_create(&set->loader, NULL, loader_run, set) == 0;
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
