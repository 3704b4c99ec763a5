#include "window/bindings.h"

#include "base/numbers.h"

static Device device_of(Trigger trigger) {
    return trigger.pad ? DEVICE_PAD : DEVICE_KEYBOARD;
}

static void remove_at(Bindings *bindings, int index) {
    Binding *item = &bindings->items[index];
    memmove(item, item + 1, sizeof *item * (size_t)(--bindings->count - index));
}

Bindings bindings_default(Context context) {
    Bindings bindings = {.context = context};
    for (int action = 1; action < ACTION_COUNT; action++) {
        const char *text = action_default(action, context);
        Triggers triggers;
        if (text && triggers_parse(&triggers, text, &(Error){0}))
            bindings_bind(&bindings, action, &triggers, 0, &(Error){0});
    }
    return bindings;
}

bool bindings_bind(Bindings *bindings, Action action, const Triggers *triggers, int line,
                   Error *error) {
    int devices = triggers->has_none ? DEVICE_BOTH : 0;
    for (int i = 0; i < triggers->count; i++) {
        devices |= (int)device_of(triggers->items[i]);
        if ((triggers->items[i].modifiers || triggers->items[i].held) && action_is_held(action))
            return error_set(error, ERROR_FORMAT, "%s is the game's, and takes no key with a '+'",
                             action_name(action).text);
    }
    for (int i = bindings->count - 1; i >= 0; i--)
        if (bindings->items[i].action == action && device_of(bindings->items[i].trigger) & devices)
            remove_at(bindings, i);
    if (bindings->count + triggers->count > MOST_BINDINGS)
        return error_set(error, ERROR_LIMIT, "more than %d keys and buttons are bound",
                         MOST_BINDINGS);
    for (int i = 0; i < triggers->count; i++)
        bindings->items[bindings->count++] = (Binding){triggers->items[i], action, line};
    return true;
}

static Phrase spell_one(Trigger trigger) {
    return triggers_spell(&(Triggers){{trigger}, 1}, false);
}

// Another line's binding of the same trigger, or NULL.
static const Binding *find_rival(const Bindings *bindings, Binding binding) {
    for (const Binding *item = bindings->items; item < bindings->items + bindings->count; item++)
        if (item->line > binding.line && trigger_equal(item->trigger, binding.trigger))
            return item;
    return NULL;
}

bool bindings_settle(Bindings *bindings, int *line, Error *error) {
    for (int i = bindings->count - 1; i >= 0; i--) {
        Binding binding = bindings->items[i];
        const Binding *rival = find_rival(bindings, binding);
        if (!rival)
            continue;
        *line = rival->line;
        if (binding.line)
            return error_set(error, ERROR_FORMAT, "%s cannot be %s, since line %d makes it %s",
                             spell_one(binding.trigger).text, action_name(rival->action).text,
                             binding.line, action_name(binding.action).text);
        remove_at(bindings, i);
        if (!bindings_triggers(bindings, binding.action, device_of(binding.trigger)).count)
            phrase_add(&bindings->losses, "; ", "line %d takes %s from %s", *line,
                       spell_one(binding.trigger).text, action_name(binding.action).text);
    }
    return true;
}

// SDLK_UNKNOWN if it has no need of another.
static SDL_Keycode letter_for_alt(Trigger trigger) {
    static const SDL_Keycode others[][2] = {
        {SDLK_F1, SDLK_h}, {SDLK_F5, SDLK_s}, {SDLK_F9, SDLK_l}, {SDLK_TAB, SDLK_k}};
    for (int i = 0; i < COUNT_OF(others); i++)
        if (trigger.key == others[i][0])
            return others[i][1];
    return trigger.key >= SDLK_a && trigger.key <= SDLK_z ? trigger.key : SDLK_UNKNOWN;
}

void bindings_spare_keyboard(Bindings *bindings) {
    for (int i = bindings->count - 1; i >= 0; i--) {
        Binding *binding = &bindings->items[i];
        Trigger with_alt = {NULL, letter_for_alt(binding->trigger), KMOD_ALT};
        if (binding->line || action_is_held(binding->action) || binding->trigger.modifiers ||
            !with_alt.key)
            continue;
        if (bindings_find(bindings, with_alt))
            remove_at(bindings, i);
        else
            binding->trigger = with_alt;
    }
}

bool bindings_take(Bindings *bindings, Action action, const Triggers *triggers, Error *error) {
    Bindings changed = *bindings;
    for (int i = changed.count - 1; i >= 0; i--)
        for (int at = 0; at < triggers->count; at++)
            if (trigger_equal(bindings->items[i].trigger, triggers->items[at]))
                remove_at(&changed, i);
    if (!bindings_bind(&changed, action, triggers, 0, error))
        return false;
    *bindings = changed;
    return true;
}

Action bindings_find(const Bindings *bindings, Trigger trigger) {
    for (int i = 0; i < bindings->count; i++)
        if (trigger_equal(bindings->items[i].trigger, trigger))
            return bindings->items[i].action;
    return ACTION_NONE;
}

Triggers bindings_triggers(const Bindings *bindings, Action action, Device devices) {
    Triggers triggers = {0};
    for (int i = 0; i < bindings->count && triggers.count < MOST_TRIGGERS; i++)
        if (bindings->items[i].action == action && device_of(bindings->items[i].trigger) & devices)
            triggers.items[triggers.count++] = bindings->items[i].trigger;
    return triggers;
}

Phrase bindings_spelling(const Bindings *bindings, Action action) {
    Triggers keys = bindings_triggers(bindings, action, DEVICE_KEYBOARD);
    Triggers buttons = bindings_triggers(bindings, action, DEVICE_PAD);
    Phrase phrase = triggers_spell(&keys, false);
    if (buttons.count)
        phrase_add(&phrase, ", ", "%s", triggers_spell(&buttons, false).text);
    return phrase.text[0] ? phrase : phrase_of("none");
}
