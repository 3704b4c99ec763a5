#include "cli/settings.h"

#include "base/folders.h"
#include "cli/console.h"
#include "cli/option_table.h"
#include "game/places.h"
#include "pack/pack.h"

#include <errno.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

const char *const play_settings[] = {
    "motion", "art",   "dither",   "palette",    "colours", "flicker",     "places",      "scaling",
    "screen", "scale", "renderer", "fullscreen", "volume",  "mouse-speed", FIRMWARE_NAME, NULL};

bool settings_locate(Settings *settings, const char *named, Error *error) {
    *settings = (Settings){.play = default_options};
    for (int context = 0; context < CONTEXT_ALL; context++)
        settings->keys[context] = bindings_default(context);
    const char *config = folder_from("XDG_CONFIG_HOME"), *home = folder_from("HOME");
    if (named && !*named)
        return error_set(error, ERROR_USAGE, "--settings takes a file, or 'none'");
    if (named && strcmp(named, "none") != 0)
        snprintf(settings->path, sizeof settings->path, "%s", named);
    if (named || !(config || home))
        return true;
    return config ? path_join(settings->path, config, "burnish/settings.ini", error)
                  : path_join(settings->path, home, ".config/burnish/settings.ini", error);
}

bool settings_load(Settings *settings, const char *named, Error *error) {
    if (!settings_locate(settings, named, error))
        return false;
    settings->exists = settings->path[0] && (named || access(settings->path, F_OK) == 0 ||
                                             (errno != ENOENT && errno != ENOTDIR));
    return !settings->exists || settings_read(settings, error);
}

void settings_free(Settings *settings) {
    for (int i = 0; i < BUFFER_COUNT(settings->packs, PackLine); i++)
        free(BUFFER_ITEMS(settings->packs, PackLine)[i].path);
    buffer_free(&settings->packs);
    json_decref(settings->cores);
    json_decref(settings->core_options);
    options_free(&settings->play);
}

void settings_apply(const Settings *settings, Options *options) {
    const Options *play = &settings->play;
    for (const char *const *name = play_settings; *name; name++) {
        const OptionRow *option = option_next(NULL, *name);
        if ((option->choices || option->most) && options_given(play, *name) &&
            !options_given(options, *name))
            options_set(options, option, options_value(play, option).text, &(Error){0});
    }
    options->fullscreen |= play->fullscreen && !options->windowed;
    options->game.usual_firmware = play->game.firmware;
    options->game.cores.by_ending = settings->cores;
    options->game.cores.usual_options = settings->core_options;
}

static void list_preferences(const Options *options, int values[PREFERENCE_COUNT]) {
    values[PREFER_ART] = options->picture.view.look;
    values[PREFER_MOTION] = options->picture.view.motion;
    values[PREFER_FULLSCREEN] = options->fullscreen;
    values[PREFER_DITHER] = options->picture.view.style.dither;
    values[PREFER_PALETTE] = options->picture.view.style.palette;
    values[PREFER_COLOURS] = options->picture.view.style.colours;
    values[PREFER_FLICKER] = options->picture.view.style.flicker;
    values[PREFER_PLACES] = options->picture.view.style.places;
    values[PREFER_SCALING] = options->picture.view.style.scaling;
    values[PREFER_SCREEN] = options->picture.view.style.screen;
    values[PREFER_VOLUME] = options->volume;
    values[PREFER_MOUSE_SPEED] = options->mouse_speed;
}

Preferences settings_preferences(const Settings *settings, const Options *options) {
    Preferences preferences = {.keys = settings->keys, .firmware = settings->play.game.firmware};
    list_preferences(&settings->play, preferences.settings);
    list_preferences(options, preferences.given);
    for (Preference preference = 0; preference < PREFERENCE_COUNT; preference++)
        if (!options_given(options, preference_name(preference)) &&
            !(preference == PREFER_FULLSCREEN && options->windowed))
            preferences.given[preference] = NOT_GIVEN;
    return preferences;
}

static bool is_about(const json_t *about, const char *key, const char *game) {
    const char *value = json_text_at(about, key);
    return value && strcasecmp(value, game) == 0;
}

static bool is_for(const PackLine *pack, const json_t *about) {
    return is_about(about, "game", pack->game) || is_about(about, "file", pack->game) ||
           is_about(about, "fingerprint", pack->game);
}

void settings_note_stray_packs(const Settings *settings, const json_t *about) {
    const char *game = json_text_at(about, "game");
    for (int i = 0; i < BUFFER_COUNT(settings->packs, PackLine); i++) {
        const PackLine *pack = &BUFFER_ITEMS(settings->packs, PackLine)[i];
        if (!is_for(pack, about) && !places_know_game(pack->game))
            console_note("%s:%d: under [packs], '%s' is no game that has been played here%s%s",
                         settings->path, pack->line, pack->game,
                         game ? "; this one is called " : "", game ? game : "");
    }
}

// A line names a game as its file does, and another game's file may have the same name.
static bool is_for_a_namesake(const PackLine *line, const json_t *about, Error *reason) {
    const char *fingerprint = json_text_at(about, "fingerprint");
    Pack *pack = is_about(about, "fingerprint", line->game)
                     ? NULL
                     : pack_open(line->path, listener_ignore_note, NULL, reason);
    const char *game = json_text_at(about, "game");
    bool is_so = pack && pack_check_game(pack, game, NULL, reason) &&
                 !pack_check_game(pack, game, fingerprint, reason);
    pack_close(pack);
    return is_so;
}

bool settings_find_packs(const Settings *settings, const json_t *about, PathList *packs,
                         const Listener *listener, Error *error) {
    // They are not shown in the window, since a line may be for a game that is yet to be played.
    settings_note_stray_packs(settings, about);
    for (int i = 0; i < BUFFER_COUNT(settings->packs, PackLine); i++) {
        const PackLine *pack = &BUFFER_ITEMS(settings->packs, PackLine)[i];
        Error reason;
        if (!is_for(pack, about))
            continue;
        if (is_for_a_namesake(pack, about, &reason)) {
            tell_alert(listener, "%s is not used: %s", pack->path, reason.message);
            continue;
        }
        if (packs->count == PACK_SET_MOST)
            return error_set(error, ERROR_LIMIT, "%s:%d: a game has at most %d packs",
                             settings->path, pack->line, PACK_SET_MOST);
        if (access(pack->path, R_OK) != 0)
            return error_set(error, ERROR_FILE, "%s:%d: cannot read the pack %s: %m",
                             settings->path, pack->line, pack->path);
        packs->items[packs->count++] = pack->path;
    }
    return true;
}

void settings_note_losses(const Settings *settings, Context context) {
    if (settings->keys[context].losses.text[0])
        console_note("%s: %s; bind another, or 'none', in [%s]", settings->path,
                     settings->keys[context].losses.text, context_section(context).text);
}
