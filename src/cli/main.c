#include "cli/console.h"
#include "cli/help.h"
#include "cli/verb_table.h"

#include <errno.h>
#include <string.h>

enum { STATUS_DONE, STATUS_FAILED, STATUS_USAGE };

// A failure after a result adds nothing to the JSON.
static bool run_and_show(const Verb *verb, Options *options, bool is_parsed, Error *error) {
    Report report = {console_open_text(options->json), .listener = &console_listener};
    bool done =
        is_parsed && (report.text ? verb->run(options, &report, error) : error_no_memory(error));
    if (report.text)
        fclose(report.text);
    console_settle();
    if (!done && !report.json)
        report.json = json_pack("{so}", "error", json_of_text(error->message));
    if (options->json &&
        json_dumpf(report.json, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(8)) == 0)
        putchar('\n');
    json_decref(report.json);
    return done;
}

static int run_verb(const Verb *verb, bool is_named, int argc, const char **argv) {
    Options options;
    Error error = {0};
    bool done = options_parse(&options, verb, argc, argv, &error);
    options.has_no_verb = !is_named;
    if (done && options.help)
        help_print_verb(verb, stdout);
    else
        done = run_and_show(verb, &options, done, &error);
    if (!done)
        fflush(stdout);
    bool is_lost = !done && argc == 1 && !is_named && error.code == ERROR_NO_DISPLAY;
    if (is_lost)
        help_print(stderr);
    else if (!done && error.code == ERROR_USAGE)
        console_note("%s (see 'burnish %s --help')", error.message, verb->name);
    else if (!done)
        console_note("%s", error.message);
    options_free(&options);
    if (done)
        return STATUS_DONE;
    return error.code == ERROR_USAGE || is_lost ? STATUS_USAGE : STATUS_FAILED;
}

static int run(int argc, const char **argv) {
    const char *first = argc > 1 ? argv[1] : "";
    int words;
    const Verb *verb = verb_find(argc - 1, argv + 1, &words);
    if (verb)
        return run_verb(verb, true, argc - words, argv + words);
    // No command has a dot or a slash.
    bool names_file = *first != '-' && strpbrk(first, "./");
    bool opens_library = argc == 1 || words_include("--fullscreen --windowed", first);
    if (names_file || opens_library)
        return run_verb(verb_find(1, (const char *[]){"play"}, &words), false, argc, argv);
    if (strcmp(first, "--version") == 0) {
        puts("burnish " BURNISH_VERSION);
        return STATUS_DONE;
    }
    if (strcmp(first, "help") == 0 && (verb = verb_find(argc - 2, argv + 2, &words))) {
        help_print_verb(verb, stdout);
        return STATUS_DONE;
    }
    bool asked = strcmp(argv[argc - 1], "--help") == 0 || strcmp(first, "--help") == 0 ||
                 strcmp(first, "-h") == 0 || strcmp(first, "help") == 0;
    Phrase followers = verb_second_words(first);
    if (asked || !*first)
        help_print(asked ? stdout : stderr);
    else if (followers.text[0])
        console_note("%s is followed by one of: %s (see 'burnish --help')", first, followers.text);
    else
        console_note("there is no command '%s' (see 'burnish --help')", first);
    return asked ? STATUS_DONE : STATUS_USAGE;
}

int main(int argc, const char **argv) {
    console_open();
    int status = run(argc, argv);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    // A reader that has had enough, as `head` has, needs no word of it.
    if (errno != EPIPE)
        console_note("cannot write to standard output: %m");
    return status == STATUS_DONE ? STATUS_FAILED : status;
}
