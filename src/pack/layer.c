#include "pack/layer.h"

#include "art/shelf.h"
#include "base/numbers.h"
#include "pack/originals.h"

#include <stdlib.h>
#include <string.h>

static void read_originals(Layer *layer, PackComplaint *complain, void *context) {
    Buffer file = {0};
    Error error;
    if (!archive_read(layer->pack->archive, layer->pack->originals, ORIGINALS_MAX_BYTES, &file,
                      &error) ||
        !originals_parse(&file, &layer->originals, &error))
        complain(context, error.message);
    buffer_free(&file);
}

// Until a map is painted, it is only watched.
static bool is_idle(const Slot *slot) {
    return slot->entry->map && slot->authorship == MADE_BY_TOOLS;
}

static void watch_bytes(Layer *layer, PackComplaint *complain, void *context) {
    const PackEntry *unwatched = pack_list_bytes(layer->pack, &layer->watched);
    Error error;
    if (!unwatched)
        return;
    error_set(&error, ERROR_LIMIT, "%s is never shown: conditions may look at %d bytes of RAM",
              unwatched->file, MOST_WATCHED_BYTES);
    complain(context, error.message);
}

Layer *layer_create(Pack *pack, int number, PackComplaint *complain, void *context, Error *error) {
    Layer *layer = calloc(1, sizeof *layer);
    if (!layer) {
        pack_close(pack);
        error_no_memory(error);
        return NULL;
    }
    layer->pack = pack;
    layer->number = number;
    layer->stamp = pack_stamp(pack);
    layer->slots = calloc(pack->entry_count + 1, sizeof *layer->slots);
    bool done = layer->slots;
    for (int i = 0; done && i < pack->entry_count; i++) {
        const PackEntry *entry = &pack->entries[i];
        uint64_t key = key_vary(entry->key, entry->context);
        Slot *slot = &layer->slots[i];
        *slot = (Slot){.entry = entry, .alternative = key_map_get(&layer->by_key, key)};
        slot->stamp = entry->map ? archive_stamp(pack->archive, entry->file) : 0;
        slot->authorship = pack_authorship(pack, entry);
        slot->state = is_idle(slot) ? SLOT_UNPAINTED : SLOT_WAITING;
        layer->has_margins |= box_has_any(entry->layout.margin);
        done = key_map_put(&layer->by_key, key, slot);
    }
    watch_bytes(layer, complain, context);
    if (done && pack->originals)
        read_originals(layer, complain, context);
    if (done)
        return layer;
    layer_destroy(layer);
    error_no_memory(error);
    return NULL;
}

void layer_destroy(Layer *layer) {
    if (!layer)
        return;
    for (int i = 0; layer->slots && i < layer->pack->entry_count; i++)
        image_release(layer->slots[i].art);
    free(layer->slots);
    key_map_free(&layer->by_key);
    originals_free(&layer->originals);
    pack_close(layer->pack);
    free(layer);
}

Slot *layer_choose(const Layer *layer, const Occasion *occasion, const Image *image,
                   const Image *context) {
    Slot *best = NULL;
    int most = -1;
    for (int with_context = context != NULL; with_context >= 0; with_context--) {
        uint64_t key = key_vary(image->key, with_context ? context->key : 0);
        for (Slot *slot = key_map_get(&layer->by_key, key); slot; slot = slot->alternative) {
            const PackEntry *entry = slot->entry;
            int merit = (entry->when ? entry->when->count : 0) * (MADE_BY_ARTIST + 1) +
                        (int)slot->authorship;
            if (merit > most && slot->state < SLOT_BAD && entry->width == image->width &&
                entry->height == image->height &&
                occasion_fits(occasion, entry->when, layer->number)) {
                best = slot;
                most = merit;
            }
        }
    }
    return best;
}

bool slot_paint(const Slot *slot, Paint *paint) {
    paint->art = image_retain(slot->art);
    paint->enlarged = slot->enlarged;
    paint->layout = slot->entry->layout;
    paint->colour_count = slot->entry->colour_count;
    if (paint->colour_count)
        memcpy(paint->palette, slot->entry->palette, sizeof(Colour) * paint->colour_count);
    return paint->art;
}

Slot layer_load(const Layer *layer, const PackEntry *entry, int scale, Error *error) {
    // Taken first, so that a write during the reading is noticed later.
    Slot slot = {.entry = entry, .stamp = archive_stamp(layer->pack->archive, entry->file)};
    Bitmap bitmap = {0};
    bool done = pack_load(layer->pack, entry, &bitmap, &slot.authorship, error);
    Point size = layout_size(&entry->layout, entry->width, entry->height);
    int own_scale = bitmap.height / size.y, frames = entry->layout.extra_frames + 1;
    slot.enlarged = own_scale > 1;
    if (!slot.enlarged || max_int(size.x, size.y * frames) * scale > IMAGE_MAX_SIDE)
        scale = own_scale;
    done = done &&
           layout_stack(&entry->layout, &bitmap, (Point){size.x * scale, size.y * scale}, error);
    if (done &&
        !(slot.art = image_create(IMAGE_DIRECT, bitmap.width, bitmap.height, bitmap.pixels)))
        error_no_memory(error);
    bitmap_free(&bitmap);
    slot.state = slot.art ? SLOT_READY : SLOT_BAD;
    return slot;
}
