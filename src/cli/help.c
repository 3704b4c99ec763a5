#include "cli/help.h"

#include "cli/option_table.h"
#include "cli/verb_table.h"

#include <string.h>

enum { COLUMNS = 80, USAGE_COLUMNS = 27 };

void help_print_wrapped(FILE *stream, const char *text, int indent, const char *margin) {
    for (int column = indent; *text; text += strspn(text, " ")) {
        int length = (int)strcspn(text, " ");
        if (column > indent && column + 1 + length > COLUMNS)
            column = indent = fprintf(stream, "\n%s", margin) - 1;
        column += fprintf(stream, "%s%.*s", column > indent ? " " : "", length, text);
        text += length;
    }
    fputc('\n', stream);
}

static Phrase usage_of(const Verb *verb) {
    return phrase_of("burnish %s%s%s", verb->name, *verb->arguments ? " " : "", verb->arguments);
}

void help_print(FILE *stream) {
    fprintf(stream, "%s\n\nUsage:\n", about_burnish);
    for (const Verb *verb = verb_table; verb->name; verb++) {
        fprintf(stream, "  %s\n      ", usage_of(verb).text);
        help_print_wrapped(stream, verb->summary, 6, "      ");
    }
    fputs("  burnish\n      Open the library of games.\n"
          "  burnish GAME\n      As play, but what goes wrong is shown in the window.\n"
          "  burnish --version\n\n",
          stream);
    help_print_wrapped(stream, about_games, 0, "");
    fputs("\nExamples:\n", stream);
    for (const Example *example = example_table; example->arguments; example++)
        fprintf(stream, "  burnish %s\n      %s\n", example->arguments, example->purpose);
    fputs("\n'burnish COMMAND --help' lists a command's options, and 'man burnish' has all.\n",
          stream);
}

void help_print_verb(const Verb *verb, FILE *stream) {
    fprintf(stream, "Usage: %s [OPTION...]\n%s\n\n", usage_of(verb).text, verb->summary);
    Phrase margin = phrase_of("%*s", USAGE_COLUMNS, "");
    for (const OptionRow *option = NULL; (option = verb_next_option(verb, option));) {
        Phrase usage = option->letter ? phrase_of("  -%c,", option->letter) : phrase_of("     ");
        phrase_add(&usage, " ", "--%s %s", option->name, option->value ? option->value : "");
        int indent = fprintf(stream, "%-*s ", USAGE_COLUMNS - 1, usage.text);
        help_print_wrapped(stream, option_help(option).text, indent, margin.text);
    }
    fprintf(stream, "\nExample:\n  burnish %s %s\n", verb->name, verb->example);
}
