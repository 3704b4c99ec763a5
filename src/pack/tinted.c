#include "pack/tinted.h"

#include "art/colour.h"
#include "base/hash.h"
#include "base/numbers.h"
#include "pack/recolour.h"

#include <stdlib.h>
#include <string.h>

enum { BUDGET = 48 << 20, SCENES_KEPT = 4 };

typedef struct {
    ShelfItem item;
    const Image *image;
    uint64_t round; // the last in which it was wanted
} Kept;

static bool palette_has_moved(const Colour *made_for, int count, const Scene *scene,
                              const Quad *quad) {
    for (int i = 0; i < count; i++)
        if (image_uses(quad->image, i) && made_for[i] != scene_colour(scene, quad, i))
            return true;
    return false;
}

// A black figure's own colours do not tell of a fade to black, so all that the scene uses count.
// Unless most have gone one way, a scene that keeps half its contrast is only in another light.
int presence_in(const Colour *made_for, int colour_count, const Scene *scene, const Quad *quad) {
    ColourRange before = COLOUR_RANGE_EMPTY, after = before;
    int drift = 0, moved = 0;
    for (int word = 0; word < COUNT_OF(scene->used); word++) {
        for (uint64_t left = scene->used[word] | quad->image->used[word]; left; left &= left - 1) {
            int index = 64 * word + __builtin_ctzll(left);
            if (index >= colour_count)
                break;
            Colour from = made_for[index], to = scene_colour(scene, quad, index);
            colour_range_add(&before, from);
            colour_range_add(&after, to);
            drift |= colour_drift(from, to);
            moved += from != to ? 1 : -1;
        }
    }
    int contrast = colour_range_width(&before),
        leeway = moved > 0 && drift != DRIFT_BOTH_WAYS ? 1 : 2;
    return contrast > 0
               ? min_int(leeway * MIX_WHOLE * colour_range_width(&after) / contrast, MIX_WHOLE)
               : MIX_WHOLE;
}

void wanted_describe(Wanted *wanted, const Paint *paint, const Scene *scene, const Quad *quad) {
    const Image *art = paint->art;
    const Colour *made_for = paint->palette;
    int colour_count = quad->image->format == IMAGE_INDEXED ? paint->colour_count : 0;
    bool silhouette = quad->flags & QUAD_SILHOUETTE;
    wanted->art = art;
    wanted->enlarged = paint->enlarged;
    wanted->layout = paint->layout;
    wanted->presence = colour_count ? presence_in(made_for, colour_count, scene, quad) : MIX_WHOLE;
    wanted->key = key_vary(art->key ^ quad->image->key,
                           (uint64_t)quad->palette << 16 | (silhouette ? quad->ink + 1 : 0));
    wanted->colours = 0;
    if (silhouette) {
        wanted->colours = (uint64_t)scene_colour(scene, quad, quad->ink) + 1;
    } else if (wanted->presence < MIX_WHOLE ||
               palette_has_moved(made_for, colour_count, scene, quad)) {
        // Only the indices that it uses count, so that another's cycle costs it nothing.
        Colour pairs[IMAGE_CLEAR][2] = {0};
        memset(wanted->made_for, 0, sizeof wanted->made_for);
        for (int i = 0; i < IMAGE_CLEAR; i++) {
            if (!image_uses(quad->image, i))
                continue;
            pairs[i][1] = scene_colour(scene, quad, i);
            pairs[i][0] = wanted->made_for[i] = i < colour_count ? made_for[i] : pairs[i][1];
        }
        wanted->colours = XXH3_64bits_withSeed(pairs, sizeof pairs, wanted->presence) | 1;
    }
}

static void discard_oldest(Tinted *tinted) {
    Kept *kept = (Kept *)tinted->shelf.oldest;
    shelf_remove(&tinted->shelf, &kept->item);
    image_release(kept->image);
    free(kept);
}

void tinted_begin_scene(Tinted *tinted) {
    pthread_mutex_lock(&tinted->lock);
    tinted->round++;
    while (tinted->shelf.bytes > BUDGET &&
           ((Kept *)tinted->shelf.oldest)->round + SCENES_KEPT < tinted->round)
        discard_oldest(tinted);
    pthread_mutex_unlock(&tinted->lock);
}

static const Image *look_up(Tinted *tinted, uint64_t key) {
    pthread_mutex_lock(&tinted->lock);
    Kept *kept = shelf_use(&tinted->shelf, key);
    if (kept)
        kept->round = tinted->round;
    const Image *image = kept ? image_retain(kept->image) : NULL;
    pthread_mutex_unlock(&tinted->lock);
    return image;
}

// Returns the image, which stays the caller's too; NULL if there is none or memory runs out.
static const Image *keep(Tinted *tinted, uint64_t key, const Image *image) {
    Kept *kept = image ? malloc(sizeof *kept) : NULL;
    pthread_mutex_lock(&tinted->lock);
    if (kept)
        *kept = (Kept){{.key = key, .bytes = sizeof *kept + sizeof *image + image_byte_size(image)},
                       image,
                       tinted->round};
    bool added = kept && shelf_add(&tinted->shelf, &kept->item);
    pthread_mutex_unlock(&tinted->lock);
    if (added)
        return image_retain(image);
    image_release(image);
    free(kept);
    return NULL;
}

static const Image *make_recoloured(Tinted *tinted, const Wanted *wanted, const Scene *scene,
                                    const Quad *quad) {
    uint64_t key = key_vary(~wanted->key, XXH3_64bits(wanted->made_for, sizeof wanted->made_for));
    const Image *mixes = look_up(tinted, key);
    const Image *original = mixes ? NULL : layout_original(&wanted->layout, quad->image);
    if (original)
        mixes = keep(tinted, key, recolour_analyse(wanted->art, original, wanted->made_for));
    image_release(original);
    Colour now[IMAGE_CLEAR];
    for (int i = 0; i < IMAGE_CLEAR; i++)
        now[i] = scene_colour(scene, quad, i);
    const Image *image =
        mixes ? recolour_apply(wanted->art, mixes, wanted->made_for, now, wanted->presence) : NULL;
    image_release(mixes);
    return image;
}

bool tinted_make(Tinted *tinted, const Wanted *wanted, const Scene *scene, const Quad *quad) {
    const Image *image = tinted_find(tinted, wanted);
    if (!image)
        image = keep(tinted, key_vary(wanted->key, wanted->colours),
                     quad->flags & QUAD_SILHOUETTE
                         ? recolour_silhouette(wanted->art, scene_colour(scene, quad, quad->ink))
                         : make_recoloured(tinted, wanted, scene, quad));
    image_release(image);
    return image != NULL;
}

const Image *tinted_find(Tinted *tinted, const Wanted *wanted) {
    return wanted->colours ? look_up(tinted, key_vary(wanted->key, wanted->colours))
                           : image_retain(wanted->art);
}

void tinted_free(Tinted *tinted) {
    while (tinted->shelf.oldest)
        discard_oldest(tinted);
    shelf_free(&tinted->shelf);
    pthread_mutex_destroy(&tinted->lock);
}
