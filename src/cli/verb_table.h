// Every command, for the program, --help, the man page and the shells' completion.
#pragma once

#include "base/phrase.h"
#include "cli/options.h"

typedef struct {
    const char *arguments, *purpose;
} Example;

// Both end with a row of zeros. Verbs that share a first word stand together.
extern const Verb verb_table[];
extern const Example example_table[];
extern const char about_burnish[], about_games[];

// Each checks its options, and hands a tool or the window its config.
VerbRun verb_play, verb_record, verb_render, verb_inspect, verb_verify, verb_check, verb_probe,
    verb_pilot, verb_saves, verb_states, verb_cores, verb_settings;
VerbRun verb_pack_dump, verb_pack_upscale, verb_pack_build, verb_pack_check;

// The verb that the arguments begin with, and how many of them it takes up; or NULL.
const Verb *verb_find(int argc, const char **argv, int *words);
Phrase verb_first_word(const Verb *verb);
// NULL for a verb of one word.
const char *verb_second_word(const Verb *verb);
// All that may follow `first`, with spaces between.
Phrase verb_second_words(const char *first);
