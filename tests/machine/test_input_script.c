#include "base/numbers.h"
#include "machine/input_script.h"
#include "support/scratch.h"
#include "support/test.h"

enum { KEY_Q = 20, KEY_SPACE = 44 };

static void every_spelling_gives_the_same_script(void **state) {
    (void)state;
    static const char *const spellings[] = {
        "10 left fire\n20\n30 key:space key:q\n",
        "\357\273\27710 left fire\r\n20\r\n30 key:space key:q\r\n",
        "10\302\240left fire\r20\r30 key:space key:q",
        "# start\n\n  010\tLEFT  Fire # go\n\n20 \n30\tKey:SPACE key:Q\n\n",
    };
    for (int i = 0; i < COUNT_OF(spellings); i++) {
        InputScript script = {0};
        assert_true(input_script_load(&script, scratch_text("inputs", spellings[i]), &(Error){0}));
        Input keys = {0};
        input_set_key(&keys, KEY_Q, true);
        input_set_key(&keys, KEY_SPACE, true);
        for (uint32_t vbl = 0; vbl < 40; vbl++) {
            Input wanted = {.buttons = vbl >= 10 && vbl < 20 ? BUTTON_LEFT | BUTTON_FIRE : 0};
            Input held = input_script_at(&script, vbl);
            assert_true(input_equal(&held, vbl >= 30 ? &keys : &wanted));
        }
        input_script_free(&script);
    }
}

static void the_mouse_and_disks_have_words(void **state) {
    (void)state;
    InputScript script = {0};
    const char *path = scratch_text("inputs", "5 Mouse:+3,-2 mouse:left DISK:2");
    assert_true(input_script_load(&script, path, &(Error){0}));
    Input held = input_script_at(&script, 9);
    assert_true(
        input_equal(&held, &(Input){BUTTON_MOUSE_LEFT, .mouse_x = 3, .mouse_y = -2, .disk = 2}));
    input_script_free(&script);
}

static void faults_name_their_line(void **state) {
    (void)state;
    static const char *const faults[][2] = {
        {"1 up\r\n\r\n3 jump", "inputs:3: unknown input 'jump'"},
        {"1 key:nope", "inputs:1: unknown input 'key:nope'"},
        {"1 mouse:3", "unknown input 'mouse:3'"},
        {"1 mouse:3,4,5", "unknown input"},
        {"1 mouse:0,1001", "unknown input"},
        {"1 disk:0", "disk:1 to disk:16"},
        {"fire 10", "inputs:1: a line starts with a VBL number"},
        {"-5 up", "not '-5'"},
        {"99999999999 up", "not '99999999999'"},
        {"20 up\n10 down", "inputs:2: VBL 10 follows VBL 20"},
    };
    InputScript script = {0};
    Error error;
    for (int i = 0; i < COUNT_OF(faults); i++) {
        assert_false(input_script_load(&script, scratch_text("inputs", faults[i][0]), &error));
        assert_contains(error.message, faults[i][1]);
    }
    assert_false(input_script_load(&script,
                                   scratch_write("wide",
                                                 "\xff\xfe"
                                                 "1\0 \0",
                                                 6),
                                   &error));
    assert_contains(error.message, "UTF-8");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_spelling_gives_the_same_script),
                                       cmocka_unit_test(the_mouse_and_disks_have_words),
                                       cmocka_unit_test(faults_name_their_line)};
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
