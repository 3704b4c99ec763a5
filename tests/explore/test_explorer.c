#include "base/numbers.h"
#include "explore/corridor.h"
#include "support/test.h"
#include "tools/explore/clips.h"
#include "tools/explore/explorer.h"
#include "tools/explore/waymarks.h"

enum { BUDGET = 8000, SEEDS = 12 };

static const Quirks all_quirks[] = {{0},
                                    {.has_title = true},
                                    {.crashes = true},
                                    {.saves_scores = true},
                                    {.rooms_per_file = 25},
                                    {.has_no_hooks = true}};

static Journal search(Corridor *corridor, Quirks quirks, ExploreOptions options) {
    Journal journal = {0};
    Error error;
    corridor_open(corridor, quirks);
    options.vbl = 1;
    options.in_play = !quirks.has_title;
    assert_true(explore(&corridor->machine, &options, &journal, &error));
    return journal;
}

static int rooms_seen(Quirks quirks, uint64_t seed, bool at_random) {
    Corridor corridor;
    Journal journal =
        search(&corridor, quirks,
               (ExploreOptions){.budget = BUDGET, .seed = seed, .at_random = at_random});
    journal_free(&journal);
    int count = 0;
    for (int i = 0; i < CORRIDOR_IMAGES; i++)
        count += corridor.seen[i];
    return count;
}

static void it_gets_further_than_random_input(void **state) {
    (void)state;
    for (int i = 0; i < COUNT_OF(all_quirks); i++) {
        int explored = 0, at_random = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            explored += rooms_seen(all_quirks[i], seed, false);
            at_random += rooms_seen(all_quirks[i], seed, true);
        }
        assert_in_range(at_random, 10 * SEEDS, explored * 2 / 3);
    }
}

static void every_vbl_is_charged_and_the_budget_holds(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int round = 0; round < 200; round++) {
        Corridor corridor;
        ExploreOptions options = {
            .budget = random_between(&seed, 0, 2000), .seed = round, .at_random = round % 7 == 0};
        Journal journal = search(&corridor, all_quirks[round % COUNT_OF(all_quirks)], options);
        assert_int_equal(journal.spent, corridor.steps);
        assert_in_range(options.budget - journal.spent, 0, LEG_VBLS);
        journal_free(&journal);
    }
}

static uint32_t end_of_search(uint64_t seed) {
    Corridor corridor;
    Journal journal =
        search(&corridor, (Quirks){0}, (ExploreOptions){.budget = BUDGET, .seed = seed});
    journal_free(&journal);
    return corridor.world.walked;
}

static void a_seed_decides_the_search(void **state) {
    (void)state;
    assert_int_equal(end_of_search(5), end_of_search(5));
    assert_int_not_equal(end_of_search(5), end_of_search(6));
}

static void watch_clip(const Clip *clip, const Clip *first, Quirks quirks, bool *seen) {
    Corridor corridor;
    corridor_open(&corridor, quirks);
    assert_true(clip->fork <= clip->from && clip->from < clip->to && clip->fork < first->to);
    for (uint32_t vbl = 1; vbl < clip->to; vbl++) {
        Input input = input_script_at(&clip->inputs, vbl);
        Input on_trunk = input_script_at(&first->inputs, vbl);
        assert_true(vbl >= clip->fork || input_equal(&input, &on_trunk));
        corridor.machine.step(&corridor.machine, &input, false, &(MachineOutput){0}, NULL);
        if (vbl >= clip->from && corridor.shown >= 0)
            seen[corridor.shown] = true;
    }
}

static void the_clips_show_every_image_again(void **state) {
    (void)state;
    int branches = 0;
    for (int round = 0; round < 100; round++) {
        Quirks quirks = all_quirks[round % (COUNT_OF(all_quirks) - 1)];
        Corridor corridor;
        Journal journal =
            search(&corridor, quirks, (ExploreOptions){.budget = 3000, .seed = round});
        Buffer list = {0};
        assert_true(clips_choose(&journal, &list));
        const Clip *clips = BUFFER_ITEMS(list, Clip);
        bool seen[CORRIDOR_IMAGES] = {false};
        for (int i = 0; i < BUFFER_COUNT(list, Clip); i++)
            watch_clip(&clips[i], clips, quirks, seen);
        // The images are the rooms, in order.
        for (int room = 0; room < sightings_count(&journal.images); room++)
            assert_true(seen[room]);
        branches += BUFFER_COUNT(list, Clip) - 1;
        clips_free(&list);
        journal_free(&journal);
    }
    assert_true(branches > 0);
}

static void play(Journal *journal, uint64_t key) {
    assert_true(journal_add_leg(journal, (Hands){0}));
    assert_true(journal_note(journal, &journal->images, key));
}

static void a_branch_is_kept_only_for_what_no_other_shows(void **state) {
    (void)state;
    Journal journal = {0};
    assert_true(journal_begin(&journal, 100));
    play(&journal, 1);
    play(&journal, 2); // seen again below
    journal_go_back(&journal, 1);
    play(&journal, 1);
    play(&journal, 3); // only here
    play(&journal, 1);
    journal_go_back(&journal, 1);
    for (int key = 4; key < 8; key++)
        play(&journal, key == 5 ? 2 : key);
    play(&journal, 1);
    Buffer list = {0};
    assert_true(clips_choose(&journal, &list));
    const Clip *clips = BUFFER_ITEMS(list, Clip);
    assert_int_equal(BUFFER_COUNT(list, Clip), 2);
    assert_int_equal(clips[0].from, 100);
    assert_int_equal(clips[0].to, 100 + 5 * LEG_VBLS + LOOKAHEAD_VBLS);
    assert_int_equal(clips[1].fork, 100 + LEG_VBLS);
    assert_int_equal(clips[1].from, 100 + 2 * LEG_VBLS);
    assert_int_equal(clips[1].to, 100 + 3 * LEG_VBLS + LOOKAHEAD_VBLS);
    clips_free(&list);
    journal_free(&journal);
}

static void without_hooks_it_counts_cells_and_leaves_one_clip(void **state) {
    (void)state;
    Corridor corridor;
    Journal journal =
        search(&corridor, (Quirks){.has_no_hooks = true}, (ExploreOptions){.budget = BUDGET});
    Buffer clips = {0};
    assert_true(clips_choose(&journal, &clips));
    assert_int_equal(sightings_count(&journal.images), 0);
    assert_in_range(sightings_count(&journal.cells), 100, BUDGET / LEG_VBLS);
    assert_int_equal(BUFFER_COUNT(clips, Clip), 1);
    clips_free(&clips);
    journal_free(&journal);
}

static bool until_half(void *context, const char *stage, int done, int total, Error *error) {
    (void)context, (void)stage, (void)error;
    return done < total / 2;
}

static void it_stops_when_asked_and_refuses_too_long_a_search(void **state) {
    (void)state;
    Corridor corridor;
    Journal journal =
        search(&corridor, (Quirks){0},
               (ExploreOptions){.budget = BUDGET, .listener = &(Listener){until_half}});
    assert_in_range(journal.spent, BUDGET / 2, BUDGET / 2 + 4 * LEG_VBLS);
    journal_free(&journal);
    Error error;
    assert_false(explore(&corridor.machine, &(ExploreOptions){.budget = EXPLORE_MAX_VBLS + 1},
                         &(Journal){0}, &error));
    assert_int_equal(error.code, ERROR_LIMIT);
}

static void waymarks_thin_out_with_distance(void **state) {
    (void)state;
    enum { TIP = 5000 };
    Corridor corridor;
    Waymarks waymarks;
    corridor_open(&corridor, (Quirks){0});
    waymarks_clear(&waymarks);
    for (int depth = 0; depth <= TIP; depth++) {
        corridor.world.walked = depth;
        assert_true(waymarks_add(&waymarks, &corridor.machine, depth, NULL));
    }
    for (int back = 0; back <= TIP; back++) {
        const Waymark *mark = waymarks_find(&waymarks, TIP - back);
        assert_in_range(TIP - mark->depth, back, back + back / 2);
        assert_true(waymarks_return(&waymarks, &corridor.machine, mark, NULL));
        assert_int_equal(corridor.world.walked, mark->depth);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_gets_further_than_random_input),
        cmocka_unit_test(every_vbl_is_charged_and_the_budget_holds),
        cmocka_unit_test(a_seed_decides_the_search),
        cmocka_unit_test(the_clips_show_every_image_again),
        cmocka_unit_test(a_branch_is_kept_only_for_what_no_other_shows),
        cmocka_unit_test(without_hooks_it_counts_cells_and_leaves_one_clip),
        cmocka_unit_test(it_stops_when_asked_and_refuses_too_long_a_search),
        cmocka_unit_test(waymarks_thin_out_with_distance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
