#include "app/cli/help.h"
#include "app/cli/verb_table.h"
#include "app/report.h"
#include "app/runtime.h"

#include <errno.h>
#include <string.h>

enum { STATUS_DONE, STATUS_FAILED, STATUS_USAGE };

static int run_verb(const Verb *verb, int argc, const char **argv) {
    Options options;
    Error error = {0};
    runtime_catch_signals();
    bool done = options_parse(&options, verb, argc, argv, &error);
    if (done && options.given & TAKES(HELP))
        help_print_verb(verb, stdout);
    else if (done)
        done = verb->run(&options, &error);
    if (!done && error.code == ERROR_USAGE)
        report_note("%s (see 'burnish %s --help')", error.message, verb->name);
    else if (!done)
        report_note("%s", error.message);
    if (!done && options.given & TAKES(JSON))
        report_json(json_pack("{so}", "error", report_text(error.message)));
    options_free(&options);
    if (done)
        return STATUS_DONE;
    return error.code == ERROR_USAGE ? STATUS_USAGE : STATUS_FAILED;
}

static int run(int argc, const char **argv) {
    const char *first = argc > 1 ? argv[1] : "";
    int words;
    const Verb *verb = verb_find(argc - 1, argv + 1, &words);
    if (verb)
        return run_verb(verb, argc - words, argv + words);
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
        report_note("%s is followed by one of: %s (see 'burnish --help')", first, followers.text);
    else if (strchr(first, '.'))
        report_note("a command comes before the file, as in: burnish play '%s'", first);
    else
        report_note("there is no command '%s' (see 'burnish --help')", first);
    return asked ? STATUS_DONE : STATUS_USAGE;
}

int main(int argc, const char **argv) {
    runtime_fill_closed_streams();
    int status = run(argc, argv);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    // A reader that has had enough, as `head` has, needs no word of it.
    if (errno != EPIPE)
        report_note("cannot write to standard output: %m");
    return status == STATUS_DONE ? STATUS_FAILED : status;
}
