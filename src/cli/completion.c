// The parts of the shells' completion that come from tables. Each template has a function
// that offers files by their endings, with "|" between, and then some words.
#include "cli/describe.h"
#include "cli/option_table.h"
#include "cli/verb_table.h"

#include <string.h>

static Phrase replaced(const char *text, char old, const char *new) {
    Phrase phrase = {0};
    for (; *text; text++)
        phrase_add(&phrase, "", "%s", *text == old ? new : (char[]){*text, 0});
    return phrase;
}

// All three shells read this as one word.
static Phrase quoted(const char *text) {
    return phrase_of("'%s'", replaced(text, '\'', "'\\''").text);
}

static Phrase endings(const char *files) {
    return quoted(replaced(files, ' ', "|").text);
}

static Phrase words_of(const OptionRow *option) {
    Phrase words = phrase_of("%s", option->may_be_none ? "none" : "");
    for (int i = 0; option->choices && option->choices[i]; i++)
        phrase_add(&words, " ", "%s", option->choices[i]);
    return words;
}

// Whether the verb is the first of those with its first word.
static bool begins_group(const Verb *verb) {
    return verb == verb_table ||
           strcmp(verb_first_word(verb).text, verb_first_word(verb - 1).text) != 0;
}

static Phrase summary_of_group(const Verb *verb) {
    Phrase followers = verb_second_words(verb_first_word(verb).text);
    return verb_second_word(verb) ? replaced(followers.text, ' ', ", ")
                                  : phrase_of("%s", verb->summary);
}

static void print_bash_verb(const Verb *verb, FILE *stream) {
    Phrase names = {0};
    fprintf(stream, "    '%s '*)\n        case $prev in\n", verb->name);
    for (const OptionRow *option = NULL; (option = verb_next_option(verb, option));) {
        const char *files = option_files(verb, option);
        Phrase letter = option->letter ? phrase_of("-%c | ", option->letter) : (Phrase){0};
        phrase_add(&names, " ", "--%s", option->name);
        if (option->value)
            fprintf(stream, "        %s--%s) _burnish_%s%s '%s' ;;\n", letter.text, option->name,
                    files ? "files " : "words", files ? endings(files).text : "",
                    words_of(option).text);
    }
    fprintf(stream, "        *) _burnish_argument '%s' %s ;;\n        esac\n        ;;\n",
            names.text, verb->reads ? endings(verb->reads).text : "");
}

void completion_print_bash(FILE *stream) {
    Phrase firsts = {0};
    for (const Verb *verb = verb_table; verb->name; verb++) {
        Phrase first = verb_first_word(verb);
        if (begins_group(verb))
            phrase_add(&firsts, " ", "%s", first.text);
        if (begins_group(verb) && verb_second_word(verb))
            fprintf(stream, "    '%s ') _burnish_words '%s' ;;\n", first.text,
                    verb_second_words(first.text).text);
        print_bash_verb(verb, stream);
    }
    fprintf(stream, "    ' ') _burnish_words '%s --help --version' ;;\n", firsts.text);
}

static void print_fish_option(const Verb *verb, const OptionRow *option, FILE *stream) {
    const char *files = option_files(verb, option);
    fprintf(stream, "complete -c burnish -n '__burnish_in %s' -l %s -d %s", verb->name,
            option->name, quoted(option->help).text);
    if (option->letter)
        fprintf(stream, " -s %c", option->letter);
    Phrase values = words_of(option);
    if (files)
        phrase_add(&values, " ", "(__burnish_files %s)", endings(files).text);
    if (option->value)
        fprintf(stream, " -x -a \"%s\"", values.text);
    fputc('\n', stream);
}

void completion_print_fish(FILE *stream) {
    for (const Verb *verb = verb_table; verb->name; verb++) {
        Phrase first = verb_first_word(verb);
        if (begins_group(verb))
            fprintf(stream, "complete -c burnish -n __burnish_after -a %s -d %s\n", first.text,
                    quoted(summary_of_group(verb).text).text);
        if (verb_second_word(verb))
            fprintf(stream, "complete -c burnish -n '__burnish_after %s' -a %s -d %s\n", first.text,
                    verb_second_word(verb), quoted(verb->summary).text);
        if (verb->reads)
            fprintf(stream,
                    "complete -c burnish -n '__burnish_in %s' -a \"(__burnish_files %s)\"\n",
                    verb->name, endings(verb->reads).text);
        for (const OptionRow *option = NULL; (option = verb_next_option(verb, option));)
            print_fish_option(verb, option, stream);
    }
}

static void print_zsh_option(const Verb *verb, const OptionRow *option, FILE *stream) {
    const char *files = option_files(verb, option);
    Phrase rest = phrase_of("[%s]", replaced(option->help, ':', "\\:").text);
    if (files)
        phrase_add(&rest, "", ":%s: _burnish_files %s %s", option->value, endings(files).text,
                   words_of(option).text);
    else if (option->value)
        phrase_add(&rest, "", option->choices ? ":%s:(%s)" : ":%s: %s", option->value,
                   words_of(option).text);
    if (option->letter)
        fprintf(stream, " \\\n        -%c%s%s", option->letter, option->value ? "+" : "",
                quoted(rest.text).text);
    fprintf(stream, " \\\n        %s--%s%s%s", option->repeats ? "\\*" : "", option->name,
            option->value ? "=" : "", quoted(rest.text).text);
}

void completion_print_zsh(FILE *stream) {
    for (const Verb *verb = verb_table; verb->name; verb++) {
        const char *second = verb_second_word(verb);
        Phrase first = verb_first_word(verb);
        if (begins_group(verb))
            fprintf(stream, "_burnish_offer '' %s %s\n", first.text,
                    quoted(summary_of_group(verb).text).text);
        if (second)
            fprintf(stream, "_burnish_offer %s %s %s\n", first.text, second,
                    quoted(verb->summary).text);
        fprintf(stream, "if _burnish_enter %s; then\n    _arguments -S", verb->name);
        for (const OptionRow *option = NULL; (option = verb_next_option(verb, option));)
            print_zsh_option(verb, option, stream);
        if (verb->reads)
            fprintf(stream, " \\\n        \"%s:file: _burnish_files %s\"",
                    verb_takes_many_files(verb) ? "*" : "", endings(verb->reads).text);
        fputs("\n    return\nfi\n", stream);
    }
}
