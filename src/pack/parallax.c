// A pack's own layers, behind and before a map, each scrolling at its own share of the map's speed.
#include "pack/parallax.h"

#include "art/colour.h"
#include "base/numbers.h"
#include "pack/loader.h"

typedef const Image *ImageReference;

// Where one of a scene's layers of scenery is on its map.
typedef struct {
    const Quad *first, *last; // the latter may be a figure that stands in it
    int map, loss;
    bool is_solid;
    Vec2 corner; // the picture's top left, on the map
} View;

static bool is_for(const PackEntry *entry, int pack, int map, const Scene *scene) {
    return map_in_set(entry->map, pack) == map && when_holds_in(entry->when, scene->conditions);
}

static Slot *first_layer(const Layer *layer) {
    return layer->slots + layer->pack->entry_count - layer->pack->layer_count;
}

static Slot *end_of(const Layer *layer) {
    return layer->slots + layer->pack->entry_count;
}

static void load_layers(PackSet *set, int map, const Scene *scene) {
    int pack = map % PACK_SET_MOST;
    for (Slot *slot = first_layer(set->layers[pack]); slot < end_of(set->layers[pack]); slot++)
        if (is_for(slot->entry, pack, map, scene))
            pack_set_load(set, (Job){pack, slot});
}

void parallax_prepare(PackSet *set, const Scene *scene) {
    pthread_mutex_lock(&set->lock);
    for (int scenery = 0; scenery < SCENERY_LAYERS; scenery++) {
        for (int i = 0; i < PLACES_OF_A_LAYER; i++) {
            const Place *place = &set->derived.places.layers[scenery].places[i];
            set->parallax.places[scenery][i] =
                (typeof(**set->parallax.places)){place->map, place->colours.loss, place->shift,
                                                 set->derived.places.layers[scenery].is_solid};
            if (place->map)
                load_layers(set, place->map, scene);
        }
    }
    pthread_mutex_unlock(&set->lock);
}

static View find_view(const Parallax *parallax, const Scene *scene, int scenery, int place) {
    View view = {0};
    for (const Quad *quad = scene->quads; quad < scene->quads + scene->quad_count; quad++) {
        bool is_own = scenery_layer(quad) == scenery;
        if (is_own || quad->motion == CLASS_OBJECT)
            view.last = quad;
        if (is_own && !view.first)
            view.first = quad;
    }
    if (view.first) {
        Point home = point_add(view.first->home, parallax->places[scenery][place].shift);
        view.map = parallax->places[scenery][place].map;
        view.is_solid = parallax->places[scenery][place].is_solid;
        view.loss = parallax->places[scenery][place].loss;
        view.corner = (Vec2){(float)home.x - view.first->anchor.x + view.first->origin.x,
                             (float)home.y - view.first->anchor.y + view.first->origin.y};
    }
    return view;
}

// A layer has no indices to follow, so it goes as far as the paint on its map does.
static int presence_of(PackSet *set, const Scene *scene, const View *view) {
    const Layer *layer = set->layers[view->map % PACK_SET_MOST];
    for (const Slot *slot = first_layer(layer); slot-- > layer->slots && slot->entry->map;)
        if (map_in_set(slot->entry->map, view->map % PACK_SET_MOST) == view->map &&
            slot->entry->colour_count)
            return presence_in(slot->entry->palette, slot->entry->colour_count, scene, view->first);
    return MIX_WHOLE - view->loss;
}

static float first_place(float place, int side, bool repeats) {
    return repeats ? place - ceilf(place / (float)side) * (float)side : place;
}

// Until the next picture. False when memory runs out.
static bool hold(Parallax *parallax, const Image *image) {
    return buffer_append(&parallax->images, &image, sizeof(ImageReference)) && image_retain(image);
}

static void add_layer(Parallax *parallax, const Scene *scene, const View *view, const Slot *slot,
                      int presence) {
    const PackEntry *entry = slot->entry;
    Quad quad = quad_at(slot->art, 0, 0);
    if (!hold(parallax, slot->art))
        return;
    quad.size = (Vec2){(float)entry->width, (float)entry->height};
    quad.flags = QUAD_FINISHED | QUAD_ADDITION;
    quad.clip = view->first->clip;
    quad.alpha = (uint8_t)min_int(presence, 255);
    Vec2 start = {
        first_place((float)entry->corner.x - view->corner.x * (float)entry->parallax.x / 100,
                    entry->width, entry->repeats_across),
        first_place((float)entry->corner.y - view->corner.y * (float)entry->parallax.y / 100,
                    entry->height, entry->repeats_down)};
    int columns = entry->repeats_across ? scene->width / entry->width + 2 : 1,
        rows = entry->repeats_down ? scene->height / entry->height + 2 : 1;
    for (int i = 0; i < columns * rows && parallax->room > 0; i++, parallax->room--) {
        Point at = {i % columns * entry->width, i / columns * entry->height};
        quad.anchor = (Vec2){start.x + (float)at.x, start.y + (float)at.y};
        buffer_append(&parallax->quads, &quad, sizeof quad);
    }
}

// Where the paint is clear, a fade must still end in the game's own colour.
static void add_ground(Parallax *parallax, const Scene *scene, const Quad *tile) {
    Quad fill = quad_at(NULL, 0, 0);
    fill.size = (Vec2){(float)scene->width, (float)scene->height};
    fill.clip = tile->clip;
    fill.palette = tile->palette;
    fill.ink = tile->image->pixels[0];
    if (tile->image->format == IMAGE_DIRECT) {
        fill.image = image_create(IMAGE_DIRECT, 1, 1, tile->image->pixels);
        fill.flags = QUAD_FINISHED | QUAD_ADDITION;
    }
    if (tile->image->opaque && (!fill.image || hold(parallax, fill.image)) && parallax->room-- > 0)
        buffer_append(&parallax->quads, &fill, sizeof fill);
    image_release(fill.image);
}

static void add_layers(PackSet *set, const Scene *scene, const View *view, bool in_front) {
    int pack = view->map % PACK_SET_MOST, presence = presence_of(set, scene, view);
    bool needs_ground = !in_front && presence < MIX_WHOLE;
    for (const Slot *slot = first_layer(set->layers[pack]); slot < end_of(set->layers[pack]);
         slot++) {
        if (!slot->art || slot->entry->in_front != in_front ||
            !is_for(slot->entry, pack, view->map, scene))
            continue;
        if (needs_ground)
            add_ground(&set->parallax, scene, view->first);
        needs_ground = false;
        add_layer(&set->parallax, scene, view, slot, presence);
    }
}

static void release_images(Parallax *parallax) {
    EACH(ImageReference, image, parallax->images) {
        image_release(*image);
    }
    parallax->images.size = parallax->quads.size = 0;
}

// Of two layers on one map, the pack's go behind the hindmost, unless the other hides that.
static bool takes_over(const View *view, const View *other) {
    return view->first > other->first ? view->is_solid : !other->is_solid;
}

static int list_views(PackSet *set, const Scene *scene, View *views) {
    int count = 0;
    for (int i = 0; i < SCENERY_LAYERS * PLACES_OF_A_LAYER; i++) {
        int scenery = i / PLACES_OF_A_LAYER, place = i % PLACES_OF_A_LAYER,
            map = set->parallax.places[scenery][place].map;
        View view = map && set->layers[map % PACK_SET_MOST]->pack->layer_count
                        ? find_view(&set->parallax, scene, scenery, place)
                        : (View){0};
        View *same = views;
        while (same < views + count && same->map != map)
            same++;
        if (view.first && (same == views + count || takes_over(&view, same)))
            *same = view;
        count += view.first && same == views + count;
    }
    return count;
}

static bool is_painted(PackSet *set, const Scene *scene, const Quad *quad) {
    Paint paint;
    bool found = derived_find(set, scene, quad, &paint);
    image_release(found ? paint.art : NULL);
    return found;
}

void pack_set_add_layers(PackSet *set, Scene *scene) {
    Parallax *parallax = &set->parallax;
    View views[SCENERY_LAYERS * PLACES_OF_A_LAYER];
    release_images(parallax);
    const Scene whole = blanks_add(&parallax->blanks, scene);
    const Quad *own = whole.quads + parallax->blanks.count;
    parallax->room = SCENE_CAPACITY - whole.quad_count;
    pthread_mutex_lock(&set->lock);
    int count = list_views(set, &whole, views);
    bool differs = count || own > whole.quads;
    for (const Quad *quad = whole.quads; differs && quad < whole.quads + whole.quad_count; quad++) {
        for (const View *view = views; view < views + count; view++)
            if (view->first == quad)
                add_layers(set, scene, view, false);
        if (quad >= own || is_painted(set, scene, quad))
            buffer_append(&parallax->quads, quad, sizeof *quad);
        for (const View *view = views; view < views + count; view++)
            if (view->last == quad)
                add_layers(set, scene, view, true);
    }
    pthread_mutex_unlock(&set->lock);
    if (differs && !parallax->quads.failed) {
        scene->quads = BUFFER_ITEMS(parallax->quads, Quad);
        scene->quad_count = BUFFER_COUNT(parallax->quads, Quad);
    }
}

Job parallax_source(const PackSet *set, const Quad *quad) {
    for (int pack = 0; quad->image && pack < set->options.count; pack++)
        for (Slot *slot = first_layer(set->layers[pack]); slot < end_of(set->layers[pack]); slot++)
            if (slot->art == quad->image)
                return (Job){pack, slot, slot->authorship};
    return (Job){0};
}

void parallax_free(Parallax *parallax) {
    release_images(parallax);
    blanks_free(&parallax->blanks);
    buffer_free(&parallax->images);
    buffer_free(&parallax->quads);
}
