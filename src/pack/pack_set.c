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

Job pack_set_choose(const PackSet *set, const Occasion *occasion, const Image *image,
                    const Image *context) {
    Job best = {0};
    for (int i = set->options.count - 1; i >= 0 && !job_strength(best); i--) {
        Slot *slot = layer_choose(set->layers[i], occasion, image, context);
        Job job = slot ? (Job){i, slot, slot->authorship, slot->entry->when} : (Job){0};
        best = !best.slot || job_strength(job) ? job : best;
    }
    return best;
}

static bool takes_art(const Quad *quad) {
    return quad->image && !(quad->flags & QUAD_FINISHED);
}

static void hurry(PackSet *set, Job job) {
    if (job.slot && job.slot->state == SLOT_WAITING &&
        buffer_append(&set->urgent, &job, sizeof job))
        job.slot->state = SLOT_URGENT;
}

void pack_set_load(PackSet *set, Job job) {
    set->layers[job.layer]->was_wanted = true;
    if (set->has_loader)
        hurry(set, job);
    else if (slot_is_pending(job.slot))
        loader_load(set, job);
}

Job pack_set_fetch(PackSet *set, const Occasion *occasion, const Image *image,
                   const Image *context) {
    Job job;
    while ((job = pack_set_choose(set, occasion, image, context)).slot &&
           slot_is_pending(job.slot) && !set->has_loader)
        loader_load(set, job);
    if (job.slot)
        pack_set_load(set, job);
    return job;
}

// `wanted->art` is a new reference.
static bool describe(PackSet *set, const Scene *scene, const Quad *quad, Wanted *wanted,
                     bool is_drawn) {
    Paint paint;
    pthread_mutex_lock(&set->lock);
    bool found = derived_find(set, scene, quad, &paint);
    set->counters.misses +=
        is_drawn && !found &&
        pack_set_choose(set, &(Occasion){scene->conditions}, quad->image, quad->context).slot;
    pthread_mutex_unlock(&set->lock);
    if (found)
        wanted_describe(wanted, &paint, scene, quad);
    return found;
}

void pack_set_expect(PackSet *set, const Scene *scene) {
    pthread_mutex_lock(&set->lock);
    for (const Quad *quad = scene->quads;
         set->has_loader && quad < scene->quads + scene->quad_count; quad++)
        if (takes_art(quad))
            hurry(set,
                  pack_set_choose(set, &(Occasion){scene->conditions}, quad->image, quad->context));
    const char *conditions = scene->conditions ? scene->conditions : "";
    if (strcmp(set->conditions, conditions) != 0 && set->pass < 2) {
        snprintf(set->conditions, sizeof set->conditions, "%s", conditions);
        set->cursor = set->pass = 0;
    }
    pthread_mutex_unlock(&set->lock);
}

static bool prepare(void *context, const Scene *given, Error *error) {
    PackSet *set = context;
    const Scene whole = blanks_add(&set->blanks, given), *scene = &whole;
    pack_set_expect(set, scene);
    tinted_begin_scene(&set->tinted);
    bool done = derived_begin_scene(set, scene);
    parallax_prepare(set, scene);
    silence_follow(set, scene);
    for (const Quad *quad = scene->quads; done && quad < scene->quads + scene->quad_count; quad++) {
        if (!takes_art(quad))
            continue;
        Wanted wanted;
        if (!(done = derived_make(set, scene, quad)) || !describe(set, scene, quad, &wanted, false))
            continue;
        done = tinted_make(&set->tinted, &wanted, scene, quad);
        image_release(wanted.art);
    }
    return done || error_no_memory(error);
}

static void begin_picture(void *context) {
    Buffer *on_screen = &((PackSet *)context)->on_screen;
    for (int i = 0; i < BUFFER_COUNT(*on_screen, ImageReference); i++)
        image_release(BUFFER_ITEMS(*on_screen, ImageReference)[i]);
    on_screen->size = 0;
    animation_begin_picture(&((PackSet *)context)->animation);
}

static bool find(void *context, const Scene *scene, const Quad *quad, Art *art) {
    PackSet *set = context;
    Wanted wanted;
    if (!takes_art(quad) || !describe(set, scene, quad, &wanted, true))
        return false;
    ImageReference image = tinted_find(&set->tinted, &wanted);
    image_release(wanted.art);
    if (!image || !buffer_append(&set->on_screen, &image, sizeof(ImageReference))) {
        image_release(image);
        return false;
    }
    int height = image->height / (wanted.layout.extra_frames + 1),
        frame = animation_frame(&set->animation, &wanted.layout, quad, scene->time);
    *art = (Art){.bitmap = {(Colour *)image->pixels + (ptrdiff_t)frame * height * image->width,
                            image->width, height, image->width},
                 .key = frame ? key_vary(wanted.key, frame) : wanted.key,
                 .version = image->key,
                 .opaque = image->opaque,
                 .smooth = wanted.enlarged,
                 .margin = wanted.layout.margin};
    return true;
}

static bool has_margins(void *context) {
    return ((PackSet *)context)->has_margins;
}

PackSet *pack_set_open(const PackSetOptions *options, Error *error) {
    PackSet *set = allocate(sizeof *set, error);
    if (!set)
        return NULL;
    *set = (PackSet){.options = *options,
                     .tinted = TINTED_EMPTY,
                     .edition = 1,
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .changed = PTHREAD_COND_INITIALIZER};
    if (!options->most_bytes)
        set->options.most_bytes = PACK_MAX_BYTES;
    bool done = options->count <= PACK_SET_MOST ||
                error_set(error, ERROR_LIMIT, "at most %d packs can be layered", PACK_SET_MOST);
    for (int i = 0; done && i < options->count; i++) {
        snprintf(set->paths[i], sizeof set->paths[i], "%s", options->paths[i]);
        done = (set->layers[i] = loader_open_layer(set, i, error)) != NULL;
        set->has_margins |= done && set->layers[i]->has_margins;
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
    blanks_free(&set->blanks);
    derived_free(&set->derived);
    parallax_free(&set->parallax);
    animation_free(&set->animation);
    buffer_free(&set->on_screen);
    buffer_free(&set->urgent);
    free(set);
}

ArtSource pack_set_source(PackSet *set) {
    return (ArtSource){set, prepare, begin_picture, find, has_margins};
}

bool pack_set_allows_additions(PackSet *set) {
    bool allowed = false;
    pthread_mutex_lock(&set->lock);
    for (int i = 0; i < set->options.count; i++)
        allowed |= set->layers[i]->pack->additions;
    pthread_mutex_unlock(&set->lock);
    return allowed;
}

const PackEntry *pack_set_paint_at(PackSet *set, const Scene *scene, const Quad *quad,
                                   Point pixel) {
    pthread_mutex_lock(&set->lock);
    Job job =
        takes_art(quad) ? derived_source(set, scene, quad, pixel) : parallax_source(set, quad);
    const PackEntry *entry = job_strength(job) ? job.slot->entry : NULL;
    pthread_mutex_unlock(&set->lock);
    return entry;
}

bool pack_set_has_paint(PackSet *set) {
    pthread_mutex_lock(&set->lock);
    bool has_paint = set->derived.has_paint;
    pthread_mutex_unlock(&set->lock);
    return has_paint;
}

void pack_set_list_bytes(PackSet *set, WatchList *list) {
    pthread_mutex_lock(&set->lock);
    for (int i = set->options.count; i--;)
        for (int j = 0; j < set->layers[i]->watched.count; j++)
            watch_list_add(list, set->layers[i]->watched.addresses[j]);
    pthread_mutex_unlock(&set->lock);
}

PackCounters pack_set_counters(PackSet *set) {
    pthread_mutex_lock(&set->lock);
    PackCounters counters = set->counters;
    pthread_mutex_unlock(&set->lock);
    return counters;
}
