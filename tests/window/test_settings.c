#include "base/numbers.h"
#include "cli/console.h"
#include "cli/option_table.h"
#include "cli/settings.h"
#include "machine/gameboy/gameboy.h"
#include "machine/st/st.h"
#include "support/scratch.h"
#include "support/test.h"

#include <ctype.h>

static void load(Settings *settings, const char *path) {
    Error error;
    if (!settings_load(settings, path, &error))
        fail_msg("%s", error.message);
}

static void assert_bound(const Settings *settings, Context context, const char *action,
                         const char *triggers) {
    Phrase spelling = bindings_spelling(&settings->keys[context], action_named(action));
    assert_string_equal(spelling.text, triggers);
}

static void assert_same(const Settings *a, const Settings *b) {
    for (const char *const *name = play_settings; strcmp(*name, "tos") != 0; name++)
        assert_true(!strcmp(options_value(&a->play, option_next(NULL, *name)).text,
                            options_value(&b->play, option_next(NULL, *name)).text));
    for (int context = 0; context < CONTEXT_ALL; context++)
        for (int action = 1; action < ACTION_COUNT; action++)
            assert_true(!strcmp(bindings_spelling(&a->keys[context], action).text,
                                bindings_spelling(&b->keys[context], action).text));
}

static void version_1_means_what_it_did(void **state) {
    (void)state;
    Settings settings;
    setenv("HOME", "/home/player", true);
    load(&settings, FIXTURE);
    Options options = default_options;
    settings_apply(&settings, &options);
    assert_true(options.picture.view.motion == MOTION_EXTRAPOLATE &&
                options.picture.view.look == LOOK_ORIGINAL && options.picture.view.scale == 3 &&
                options.picture.renderer == RENDERER_CPU && options.volume == 40 &&
                options.fullscreen);
    assert_contains(options.game.usual_firmware, "/tests/window/roms/my tos.img");
    const PackLine *packs = BUFFER_ITEMS(settings.packs, PackLine);
    assert_string_equal(packs[0].path, "/packs/base.zip");
    assert_string_equal(packs[1].path, "/home/player/other");
    assert_contains(packs[2].path, "/tests/window/on top");
    assert_bound(&settings, context_of(st_kind.controls), "up",
                 "W, Keypad 8, pad:up, pad:leftstick-up");
    assert_bound(&settings, context_of(st_kind.controls), "right", "D, pad:rightstick-right");
    assert_bound(&settings, context_of(st_kind.controls), "art", "1");
    assert_bound(&settings, context_of(st_kind.controls), "crossfade", "none");
    assert_bound(&settings, context_of(st_kind.controls), "motion", "I, pad:righttrigger");
    assert_bound(&settings, context_of(st_kind.controls), "fullscreen", "Ctrl+Alt+F");
    assert_bound(&settings, context_of(st_kind.controls), "key.f1", "pad:x");
    assert_bound(&settings, context_of(st_kind.controls), "quit", "Q, pad:guide");
    assert_bound(&settings, context_of(gameboy_kind.controls), "quit", "Esc, pad:guide");
    assert_bound(&settings, context_of(gameboy_kind.controls), "select", "Shift, pad:back");
    assert_bound(&settings, CONTEXT_RECORDING, "step-on", "Comma");
    assert_bound(&settings, CONTEXT_RECORDING, "up", "none");
    settings_free(&settings);
}

static void the_command_line_wins(void **state) {
    (void)state;
    Settings settings;
    load(&settings, FIXTURE);
    Options options = default_options;
    for (const OptionRow *option = NULL;
         (option = option_next(option, "motion art scale renderer volume"));)
        assert_true(
            options_set(&options, option, options_value(&options, option).text, &(Error){0}));
    options.windowed = true;
    settings_apply(&settings, &options);
    assert_true(options.picture.view.motion == MOTION_LOOKAHEAD &&
                options.picture.view.look == LOOK_HD && options.picture.view.scale == 4 &&
                options.picture.renderer == RENDERER_AUTO && options.volume == 100 &&
                !options.fullscreen);
    settings_free(&settings);
}

static void a_game_gets_its_own_packs_in_order(void **state) {
    (void)state;
    Settings settings;
    scratch_text("low", "");
    scratch_text("high", "");
    load(&settings, scratch_text("packs.ini", "[packs]\nmine = low\nOther = lost\nABC123 = high"));
    json_t *mine = json_pack("{ss ss}", "game", "Mine", "fingerprint", "abc123");
    json_t *other = json_pack("{ss}", "game", "Other");
    PathList packs = {0};
    Error error;
    assert_true(settings_find_packs(&settings, mine, &packs, &console_listener, &error));
    assert_int_equal(packs.count, 2);
    assert_string_equal(packs.items[1], scratch_path("high"));
    assert_false(settings_find_packs(&settings, other, &packs, &console_listener, &error));
    assert_contains(error.message, "packs.ini:3: cannot read the pack");
    json_decref(mine);
    json_decref(other);
    settings_free(&settings);
}

static void the_file_is_where_xdg_says(void **state) {
    (void)state;
    static const char *const places[][2] = {{"/etc/x", "/etc/x/burnish/settings.ini"},
                                            {"", "/home/player/.config/burnish/settings.ini"},
                                            {"here", "/home/player/.config/burnish/settings.ini"}};
    setenv("HOME", "/home/player", true);
    for (int i = 0; i < COUNT_OF(places); i++) {
        Settings settings;
        setenv("XDG_CONFIG_HOME", places[i][0], true);
        assert_true(settings_locate(&settings, NULL, &(Error){0}));
        assert_string_equal(settings.path, places[i][1]);
    }
}

static void the_defaults_are_whole_and_clash_with_nothing(void **state) {
    (void)state;
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    settings_print_defaults(stream);
    fclose(stream);
    for (char *hash = text; (hash = strstr(hash, "\n#")); hash++)
        hash[1] = hash[2] == ' ' ? '#' : ' ';
    Settings written, usual;
    load(&written, scratch_text("all.ini", text));
    load(&usual, "none");
    assert_same(&written, &usual);
    for (int context = 0; context < CONTEXT_ALL; context++) {
        for (int i = 0; i < written.keys[context].count; i++)
            assert_true(written.keys[context].items[i].line);
        for (int action = 1; action < ACTION_COUNT; action++)
            if (action_default(action, context))
                assert_bound(&usual, context, action_name(action).text,
                             action_default(action, context));
    }
    settings_free(&written);
    free(text);
}

static void a_default_gives_way_and_the_loss_is_told(void **state) {
    (void)state;
    Settings settings;
    load(&settings, scratch_text("take.ini", "[keys.st]\nfire = R, F1"));
    assert_bound(&settings, context_of(st_kind.controls), "art", "pad:leftshoulder");
    assert_bound(&settings, context_of(st_kind.controls), "help", "H, pad:back");
    assert_bound(&settings, context_of(gameboy_kind.controls), "art", "R, pad:leftshoulder");
    assert_string_equal(settings.keys[context_of(st_kind.controls)].losses.text,
                        "line 2 takes R from art");
    settings_free(&settings);
}

static void a_slip_is_told_with_its_line_and_cause(void **state) {
    (void)state;
    static const char *const slips[][2] = {
        {"version = 2", ":1: the file is of version 2"},
        {"motion = hold", ":1: motion belongs under a section"},
        {"[paly]\nart = hd", ":2: this is under [paly]"},
        {"[play] art = hd", ":1: a section is a name"},
        {"[play]\n\nart hd\nmotion = x", ":3: this is not 'name = value'"},
        {"[play]\r\nspeed = 2", ":2: [play] has no 'speed'"},
        {"[play]\rscale = 17", ":2: scale takes a whole number from 1 to 16"},
        {"[play]\nfullscreen = maybe", ":2: fullscreen takes yes or no"},
        {"[play]\nart = hd\nart = hd", ":3: line 2 has set art already"},
        {"[keys]\nart =\xc2\xa0X", ":2: this has a no-break space"},
        {"[keys]\nart =", ":2: art has no value"},
        {"[keys]\nart = Spcae", ":2: there is no key 'Spcae'"},
        {"[keys]\nart = pad:z", ":2: a controller has no 'z'"},
        {"[keys]\nart = ,", ":2: a name is missing"},
        {"[keys]\nart = 1\nart = 2", ":3: line 2 has bound art already"},
        {"[keys]\nup = Alt+W", ":2: up is the game's"},
        {"[keys]\nart = a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q", ":2: an action has at most 16"},
        {"[keys.gameboy]\nfire = X", ":2: [keys.gameboy] has no action 'fire'"},
        {"[keys.st]\nfire = ctrl\n[keys]\nquit = Left Ctrl",
         ":4: Left Ctrl cannot be quit, since line 2 makes it fire"}};
    for (int i = 0; i < COUNT_OF(slips); i++) {
        Settings settings;
        Error error;
        assert_false(settings_load(&settings, scratch_text("slip.ini", slips[i][0]), &error));
        assert_contains(error.message, phrase_of("slip.ini%s", slips[i][1]).text);
        assert_int_not_equal(error.code, ERROR_USAGE);
        settings_free(&settings);
    }
}

static void a_long_line_is_refused_and_never_cut(void **state) {
    (void)state;
    for (int length = 199; length <= 200; length++) {
        Settings settings;
        Error error;
        Phrase text = phrase_of("[play]\ntos = /%0*d # %0250d", length - 7, 0, 0);
        assert_int_equal(settings_load(&settings, scratch_text("long.ini", text.text), &error),
                         length == 199);
        if (length == 199)
            assert_int_equal(strlen(settings.play.game.firmware), length - 6);
        else
            assert_contains(error.message, ":2: a line has at most 199 bytes");
        settings_free(&settings);
    }
}

static void the_way_it_is_typed_changes_nothing(void **state) {
    (void)state;
    static const char *const ends[] = {"\n",     "\r\n",     "\r",      " \t\n\t",
                                       "\n\n  ", " # why\n", "\t; so\n"};
    Settings clean, typed;
    Buffer fixture = {0};
    load(&clean, FIXTURE);
    assert_true(file_read(FIXTURE, 1 << 16, &fixture, &(Error){0}));
    for (uint64_t round = 0, seed = 9; round < 20; round++) {
        FILE *file = fopen(scratch_path("typed.ini"), "w");
        fputs(round % 2 ? "\xef\xbb\xbf" : "", file);
        for (const uint8_t *c = fixture.bytes; *c; c++) {
            if (*c == '\n')
                fputs(ends[random_between(&seed, 0, COUNT_OF(ends) - 1)], file);
            else if (*c == '=' || *c == ',' || *c == '+')
                fprintf(file, "%*s%c\t", random_between(&seed, 0, 2), "", *c);
            else
                fputc(random_next(&seed) % 2 ? toupper(*c) : tolower(*c), file);
        }
        fclose(file);
        load(&typed, scratch_path("typed.ini"));
        assert_same(&clean, &typed);
        settings_free(&typed);
    }
    buffer_free(&fixture);
    settings_free(&clean);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_means_what_it_did),
        cmocka_unit_test(the_command_line_wins),
        cmocka_unit_test(a_game_gets_its_own_packs_in_order),
        cmocka_unit_test(the_file_is_where_xdg_says),
        cmocka_unit_test(the_defaults_are_whole_and_clash_with_nothing),
        cmocka_unit_test(a_default_gives_way_and_the_loss_is_told),
        cmocka_unit_test(a_slip_is_told_with_its_line_and_cause),
        cmocka_unit_test(a_long_line_is_refused_and_never_cut),
        cmocka_unit_test(the_way_it_is_typed_changes_nothing)};
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
