// The half of the art cache that two threads share: an outline for each image. Its lock is never
// held while an image is traced or painted.
#pragma once

#include "art/outline.h"
#include "stream/scene.h"

typedef struct OutlineStore OutlineStore;

// Images of more than `max_area` pixels get no outline. NULL when memory runs out.
OutlineStore *outline_store_create(size_t budget, size_t max_area);
void outline_store_destroy(OutlineStore *store);

// For the preparing thread. False when memory runs out.
bool outline_store_prepare(OutlineStore *store, const Scene *scene);

// For the drawing thread. What it finds stays in the store until the picture after the next begins.
void outline_store_begin_picture(OutlineStore *store);
// A reference for the caller to release, or NULL if the quad has no outline yet. It is lasting
// once ART_LASTING scenes have had it.
const Outline *outline_store_find(OutlineStore *store, const Quad *quad, bool *is_lasting);

void outline_store_count(OutlineStore *store, uint64_t *traces, size_t *bytes);
