#include "tools/packtool/sieve.h"

#include "art/shelf.h"
#include "base/numbers.h"
#include "pack/fringe.h"

#include <string.h>

enum {
    ENOUGH = 40,            // points, of which a VBL on show earns one
    POINTS_OF_SIGHTING = 8, // of a figure
    POINTS_OF_SCROLL = 6,
    LARGE_AREA = 768,
    MOST_KEYS = 1 << 21,
};

static int points_at(const Sieve *sieve, uint64_t key) {
    return (int)(uintptr_t)key_map_get(&sieve->points, key);
}

static bool set_points(Sieve *sieve, uint64_t key, int points) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return key_map_put(&sieve->points, key, (void *)(uintptr_t)points);
}

// A tile earns its points in one place of the map, since a whole row may be cut off alike.
static bool earn(Sieve *sieve, const Frame *frame, const Quad *quad, int vbls, bool *passes) {
    uint64_t key = (quad->context ? quad->context : quad->image)->key, place = key;
    if ((*passes = points_at(sieve, key) >= ENOUGH))
        return true;
    // A large figure has many ways to differ, so it is no chance if it comes again.
    bool is_large = quad->image->width * quad->image->height >= LARGE_AREA;
    int points = quad->motion != CLASS_OBJECT ? vbls : is_large ? ENOUGH / 2 : POINTS_OF_SIGHTING;
    if (quad->camera) {
        Vec2 now = frame->cameras[quad->camera - 1].position,
             last = sieve->cameras[quad->camera - 1].position;
        place = key_vary(
            key, point_bits((Point){(int)(quad->anchor.x + now.x), (int)(quad->anchor.y + now.y)}));
        points += now.x != last.x || now.y != last.y ? POINTS_OF_SCROLL : 0;
    }
    points = min_int(points + points_at(sieve, place), ENOUGH);
    *passes = points == ENOUGH;
    return set_points(sieve, *passes ? key : place, points);
}

static bool is_short_of_points(void *points, void *context) {
    (void)context;
    return (uintptr_t)points < ENOUGH;
}

static void release_stripped(Sieve *sieve) {
    EACH(const Image *, image, sieve->stripped) {
        image_release(*image);
    }
    sieve->stripped.size = 0;
}

// The ground that comes with a figure differs each time, and is not for the artist to paint.
static Quad strip(Sieve *sieve, Quad quad) {
    Point corner;
    const Image *image = fringe_strip_on(&sieve->screen, &quad, &corner);
    if (!image || !buffer_append(&sieve->stripped, &image, sizeof(const Image *))) {
        image_release(image);
        return quad;
    }
    quad.image = image;
    quad.size = (Vec2){(float)image->width, (float)image->height};
    quad.origin = (Vec2){quad.origin.x - (float)corner.x, quad.origin.y - (float)corner.y};
    return quad;
}

bool sieve_sift(Sieve *sieve, const Frame *frame, uint32_t vbls, Frame *sifted) {
    const Scene *scene = &frame->scene;
    bool has_found = false;
    for (int i = 0; i < scene->quad_count; i++)
        has_found |= scene->quads[i].flags & QUAD_FOUND;
    if (sieve->points.count > MOST_KEYS)
        key_map_sweep(&sieve->points, is_short_of_points, NULL);
    sieve->quads.size = 0;
    release_stripped(sieve);
    if (has_found &&
        !values_of_picture(&sieve->screen, (Scene[]){blanks_add(&sieve->blanks, scene)}))
        return false;
    for (int i = 0; i < scene->quad_count; i++) {
        const Quad *quad = (Quad[]){strip(sieve, scene->quads[i])};
        bool passes = !(quad->flags & QUAD_PACK_ONLY) &&
                      (quad->image == scene->quads[i].image ||
                       image_byte_size(quad->image) > image_pixel_size(quad->image->format));
        // Among found things, a cell of the residual has those in it that were too doubtful.
        bool is_doubtful =
            quad->flags & QUAD_FOUND || (has_found && quad->motion == CLASS_RESIDUAL);
        if (passes && quad->image && is_doubtful &&
            !earn(sieve, frame, quad, clamp_int((int)vbls, 1, ENOUGH), &passes))
            return false;
        if (passes)
            buffer_append(&sieve->quads, quad, sizeof *quad);
    }
    memcpy(sieve->cameras, frame->cameras, sizeof sieve->cameras);
    *sifted = *frame;
    sifted->scene.quads = BUFFER_ITEMS(sieve->quads, Quad);
    sifted->scene.quad_count = BUFFER_COUNT(sieve->quads, Quad);
    return !sieve->quads.failed;
}

void sieve_free(Sieve *sieve) {
    key_map_free(&sieve->points);
    buffer_free(&sieve->quads);
    release_stripped(sieve);
    buffer_free(&sieve->stripped);
    bitmap_free(&sieve->screen);
    blanks_free(&sieve->blanks);
}
