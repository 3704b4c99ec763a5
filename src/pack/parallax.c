// A pack's own layers, behind and before a map, each scrolling at its own share of the map's speed.
#include "pack/parallax.h"

#include "art/colour.h"
#include "base/numbers.h"
#include "pack/loader.h"

typedef const Image *ImageReference;

// Where one of a scene's layers of scenery is on its map.
typedef struct {
    const Quad *first, *last; // the latter may be a figure that stands in it
    int map;
    Vec2 corner; // the picture's top left, on the map
} View;

static bool is_for(const PackEntry *entry, int pack, int map, const Scene *scene) {
    return map_in_set(entry, pack) == map && conditions_match(scene->conditions, entry->when) >= 0;
}

static Slot *first_layer(const Layer *layer) {
    return layer->slots + layer->pack->entry_count - layer->pack->layer_count;
}

static Slot *end_of(const Layer *layer) {
    return layer->slots + layer->pack->entry_count;
}

void parallax_prepare(PackSet *set, const Scene *scene) {
    pthread_mutex_lock(&set->lock);
    for (int scenery = 0; scenery < SCENERY_LAYERS; scenery++) {
        int map = set->derived.places.layers[scenery].map, pack = map % PACK_SET_MOST;
        set->parallax.places[scenery].map = map;
        set->parallax.places[scenery].shift = set->derived.places.layers[scenery].shift;
        for (Slot *slot = first_layer(set->layers[pack]); map && slot < end_of(set->layers[pack]);
             slot++)
            if (is_for(slot->entry, pack, map, scene))
                pack_set_load(set, (Job){pack, slot});
    }
    pthread_mutex_unlock(&set->lock);
}

static View find_view(const Parallax *parallax, const Scene *scene, int scenery) {
    View view = {0};
    for (const Quad *quad = scene->quads; quad < scene->quads + scene->quad_count; quad++) {
        bool is_own = scenery_layer(quad) == scenery;
        if (is_own || quad->motion == CLASS_OBJECT)
            view.last = quad;
        if (is_own && !view.first)
            view.first = quad;
    }
    if (view.first) {
        Point home = point_add(view.first->home, parallax->places[scenery].shift);
        view.map = parallax->places[scenery].map;
        view.corner = (Vec2){(float)home.x - view.first->anchor.x + view.first->origin.x,
                             (float)home.y - view.first->anchor.y + view.first->origin.y};
    }
    return view;
}

// A layer has no indices to follow, so it goes as far as the paint on its map does.
static int presence_of(PackSet *set, const Scene *scene, const View *view) {
    const Layer *layer = set->layers[view->map % PACK_SET_MOST];
    for (const Slot *slot = first_layer(layer); slot-- > layer->slots && slot->entry->map;)
        if (map_in_set(slot->entry, view->map % PACK_SET_MOST) == view->map &&
            slot->entry->colour_count)
            return presence_in(slot->entry->palette, slot->entry->colour_count, scene, view->first);
    return MIX_WHOLE;
}

static float first_place(float place, int side, bool repeats) {
    return repeats ? place - ceilf(place / (float)side) * (float)side : place;
}

static void add_layer(Parallax *parallax, const Scene *scene, const View *view, const Slot *slot,
                      int presence) {
    const PackEntry *entry = slot->entry;
    Quad quad = quad_at(image_retain(slot->art), 0, 0);
    if (!buffer_append(&parallax->images, &quad.image, sizeof(ImageReference))) {
        image_release(quad.image);
        return;
    }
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
    if (tile->image->opaque && tile->image->format == IMAGE_INDEXED && parallax->room-- > 0)
        buffer_append(&parallax->quads, &fill, sizeof fill);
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

void pack_set_add_layers(PackSet *set, Scene *scene) {
    Parallax *parallax = &set->parallax;
    View views[SCENERY_LAYERS];
    int count = 0;
    release_images(parallax);
    parallax->room = SCENE_CAPACITY - scene->quad_count;
    pthread_mutex_lock(&set->lock);
    for (int scenery = 0; scenery < SCENERY_LAYERS; scenery++) {
        int map = parallax->places[scenery].map;
        if (map && set->layers[map % PACK_SET_MOST]->pack->layer_count &&
            (views[count] = find_view(parallax, scene, scenery)).first)
            count++;
    }
    for (const Quad *quad = scene->quads; count && quad < scene->quads + scene->quad_count;
         quad++) {
        for (const View *view = views; view < views + count; view++)
            if (view->first == quad)
                add_layers(set, scene, view, false);
        buffer_append(&parallax->quads, quad, sizeof *quad);
        for (const View *view = views; view < views + count; view++)
            if (view->last == quad)
                add_layers(set, scene, view, true);
    }
    pthread_mutex_unlock(&set->lock);
    if (count && !parallax->quads.failed) {
        scene->quads = BUFFER_ITEMS(parallax->quads, Quad);
        scene->quad_count = BUFFER_COUNT(parallax->quads, Quad);
    }
}

void parallax_free(Parallax *parallax) {
    release_images(parallax);
    buffer_free(&parallax->images);
    buffer_free(&parallax->quads);
}
