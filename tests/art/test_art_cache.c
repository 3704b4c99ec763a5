#include "art/art_cache.h"
#include "art/colour.h"
#include "art/sample_art.h"
#include "base/numbers.h"
#include "support/test.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { SCALE = 4, MAX_QUADS = 24, SMALL_BUDGET = 1 << 20 };

// A cache, and a scene that owns its images.
typedef struct {
    ArtCache *cache;
    Colour palette[SAMPLE_COLOURS];
    Quad quads[MAX_QUADS];
    Scene scene;
    uint64_t seed;
} Stand;

static int set_up(void **state) {
    Stand *stand = calloc(1, sizeof *stand);
    if (!stand)
        return -1;
    stand->cache = art_cache_create(SMALL_BUDGET, &(Error){0});
    memcpy(stand->palette, sample_palette, sizeof sample_palette);
    stand->scene = (Scene){320, 200, 0, stand->palette, SAMPLE_COLOURS, stand->quads, 0};
    *state = stand;
    return 0;
}

static void remove_quads(Stand *stand) {
    while (stand->scene.quad_count)
        image_release(stand->quads[--stand->scene.quad_count].image);
}

static int tear_down(void **state) {
    Stand *stand = *state;
    remove_quads(stand);
    art_cache_destroy(stand->cache);
    free(stand);
    return 0;
}

static Quad *add_quad(Stand *stand, const Image *image) {
    Quad *quad = &stand->quads[stand->scene.quad_count++];
    *quad = quad_at(image, 0, 0);
    return quad;
}

static Art find(ArtCache *cache, const Scene *scene, int index, ArtKind kind) {
    const Quad *quad = &scene->quads[index];
    ArtRequest request = {kind, quad->size.x * SCALE, quad->size.y * SCALE, SCALE};
    Art art;
    assert_true(art_cache_find(cache, scene, quad, &request, &art, &(Error){0}));
    return art;
}

// Prepares the scene, asks for all its HD art, and returns the first quad's.
static Art show(ArtCache *cache, const Scene *scene) {
    assert_true(art_cache_prepare(cache, scene, &(Error){0}));
    art_cache_begin_picture(cache);
    for (int i = 1; i < scene->quad_count; i++)
        find(cache, scene, i, ART_HD);
    return find(cache, scene, 0, ART_HD);
}

static void set_brightness(Stand *stand, int level, int levels) {
    for (int i = 0; i < SAMPLE_COLOURS; i++)
        stand->palette[i] = 0xff000000 | colour_fade(sample_palette[i], 255 * level / levels);
}

static void assert_as_if_first_seen_now(const Stand *stand, const Art *art) {
    ArtCache *fresh = art_cache_create(ART_DEFAULT_BUDGET, &(Error){0});
    Art expected = show(fresh, &stand->scene);
    assert_int_equal(bitmap_difference(&art->bitmap, &expected.bitmap), 0);
    art_cache_destroy(fresh);
}

static void shows_the_original_until_prepared(void **state) {
    Stand *stand = *state;
    add_quad(stand, image_of_shapes(&stand->seed, 16, 16, false));
    art_cache_begin_picture(stand->cache);
    assert_int_equal(find(stand->cache, &stand->scene, 0, ART_HD).bitmap.width, 16);
    assert_int_equal(show(stand->cache, &stand->scene).bitmap.width, 16 * SCALE);
    assert_int_equal(find(stand->cache, &stand->scene, 0, ART_ORIGINAL).bitmap.width, 16);
    ArtCounters counters = art_cache_counters(stand->cache);
    assert_int_equal(counters.upscales, 1);
    assert_int_equal(counters.paintings, 2);
}

static void a_changed_entry_recolours_only_its_users(void **state) {
    Stand *stand = *state;
    add_quad(stand, image_from_text(3, "12..21"));
    add_quad(stand, image_from_text(3, "13..31"));
    show(stand->cache, &stand->scene);
    ArtCounters before = art_cache_counters(stand->cache);
    for (int vbl = 1; vbl <= 100; vbl++) {
        stand->palette[2] = sample_palette[2] + vbl;
        Art art = show(stand->cache, &stand->scene);
        assert_int_equal(bitmap_row(&art.bitmap, SCALE / 2)[SCALE * 3 / 2], stand->palette[2]);
    }
    ArtCounters after = art_cache_counters(stand->cache);
    assert_int_equal(after.upscales, before.upscales);
    assert_int_equal(after.recolours, 100);
    assert_int_equal(after.bytes, before.bytes);
}

static void a_fade_in_leaves_no_poor_edges(void **state) {
    Stand *stand = *state;
    const struct {
        int levels, vbls_each;
    } fades[] = {{1, 1}, {7, 1}, {7, 6}, {7, 25}, {64, 1}};
    for (int i = 0; i < COUNT_OF(fades); i++) {
        remove_quads(stand);
        add_quad(stand, image_of_shapes(&stand->seed, 32, 32, true));
        uint64_t before = art_cache_counters(stand->cache).upscales;
        Art art;
        int vbl = 0;
        do {
            set_brightness(stand, min_int(vbl / fades[i].vbls_each, fades[i].levels),
                           fades[i].levels);
            art = show(stand->cache, &stand->scene);
        } while (++vbl < 400);
        assert_as_if_first_seen_now(stand, &art);
        assert_in_range(art_cache_counters(stand->cache).upscales - before, 2, 7);
    }
}

static void lettering_in_a_fade_is_no_dither(void **state) {
    Stand *stand = *state;
    add_quad(stand, image_from_text(7, "0000000"
                                       "0100010"
                                       "0010100"
                                       "0001000"
                                       "0010100"
                                       "0100010"
                                       "0000000"));
    stand->palette[0] = 0xff000000;
    stand->palette[1] = 0xff181818;
    stand->scene.used[0] = 3;
    Art art = show(stand->cache, &stand->scene);
    assert_int_equal(bitmap_row(&art.bitmap, 3 * SCALE + 2)[3 * SCALE + 2], stand->palette[1]);
    assert_int_equal(bitmap_row(&art.bitmap, 2 * SCALE + 1)[3 * SCALE + 2], stand->palette[0]);
}

static void a_passing_palette_leaves_no_poor_edges(void **state) {
    Stand *stand = *state;
    add_quad(stand, image_of_shapes(&stand->seed, 64, 64, true));
    for (int i = 0; i < SAMPLE_COLOURS; i++)
        stand->palette[i] = sample_palette[SAMPLE_COLOURS - 1 - i];
    Art art = show(stand->cache, &stand->scene);
    set_brightness(stand, 1, 1);
    for (int vbl = 0; vbl < 50; vbl++)
        art = show(stand->cache, &stand->scene);
    assert_as_if_first_seen_now(stand, &art);
    assert_int_equal(art_cache_counters(stand->cache).upscales, 2);
}

static void later_fades_never_upscale(void **state) {
    Stand *stand = *state;
    add_quad(stand, image_of_shapes(&stand->seed, 32, 32, false));
    for (int vbl = 0; vbl <= 320; vbl++) {
        set_brightness(stand, abs(vbl % 32 - 16), 16);
        show(stand->cache, &stand->scene);
    }
    assert_int_equal(art_cache_counters(stand->cache).upscales, 1);
    assert_int_equal(art_cache_counters(stand->cache).paintings, 1);
}

static void only_a_star_loses_its_opaque_corners(void **state) {
    Stand *stand = *state;
    add_quad(stand, image_from_text(1, "1"));
    add_quad(stand, image_from_text(1, "1"))->motion = CLASS_STAR;
    Art block = show(stand->cache, &stand->scene);
    Art star = find(stand->cache, &stand->scene, 1, ART_HD);
    assert_true(block.opaque && colour_is_opaque(block.bitmap.pixels[0]));
    assert_false(star.opaque || colour_is_opaque(star.bitmap.pixels[0]));
}

static void a_silhouette_is_the_same_shape_in_ink(void **state) {
    Stand *stand = *state;
    const Image *image = image_of_shapes(&stand->seed, 16, 16, false);
    add_quad(stand, image);
    Quad *flash = add_quad(stand, image_retain(image));
    flash->flags = QUAD_SILHOUETTE;
    flash->ink = 2;
    Bitmap plain = show(stand->cache, &stand->scene).bitmap;
    Bitmap inked = find(stand->cache, &stand->scene, 1, ART_HD).bitmap;
    for (int i = 0; i < plain.width * plain.height; i++)
        assert_int_equal(inked.pixels[i], colour_fade(sample_palette[2], plain.pixels[i] >> 24));
    assert_int_equal(art_cache_counters(stand->cache).upscales, 1);
}

static void churn_stays_in_budget_and_spares_what_is_used(void **state) {
    Stand *stand = *state;
    enum { SCENES = 200, CHANGING = 3 };
    const Image *kept = image_of_shapes(&stand->seed, 32, 32, true);
    for (int scene = 0; scene < SCENES; scene++) {
        remove_quads(stand);
        add_quad(stand, image_retain(kept));
        for (int i = 0; i < CHANGING; i++)
            add_quad(stand, image_of_shapes(&stand->seed, 32, 32, true));
        show(stand->cache, &stand->scene);
        assert_in_range(art_cache_counters(stand->cache).bytes, 1, SMALL_BUDGET);
    }
    assert_int_equal(art_cache_counters(stand->cache).upscales, 1 + SCENES * CHANGING);
    assert_int_equal(art_cache_counters(stand->cache).paintings, 1 + SCENES * CHANGING);
    image_release(kept);
}

static void images_that_pass_by_take_little_room_and_drive_out_no_others(void **state) {
    Stand *stand = *state;
    const Image *kept = image_of_shapes(&stand->seed, 32, 32, true);
    add_quad(stand, image_retain(kept));
    for (int scene = 0; scene < ART_LASTING; scene++)
        show(stand->cache, &stand->scene);
    for (int scene = 0; scene < 20; scene++) {
        remove_quads(stand);
        add_quad(stand, image_of_shapes(&stand->seed, 32, 32, true));
        show(stand->cache, &stand->scene);
    }
    assert_in_range(art_cache_counters(stand->cache).bytes, 1, SMALL_BUDGET / 2);
    remove_quads(stand);
    add_quad(stand, kept);
    show(stand->cache, &stand->scene);
    assert_int_equal(art_cache_counters(stand->cache).paintings, 1 + 20);
}

static void art_that_has_long_been_idle_is_let_go(void **state) {
    Stand *stand = *state;
    add_quad(stand, image_of_shapes(&stand->seed, 8, 8, true));
    show(stand->cache, &stand->scene);
    size_t one = art_cache_counters(stand->cache).bytes;
    add_quad(stand, image_of_shapes(&stand->seed, 8, 8, true));
    show(stand->cache, &stand->scene);
    size_t both = art_cache_counters(stand->cache).bytes;
    assert_true(both > one);
    image_release(stand->quads[--stand->scene.quad_count].image);
    for (int i = 0; i < ART_LONGEST_IDLE; i++)
        show(stand->cache, &stand->scene);
    assert_int_equal(art_cache_counters(stand->cache).bytes, both);
    show(stand->cache, &stand->scene);
    ArtCounters counters = art_cache_counters(stand->cache);
    assert_true(counters.bytes == one && counters.upscales == 2 && counters.paintings == 2);
}

static void a_picture_over_budget_is_kept_whole(void **state) {
    Stand *stand = *state;
    for (int i = 0; i < MAX_QUADS; i++)
        add_quad(stand, image_of_shapes(&stand->seed, 64, 64, true));
    for (int picture = 0; picture < 10; picture++) {
        Art art = show(stand->cache, &stand->scene);
        assert_as_if_first_seen_now(stand, &art);
    }
    ArtCounters counters = art_cache_counters(stand->cache);
    assert_true(counters.bytes > SMALL_BUDGET);
    assert_int_equal(counters.upscales, MAX_QUADS);
    assert_int_equal(counters.paintings, MAX_QUADS);

    remove_quads(stand);
    add_quad(stand, image_from_text(1, "1"));
    for (int picture = 0; picture < 10; picture++)
        show(stand->cache, &stand->scene);
    assert_in_range(art_cache_counters(stand->cache).bytes, 1, SMALL_BUDGET);
}

static void an_image_too_large_to_upscale_stays_original(void **state) {
    Stand *stand = *state;
    add_quad(stand, image_of_shapes(&stand->seed, IMAGE_MAX_SIDE, 2, true));
    assert_int_equal(show(stand->cache, &stand->scene).bitmap.width, IMAGE_MAX_SIDE);
}

typedef struct {
    Stand *stand;
    atomic_bool done, failed;
} Race;

// Floods the cache with new images, while the shared ones fade in.
static void *prepare_scenes(void *argument) {
    Race *race = argument;
    Stand *own = race->stand;
    for (int round = 0; round < 600; round++) {
        set_brightness(own, round % 64, 63);
        Quad *last = &own->quads[own->scene.quad_count - 1];
        image_release(last->image);
        last->image = image_of_shapes(&own->seed, 32, 32, true);
        if (!art_cache_prepare(own->cache, &own->scene, &(Error){0}))
            race->failed = true;
    }
    race->done = true;
    return NULL;
}

static void one_thread_prepares_while_another_draws(void **state) {
    Stand *stand = *state;
    enum { SHARED = 6 };
    for (int i = 0; i <= SHARED; i++)
        add_quad(stand, image_of_shapes(&stand->seed, 32, 32, true));
    Scene drawn = {320, 200, 0, sample_palette, SAMPLE_COLOURS, stand->quads, SHARED};
    Race race = {.stand = stand};
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, prepare_scenes, &race), 0);
    bool upscaled[SHARED] = {false}, fell_back = false;
    for (bool last = false; !last;) {
        last = race.done;
        art_cache_begin_picture(stand->cache);
        for (int i = 0; i < SHARED; i++) {
            bool smooth = find(stand->cache, &drawn, i, ART_HD).smooth;
            fell_back |= upscaled[i] && !smooth;
            upscaled[i] = smooth;
        }
        art_cache_counters(stand->cache);
    }
    pthread_join(thread, NULL);
    assert_false(race.failed || fell_back);
    for (int i = 0; i < SHARED; i++)
        assert_true(upscaled[i]);
}

#define ON_STAND(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_STAND(shows_the_original_until_prepared),
        ON_STAND(a_changed_entry_recolours_only_its_users),
        ON_STAND(a_fade_in_leaves_no_poor_edges),
        ON_STAND(lettering_in_a_fade_is_no_dither),
        ON_STAND(a_passing_palette_leaves_no_poor_edges),
        ON_STAND(later_fades_never_upscale),
        ON_STAND(only_a_star_loses_its_opaque_corners),
        ON_STAND(a_silhouette_is_the_same_shape_in_ink),
        ON_STAND(churn_stays_in_budget_and_spares_what_is_used),
        ON_STAND(images_that_pass_by_take_little_room_and_drive_out_no_others),
        ON_STAND(art_that_has_long_been_idle_is_let_go),
        ON_STAND(a_picture_over_budget_is_kept_whole),
        ON_STAND(an_image_too_large_to_upscale_stays_original),
        ON_STAND(one_thread_prepares_while_another_draws),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
