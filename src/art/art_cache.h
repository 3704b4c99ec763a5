// Original and HD art for the images of a stream, both resident, within a memory budget.
//
//     game thread:     art_cache_prepare(cache, &frame->scene, &error);
//     drawing thread:  renderer_draw(renderer, &scene, cache, &options, &error);
#pragma once

#include "art/bitmap.h"
#include "art/dither.h"
#include "art/grade.h"
#include "stream/scene.h"

typedef enum { ART_ORIGINAL, ART_HD } ArtKind;

enum { ART_MIN_SCALE = 2, ART_MAX_SCALE = 6, ART_DEFAULT_SCALE = 4 };

enum { ART_DEFAULT_BUDGET = 80 << 20 }; // bytes
// Art that so many scenes or pictures in a row have not used is let go, so that a game that never
// repeats itself settles well below the budget. It is a minute at 60 a second.
enum { ART_LONGEST_IDLE = 3600 };
// Some games make new images without end, as in an explosion. Until so many scenes have had an
// image, its HD bitmaps get only one part in ART_PASSING_SHARE of the budget.
enum { ART_LASTING = 12, ART_PASSING_SHARE = 10 };

typedef struct ArtCache ArtCache;

// The budget is exceeded only while the pictures in use need more.
ArtCache *art_cache_create(size_t budget, Error *error);
void art_cache_destroy(ArtCache *cache);

// Upscales what the scene shows for the first time. One thread may do this while another draws,
// which never waits for it and shows original art for an image that is not ready.
bool art_cache_prepare(ArtCache *cache, const Scene *scene, Error *error);

typedef struct {
    uint64_t upscales;  // images traced, again or for the first time
    uint64_t paintings; // bitmaps made
    uint64_t recolours; // bitmaps painted again in place
    size_t bytes;       // held now
} ArtCounters;

// On any thread.
ArtCounters art_cache_counters(ArtCache *cache);

// What follows is for renderers, on the one thread that draws.

typedef struct {
    ArtKind kind;
    int width, height; // the canvas pixels that the whole image will cover
    int scale;         // canvas pixels per logical pixel
} ArtRequest;

// A quad's image in its colours, without tint, alpha or flips.
typedef struct {
    Bitmap bitmap;    // not to be written
    uint64_t key;     // never 0; stays the same through recolouring, and so does the size
    uint64_t version; // changes whenever the pixels do
    bool opaque;
    bool smooth; // to be filtered when stretched
    Box margin;  // the image's pixels by which it reaches beyond each side
} Art;

// Art that is preferred to the built-in upscaler's. Its functions are called from the cache's own
// of the same names.
typedef struct {
    void *context;
    bool (*prepare)(void *context, const Scene *scene, Error *error);
    void (*begin_picture)(void *context);
    // False if it has none for this quad, or none yet.
    bool (*find)(void *context, const Scene *scene, const Quad *quad, Art *art);
    bool (*has_margins)(void *context); // may be NULL
} ArtSource;

// Before the cache is shared between threads. The source must outlive its last use.
void art_cache_set_source(ArtCache *cache, ArtSource source);

// For the game's own art, original or upscaled. A pack's, and finished art, stay as they are.
void art_cache_set_style(ArtCache *cache, DitherStyle dither, GradeKind grade);
// For what is drawn without art.
Colour art_cache_grade(const ArtCache *cache, Colour colour);
// Art found after this call is valid until the next one, as long as the scene's images are.
void art_cache_begin_picture(ArtCache *cache);
// Whether a quad with QUAD_PACK_ONLY is to be drawn.
bool art_cache_shows_repeat(ArtCache *cache, const Scene *scene, const Quad *quad);
// False unless the quad's HD art has a margin.
bool art_cache_find_wider(ArtCache *cache, const Scene *scene, const Quad *quad, Art *art);
// The quad has an image, and all calls for one picture name the same scene.
bool art_cache_find(ArtCache *cache, const Scene *scene, const Quad *quad,
                    const ArtRequest *request, Art *art, Error *error);
// Begins a picture and finds all its HD art, as a renderer would, to time that apart from drawing.
bool art_cache_paint_all(ArtCache *cache, const Scene *scene, int scale, Error *error);
