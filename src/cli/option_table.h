// Every option, for the parser, --help, the man page and the shells' completion.
#pragma once

#include "cli/options.h"

// Ends with a row of zeros.
extern const OptionRow option_table[];

// Begin with NULL; they end with NULL. The first takes names with spaces between.
const OptionRow *option_next(const OptionRow *option, const char *names);
const OptionRow *verb_next_option(const Verb *verb, const OptionRow *option);

Phrase option_choices(const OptionRow *option); // "a, b (default) or c"
Phrase option_help(const OptionRow *option);
const char *option_files(const Verb *verb, const OptionRow *option);
bool verb_takes_many_files(const Verb *verb);
