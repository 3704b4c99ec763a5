// Every option, for the parser, --help, the man page and the shells' completion.
#pragma once

#include "app/options.h"
#include "app/phrase.h"

#define GAME_FILES "prg tos st msa gb gbc cgb sgb dmg zip"

typedef struct {
    const char *name, *value, *help; // `value` is NULL for a switch
    const char *files;               // NULL if the value is no file
    int usual;                       // of its choices
    char letter;
    bool may_be_none, repeats;
} OptionRow;

extern const OptionRow option_table[OPTION_COUNT];

// NULL past the last, and for an option that has none.
const char *option_choice(OptionId id, int index);
Phrase option_choices(OptionId id); // "a, b (default) or c"
Phrase option_help(OptionId id);
const char *option_files(const Verb *verb, OptionId id);

// The option after `id` that the verb takes. The list begins and ends with 0.
OptionId verb_next_option(const Verb *verb, OptionId id);
bool verb_takes_many_files(const Verb *verb);
