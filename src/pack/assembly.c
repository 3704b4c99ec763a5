#include "pack/assembly.h"

#include "base/numbers.h"
#include "pack/composite.h"

enum { SETTLING_SCENES = 8 };

static Job fetch_part(PackSet *set, const Assembly *assembly, const Part *part) {
    Occasion occasion = assembly->occasion;
    if (!(assembly->quad->flags & (QUAD_FLIP_X | QUAD_FLIP_Y))) {
        Part on_screen = part_moved(*part, point_subtract((Point){0}, quad_corner(assembly->quad)));
        occasion.box = part_box(&on_screen);
    }
    return pack_set_fetch(set, &occasion, part->original, NULL);
}

uint64_t assembly_choices(PackSet *set, const Assembly *assembly, const Parts *parts) {
    uint64_t choices = 1;
    for (int i = 0; i < parts->count; i++) {
        Job job = fetch_part(set, assembly, &parts->all[i]);
        if (job.slot && slot_is_pending(job.slot))
            choices = 0;
        else if (choices)
            choices = key_vary(choices, (uintptr_t)job.slot);
    }
    return choices;
}

static uint64_t hash_borrowed(const Derivation *derivation, const Assembly *assembly) {
    uint64_t hash = 0;
    for (int word = 0; word < 4; word++)
        for (uint64_t left = derivation->borrowed[word]; left; left &= left - 1)
            hash = key_vary(hash, scene_colour(assembly->scene, assembly->quad,
                                               64 * word + __builtin_ctzll(left)));
    return hash;
}

// Colours that were borrowed in a fade are taken again once it is over.
static bool has_settled_otherwise(Derivation *derivation, const Assembly *assembly) {
    uint64_t colours = hash_borrowed(derivation, assembly);
    derivation->steady_scenes = colours == derivation->last_seen
                                    ? min_int(derivation->steady_scenes + 1, SETTLING_SCENES)
                                    : 0;
    derivation->last_seen = colours;
    return colours != derivation->made_in && derivation->steady_scenes == SETTLING_SCENES;
}

static bool put_together(PackSet *set, const Assembly *assembly, const Parts *parts,
                         const Paint *paints, Paint *paint, uint64_t borrowed[4]) {
    Derived *derived = &set->derived;
    const Image *restored = assembly->quad->image, *shown = assembly->shown;
    if (parts->count && parts->all[0].is_recoloured) {
        *paint = paints[0];
        return (paint->art =
                    colour_map_apply(paints, parts->all[0].original, restored,
                                     colour_loss_between(parts->all[0].original, restored)));
    }
    if (!derived->masks && !(derived->masks = cut_masks_create(set->options.scale)))
        return false;
    if (!composite_make(
            &(CompositeJob){assembly->scene, assembly->quad, parts, paints, derived->masks}, paint,
            borrowed))
        return false;
    const Image *art = paint->art;
    if (shown) {
        paint->art = colour_map_apply(paint, restored, shown, assembly->loss);
        image_release(art);
    }
    return paint->art;
}

static bool make(PackSet *set, const Assembly *assembly, Derivation *derivation, const Parts *parts,
                 const Paint *paints, int painted) {
    Paint paint = {0};
    memset(derivation->borrowed, 0, sizeof derivation->borrowed);
    if ((parts->count || assembly->is_needed) &&
        !put_together(set, assembly, parts, paints, &paint, derivation->borrowed))
        return false;
    derivation->made_in = hash_borrowed(derivation, assembly);
    pthread_mutex_lock(&set->lock);
    derivation->painted = painted;
    bool done = derivation_set_paint(&set->derived.shelf, derivation, &paint);
    pthread_mutex_unlock(&set->lock);
    return done;
}

// A part whose art is bad, or has not arrived, is left out.
static bool fetch_and_make(PackSet *set, const Assembly *assembly, Derivation *derivation) {
    Parts parts = {0};
    Paint paints[MOST_PARTS];
    int painted = 0;
    pthread_mutex_lock(&set->lock);
    for (int i = 0; i < derivation->parts.count; i++) {
        Job job = fetch_part(set, assembly, &derivation->parts.all[i]);
        if (!job_strength(job) || !slot_paint(job.slot, &paints[parts.count]))
            continue;
        parts.all[parts.count++] = derivation->parts.all[i];
        painted |= 1 << i;
    }
    pthread_mutex_unlock(&set->lock);
    bool done = make(set, assembly, derivation, &parts, paints, painted);
    for (int i = 0; i < parts.count; i++)
        image_release(paints[i].art);
    return done;
}

bool assembly_update(PackSet *set, const Assembly *assembly, Derivation *derivation) {
    uint64_t choices = derivation->made;
    if (!choices || set->derived.index.has_conditions) {
        pthread_mutex_lock(&set->lock);
        choices = assembly_choices(set, assembly, &derivation->parts);
        pthread_mutex_unlock(&set->lock);
    }
    if (!has_settled_otherwise(derivation, assembly) && choices && choices == derivation->made)
        return true;
    derivation->made = choices;
    return fetch_and_make(set, assembly, derivation);
}

bool assembly_make_from(PackSet *set, const Assembly *assembly, Derivation *derivation,
                        const Paint *given) {
    if (!has_settled_otherwise(derivation, assembly) && derivation->made == given->art->key)
        return true;
    derivation->made = given->art->key;
    return make(set, assembly, derivation, &derivation->parts, given, 1);
}
