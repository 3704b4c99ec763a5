#include "base/numbers.h"
#include "game/places.h"
#include "game/save_keeper.h"
#include "machine/saves.h"
#include "support/scratch.h"
#include "support/test.h"

#include <string.h>
#include <utime.h>

static Error error;

static json_t *with_files(const char *files) {
    json_t *saves = saves_create();
    assert_int_equal(json_object_set_new(saves, "files", json_loads(files, 0, NULL)), 0);
    return saves;
}

static SaveKeeper begin(const char *name) {
    SaveKeeper keeper = {0};
    snprintf(keeper.path, sizeof keeper.path, "%s", scratch_path(name));
    assert_true(keeper_begin(&keeper, saves_read(keeper.path, &error), true, &error));
    return keeper;
}

static void runs_that_write_different_files_are_merged(void **state) {
    (void)state;
    scratch_text("saves.json", "{\"burnish_saves\": 1, \"disks\": {}, \"files\": "
                               "{\"A\": \"01\", \"B\": \"02\", \"C\": \"03\"}}");
    SaveKeeper one = begin("saves.json"), other = begin("saves.json");
    assert_true(keeper_keep(
        &other, with_files("{\"A\": \"01\", \"B\": \"09\", \"C\": \"03\", \"D\": \"04\"}"), 0,
        &error));
    assert_true(keeper_keep(&one, with_files("{\"A\": \"05\", \"B\": \"02\"}"), 0, &error));
    json_t *kept = saves_read(one.path, &error),
           *wanted = with_files("{\"A\": \"05\", \"B\": \"09\", \"D\": \"04\"}");
    assert_true(json_equal(kept, wanted));
    json_decref(kept);
    json_decref(wanted);
    keeper_free(&one);
    keeper_free(&other);
}

static bool file_has(const char *path, const char *key, const json_t *value) {
    json_t *saves = saves_read(path, &error);
    bool has = json_equal(saves_file(saves, key), value);
    json_decref(saves);
    return has;
}

static bool is_somewhere(const char *path, const char *key, const json_t *value) {
    Buffer list = {0};
    assert_true(versions_list(path, &list, &error));
    bool found = file_has(path, key, value);
    for (int i = 0; !found && i < BUFFER_COUNT(list, Version); i++) {
        char file[PATH_MAX];
        assert_true(version_path(file, path, BUFFER_ITEMS(list, Version)[i], &error));
        found = file_has(file, key, value);
    }
    buffer_free(&list);
    return found;
}

// Copies of a game start, save and end in any order.
static void no_runs_last_save_is_lost(void **state) {
    (void)state;
    static const char *const keys[] = {"A", "B"};
    for (uint64_t round = 0; round < 10; round++) {
        char name[32];
        snprintf(name, sizeof name, "round%d.json", (int)round);
        uint64_t seed = round;
        SaveKeeper runs[3] = {begin(name), begin(name), begin(name)};
        json_t *latest[3][2] = {0}, *ended = json_array();
        for (int step = 1; step <= 25; step++) {
            int run = random_between(&seed, 0, 2), key = random_between(&seed, 0, 1);
            if (random_between(&seed, 0, 3) == 0) {
                for (key = 0; key < 2; key++)
                    json_array_append_new(ended, json_pack("[sO]", keys[key], latest[run][key]));
                latest[run][0] = latest[run][1] = NULL;
                keeper_free(&runs[run]);
                runs[run] = begin(name);
                continue;
            }
            json_t *now = json_deep_copy(runs[run].last), *files = json_object_get(now, "files");
            json_object_set_new(files, keys[key], json_sprintf("%02x", step));
            for (int i = 0; i < 2; i++)
                latest[run][i] =
                    latest[run][i] || i == key ? json_object_get(files, keys[i]) : NULL;
            assert_true(keeper_keep(&runs[run], now, step, &error));
        }
        for (int run = 0; run < 3; run++)
            for (int key = 0; key < 2; key++)
                json_array_append_new(ended, json_pack("[sO]", keys[key], latest[run][key]));
        assert_true(json_array_size(ended) > 3);
        for (size_t i = 0; i < json_array_size(ended); i++) {
            const json_t *pair = json_array_get(ended, i);
            assert_true(is_somewhere(runs[0].path, json_string_value(json_array_get(pair, 0)),
                                     json_array_get(pair, 1)));
        }
        json_decref(ended);
        for (int run = 0; run < 3; run++)
            keeper_free(&runs[run]);
    }
}

static void old_versions_are_thinned_to_one_a_day(void **state) {
    (void)state;
    enum { A_DAY = 10, WRITES = 81 };
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", scratch_path("thin.ckp"));
    for (int i = 0; i < WRITES; i++) {
        assert_true(
            versions_replace(path, &vouched_file, &(Buffer){(uint8_t *)&i, sizeof i}, &error));
        utime(path, &(struct utimbuf){.modtime = i / A_DAY * 86400 + i});
    }
    Buffer list = {0};
    assert_true(versions_list(path, &list, &error));
    assert_int_equal(BUFFER_COUNT(list, Version), 3 + VERSIONS_NEWEST_KEPT);
    for (int i = 0; i < 4; i++)
        assert_int_equal(BUFFER_ITEMS(list, Version)[i].number, 1 + i * A_DAY);
    assert_true(versions_restore(path, &vouched_file, 11, &error));
    assert_true(file_holds(path, &(int){10}, sizeof(int)));
    buffer_free(&list);
}

static bool note_offer(const char *path, void *offers) {
    buffer_append(offers, path, strlen(path));
    return false;
}

static void version_1_of_the_places_stays_readable(void **state) {
    (void)state;
    static const char stored[] = "burnish places 1\0A Game\0/one/a.gb\0/two/b.gb";
    setenv("XDG_DATA_HOME", scratch_path("."), true);
    assert_true(folder_make_for(scratch_path("burnish/places/f00d"), &(Error){0}));
    scratch_write("burnish/places/f00d", stored, sizeof stored);
    Buffer offers = {0};
    assert_false(places_try("f00d", 1, note_offer, &offers));
    assert_int_equal(offers.size, 18);
    assert_memory_equal(offers.bytes, "/two/b.gb/one/a.gb", 18);
    buffer_free(&offers);
    static const char *const names[] = {"a game", "B.GB", "F00D"};
    for (int i = 0; i < COUNT_OF(names); i++)
        assert_true(places_know_game(names[i]));
    assert_false(places_know_game("two"));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(runs_that_write_different_files_are_merged),
                                       cmocka_unit_test(no_runs_last_save_is_lost),
                                       cmocka_unit_test(old_versions_are_thinned_to_one_a_day),
                                       cmocka_unit_test(version_1_of_the_places_stays_readable)};
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
