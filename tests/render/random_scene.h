// Seeded scenes that use every feature of a quad, and a short way to draw any scene.
#pragma once

#include "art/sample_art.h"
#include "render/renderer.h"

enum { RANDOM_MAX_QUADS = 24, RANDOM_IMAGES = 8 };

// Points into itself, so it must stay where it was made.
typedef struct {
    Scene scene;
    DrawOptions options;
    Colour palette[3 * SAMPLE_COLOURS];
    Quad quads[RANDOM_MAX_QUADS];
    const Image *images[RANDOM_IMAGES], *contexts[RANDOM_IMAGES];
} RandomScene;

void random_scene_create(RandomScene *random, uint64_t seed);
void random_scene_free(RandomScene *random);

// In the sample palette, on black.
Scene scene_of(int width, int height, const Quad *quads, int count);
// Prepares, draws and reads, asserting that each works.
const Bitmap *draw_scene(Renderer *renderer, ArtCache *cache, const Scene *scene, int scale,
                         ArtKind art);
