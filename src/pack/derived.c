#include "pack/derived.h"

#include "base/numbers.h"
#include "pack/found_figure.h"
#include "pack/on_map.h"

enum { LARGEST_ART = 1 << 23 }; // pixels

static uint64_t box_key_of(const Quad *quad) {
    return key_vary(point_bits(quad_corner(quad)),
                    point_bits((Point){quad->image->width, quad->image->height}));
}

static const Derivation *with_art(Derived *derived, uint64_t key) {
    const Derivation *derivation = shelf_use(&derived->shelf, key);
    return derivation && derivation->paint.art ? derivation : NULL;
}

// NULL if the quad's own art is to be shown, if it has any.
static const Derivation *look_up(PackSet *set, const Scene *scene, const Quad *quad, Job *own) {
    Derived *derived = &set->derived;
    const Derivation *spot = with_art(derived, derivation_key_of_spot(quad));
    *own = spot ? (Job){0}
                : pack_set_choose(set, &(Occasion){scene->conditions}, quad->image, quad->context);
    return spot || job_strength(*own) ? spot : with_art(derived, derivation_key_of_image(quad));
}

static bool find_paint(PackSet *set, const Scene *scene, const Quad *quad, Paint *paint, Job *own) {
    const Derivation *derivation = look_up(set, scene, quad, own);
    if (!derivation)
        return job_strength(*own) && slot_paint(own->slot, paint);
    *paint = derivation->paint;
    return image_retain(paint->art);
}

// What the tools made of a whole still screen would hide the paint on the things in it.
bool derived_find(PackSet *set, const Scene *scene, const Quad *quad, Paint *paint) {
    Job own;
    return find_paint(set, scene, quad, paint, &own) ||
           (own.slot && !(quad->flags & QUAD_PACK_ONLY && set->derived.has_paint) &&
            slot_paint(own.slot, paint));
}

static Occasion occasion_of(Derived *derived, const Scene *scene, const Quad *quad) {
    return (Occasion){scene->conditions, &derived->places, &derived->neighbours, quad_box(quad, 1)};
}

Job derived_source(PackSet *set, const Scene *scene, const Quad *quad, Point pixel) {
    Job own;
    const Derivation *derivation = look_up(set, scene, quad, &own);
    if (!derivation)
        return own;
    const Image *source = NULL;
    for (int i = 0; i < derivation->parts.count; i++) {
        const Part *part = &derivation->parts.all[i];
        uint32_t known = part_value(part, pixel.x, pixel.y);
        if (derivation->painted >> i & 1 && known &&
            (known == value_at(quad->image, pixel.x, pixel.y) || part->is_recoloured ||
             (derivation->tint && !source)))
            source = part->original;
    }
    Occasion occasion = occasion_of(&set->derived, scene, quad);
    return source ? pack_set_choose(set, &occasion, source, NULL) : (Job){0};
}

static bool is_within_limits(const PackSet *set, const Quad *quad) {
    const Image *image = quad->image;
    int64_t scale = set->options.scale;
    return image && !(quad->flags & (QUAD_ADDITION | QUAD_PACK_ONLY | QUAD_FINISHED)) &&
           scale * scale * image->width * image->height <= LARGEST_ART &&
           scale * max_int(image->width, image->height) <= IMAGE_MAX_SIDE;
}

// With its parts. NULL when memory runs out.
static Derivation *seek_parts(PackSet *set, const Quad *quad) {
    enum { SOUGHT_BY_PIXELS = 1 };
    Derived *derived = &set->derived;
    pthread_mutex_lock(&set->lock);
    Derivation *derivation = derivations_want(&derived->shelf, derivation_key_of_image(quad));
    pthread_mutex_unlock(&set->lock);
    if (!derivation || derivation->sought == SOUGHT_BY_PIXELS)
        return derivation;
    Parts parts = {0};
    part_index_find(&derived->index.parts, quad->image, &parts);
    pthread_mutex_lock(&set->lock);
    derivation_set_parts(derivation, &parts);
    pthread_mutex_unlock(&set->lock);
    derivation->sought = SOUGHT_BY_PIXELS;
    derivation->made = 0;
    return derivation;
}

static void note_neighbour(Derived *derived, uint64_t key, Box box) {
    if (key_map_get(&derived->index.neighbours, key) &&
        BUFFER_COUNT(derived->neighbours, Neighbour) < MOST_NEIGHBOURS)
        buffer_append(&derived->neighbours, &(Neighbour){key, box}, sizeof(Neighbour));
}

// `corner` is where the image that the part lies under is on the screen.
static void note_part(Derived *derived, const Part *part, Point corner) {
    Part on_screen = part_moved(*part, point_subtract((Point){0}, corner));
    note_neighbour(derived, part->original->key, part_box(&on_screen));
}

static bool list_neighbours(PackSet *set, const Scene *scene) {
    Derived *derived = &set->derived;
    EACH(StandingFigure, figure, derived->standing.figures) {
        note_part(derived, &figure->part,
                  point_subtract((Point){0}, derived->places.layers[figure->layer].camera));
    }
    for (const Quad *quad = scene->quads; quad < scene->quads + scene->quad_count; quad++) {
        if (!is_within_limits(set, quad))
            continue;
        note_neighbour(derived, quad->image->key, quad_box(quad, 1));
        if (key_map_get(&derived->index.neighbours, quad->image->key))
            continue;
        const Derivation *derivation = seek_parts(set, quad);
        if (!derivation)
            return false;
        for (int i = 0; i < derivation->parts.count; i++)
            if (quad->flags & (QUAD_FLIP_X | QUAD_FLIP_Y))
                note_neighbour(derived, derivation->parts.all[i].original->key, quad_box(quad, 1));
            else
                note_part(derived, &derivation->parts.all[i], quad_corner(quad));
    }
    return !derived->neighbours.failed;
}

static bool follow_edits(PackSet *set) {
    Derived *derived = &set->derived;
    pthread_mutex_lock(&set->lock);
    bool is_stale = derived->edition != set->edition;
    derived->edition = set->edition;
    derivations_sweep(&derived->shelf, ++derived->round);
    if (is_stale) {
        derivations_free(&derived->shelf);
        standing_free(&derived->standing);
        places_free(&derived->places);
        paint_index_free(&derived->index);
        for (int number = 0; number < set->options.count; number++)
            paint_index_list(&derived->index, set->layers[number]);
        derived->has_paint = derived->index.listed.size;
    }
    pthread_mutex_unlock(&set->lock);
    return !is_stale || paint_index_finish(&derived->index);
}

bool derived_begin_scene(PackSet *set, const Scene *scene) {
    Derived *derived = &set->derived;
    const PaintIndex *index = &derived->index;
    key_map_clear(&derived->painted_boxes);
    derived->neighbours.size = derived->whole_figures.size = 0;
    return follow_edits(set) &&
           (!derived->has_paint ||
            (places_follow(&derived->places, &index->maps, scene) &&
             standing_follow(&derived->standing, &index->parts, &derived->places, scene))) &&
           (!index->neighbours.count || list_neighbours(set, scene));
}

// Gives this one quad the paint, which it takes over, and these parts.
static bool give_to_spot(PackSet *set, const Quad *quad, const Parts *parts, int painted,
                         const Paint *paint) {
    Derived *derived = &set->derived;
    pthread_mutex_lock(&set->lock);
    Derivation *spot = derivations_want(&derived->shelf, derivation_key_of_spot(quad));
    if (spot) {
        derivation_set_parts(spot, parts);
        spot->painted = painted;
        spot->round = derived->round;
        spot->sought = spot->made = 0;
    } else {
        image_release(paint->art);
    }
    bool done = spot && derivation_set_paint(&derived->shelf, spot, paint);
    pthread_mutex_unlock(&set->lock);
    return done;
}

// Machines draw a part of a thing again where it is in front of another.
static bool take_from_beneath(PackSet *set, const Assembly *assembly, bool *is_taken) {
    enum { SOUGHT_BENEATH = 2 };
    Derived *derived = &set->derived;
    const Quad *quad = assembly->quad,
               *beneath = quad->image->opaque || quad->angle
                              ? NULL
                              : key_map_get(&derived->painted_boxes, box_key_of(quad));
    *is_taken = false;
    if (!beneath)
        return true;
    Parts parts = {
        {part_under(beneath->image, (Point){0}, quad->image, quad->flags ^ beneath->flags)}, 1};
    if (!part_explains(&parts.all[0], quad->image))
        return true;
    Paint paint;
    pthread_mutex_lock(&set->lock);
    *is_taken = find_paint(set, assembly->scene, beneath, &paint, &(Job){0});
    Derivation *spot =
        *is_taken ? derivations_want(&derived->shelf, derivation_key_of_spot(quad)) : NULL;
    if (spot) {
        int painted = spot->painted;
        derivation_set_parts(spot, &parts);
        spot->painted = painted;
        spot->round = derived->round;
        spot->sought = SOUGHT_BENEATH;
    }
    pthread_mutex_unlock(&set->lock);
    bool done = !*is_taken || (spot && assembly_make_from(set, assembly, spot, &paint));
    image_release(*is_taken ? paint.art : NULL);
    return done;
}

// Where conditions on its place choose other art for a part than elsewhere, the quad has a
// derivation of its own. Otherwise the first with this image in the scene decides for all.
static Derivation *derive_from_parts(PackSet *set, const Assembly *assembly) {
    Derived *derived = &set->derived;
    Derivation *derivation = seek_parts(set, assembly->quad);
    Assembly anywhere = *assembly;
    anywhere.occasion.places = NULL;
    if (derivation && derived->index.has_local_conditions) {
        pthread_mutex_lock(&set->lock);
        uint64_t choices = assembly_choices(set, assembly, &derivation->parts);
        const Derivation *usual = derivation;
        if (choices != assembly_choices(set, &anywhere, &derivation->parts) &&
            (derivation = derivations_want(&derived->shelf, key_vary(usual->item.key, choices))) &&
            !derivation->made)
            derivation_set_parts(derivation, &usual->parts);
        pthread_mutex_unlock(&set->lock);
        anywhere = derivation == usual ? anywhere : *assembly;
    }
    if (!derivation || derivation->round == derived->round)
        return derivation;
    derivation->round = derived->round;
    return assembly_update(set, &anywhere, derivation) ? derivation : NULL;
}

// `growth` is by how much the image that it was derived for reaches beyond the quad's.
static bool share_with_spot(PackSet *set, const Quad *quad, const Derivation *derivation,
                            Box growth) {
    Paint paint = derivation->paint;
    Parts parts = derivation->parts;
    Box *margin = &paint.layout.margin;
    *margin = (Box){margin->left + growth.left, margin->top + growth.top,
                    margin->right + growth.right, margin->bottom + growth.bottom};
    for (int i = 0; i < parts.count; i++)
        parts.all[i] = part_moved(parts.all[i], (Point){growth.left, growth.top});
    if (box_has_any(growth))
        set->has_margins = true;
    image_retain(paint.art);
    return give_to_spot(set, quad, &parts, derivation->painted, &paint);
}

// `*has_spot` tells whether the quad now has a derivation of its own.
static bool derive_from_pixels(PackSet *set, Assembly assembly, Job own, bool *has_spot) {
    const Quad *quad = assembly.quad;
    Quad mended = *quad;
    Box growth = {0};
    Parts parts = {{{quad->image}}, 1};
    mended.image = NULL;
    if (quad->flags & QUAD_FOUND && quad->motion == CLASS_OBJECT && set->derived.has_paint) {
        const Derivation *sought = job_strength(own) ? NULL : seek_parts(set, quad);
        mended.image = found_figure_mend(&set->derived, assembly.scene, quad,
                                         sought ? &sought->parts : &parts, &growth);
    }
    if (job_strength(own)) {
        image_release(mended.image);
        return true;
    }
    if (mended.image) {
        mended = quad_at(mended.image, (float)(quad_corner(quad).x - growth.left),
                         (float)(quad_corner(quad).y - growth.top));
        mended.palette = quad->palette;
        assembly.quad = &mended;
        assembly.is_needed = true;
    }
    const Derivation *derivation = derive_from_parts(set, &assembly);
    *has_spot = derivation && derivation->item.key != derivation_key_of_image(quad);
    image_release(mended.image);
    return derivation &&
           (!*has_spot || share_with_spot(set, quad, derivation, mended.image ? growth : (Box){0}));
}

// Its own art is chosen here too, since whoever draws cannot judge a condition on the place.
static bool derive(PackSet *set, const Assembly *assembly, bool *has_spot) {
    const Quad *quad = assembly->quad;
    Paint paint = {0};
    pthread_mutex_lock(&set->lock);
    Job own = pack_set_fetch(set, &assembly->occasion, quad->image, quad->context);
    bool is_local =
        own.slot && when_is_local(own.slot->entry->when) && slot_paint(own.slot, &paint);
    pthread_mutex_unlock(&set->lock);
    if ((*has_spot = is_local))
        return give_to_spot(set, quad, &(Parts){{{quad->image}}, 1}, 1, &paint);
    if (!is_within_limits(set, quad))
        return true;
    Derivation *placed = NULL;
    if (scenery_layer(quad) != NO_SCENERY && !on_map_derive(set, assembly, own, &placed))
        return false;
    bool is_copy = false;
    *has_spot = placed;
    if (placed && placed->paint.art)
        return true;
    if (!job_strength(own) && !take_from_beneath(set, assembly, &is_copy))
        return false;
    bool has_other = is_copy, done = is_copy || derive_from_pixels(set, *assembly, own, &has_other);
    *has_spot |= has_other;
    return done;
}

bool derived_make(PackSet *set, const Scene *scene, const Quad *quad) {
    Derived *derived = &set->derived;
    Assembly assembly = {scene, quad, occasion_of(derived, scene, quad)};
    bool has_spot;
    if (!derive(set, &assembly, &has_spot))
        return false;
    Job own;
    pthread_mutex_lock(&set->lock);
    if (!has_spot)
        derivations_drop(&derived->shelf, derivation_key_of_spot(quad));
    bool is_painted = look_up(set, scene, quad, &own) || job_strength(own);
    pthread_mutex_unlock(&set->lock);
    return !is_painted || key_map_get(&derived->painted_boxes, box_key_of(quad)) ||
           key_map_put(&derived->painted_boxes, box_key_of(quad), (void *)quad);
}

void derived_free(Derived *derived) {
    derivations_free(&derived->shelf);
    standing_free(&derived->standing);
    paint_index_free(&derived->index);
    places_free(&derived->places);
    buffer_free(&derived->neighbours);
    buffer_free(&derived->whole_figures);
    bitmap_free(&derived->screen);
    key_map_free(&derived->painted_boxes);
    free(derived->masks);
}
