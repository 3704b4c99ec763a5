// What is in force of all that can be set in several places. The command line wins, then the
// choice for this game, then that for all games, and last the settings.
#pragma once

#include "collection/choices.h"
#include "window/bindings.h"

typedef enum {
    PREFER_ART,
    PREFER_MOTION,
    PREFER_FULLSCREEN,
    PREFER_VOLUME,
    PREFER_MOUSE_SPEED,
    PREFER_DITHER, // from here on, those of a Style
    PREFER_PALETTE,
    PREFER_COLOURS,
    PREFER_FLICKER,
    PREFER_PLACES,
    PREFER_SCALING,
    PREFER_SCREEN,
    PREFERENCE_COUNT,
} Preference;

enum { NOT_GIVEN = -1, LEAST_MOUSE_SPEED = 10, MOST_MOUSE_SPEED = 1000 };

typedef struct {
    int settings[PREFERENCE_COUNT];
    int given[PREFERENCE_COUNT]; // on the command line; a choice in the window ends that
    const Bindings *keys;        // the settings', for each context
    const char *firmware;        // the settings', or NULL
    Store choices;
} Preferences;

// As the settings and the command line call it.
const char *preference_name(Preference preference);

// How many values one has that are named.
int preference_count(Preference preference);

// `game` is the key of the one that is being played, or NULL. `is_for_game` keeps a choice for
// that one alone. A choice holds for this window even if it cannot be written.
int preference_get(const Preferences *preferences, const char *game, Preference preference);
bool preference_set(Preferences *preferences, const char *game, bool is_for_game,
                    Preference preference, int value, Error *error);

Bindings preferences_keys(const Preferences *preferences, const char *game, Context context,
                          bool reads_keyboard);
// The triggers are of one device, and replace those that the action has on it.
bool preferences_bind(Preferences *preferences, const char *game, bool is_for_game, Context context,
                      Action action, const Triggers *triggers, Error *error);
bool preferences_forget_keys(Preferences *preferences, const char *game, bool is_for_game,
                             Context context, Error *error);

// NULL if neither names one. Free it with g_free.
char *preferences_firmware(const Preferences *preferences);
bool preferences_set_firmware(Preferences *preferences, const char *path, Error *error);

// Each choice for all games that is in force, as a line.
void preferences_print_choices(const Preferences *preferences, FILE *stream);
