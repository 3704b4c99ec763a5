#include "collection/choices.h"

#include "base/phrase.h"
#include "base/report.h"

#include <string.h>

static Phrase section_of(const char *game) {
    return game ? phrase_of("game.%s", game) : phrase_of("all");
}

bool choices_open(Store *choices, bool is_kept, Error *error) {
    return store_open(choices, "choices", is_kept, error);
}

json_t *choices_list(const Store *choices, const char *game) {
    return store_section(choices, section_of(game).text);
}

const char *choices_get(const Store *choices, const char *game, const char *name,
                        const char *setting) {
    const json_t *choice = json_object_get(choices_list(choices, game), name);
    const char *then = json_text_at(choice, "setting");
    return game || (then && strcmp(then, setting) == 0) ? json_text_at(choice, "value") : NULL;
}

bool choices_set(Store *choices, const char *game, const char *name, const char *value,
                 const char *setting, Error *error) {
    if (!value && !json_object_get(choices_list(choices, game), name))
        return true;
    return store_set(choices, section_of(game).text, name,
                     value ? json_pack("{ss ss*}", "value", value, "setting", game ? NULL : setting)
                           : NULL,
                     error);
}

json_t *choices_options(const Store *choices) {
    return store_section(choices, "options");
}

bool choices_set_option(Store *choices, const char *game, const char *name, const char *value,
                        Error *error) {
    json_t *options = name ? json_object() : NULL;
    json_object_update(options, json_object_get(choices_options(choices), game));
    if (name)
        json_object_set_new(options, name, json_string(value));
    return store_set(choices, "options", game, options, error);
}
