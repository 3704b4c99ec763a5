#include "pack/layer.h"

#include "art/shelf.h"
#include "base/numbers.h"
#include "stream/conditions.h"

#include <stdlib.h>

Layer *layer_create(Pack *pack, Error *error) {
    Layer *layer = calloc(1, sizeof *layer);
    if (!layer) {
        pack_close(pack);
        error_no_memory(error);
        return NULL;
    }
    layer->pack = pack;
    layer->stamp = archive_stamp(pack->archive, PACK_MANIFEST);
    layer->slots = calloc(pack->entry_count + 1, sizeof *layer->slots);
    bool done = layer->slots;
    for (int i = 0; done && i < pack->entry_count; i++) {
        const PackEntry *entry = &pack->entries[i];
        uint64_t key = key_vary(entry->key, entry->context);
        layer->slots[i] = (Slot){.entry = entry, .alternative = key_map_get(&layer->by_key, key)};
        done = key_map_put(&layer->by_key, key, &layer->slots[i]);
    }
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
    pack_close(layer->pack);
    free(layer);
}

Slot *layer_choose(const Layer *layer, const Scene *scene, const Quad *quad) {
    const Image *image = quad->image;
    Slot *best = NULL;
    int most = -1;
    for (int with_context = quad->context != NULL; with_context >= 0; with_context--) {
        uint64_t key = key_vary(image->key, with_context ? quad->context->key : 0);
        for (Slot *slot = key_map_get(&layer->by_key, key); slot; slot = slot->alternative) {
            int conditions = conditions_match(scene->conditions, slot->entry->when);
            if (conditions > most && slot->state != SLOT_BAD &&
                slot->entry->width == image->width && slot->entry->height == image->height) {
                best = slot;
                most = conditions;
            }
        }
    }
    return best;
}

Slot layer_load(const Layer *layer, const PackEntry *entry, int scale, Error *error) {
    // Taken first, so that a write during the reading is noticed later.
    Slot slot = {.entry = entry, .stamp = archive_stamp(layer->pack->archive, entry->file)};
    Bitmap bitmap = {0};
    bool done = pack_decode(layer->pack, entry, &bitmap, error);
    slot.enlarged = bitmap.width > entry->width;
    if (slot.enlarged && bitmap.width != entry->width * scale &&
        max_int(entry->width, entry->height) * scale <= IMAGE_MAX_SIDE)
        done = bitmap_resample(&bitmap, entry->width * scale, entry->height * scale, error);
    if (done &&
        !(slot.art = image_create(IMAGE_DIRECT, bitmap.width, bitmap.height, bitmap.pixels)))
        error_no_memory(error);
    bitmap_free(&bitmap);
    slot.state = slot.art ? SLOT_READY : SLOT_BAD;
    return slot;
}
