#include "window/key_list.h"

#include <stdio.h>

static Phrase labels_of(const Bindings *bindings, Action action, Device device) {
    Triggers triggers = bindings_triggers(bindings, action, device);
    return triggers_spell(&triggers, true);
}

// The first on the device that was used last, or else on the other.
static Phrase first_label(const Controls *controls, Action action) {
    Device first = controls->prefers_pad ? DEVICE_PAD : DEVICE_KEYBOARD;
    Phrase label = labels_of(&controls->bindings, action, first);
    if (!label.text[0])
        label = labels_of(&controls->bindings, action, DEVICE_BOTH - first);
    label.text[strcspn(label.text, ",")] = 0;
    return label;
}

static bool moves_as_usual(const Bindings *bindings, Device device) {
    Bindings usual = bindings_default(bindings->context);
    for (int action = ACTION_UP; action <= ACTION_RIGHT; action++)
        if (strcmp(labels_of(bindings, action, device).text,
                   labels_of(&usual, action, device).text) != 0)
            return false;
    return action_is_in(ACTION_UP, bindings->context);
}

char *key_list(const Controls *controls) {
    const Bindings *bindings = &controls->bindings;
    char *text = NULL;
    FILE *stream = open_memstream(&text, &(size_t){0});
    if (!stream)
        return NULL;
    bool is_brief = moves_as_usual(bindings, DEVICE_BOTH);
    fprintf(stream, "Keyboard\t\tController%s",
            is_brief ? "\nArrow keys\tMove\tPad, Left stick" : "");
    for (int action = is_brief ? ACTION_RIGHT + 1 : ACTION_UP; action < ACTION_COUNT; action++) {
        Phrase keys = labels_of(bindings, action, DEVICE_KEYBOARD);
        Phrase buttons = labels_of(bindings, action, DEVICE_PAD);
        bool is_bound = keys.text[0] || buttons.text[0];
        if (action_is_in(action, bindings->context) && (is_bound || !action_is_key(action)) &&
            (action != ACTION_DISK || controls->has_disks))
            fprintf(stream, "\n%s\t%s\t%s", is_bound ? keys.text : "(none)",
                    action_purpose(action, bindings->context).text, buttons.text);
    }
    fclose(stream);
    return text;
}

Phrase key_hint(const Controls *controls, Action action, const char *words) {
    Phrase hint = first_label(controls, action);
    if (hint.text[0])
        phrase_add(&hint, " ", "%s", words);
    return hint;
}

static void add_part(Phrase *greeting, const char *part) {
    if (*part)
        phrase_add(greeting, "   •   ", "%s", part);
}

static Phrase hint_of_moves(const Controls *controls) {
    if (moves_as_usual(&controls->bindings, DEVICE_KEYBOARD))
        return phrase_of("Arrows move");
    return phrase_of("%s %s %s %s move", first_label(controls, ACTION_UP).text,
                     first_label(controls, ACTION_LEFT).text,
                     first_label(controls, ACTION_DOWN).text,
                     first_label(controls, ACTION_RIGHT).text);
}

Phrase key_greeting(const Controls *controls, bool has_pilot) {
    Phrase greeting = {0};
    if (controls->bindings.context == CONTEXT_RECORDING) {
        add_part(&greeting, key_hint(controls, ACTION_SEEK_BACK, "goes back").text);
        add_part(&greeting, key_hint(controls, ACTION_SEEK_ON, "goes on").text);
        add_part(&greeting, key_hint(controls, ACTION_PAUSE, "pauses").text);
    } else if (has_pilot) {
        add_part(&greeting, "The pilot is flying");
        add_part(&greeting, "Steer or fire to take over");
    } else if (controls->prefers_pad) {
        add_part(&greeting, key_hint(controls, ACTION_GO_BACK, "rewinds").text);
        add_part(&greeting, key_hint(controls, ACTION_MENU, "menu").text);
        return greeting;
    } else if (action_is_in(ACTION_START, controls->bindings.context)) {
        add_part(&greeting, key_hint(controls, ACTION_A, "is A").text);
        add_part(&greeting, key_hint(controls, ACTION_B, "is B").text);
        add_part(&greeting, key_hint(controls, ACTION_START, "starts").text);
    } else {
        add_part(&greeting, hint_of_moves(controls).text);
        add_part(&greeting, key_hint(controls, ACTION_FIRE, "fires").text);
        if (controls->has_disks) {
            add_part(&greeting, key_hint(controls, ACTION_DISK, "next disk").text);
        } else {
            add_part(&greeting, key_hint(controls, ACTION_ART, "art").text);
            add_part(&greeting, key_hint(controls, ACTION_MOTION, "motion").text);
        }
    }
    add_part(&greeting, key_hint(controls, ACTION_HELP, "all keys").text);
    add_part(&greeting, key_hint(controls, ACTION_MENU, "menu").text);
    return greeting;
}

Phrase key_probe_greeting(const Controls *controls) {
    Phrase greeting = phrase_of("Play until you have seen every kind of sprite");
    add_part(&greeting, key_hint(controls, ACTION_MENU, "then drafts the profile").text);
    return greeting;
}
