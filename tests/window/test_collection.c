// The library and the choices, as they are stored, and the search of folders.
#include "base/numbers.h"

#include "base/clock.h"
#include "base/folders.h"
#include "cli/settings.h"
#include "collection/library.h"
#include "collection/scanner.h"
#include "machine/gameboy/gameboy.h"
#include "presenter/presenter.h"
#include "support/quiet.h"
#include "support/scratch.h"
#include "support/test.h"

#include <sys/stat.h>

static Error error;

static void install(const char *fixture, const char *name) {
    char path[PATH_MAX];
    MUST(user_path(path, name, &error) && folder_make_for(path, &error) &&
         output_remove(path, &error) &&
         output_copy(phrase_of(FIXTURES "/%s", fixture).text, path, &error));
}

static void a_library_of_version_1_means_what_it_did(void **state) {
    (void)state;
    Store library;
    install("library1.json", "library.json");
    MUST(library_open(&library, true, &error));
    g_auto(GStrv) folders = library_folders(&library);
    g_autoptr(GPtrArray) recent = library_recent(&library);
    const RecentGame *own = recent->pdata[0], *quest = recent->pdata[1];
    assert_true(g_strv_length(folders) == 1 && recent->len == 2 && !own->path);
    assert_string_equal(folders[0], "/games/caf\xe9");
    assert_string_equal(quest->path, "/games/Quest 1.nes");
    assert_string_equal(quest->core, "/cores/toy_libretro.so");
    store_close(&library);
}

static Action bound_to(const Preferences *preferences, const char *game, const char *key) {
    Bindings bindings =
        preferences_keys(preferences, game, context_of(gameboy_kind.controls), false);
    Triggers triggers;
    MUST(triggers_parse(&triggers, key, &error));
    return bindings_find(&bindings, triggers.items[0]);
}

static void choices_of_version_1_mean_what_they_did(void **state) {
    (void)state;
    Settings settings;
    install("choices1.json", "choices.json");
    MUST(settings_load(&settings, "none", &error));
    Preferences preferences = settings_preferences(&settings, &default_options);
    MUST(choices_open(&preferences.choices, true, &error));
    assert_int_equal(preference_get(&preferences, "Gatecrash", PREFER_VOLUME), 40);
    assert_int_equal(preference_get(&preferences, "Gatecrash", PREFER_ART), LOOK_ORIGINAL);
    assert_int_equal(preference_get(&preferences, "other", PREFER_ART), LOOK_HD);
    assert_int_equal(preference_get(&preferences, NULL, PREFER_MOTION), MOTION_LOOKAHEAD);
    g_autofree char *firmware = preferences_firmware(&preferences);
    assert_string_equal(firmware, "/roms/tos.img");
    assert_int_equal(bound_to(&preferences, NULL, "R"), ACTION_A);
    assert_int_equal(bound_to(&preferences, NULL, "X"), ACTION_NONE);
    assert_int_equal(bound_to(&preferences, NULL, "pad:a"), ACTION_A);
    assert_int_equal(bound_to(&preferences, NULL, "pad:back+y"), ACTION_UNDO);
    assert_int_equal(bound_to(&preferences, "Gatecrash", "R"), ACTION_B);
    MUST(preferences_forget_keys(&preferences, "Gatecrash", false,
                                 context_of(gameboy_kind.controls), &error));
    assert_int_equal(bound_to(&preferences, "Gatecrash", "R"), ACTION_ART);
    store_close(&preferences.choices);
    settings_free(&settings);
}

static void two_windows_lose_nothing_of_each_other(void **state) {
    (void)state;
    Store windows[2], later;
    install("library1.json", "library.json");
    MUST(library_open(&windows[0], true, &error) && library_open(&windows[1], true, &error));
    for (int i = 0; i < 2 * MOST_RECENT; i++) {
        LiveFacts game = {.name = "game.gb"};
        snprintf(game.key, sizeof game.key, "%d", i);
        MUST(library_note_played(&windows[i % 2], &game, "/game.gb", &error));
    }
    MUST(library_open(&later, true, &error));
    g_autoptr(GPtrArray) recent = library_recent(&later);
    assert_int_equal(recent->len, MOST_RECENT);
    for (int i = 0; i < MOST_RECENT; i++)
        assert_string_equal(((RecentGame *)recent->pdata[i])->key,
                            i < MOST_RECENT - 1 ? phrase_of("%d", 2 * MOST_RECENT - 1 - i).text
                                                : OWN_GAME);
    store_close(&windows[0]);
    store_close(&windows[1]);
    store_close(&later);
}

static void games_are_listed_once_in_the_order_that_people_use(void **state) {
    (void)state;
    static const char *const files[] = {"zed.GB",   "in/Élan 10.nes", "in/elan 9.st.gz",
                                        "notes.gz", "README.md",      ".old.gb"},
                             *const titles[] = {"elan 9.st", "Élan 10", "zed"};
    assert_int_equal(mkdir(scratch_path("in"), 0700), 0);
    for (int i = 0; i < COUNT_OF(files); i++)
        scratch_text(files[i], "text");
    Scanner *scanner = scanner_start(
        g_strdupv((char *[]){(char *)scratch_path("in"), (char *)scratch_path("."), NULL}));
    Finds finds = {0};
    while (!scanner_poll(scanner, &finds) || !finds.is_complete)
        clock_sleep_until(clock_now() + 0.001);
    assert_int_equal(finds.games->len, COUNT_OF(titles));
    for (int i = 0; i < COUNT_OF(titles); i++) {
        const FoundGame *game = finds.games->pdata[i];
        assert_string_equal(game->title, titles[i]);
        assert_int_equal(search_matches(game->plain, (char *[]){"nes", "elan", NULL}), i == 1);
    }
    finds_free(&finds);
    scanner_close(scanner);
}

static int set_up(void **state) {
    return scratch_create(state) || setenv("XDG_DATA_HOME", scratch_path("data"), true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_library_of_version_1_means_what_it_did),
        cmocka_unit_test(choices_of_version_1_mean_what_they_did),
        cmocka_unit_test(two_windows_lose_nothing_of_each_other),
        cmocka_unit_test(games_are_listed_once_in_the_order_that_people_use)};
    return cmocka_run_group_tests(tests, set_up, scratch_remove);
}
