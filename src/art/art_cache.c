// The drawing thread's half of the cache: bitmaps, painted on demand and recoloured in place.
#include "art/art_cache.h"

#include "art/colour.h"
#include "art/outline_store.h"
#include "art/painting.h"
#include "art/shelf.h"
#include "base/numbers.h"

#include <stdlib.h>

enum {
    OUTLINE_SHARE = 5,     // one part in so many of the budget
    MAX_HD_AREA = 1 << 23, // pixels of one bitmap
};

typedef struct {
    ShelfItem item;
    Art art;
    uint64_t drawn; // the last picture that used it
} Painting;

// How one bitmap is made.
typedef struct {
    const Outline *outline; // NULL for the image's own pixels
    int scale;              // of the outline
    int width, height;
    bool is_passing; // few scenes have had the image
} Recipe;

struct ArtCache {
    size_t painting_budget, passing_budget;
    OutlineStore *outlines;
    ArtSource source;
    Shelf lasting, passing;
    uint64_t picture;
    DitherStyle dither;
    Grade grade;
    Buffer graded;
    CutMasks *masks[CUT_MAX_SCALE + 1];
    _Atomic uint64_t paintings, recolours;
    _Atomic size_t bytes;
};

ArtCache *art_cache_create(size_t budget, Error *error) {
    ArtCache *cache = calloc(1, sizeof *cache);
    if (cache)
        cache->outlines = outline_store_create(budget / OUTLINE_SHARE,
                                               MAX_HD_AREA / (ART_MIN_SCALE * ART_MIN_SCALE));
    if (!cache || !cache->outlines) {
        free(cache);
        error_no_memory(error);
        return NULL;
    }
    cache->painting_budget = budget - budget / OUTLINE_SHARE;
    cache->passing_budget = budget / ART_PASSING_SHARE;
    return cache;
}

static void discard_oldest(Shelf *shelf) {
    Painting *painting = (Painting *)shelf->oldest;
    shelf_remove(shelf, &painting->item);
    bitmap_free(&painting->art.bitmap);
    free(painting);
}

static void clear(Shelf *shelf) {
    while (shelf->oldest)
        discard_oldest(shelf);
    shelf_free(shelf);
}

void art_cache_destroy(ArtCache *cache) {
    if (!cache)
        return;
    clear(&cache->lasting);
    clear(&cache->passing);
    for (int scale = 0; scale < COUNT_OF(cache->masks); scale++)
        free(cache->masks[scale]);
    outline_store_destroy(cache->outlines);
    buffer_free(&cache->graded);
    free(cache);
}

void art_cache_set_source(ArtCache *cache, ArtSource source) {
    cache->source = source;
}

bool art_cache_prepare(ArtCache *cache, const Scene *scene, Error *error) {
    if (cache->source.context && !cache->source.prepare(cache->source.context, scene, error))
        return false;
    return outline_store_prepare(cache->outlines, scene) || error_no_memory(error);
}

ArtCounters art_cache_counters(ArtCache *cache) {
    ArtCounters counters = {.paintings = cache->paintings, .recolours = cache->recolours};
    outline_store_count(cache->outlines, &counters.upscales, &counters.bytes);
    counters.bytes += cache->bytes;
    return counters;
}

// Spares what the current picture has used.
static void trim(const ArtCache *cache, Shelf *shelf, size_t others, size_t budget) {
    while (shelf->oldest) {
        uint64_t idle = cache->picture - ((Painting *)shelf->oldest)->drawn;
        if (idle < (shelf->bytes + others > budget ? 1 : ART_LONGEST_IDLE))
            break;
        discard_oldest(shelf);
    }
}

static void make_room(ArtCache *cache, size_t bytes) {
    trim(cache, &cache->lasting, cache->passing.bytes + bytes, cache->painting_budget);
    cache->bytes = cache->lasting.bytes + cache->passing.bytes;
}

void art_cache_set_style(ArtCache *cache, DitherStyle dither, GradeKind grade) {
    cache->dither = dither;
    grade_set(&cache->grade, grade);
}

Colour art_cache_grade(const ArtCache *cache, Colour colour) {
    return grade_colour(&cache->grade, colour);
}

static bool is_graded(const ArtCache *cache, const Quad *quad) {
    return cache->grade.kind && !(quad->flags & QUAD_FINISHED);
}

void art_cache_begin_picture(ArtCache *cache) {
    trim(cache, &cache->passing, 0, cache->passing_budget);
    make_room(cache, 0);
    cache->picture++;
    outline_store_begin_picture(cache->outlines);
    if (cache->source.context)
        cache->source.begin_picture(cache->source.context);
}

static Painting *add_painting(ArtCache *cache, uint64_t key, const Recipe *recipe, Error *error) {
    size_t bytes = sizeof(Painting) + (size_t)recipe->width * recipe->height * sizeof(Colour);
    make_room(cache, bytes);
    Painting *painting = malloc(sizeof *painting);
    if (painting) {
        *painting = (Painting){.item = {.key = key, .bytes = bytes}, .art = {.key = key}};
        if (bitmap_resize(&painting->art.bitmap, recipe->width, recipe->height, error) &&
            shelf_add(recipe->is_passing ? &cache->passing : &cache->lasting, &painting->item)) {
            cache->bytes += bytes;
            return painting;
        }
        bitmap_free(&painting->art.bitmap);
        free(painting);
    }
    error_no_memory(error);
    return NULL;
}

// Paints only if a colour that the image uses has changed, or its outline or the style.
static bool refresh(ArtCache *cache, Art *art, const Scene *scene, const Quad *quad,
                    const Recipe *recipe) {
    const Outline *outline = recipe->outline;
    Swatch swatch;
    const Image *image = outline ? outline->context : quad->image;
    swatch_read(&swatch, image, scene, quad);
    bool silhouette = quad->flags & QUAD_SILHOUETTE;
    Colour ink = silhouette ? art_cache_grade(cache, scene_colour(scene, quad, quad->ink)) : ~0u;
    uint64_t style = (uint64_t)cache->grade.kind << 33 | (uint64_t)cache->dither << 32;
    uint64_t version = key_vary(key_vary(swatch.hash, style | ink), outline ? outline->key : 0);
    if (version == art->version)
        return true;
    if (is_graded(cache, quad) && !swatch_grade(&swatch, image, &cache->grade, &cache->graded))
        return false;
    atomic_fetch_add(art->version ? &cache->recolours : &cache->paintings, 1);
    if (outline)
        outline_paint(outline, &swatch.colours, cache->masks[recipe->scale], cache->dither,
                      &art->bitmap);
    else
        paint_image(quad->image, &swatch.colours, &art->bitmap);
    if (silhouette)
        paint_silhouette(&art->bitmap, ink);
    art->version = version;
    art->opaque = swatch.opaque && colour_is_opaque(ink);
    art->smooth = outline || quad->flags & QUAD_FINISHED;
    return true;
}

// Names all that sets two bitmaps of one picture apart. Colours are left out, so that a fade
// paints over the same memory.
static uint64_t painting_key(const Quad *quad, const Recipe *recipe) {
    bool silhouette = quad->flags & QUAD_SILHOUETTE;
    uint64_t palette = silhouette || quad->image->format == IMAGE_INDEXED ? quad->palette : 0;
    uint64_t variety = (uint64_t)recipe->width << 48 | (uint64_t)recipe->height << 32 |
                       palette << 16 | (silhouette ? quad->ink : 0) << 8 | !!recipe->outline << 7 |
                       (quad->flags & (QUAD_SILHOUETTE | QUAD_FINISHED));
    return key_vary((recipe->outline ? recipe->outline->context : quad->image)->key, variety);
}

static Painting *use_painting(ArtCache *cache, uint64_t key, bool is_passing) {
    ShelfItem *item = shelf_use(&cache->lasting, key);
    if (!item && (item = shelf_use(&cache->passing, key)) && !is_passing)
        shelf_move(&cache->passing, &cache->lasting, item);
    return (Painting *)item;
}

static bool find_painting(ArtCache *cache, const Scene *scene, const Quad *quad,
                          const Recipe *recipe, Art *art, Error *error) {
    if (recipe->outline && !cache->masks[recipe->scale]) {
        cache->masks[recipe->scale] = cut_masks_create(recipe->scale);
        if (!cache->masks[recipe->scale])
            return error_no_memory(error);
    }
    uint64_t key = painting_key(quad, recipe);
    Painting *painting = use_painting(cache, key, recipe->is_passing);
    if (!painting)
        painting = add_painting(cache, key, recipe, error);
    if (!painting)
        return false;
    if (painting->drawn != cache->picture && !refresh(cache, &painting->art, scene, quad, recipe))
        return error_no_memory(error);
    painting->drawn = cache->picture;
    *art = painting->art;
    return true;
}

static bool fits(const Image *image, int scale) {
    return scale <= CUT_MAX_SCALE &&
           max_int(image->width, image->height) * scale <= IMAGE_MAX_SIDE &&
           (size_t)image->width * image->height * scale * scale <= MAX_HD_AREA;
}

// An outline can be painted at any scale. At the canvas's own it needs no filter; a zoom goes by
// powers of two from the cache's, so that it is painted only a few times.
static int outline_scale(const Image *image, const ArtRequest *request) {
    int scale = request->scale;
    if (request->width != image->width * scale || request->height != image->height * scale) {
        double needed =
            fmax((double)request->width / image->width, (double)request->height / image->height);
        scale = clamp_int(scale, ART_MIN_SCALE, ART_MAX_SCALE);
        while (scale < needed && 2 * scale <= CUT_MAX_SCALE)
            scale *= 2;
        while (scale > 1 && scale > 2 * needed)
            scale = (scale + 1) / 2;
    }
    while (!fits(image, scale))
        scale--;
    return scale;
}

// Bilinear filtering skips pixels of art that is more than twice too large.
static int reduced_side(int side, int wanted) {
    while (side > 2 * wanted)
        side = (side + 1) / 2;
    return side;
}

static bool find_own_pixels(ArtCache *cache, const Scene *scene, const Quad *quad,
                            const ArtRequest *request, Art *art, Error *error) {
    const Image *image = quad->image;
    bool finished = quad->flags & QUAD_FINISHED;
    Recipe recipe = {.width = finished ? reduced_side(image->width, request->width) : image->width,
                     .height =
                         finished ? reduced_side(image->height, request->height) : image->height};
    if (image->format == IMAGE_INDEXED || quad->flags & QUAD_SILHOUETTE || is_graded(cache, quad) ||
        recipe.width != image->width || recipe.height != image->height)
        return find_painting(cache, scene, quad, &recipe, art, error);
    *art = (Art){.bitmap = {(Colour *)image->pixels, image->width, image->height, image->width},
                 .key = image->key,
                 .version = image->key,
                 .opaque = image->opaque,
                 .smooth = finished};
    return true;
}

bool art_cache_shows_repeat(ArtCache *cache, const Scene *scene, const Quad *quad) {
    return cache->source.context ? cache->source.find(cache->source.context, scene, quad, &(Art){0})
                                 : quad->flags & QUAD_AT_REST;
}

bool art_cache_find_wider(ArtCache *cache, const Scene *scene, const Quad *quad, Art *art) {
    const ArtSource *source = &cache->source;
    return source->has_margins && source->has_margins(source->context) &&
           source->find(source->context, scene, quad, art) && box_has_any(art->margin);
}

// Sources of art are tried from the best down.
bool art_cache_find(ArtCache *cache, const Scene *scene, const Quad *quad,
                    const ArtRequest *request, Art *art, Error *error) {
    bool wants_hd = request->kind == ART_HD && !(quad->flags & QUAD_FINISHED);
    if (wants_hd && cache->source.context &&
        cache->source.find(cache->source.context, scene, quad, art))
        return true;
    bool is_lasting = false;
    const Outline *outline =
        wants_hd ? outline_store_find(cache->outlines, quad, &is_lasting) : NULL;
    if (!outline)
        return find_own_pixels(cache, scene, quad, request, art, error);
    int scale = outline_scale(quad->image, request);
    Recipe recipe = {outline, scale, outline->width * scale, outline->height * scale, !is_lasting};
    bool found = find_painting(cache, scene, quad, &recipe, art, error);
    outline_release(outline);
    return found;
}

bool art_cache_paint_all(ArtCache *cache, const Scene *scene, int scale, Error *error) {
    art_cache_begin_picture(cache);
    for (const Quad *quad = scene->quads; quad < scene->quads + scene->quad_count; quad++) {
        Box box = quad_box(quad, scale);
        ArtRequest request = {ART_HD, box.right - box.left, box.bottom - box.top, scale};
        if (quad->image && !box_is_empty(box) && !(quad->flags & QUAD_PACK_ONLY) &&
            !art_cache_find(cache, scene, quad, &request, &(Art){0}, error))
            return false;
    }
    return true;
}
