// Turns a quad's image into colours: plain, reduced, or as a silhouette.
#pragma once

#include "art/grade.h"
#include "art/outline.h"
#include "stream/scene.h"

// The colours of one image in one scene.
typedef struct {
    Colours colours; // only the entries that the image uses are set, and IMAGE_CLEAR
    Colour used[IMAGE_CLEAR];
    int used_count;
    uint64_t hash; // of `used`
    bool opaque;   // every pixel of the image is
} Swatch;

// `image` is the quad's own or its context.
void swatch_read(Swatch *swatch, const Image *image, const Scene *scene, const Quad *quad);
// The mean colour_distance between the colours in use: how well they tell edges apart.
int swatch_contrast(const Swatch *swatch);

// `store` holds a direct image's colours for as long as they are used. False when memory runs out.
bool swatch_grade(Swatch *swatch, const Image *image, const Grade *grade, Buffer *store);

// Fills `target`, which is no larger than the image, with the mean of what each pixel covers.
void paint_image(const Image *image, const Colours *colours, const Bitmap *target);
// Keeps each pixel's alpha and replaces its colour.
void paint_silhouette(const Bitmap *bitmap, Colour ink);
