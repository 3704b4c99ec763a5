#include "cli/option_table.h"
#include "cli/verb_table.h"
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
    bool taken[MOST_OPTIONS] = {0};
    for (const Verb *verb = verb_table; verb->name; verb++) {
        assert_int_equal(!!verb->writes, words_include(verb->takes, "output"));
        Phrase names = phrase_of("%s", verb->takes);
        for (char *rest, *name = strtok_r(names.text, " ", &rest); name;
             name = strtok_r(NULL, " ", &rest))
            assert_non_null(option_next(NULL, name));
        for (const OptionRow *option = NULL; (option = verb_next_option(verb, option));) {
            taken[option - option_table] = true;
            for (int i = 0; option->choices && option->choices[i]; i++)
                assert_parses(phrase_of("%s %s --%s %s", verb->name, verb->example, option->name,
                                        option->choices[i])
                                  .text);
        }
    }
    for (int i = 0; option_table[i].name; i++)
        assert_true(taken[i]);
}

static void the_help_lists_the_files_of_every_kind(void **state) {
    (void)state;
    Phrase all = {0}, disks = {0};
    for (int i = 0; i < MACHINE_KIND_COUNT; i++) {
        const MachineKind *kind = machine_kinds[i];
        const char *lists[] = {kind->programs, kind->disks, kind->cartridges};
        for (int list = 0; list < 3; list++)
            if (lists[list])
                phrase_add(&all, " ", "%s", lists[list]);
        if (kind->disks)
            phrase_add(&disks, " ", "%s", kind->disks);
    }
    phrase_add(&all, " ", "zip gz m3u");
    phrase_add(&disks, " ", "zip gz");
    assert_string_equal(all.text, GAME_FILES);
    assert_string_equal(disks.text, DISK_FILES);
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
        cmocka_unit_test(the_help_lists_the_files_of_every_kind),
        cmocka_unit_test(wrong_usage_is_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
