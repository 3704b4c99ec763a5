// The command line.
#pragma once

#include "base/phrase.h"
#include "game/game.h"
#include "tools/inspect/inspect.h"
#include "tools/pilot/models.h"
#include "tools/render/render.h"

enum { MOST_OPTIONS = 128 };

// Each option has a field here, which its row in the table names.
typedef struct {
    GameConfig game; // its subject is the first file, of whatever kind
    PictureConfig picture;
    RenderConfig render;
    InspectConfig inspect;
    PilotConfig pilot;
    char **subjects; // all the files, and then NULL
    int subject_count, volume, mouse_speed, restore, slot;
    const char *output, *record, *coverage, *worst, *map, *with, *import, *export, *recording,
        *settings;
    bool fullscreen, windowed, create, defaults, force, play, has_pilot, explore, videos,
        log_motion, json, help;
    bool has_no_verb; // as from the desktop: `burnish` alone, or with a game

    bool given[MOST_OPTIONS]; // by the rows of the table
    Buffer texts;             // the values that the fields point to
} Options;

// The files that a shell should offer: endings with spaces between, or one of these.
#define ANY_FILE ""
#define FOLDERS "/"

// What follows from a row: with no `value` it is a switch, with `choices` or `most` a number, with
// `repeats` a list, and otherwise text. One with no `field` goes into the game's model.
typedef struct {
    const char *name, *value, *help;
    const char *files; // NULL if the value is no file
    size_t field;
    const char *const *choices; // ends with NULL
    uint32_t least, most;
    int repeats;                                               // at most
    bool (*parse)(Options *options, char *text, Error *error); // in the place of all that
    char letter;
    bool may_be_none;
} OptionRow;

typedef bool VerbRun(Options *options, Report *report, Error *error);

typedef struct {
    const char *name;      // one word, or two
    const char *arguments; // with "..." it takes many files, and with " -o " it needs that
    const char *summary, *example;
    const char *takes; // options' names, beside json and help
    VerbRun *run;
    const char *reads, *writes; // the files for its arguments and for -o; NULL if there are none
    const char *needs;          // what to name, if it cannot do without a file
} Verb;

// In a list of options' names, "model" stands for all of the machines' own.
#define RUN_OPTIONS FIRMWARE_NAME " inputs seed vbls model disk saves game "
#define GAME_OPTIONS RUN_OPTIONS "core core-option profile capture checkpoints "

extern const Options default_options;

// `argv[0]` is the verb. Free the options even if this fails.
bool options_parse(Options *options, const Verb *verb, int argc, const char **argv, Error *error);
// `text` is NULL for a switch. An error begins with the option's name, without dashes.
bool options_set(Options *options, const OptionRow *option, const char *text, Error *error);
// Whether any of these was.
bool options_given(const Options *options, const char *names);
// As options_set would take it; a switch is "yes" or "no".
Phrase options_value(const Options *options, const OptionRow *option);
void options_free(Options *options);

bool options_parse_pixel(Options *options, char *text, Error *error);
bool options_parse_from(Options *options, char *text, Error *error);
bool options_parse_to(Options *options, char *text, Error *error);
bool options_parse_fps(Options *options, char *text, Error *error);
bool options_parse_drops(Options *options, char *text, Error *error);
