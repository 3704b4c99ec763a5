// The inside of a pack set, and the half of it that reads the packs and follows their edits.
#pragma once

#include "pack/layer.h"
#include "pack/pack_set.h"
#include "pack/tinted.h"
#include "stream/conditions.h"

typedef struct {
    int layer;
    Slot *slot;
} Job;

// Only one thread reads the packs or replaces a layer: the loader, or without one whoever prepares.
// It needs the lock only to publish, so no other waits for a disk or a decoder.
struct PackSet {
    char paths[PACK_SET_MOST][PATH_MAX];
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

static inline bool slot_is_pending(const Slot *slot) {
    return slot->state == SLOT_WAITING || slot->state == SLOT_URGENT;
}

Layer *loader_open_layer(const PackSet *set, int number, Error *error);
// With the lock. The job has no slot when all is read.
Job loader_next_job(PackSet *set);
// With the lock, which it lets go of meanwhile. Art that fails to load again stays as it was.
void loader_load(PackSet *set, Job job);
// The thread of a live set, which is its context.
void *loader_run(void *context);
