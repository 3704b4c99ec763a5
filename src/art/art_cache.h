// Original and HD art for the images of a stream, both resident, within a memory budget.
//
//     game thread:     art_cache_prepare(cache, &frame->scene, &error);
//     drawing thread:  renderer_draw(renderer, &scene, cache, &options, &error);
#pragma once

#include "base/error.h"
#include "stream/scene.h"

typedef enum { ART_ORIGINAL, ART_HD } ArtKind;

enum { ART_MIN_SCALE = 2, ART_MAX_SCALE = 6, ART_DEFAULT_SCALE = 4 };

typedef struct ArtCache ArtCache;

// `scale` is HD art's pixels per logical pixel, from ART_MIN_SCALE to ART_MAX_SCALE.
ArtCache *art_cache_create(int scale, Error *error);
void art_cache_destroy(ArtCache *cache);

// Upscales what the scene shows for the first time. One thread may do this while another draws,
// which never waits for it and shows original art for an image that is not ready.
bool art_cache_prepare(ArtCache *cache, const Scene *scene, Error *error);
