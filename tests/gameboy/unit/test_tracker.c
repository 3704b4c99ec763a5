#include "machine/gameboy/tracker.h"
#include "support/test.h"

#include <string.h>

typedef struct {
    Tracker tracker;
    Sprite sprites[MOST_SPRITES];
    int count;
} Stage;

// Solid, and different for each `art`. Returns its number.
static int put(Stage *stage, int x, int y, int art) {
    Sprite *sprite = &stage->sprites[stage->count];
    *sprite = (Sprite){{x, y}, (uint8_t)stage->count, TILE};
    memset(sprite->pixels, FIRST_SPRITE_INDEX + 1, sizeof sprite->pixels);
    sprite->pixels[1][1] = (uint8_t)art;
    return stage->count++;
}

// Two sprites by two, with four arts from `art` on. Returns the first one's number.
static int put_block(Stage *stage, int x, int y, int art) {
    for (int i = 0; i < 4; i++)
        put(stage, x + i % 2 * TILE, y + i / 2 * TILE, art + i);
    return stage->count - 4;
}

static bool show(Stage *stage) {
    int count = stage->count;
    stage->count = 0;
    return tracker_follow(&stage->tracker, stage->sprites, count);
}

static const Figure *figure_of(const Stage *stage, int sprite) {
    return &stage->tracker.figures[stage->tracker.pieces[sprite].figure];
}

static uint64_t id_of_block(const Stage *stage, int first) {
    for (int i = 1; i < 4; i++)
        assert_ptr_equal(figure_of(stage, first + i), figure_of(stage, first));
    return figure_of(stage, first)->id;
}

static void shuffle_slots(Stage *stage, uint64_t *seed) {
    for (int i = stage->count - 1; i > 0; i--) {
        Sprite *other = &stage->sprites[random_between(seed, 0, i)];
        uint8_t slot = other->slot;
        other->slot = stage->sprites[i].slot;
        stage->sprites[i].slot = slot;
    }
}

// Each has a lane, and wanders and animates in it.
static void figures_outlast_shuffled_slots_and_animation(void **state) {
    (void)state;
    enum { LANES = 4 };
    for (uint64_t round = 0; round < 20; round++) {
        Stage stage = {0};
        uint64_t seed = round, ids[LANES];
        int x[LANES] = {40, 60, 80, 100}, step[LANES];
        for (int frame = 0; frame < 60; frame++) {
            for (int i = 0; i < LANES; i++) {
                x[i] += step[i] = frame ? random_between(&seed, -2, 2) : 0;
                put_block(&stage, x[i], 32 * i, 4 * random_between(&seed, 0, 1));
            }
            shuffle_slots(&stage, &seed);
            show(&stage);
            for (int i = 0; i < LANES; i++) {
                assert_int_equal(figure_of(&stage, 4 * i)->step.x, step[i]);
                assert_int_equal(figure_of(&stage, 4 * i)->step.y, 0);
                if (frame)
                    assert_int_equal(id_of_block(&stage, 4 * i), ids[i]);
                ids[i] = id_of_block(&stage, 4 * i);
            }
        }
    }
}

static void twins_that_cross_stay_themselves(void **state) {
    (void)state;
    Stage stage = {0};
    uint64_t seed = 1, left = 0, right = 0;
    for (int frame = 0; frame < 50; frame++) {
        put_block(&stage, 20 + 2 * frame, 50, 0);
        put_block(&stage, 120 - 2 * frame, 50, 0);
        shuffle_slots(&stage, &seed);
        show(&stage);
        left = left ? left : id_of_block(&stage, 0);
        right = right ? right : id_of_block(&stage, 4);
        assert_int_not_equal(left, right);
        // Where they coincide, either is either.
        if (frame == 25)
            continue;
        assert_int_equal(id_of_block(&stage, 0), left);
        assert_int_equal(id_of_block(&stage, 4), right);
    }
}

static void figures_shown_in_turns_do_not_swap(void **state) {
    (void)state;
    // Twins so close that the first turn looks like a step need one more to come apart.
    for (int apart = 10; apart <= 55; apart += 15) {
        Stage stage = {0};
        uint64_t ids[2] = {0};
        for (int frame = 0; frame < 20; frame++) {
            int turn = frame % 2;
            put(&stage, 20 + frame + turn * apart, 50, 0);
            show(&stage);
            if (frame >= (apart > 40 ? 2 : 4)) {
                assert_int_equal(figure_of(&stage, 0)->id, ids[turn]);
                assert_int_not_equal(ids[0], ids[1]);
                assert_int_equal(figure_of(&stage, 0)->step.x, 1);
            }
            ids[turn] = figure_of(&stage, 0)->id;
        }
    }
}

static void a_head_may_bob_but_a_shot_leaves(void **state) {
    (void)state;
    Stage stage = {0};
    for (int frame = 0; frame < 20; frame++) {
        int body = put_block(&stage, 20 + frame, 50, 0);
        int head = put(&stage, 20 + frame, 42 + frame % 2, 8);
        int shot = frame >= 10 ? put(&stage, 36 + frame + 2 * (frame - 10), 50, 9) : 0;
        show(&stage);
        assert_int_equal(figure_of(&stage, head)->id, id_of_block(&stage, body));
        if (frame > 10) {
            assert_int_not_equal(figure_of(&stage, shot)->id, id_of_block(&stage, body));
            assert_int_equal(figure_of(&stage, shot)->step.x, 3);
        }
    }
}

static void a_new_pose_is_one_figure_wherever_its_old_pieces_lie(void **state) {
    (void)state;
    Stage stage = {0};
    for (int i = 0; i < 4; i++)
        put(&stage, 8 + i * TILE, 120, i);
    show(&stage);
    put_block(&stage, 8, 112, 3);
    show(&stage);
    id_of_block(&stage, 0);
}

static void what_meets_and_goes_on_together_becomes_one(void **state) {
    (void)state;
    Stage stage = {0};
    uint64_t first = 0;
    for (int frame = 0; frame < 20; frame++) {
        put(&stage, 20 + frame, 50, 0);
        put(&stage, 100, 100, 1);
        put(&stage, frame < 10 ? 48 - frame : 28 + frame, 50, 2);
        show(&stage);
        first = first ? first : figure_of(&stage, 0)->id;
        assert_int_equal(figure_of(&stage, 0)->id, first);
        if (frame <= 10 || frame > 14)
            assert_int_equal(figure_of(&stage, 2)->id == first, frame > 14);
    }
}

static void only_a_step_on_the_screen_is_a_move(void **state) {
    (void)state;
    Stage stage = {0};
    for (int frame = 0; frame < 12; frame++) {
        put_block(&stage, 20 + frame / 3 * 2, 50, 4 * frame);
        put(&stage, 170 + frame, 50, 99);
        assert_int_equal(show(&stage), frame && frame % 3 == 0);
    }
}

static void any_jumble_of_sprites_gets_figures_with_distinct_identities(void **state) {
    (void)state;
    Stage stage = {0};
    uint64_t seed = 5;
    for (int frame = 0; frame < 40; frame++) {
        int count = random_between(&seed, 0, MOST_SPRITES), side = random_between(&seed, 10, 200);
        for (int i = 0; i < count; i++)
            put(&stage, random_between(&seed, 0, side), random_between(&seed, 0, side),
                random_between(&seed, 0, 3));
        show(&stage);
        const Tracker *tracker = &stage.tracker;
        for (int i = 0; i < tracker->piece_count; i++)
            assert_in_range(tracker->pieces[i].figure, 0, tracker->figure_count - 1);
        for (int i = 0; i < tracker->figure_count; i++)
            for (int other = 0; other < i; other++)
                assert_int_not_equal(tracker->figures[i].id, tracker->figures[other].id);
    }
}

// Its head keeps its art and sinks, and its legs go.
static void a_figure_that_ducks_stays_on_its_feet(void **state) {
    (void)state;
    Stage stage = {0};
    int floor = 0;
    for (int frame = 0; frame < 24; frame++) {
        bool ducks = frame / 3 % 2;
        put(&stage, frame, ducks ? 48 : 40, 1);
        put(&stage, frame, 56, ducks ? 2 : 3);
        if (!ducks)
            put(&stage, frame, 48, 4);
        show(&stage);
        floor = frame ? floor : figure_of(&stage, 0)->anchor.y;
        assert_int_equal(figure_of(&stage, 0)->anchor.y, floor);
    }
}

// Two eyes take turns with a whole face, whose sprites lie on other lines. It may have slid in.
static void a_talking_portrait_stands_still(void **state) {
    (void)state;
    for (int speed = 0; speed <= 4; speed += 4) {
        Stage stage = {0};
        for (int frame = -4; frame < 12; frame++) {
            int top = 48 + speed * (frame < 0 ? frame : 0);
            if (frame > 0 && frame % 2) {
                put(&stage, 64, top + 4, 1);
                put(&stage, 88, top + 4, 2);
            } else {
                for (int i = 0; i < 16; i++)
                    put(&stage, 64 + i % 4 * TILE, top + i / 4 * TILE, 10 + i);
                for (int i = 0; i < 4; i++)
                    memset(stage.sprites[i].pixels, IMAGE_CLEAR, (size_t)4 * TILE);
            }
            int count = stage.count;
            show(&stage);
            for (int i = 0; frame > 0 && i < count; i++)
                assert_int_equal(figure_of(&stage, i)->step.y, 0);
        }
    }
}

static void the_digits_of_a_score_keep_their_places(void **state) {
    (void)state;
    for (int pitch = 8; pitch <= 14; pitch++) {
        Stage stage = {0};
        for (int frame = 0; frame < 3 * 130; frame++) {
            for (int place = 0, score = frame / 3; place < 3; place++, score /= 10)
                put(&stage, 60 - place * pitch, 8, 10 + score % 10);
            assert_false(show(&stage));
        }
    }
}

static void a_shot_is_followed_from_its_first_step(void **state) {
    (void)state;
    for (int speed = 4; speed <= 36; speed += 8) {
        Stage stage = {0};
        uint64_t id = 0;
        for (int frame = 0; frame < 4; frame++) {
            put(&stage, frame * speed, 20, 1);
            put(&stage, frame * 3, 70, 1);
            show(&stage);
            id = frame ? id : figure_of(&stage, 0)->id;
            assert_int_equal(figure_of(&stage, 0)->id, id);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(figures_outlast_shuffled_slots_and_animation),
        cmocka_unit_test(a_figure_that_ducks_stays_on_its_feet),
        cmocka_unit_test(a_talking_portrait_stands_still),
        cmocka_unit_test(the_digits_of_a_score_keep_their_places),
        cmocka_unit_test(a_shot_is_followed_from_its_first_step),
        cmocka_unit_test(twins_that_cross_stay_themselves),
        cmocka_unit_test(figures_shown_in_turns_do_not_swap),
        cmocka_unit_test(a_head_may_bob_but_a_shot_leaves),
        cmocka_unit_test(a_new_pose_is_one_figure_wherever_its_old_pieces_lie),
        cmocka_unit_test(what_meets_and_goes_on_together_becomes_one),
        cmocka_unit_test(only_a_step_on_the_screen_is_a_move),
        cmocka_unit_test(any_jumble_of_sprites_gets_figures_with_distinct_identities)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
