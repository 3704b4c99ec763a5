#include "app/cli/option_table.h"
#include "app/cli/verb_table.h"
#include "support/test.h"

#include <popt.h>
#include <stdlib.h>

static bool parses(const char *line, Error *error) {
    int argc, words;
    const char **argv;
    assert_int_equal(poptParseArgvString(line, &argc, &argv), 0);
    const Verb *verb = verb_find(argc, argv, &words);
    assert_non_null(verb);
    Options options;
    bool parsed = options_parse(&options, verb, argc - words + 1, argv + words - 1, error);
    options_free(&options);
    free(argv);
    return parsed;
}

static void assert_parses(const char *line) {
    Error error;
    if (!parses(line, &error))
        fail_msg("burnish %s: %s", line, error.message);
}

static void every_example_parses(void **state) {
    (void)state;
    for (const Verb *verb = verb_table; verb->name; verb++)
        assert_parses(phrase_of("%s %s", verb->name, verb->example).text);
    for (const Example *example = example_table; example->arguments; example++)
        assert_parses(example->arguments);
}

static void every_option_has_a_verb_and_takes_its_choices(void **state) {
    (void)state;
    uint64_t taken = 0;
    for (const Verb *verb = verb_table; verb->name; verb++) {
        assert_int_equal(!!verb->writes, !!(verb->takes & TAKES(OUTPUT)));
        for (OptionId id = 0; (id = verb_next_option(verb, id));) {
            taken |= UINT64_C(1) << id;
            for (int i = 0; option_choice(id, i); i++)
                assert_parses(phrase_of("%s %s --%s %s", verb->name, verb->example,
                                        option_table[id].name, option_choice(id, i))
                                  .text);
        }
    }
    for (int id = 1; id < OPTION_COUNT; id++)
        assert_true(taken >> id & 1);
}

static void wrong_usage_is_named(void **state) {
    (void)state;
    Error error;
    assert_false(parses("play --renderer vulkan", &error));
    assert_string_equal(error.message, "--renderer takes cpu, gl or auto (default), not 'vulkan'");
    assert_false(parses("play --volume 101", &error));
    assert_false(parses("play --fullscreen --windowed", &error));
    assert_false(parses("play one two", &error));
    assert_false(parses("settings mine.ini", &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_example_parses),
        cmocka_unit_test(every_option_has_a_verb_and_takes_its_choices),
        cmocka_unit_test(wrong_usage_is_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
