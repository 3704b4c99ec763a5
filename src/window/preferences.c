#include "window/preferences.h"

#include "presenter/presenter.h"
#include "window/sound.h"

#include <glib.h>

static const char *const switch_names[] = {"no", "yes", NULL};

static const struct {
    const char *name;
    const char *const *values; // NULL for a number
    int least, most;
} rows[PREFERENCE_COUNT] = {
    [PREFER_ART] = {"art", look_names, 0, LOOK_COUNT - 1},
    [PREFER_MOTION] = {"motion", motion_mode_names, 0, MOTION_MODE_COUNT - 1},
    [PREFER_FULLSCREEN] = {"fullscreen", switch_names, 0, 1},
    [PREFER_VOLUME] = {"volume", NULL, 0, FULL_VOLUME},
    [PREFER_MOUSE_SPEED] = {"mouse-speed", NULL, LEAST_MOUSE_SPEED, MOST_MOUSE_SPEED},
    [PREFER_DITHER] = {"dither", dither_names, 0, DITHER_PATTERN},
    [PREFER_PALETTE] = {"palette", palette_names, 0, PALETTE_SEPIA},
    [PREFER_COLOURS] = {"colours", colours_names, 0, COLOURS_SCREEN},
    [PREFER_FLICKER] = {"flicker", flicker_names, 0, FLICKER_BLEND},
    [PREFER_PLACES] = {"places", places_names, 0, PLACES_GRID},
    [PREFER_SCALING] = {"scaling", scaling_names, 0, SCALING_WHOLE},
    [PREFER_SCREEN] = {"screen", screen_names, 0, SCREEN_LCD}};

const char *preference_name(Preference preference) {
    return rows[preference].name;
}

int preference_count(Preference preference) {
    return rows[preference].most + 1;
}

static Phrase spell(Preference preference, int value) {
    return rows[preference].values ? phrase_of("%s", rows[preference].values[value])
                                   : phrase_of("%d", value);
}

static int chosen(const Preferences *preferences, const char *game, Preference preference) {
    const char *text = choices_get(&preferences->choices, game, rows[preference].name,
                                   spell(preference, preferences->settings[preference]).text);
    for (int value = rows[preference].least; text && value <= rows[preference].most; value++)
        if (strcmp(text, spell(preference, value).text) == 0)
            return value;
    return NOT_GIVEN;
}

int preference_get(const Preferences *preferences, const char *game, Preference preference) {
    int value = preferences->given[preference];
    if (value == NOT_GIVEN && game)
        value = chosen(preferences, game, preference);
    if (value == NOT_GIVEN)
        value = chosen(preferences, NULL, preference);
    return value == NOT_GIVEN ? preferences->settings[preference] : value;
}

// A choice for all games would not show in this one, if that kept its own.
static bool choose(Preferences *preferences, const char *game, bool is_for_game, const char *name,
                   const char *value, const char *setting, Error *error) {
    Store *choices = &preferences->choices;
    bool done = !game || choices_set(choices, game, name, is_for_game ? value : NULL, NULL, error);
    return ((game && is_for_game) || choices_set(choices, NULL, name, value, setting, error)) &&
           done;
}

bool preference_set(Preferences *preferences, const char *game, bool is_for_game,
                    Preference preference, int value, Error *error) {
    preferences->given[preference] = NOT_GIVEN;
    return choose(preferences, game, is_for_game, rows[preference].name,
                  spell(preference, value).text,
                  spell(preference, preferences->settings[preference]).text, error);
}

// As in "keys.console pad start".
static Phrase name_of_binding(Context context, Device device, Action action) {
    return phrase_of("%s %s %s", context_section(context).text,
                     device == DEVICE_PAD ? "pad" : "keyboard", action_name(action).text);
}

static Phrase setting_of_binding(const Preferences *preferences, Context context, Device device,
                                 Action action) {
    Triggers triggers = bindings_triggers(&preferences->keys[context], action, device);
    return triggers_spell(&triggers, false);
}

// The action that a choice of this name binds in the context, or ACTION_NONE.
static Action parse_binding(const char *name, Context context, Device *device) {
    g_auto(GStrv) words = g_strsplit(name, " ", 3);
    if (g_strv_length(words) != 3 || strcmp(words[0], context_section(context).text) != 0)
        return ACTION_NONE;
    *device = strcmp(words[1], "pad") == 0 ? DEVICE_PAD : DEVICE_KEYBOARD;
    Action action = action_named(words[2]);
    return action_is_in(action, context) ? action : ACTION_NONE;
}

// NULL unless it is one, and in force.
static const char *chosen_binding(const Preferences *preferences, const char *game,
                                  const char *name, Context context, Action *action) {
    Device device = DEVICE_BOTH;
    *action = parse_binding(name, context, &device);
    return *action ? choices_get(&preferences->choices, game, name,
                                 setting_of_binding(preferences, context, device, *action).text)
                   : NULL;
}

static void bind_chosen(const Preferences *preferences, const char *game, Bindings *bindings) {
    const char *name;
    const json_t *choice;
    json_object_foreach(choices_list(&preferences->choices, game), name, choice) {
        Action action;
        Triggers triggers;
        const char *text = chosen_binding(preferences, game, name, bindings->context, &action);
        if (text && triggers_parse(&triggers, text, &(Error){0}))
            bindings_take(bindings, action, &triggers, &(Error){0});
    }
}

Bindings preferences_keys(const Preferences *preferences, const char *game, Context context,
                          bool reads_keyboard) {
    Bindings bindings = preferences->keys[context];
    if (reads_keyboard)
        bindings_spare_keyboard(&bindings);
    bind_chosen(preferences, NULL, &bindings);
    if (game)
        bind_chosen(preferences, game, &bindings);
    return bindings;
}

bool preferences_bind(Preferences *preferences, const char *game, bool is_for_game, Context context,
                      Action action, const Triggers *triggers, Error *error) {
    Device device = triggers->items[0].pad ? DEVICE_PAD : DEVICE_KEYBOARD;
    return choose(preferences, game, is_for_game, name_of_binding(context, device, action).text,
                  triggers_spell(triggers, false).text,
                  setting_of_binding(preferences, context, device, action).text, error);
}

bool preferences_forget_keys(Preferences *preferences, const char *game, bool is_for_game,
                             Context context, Error *error) {
    bool done = true;
    for (int action = 1; action < ACTION_COUNT; action++)
        for (Device device = DEVICE_KEYBOARD; device <= DEVICE_PAD; device++)
            done &= choose(preferences, game, is_for_game,
                           name_of_binding(context, device, action).text, NULL, NULL, error);
    return done;
}

static char *setting_of_firmware(const Preferences *preferences) {
    char *stored = path_to_stored(preferences->firmware);
    return stored ? stored : g_strdup("none");
}

static char *chosen_firmware(const Preferences *preferences) {
    g_autofree char *setting = setting_of_firmware(preferences);
    return path_from_stored(choices_get(&preferences->choices, NULL, FIRMWARE_NAME, setting));
}

char *preferences_firmware(const Preferences *preferences) {
    char *path = chosen_firmware(preferences);
    return path ? path : g_strdup(preferences->firmware);
}

bool preferences_set_firmware(Preferences *preferences, const char *path, Error *error) {
    g_autofree char *setting = setting_of_firmware(preferences);
    g_autofree char *stored = path_to_stored(path);
    return choices_set(&preferences->choices, NULL, FIRMWARE_NAME, stored, setting, error);
}

static void print_choice(FILE *stream, const char *name, const char *value) {
    fprintf(stream, "  chosen in the window: %s = %s\n", name, value);
}

void preferences_print_choices(const Preferences *preferences, FILE *stream) {
    for (Preference preference = 0; preference < PREFERENCE_COUNT; preference++) {
        int value = chosen(preferences, NULL, preference);
        if (value != NOT_GIVEN)
            print_choice(stream, rows[preference].name, spell(preference, value).text);
    }
    g_autofree char *firmware = chosen_firmware(preferences);
    if (firmware)
        print_choice(stream, FIRMWARE_NAME, firmware);
    const char *name;
    const json_t *choice;
    json_object_foreach(choices_list(&preferences->choices, NULL), name, choice) {
        for (Context context = 0; context < CONTEXT_ALL; context++) {
            const char *text = chosen_binding(preferences, NULL, name, context, &(Action){0});
            if (text)
                print_choice(stream, name, text);
        }
    }
}
