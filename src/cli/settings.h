// The player's settings and keys. Only the window follows them, so no script's result does.
#pragma once

#include "base/file.h"
#include "cli/options.h"
#include "window/preferences.h"

#include <jansson.h>

enum { SETTINGS_VERSION = 1 };

typedef struct {
    char game[64]; // its name or fingerprint
    char *path;
    int line;
} PackLine;

typedef struct {
    char path[PATH_MAX]; // empty if there is no place for a file
    bool exists;
    Options play;                 // what the section [play] says
    Buffer packs;                 // PackLines
    json_t *cores, *core_options; // as a CoreChoice has them
    Bindings keys[CONTEXT_ALL];
} Settings;

// The options that the section [play] has too, under the same names. Ends with NULL.
extern const char *const play_settings[];

// Finds the file: `named`, which may be "none", or with NULL the user's own. Reads nothing yet.
// Free the settings even if these fail.
bool settings_locate(Settings *settings, const char *named, Error *error);
// Only a file that was named has to be there.
bool settings_load(Settings *settings, const char *named, Error *error);
void settings_free(Settings *settings);

// These fill in what the command line left open, with paths that stay the settings'.
void settings_apply(const Settings *settings, Options *options);
// But for the choices. `options` are the command line's alone.
Preferences settings_preferences(const Settings *settings, const Options *options);
// `about` has the game's name and fingerprint, as a recording does.
bool settings_find_packs(const Settings *settings, const json_t *about, PathList *packs,
                         const Listener *listener, Error *error);
// Tells of each line under [packs] that is for no game that has been run here. `about` is as above,
// or NULL.
void settings_note_stray_packs(const Settings *settings, const json_t *about);
// Tells the user of actions that have lost their keys to others.
void settings_note_losses(const Settings *settings, Context context);

// file.c: reads `path` into settings that have their defaults.
bool settings_read(Settings *settings, Error *error);
// defaults.c: a file that explains itself, and changes nothing.
void settings_print_defaults(FILE *stream);
