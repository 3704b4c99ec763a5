// The inside of a pack set, and the half of it that reads the packs and follows their edits.
#pragma once

#include "pack/animation.h"
#include "pack/layer.h"
#include "pack/pack_set.h"
#include "pack/parallax.h"
#include "pack/tinted.h"
#include "stream/conditions.h"

// The rest is as the slot had it when it was chosen, to be read without the lock.
typedef struct Job {
    int layer;
    Slot *slot;
    Authorship authorship;
    bool has_conditions;
} Job;

// Only one thread reads the packs or replaces a layer: the loader, or without one whoever prepares.
// It needs the lock only to publish, so no other waits for a disk or a decoder.
struct PackSet {
    char paths[PACK_SET_MOST][PATH_MAX];
    PackSetOptions options;
    pthread_t loader;
    bool has_loader;
    Tinted tinted;
    Derived derived;
    Blanks blanks; // the preparing thread's
    Parallax parallax;
    Animation animation; // the drawing thread's
    atomic_bool has_margins;
    Buffer on_screen; // the drawing thread's references

    pthread_mutex_t lock; // guards all below, and the slots
    pthread_cond_t changed;
    Layer *layers[PACK_SET_MOST];
    Buffer urgent; // Jobs
    char conditions[FRAME_CONDITIONS_SIZE];
    int cursor, pass; // of the read-ahead: first what the conditions call for, then the rest
    uint64_t edition; // from 1; it rises with each edit
    bool stopping, full;
    PackCounters counters;
};

static inline bool slot_is_pending(const Slot *slot) {
    return slot->state == SLOT_WAITING || slot->state == SLOT_URGENT;
}

// 0 unless it is paint. A higher pack's is stronger than any in a lower.
static inline int job_strength(Job job) {
    return job.authorship ? job.layer * MADE_BY_ARTIST + (int)job.authorship : 0;
}

// With the lock. The topmost paint for the image, or else the topmost art of any kind. The job has
// no slot if there is none.
Job pack_set_choose(const PackSet *set, const Occasion *occasion, const Image *image,
                    const Image *context);
// The same, on the thread that prepares. It loads the art, or has the loader hurry.
Job pack_set_fetch(PackSet *set, const Occasion *occasion, const Image *image,
                   const Image *context);
// The same for one slot.
void pack_set_load(PackSet *set, Job job);

// Without the lock, for each scene that is prepared.
void silence_follow(PackSet *set, const Scene *scene);

Layer *loader_open_layer(const PackSet *set, int number, Error *error);
// With the lock. The job has no slot when all is read.
Job loader_next_job(PackSet *set);
// With the lock, which it lets go of meanwhile. Art that fails to load again stays as it was.
void loader_load(PackSet *set, Job job);
// The thread of a live set, which is its context.
void *loader_run(void *context);
