// Says why a pack shows nothing.
#include "pack/loader.h"

#include "base/phrase.h"
#include "pack/pack_profile.h"

#include <string.h>

void silence_follow(PackSet *set, const Scene *scene) {
    pthread_mutex_lock(&set->lock);
    for (int i = 0; i < set->options.count; i++) {
        Layer *layer = set->layers[i];
        int found = 0;
        while (!layer->had_bytes && found < layer->watched.count &&
               conditions_byte(scene->conditions, layer->watched.addresses[found]) >= 0)
            found++;
        layer->had_bytes |= found == layer->watched.count;
    }
    pthread_mutex_unlock(&set->lock);
}

bool pack_set_has_shown(PackSet *set) {
    bool has_shown = false;
    pthread_mutex_lock(&set->lock);
    for (int i = 0; i < set->options.count; i++)
        has_shown |= set->layers[i]->was_wanted;
    pthread_mutex_unlock(&set->lock);
    return has_shown;
}

static Phrase with_profile(const char *name) {
    return name && strcmp(name, NO_PROFILE) != 0 ? phrase_of("with the profile %s", basename(name))
                                                 : phrase_of("without a profile");
}

static Phrase misfit_of(const Layer *layer, const json_t *about) {
    const json_t *manifest = layer->pack->manifest;
    if (!layer->pack->entry_count)
        return phrase_of("shows nothing: it has no art");
    if (pack_profile_fits(manifest, about))
        return (Phrase){0};
    return phrase_of("may show nothing: its art was made %s, and here the game runs %s",
                     with_profile(pack_profile_name(manifest)).text,
                     with_profile(json_string_value(json_object_get(about, "profile"))).text);
}

static Phrase silence_of(const Layer *layer, const json_t *about) {
    (void)about;
    if (layer->watched.count && !layer->had_bytes)
        return phrase_of(
            "could not test its conditions on RAM: a recording has those bytes only if "
            "it was made with this --pack, and they must lie in the game's RAM");
    return layer->was_wanted
               ? (Phrase){0}
               : phrase_of("has shown nothing: none of the things that it has art for "
                           "was seen, or their conditions never held");
}

static void explain(PackSet *set, Phrase (*reason_of)(const Layer *, const json_t *),
                    const json_t *about, const Listener *listener) {
    for (int i = 0; i < set->options.count; i++) {
        pthread_mutex_lock(&set->lock);
        Layer *layer = set->layers[i];
        Phrase reason = layer->was_explained ? (Phrase){0} : reason_of(layer, about);
        layer->was_explained |= reason.text[0];
        pthread_mutex_unlock(&set->lock);
        if (reason.text[0])
            (about ? tell_alert : tell_note)(listener, "the pack %s %s", set->paths[i],
                                             reason.text);
    }
}

void pack_set_explain_misfits(PackSet *set, const json_t *about, const Listener *listener) {
    explain(set, misfit_of, about, listener);
}

void pack_set_explain_silence(PackSet *set, const Listener *listener) {
    explain(set, silence_of, NULL, listener);
}
