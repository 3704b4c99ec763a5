#include "window/trigger.h"

#include "base/numbers.h"

#include <ctype.h>
#include <strings.h>

#define PAD_PREFIX "pad:"

const PadControl pad_controls[] = {
    {"a", "A", SDL_CONTROLLER_BUTTON_A},
    {"b", "B", SDL_CONTROLLER_BUTTON_B},
    {"x", "X", SDL_CONTROLLER_BUTTON_X},
    {"y", "Y", SDL_CONTROLLER_BUTTON_Y},
    {"back", "Back", SDL_CONTROLLER_BUTTON_BACK},
    {"guide", "Guide", SDL_CONTROLLER_BUTTON_GUIDE},
    {"start", "Start", SDL_CONTROLLER_BUTTON_START},
    {"up", "Pad up", SDL_CONTROLLER_BUTTON_DPAD_UP},
    {"down", "Pad down", SDL_CONTROLLER_BUTTON_DPAD_DOWN},
    {"left", "Pad left", SDL_CONTROLLER_BUTTON_DPAD_LEFT},
    {"right", "Pad right", SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
    {"leftshoulder", "Left shoulder", SDL_CONTROLLER_BUTTON_LEFTSHOULDER},
    {"rightshoulder", "Right shoulder", SDL_CONTROLLER_BUTTON_RIGHTSHOULDER},
    {"lefttrigger", "Left trigger", SDL_CONTROLLER_AXIS_TRIGGERLEFT, 1},
    {"righttrigger", "Right trigger", SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1},
    {"leftstick", "Left stick press", SDL_CONTROLLER_BUTTON_LEFTSTICK},
    {"leftstick-up", "Left stick up", SDL_CONTROLLER_AXIS_LEFTY, -1},
    {"leftstick-down", "Left stick down", SDL_CONTROLLER_AXIS_LEFTY, 1},
    {"leftstick-left", "Left stick left", SDL_CONTROLLER_AXIS_LEFTX, -1},
    {"leftstick-right", "Left stick right", SDL_CONTROLLER_AXIS_LEFTX, 1},
    {"rightstick", "Right stick press", SDL_CONTROLLER_BUTTON_RIGHTSTICK},
    {"rightstick-up", "Right stick up", SDL_CONTROLLER_AXIS_RIGHTY, -1},
    {"rightstick-down", "Right stick down", SDL_CONTROLLER_AXIS_RIGHTY, 1},
    {"rightstick-left", "Right stick left", SDL_CONTROLLER_AXIS_RIGHTX, -1},
    {"rightstick-right", "Right stick right", SDL_CONTROLLER_AXIS_RIGHTX, 1},
    {"misc", "Misc", SDL_CONTROLLER_BUTTON_MISC1},
    {"paddle1", "Paddle 1", SDL_CONTROLLER_BUTTON_PADDLE1},
    {"paddle2", "Paddle 2", SDL_CONTROLLER_BUTTON_PADDLE2},
    {"paddle3", "Paddle 3", SDL_CONTROLLER_BUTTON_PADDLE3},
    {"paddle4", "Paddle 4", SDL_CONTROLLER_BUTTON_PADDLE4},
    {"touchpad", "Touchpad", SDL_CONTROLLER_BUTTON_TOUCHPAD},
    {0},
};

static const struct {
    const char *name;
    SDL_Keycode left, right;
    int modifier;
} pairs[] = {{"Ctrl", SDLK_LCTRL, SDLK_RCTRL, KMOD_CTRL},
             {"Alt", SDLK_LALT, SDLK_RALT, KMOD_ALT},
             {"Shift", SDLK_LSHIFT, SDLK_RSHIFT, KMOD_SHIFT}};

// Beside SDL's names. The first for a key is the one that is shown.
static const struct {
    const char *name;
    SDL_Keycode key;
} key_names[] = {{"Esc", SDLK_ESCAPE},         {"Comma", SDLK_COMMA},
                 {"Period", SDLK_PERIOD},      {"Semicolon", SDLK_SEMICOLON},
                 {"Hash", SDLK_HASH},          {"Return", SDLK_RETURN},
                 {"Enter", SDLK_RETURN},       {"Page Up", SDLK_PAGEUP},
                 {"Page Down", SDLK_PAGEDOWN}, {"Caps Lock", SDLK_CAPSLOCK}};

bool trigger_equal(Trigger a, Trigger b) {
    return a.pad == b.pad && a.held == b.held && a.key == b.key && a.modifiers == b.modifiers;
}

int trigger_modifiers(int state) {
    int modifiers = 0;
    for (int i = 0; i < COUNT_OF(pairs); i++)
        modifiers |= state & pairs[i].modifier ? pairs[i].modifier : 0;
    return modifiers;
}

static bool add(Triggers *triggers, Trigger trigger, Error *error) {
    for (int i = 0; i < triggers->count; i++)
        if (trigger_equal(triggers->items[i], trigger))
            return true;
    if (triggers->count == MOST_TRIGGERS)
        return error_set(error, ERROR_LIMIT, "an action has at most %d keys and buttons",
                         MOST_TRIGGERS);
    triggers->items[triggers->count++] = trigger;
    return true;
}

static char *trim(char *text) {
    for (char *end = strchr(text, 0); end > text && isspace((unsigned char)end[-1]);)
        *--end = 0;
    return text + strspn(text, " \t");
}

// NULL if there is none.
static const PadControl *find_pad(char *name, Error *error) {
    Phrase known = {0};
    name = trim(name);
    if (strncasecmp(name, PAD_PREFIX, strlen(PAD_PREFIX)) == 0)
        name = trim(name + strlen(PAD_PREFIX));
    for (const PadControl *pad = pad_controls; pad->name; pad++) {
        if (strcasecmp(name, pad->name) == 0)
            return pad;
        phrase_add(&known, " ", "%s", pad->name);
    }
    error_set(error, ERROR_FORMAT, "a controller has no '%s', but: %s", name, known.text);
    return NULL;
}

static bool add_pad(Triggers *triggers, char *name, Error *error) {
    const PadControl *first = find_pad(strsep(&name, "+"), error);
    const PadControl *last = first && name ? find_pad(name, error) : first;
    return last && add(triggers, (Trigger){last, .held = last == first ? NULL : first}, error);
}

// Takes "Alt+" and the like off the name.
static int take_modifiers(char **name) {
    int modifiers = 0;
    for (int i = 0; i < COUNT_OF(pairs); i++) {
        size_t length = strlen(pairs[i].name);
        char *rest = strncasecmp(*name, pairs[i].name, length) ? "" : trim(*name + length);
        if (*rest == '+') {
            modifiers |= pairs[i].modifier;
            *name = trim(rest + 1);
            i = -1;
        }
    }
    return modifiers;
}

static bool add_key(Triggers *triggers, char *name, Error *error) {
    int modifiers = take_modifiers(&name);
    for (int i = 0; i < COUNT_OF(pairs); i++)
        if (strcasecmp(name, pairs[i].name) == 0)
            return add(triggers, (Trigger){NULL, pairs[i].left, modifiers}, error) &&
                   add(triggers, (Trigger){NULL, pairs[i].right, modifiers}, error);
    SDL_Keycode key = SDL_GetKeyFromName(name);
    for (int i = 0; i < COUNT_OF(key_names); i++)
        if (strcasecmp(name, key_names[i].name) == 0)
            key = key_names[i].key;
    return key ? add(triggers, (Trigger){NULL, key, modifiers}, error)
               : error_set(error, ERROR_FORMAT,
                           "there is no key '%s'; names are like X, F5, Left Ctrl, Keypad 8 and "
                           "pad:a, with commas between",
                           name);
}

bool triggers_parse(Triggers *triggers, const char *text, Error *error) {
    *triggers = (Triggers){0};
    Phrase copy = phrase_of("%s", text);
    for (char *rest = copy.text; rest;) {
        char *name = trim(strsep(&rest, ","));
        if (!*name)
            return error_set(error, ERROR_FORMAT,
                             "a name is missing beside a comma; that key itself is Comma");
        if (strcasecmp(name, "none") == 0)
            triggers->has_none = true;
        else if (!(strncasecmp(name, PAD_PREFIX, strlen(PAD_PREFIX)) == 0
                       ? add_pad(triggers, name, error)
                       : add_key(triggers, name, error)))
            return false;
    }
    return true;
}

static const char *name_of_key(SDL_Keycode key) {
    for (int i = 0; i < COUNT_OF(key_names); i++)
        if (key == key_names[i].key)
            return key_names[i].name;
    return SDL_GetKeyName(key);
}

static Phrase spell_pad(Trigger trigger, bool as_label) {
    Phrase both = {0};
    if (trigger.held)
        both = phrase_of("%s", as_label ? trigger.held->label : trigger.held->name);
    phrase_add(&both, "+", "%s", as_label ? trigger.pad->label : trigger.pad->name);
    return phrase_of("%s%s", as_label ? "" : PAD_PREFIX, both.text);
}

Phrase triggers_spell(const Triggers *triggers, bool as_labels) {
    Phrase phrase = {0};
    for (int at = 0; at < triggers->count; at++) {
        Trigger trigger = triggers->items[at];
        if (trigger.pad) {
            phrase_add(&phrase, ", ", "%s", spell_pad(trigger, as_labels).text);
            continue;
        }
        Phrase chord = {0};
        const char *name = name_of_key(trigger.key);
        for (int i = 0; i < COUNT_OF(pairs); i++) {
            if (trigger.modifiers & pairs[i].modifier)
                phrase_add(&chord, "", "%s+", pairs[i].name);
            Trigger twin = {NULL, pairs[i].right, trigger.modifiers};
            if (trigger.key == pairs[i].left && at + 1 < triggers->count &&
                trigger_equal(triggers->items[at + 1], twin)) {
                name = pairs[i].name;
                at++;
            }
        }
        phrase_add(&phrase, ", ", "%s%s", chord.text, name);
    }
    return phrase;
}
