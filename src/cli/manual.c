// The parts of the man page that come from tables, in roff.
#include "cli/describe.h"
#include "cli/option_table.h"
#include "cli/verb_table.h"
#include "window/bindings.h"

// Roff would take some characters for requests, and set others so that they cannot be pasted.
static Phrase roff(const char *text) {
    Phrase phrase = phrase_of("%s", *text == '.' ? "\\&" : "");
    for (; *text; text++) {
        const char *escape = *text == '-'    ? "\\-"
                             : *text == '\\' ? "\\e"
                             : *text == '\'' ? "\\(aq"
                                             : NULL;
        phrase_add(&phrase, "", "%s", escape ? escape : (char[]){*text, 0});
    }
    return phrase;
}

void manual_print_title(FILE *stream) {
    fputs(".TH BURNISH 1 \"\" \"Burnish " BURNISH_VERSION "\" \"User Commands\"\n", stream);
}

void manual_print_commands(FILE *stream) {
    fprintf(stream, "%s\n", roff(about_games).text);
    for (const Verb *verb = verb_table; verb->name; verb++) {
        fprintf(stream, ".TP\n\\fBburnish %s\\fR %s\n%s\n.br\nOptions:", verb->name,
                roff(verb->arguments).text, roff(verb->summary).text);
        for (const OptionRow *option = NULL; (option = verb_next_option(verb, option));)
            fprintf(stream, "\n\\fB\\-\\-%s\\fR", roff(option->name).text);
        fprintf(stream, "\n.br\nExample: burnish %s %s\n", verb->name, roff(verb->example).text);
    }
}

void manual_print_options(FILE *stream) {
    for (const OptionRow *option = option_table; option->name; option++) {
        fputs(".TP\n", stream);
        if (option->letter)
            fprintf(stream, "\\fB\\-%c\\fR, ", option->letter);
        fprintf(stream, "\\fB\\-\\-%s\\fR", roff(option->name).text);
        if (option->value)
            fprintf(stream, " \\fI%s\\fR", option->value);
        fprintf(stream, "\n%s\n", roff(option_help(option).text).text);
    }
}

static void print_keys_of(Context context, FILE *stream) {
    Bindings bindings = bindings_default(context == CONTEXT_ALL ? 0 : context);
    fprintf(stream, ".SS [%s]\n%s\n.PD 0\n", context_section(context).text, context_help(context));
    for (int action = 1; action < ACTION_COUNT; action++) {
        Phrase triggers = bindings_spelling(&bindings, action);
        if (!action_is_listed_under(action, context))
            continue;
        fprintf(stream, ".TP 12\n.B %s\n%s\n", roff(action_name(action).text).text,
                roff(triggers.text).text);
        if (!action_is_held(action))
            fprintf(stream, "\\(em \\fI%s\\fR\n", roff(action_purpose(action, context).text).text);
    }
    fputs(".PD\n", stream);
}

void manual_print_keys(FILE *stream) {
    print_keys_of(CONTEXT_ALL, stream);
    for (int context = 0; context < CONTEXT_ALL; context++)
        print_keys_of(context, stream);
}

void manual_print_examples(FILE *stream) {
    for (const Example *example = example_table; example->arguments; example++)
        fprintf(stream, ".TP\n\\fBburnish %s\\fR\n%s\n", roff(example->arguments).text,
                roff(example->purpose).text);
}
