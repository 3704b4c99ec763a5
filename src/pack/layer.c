#include "pack/layer.h"

#include "art/shelf.h"
#include "base/numbers.h"
#include "stream/conditions.h"

#include <pixman.h>
#include <stdlib.h>

enum { FILTER_PHASE_BITS = 3 };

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

static pixman_image_t *wrap(const Bitmap *bitmap) {
    return pixman_image_create_bits(PIXMAN_a8r8g8b8, bitmap->width, bitmap->height, bitmap->pixels,
                                    bitmap->stride * (int)sizeof(Colour));
}

// Shrinks by the mean of what each pixel covers, and enlarges bilinearly.
static bool set_filter(pixman_image_t *image, double ratio) {
    pixman_fixed_t step = pixman_double_to_fixed(ratio);
    pixman_transform_t transform;
    pixman_transform_init_scale(&transform, step, step);
    pixman_image_set_repeat(image, PIXMAN_REPEAT_PAD);
    if (!pixman_image_set_transform(image, &transform))
        return false;
    if (ratio < 1)
        return pixman_image_set_filter(image, PIXMAN_FILTER_BILINEAR, NULL, 0);
    int count;
    pixman_fixed_t *kernel = pixman_filter_create_separable_convolution(
        &count, step, step, PIXMAN_KERNEL_BOX, PIXMAN_KERNEL_BOX, PIXMAN_KERNEL_BOX,
        PIXMAN_KERNEL_BOX, FILTER_PHASE_BITS, FILTER_PHASE_BITS);
    bool done = kernel &&
                pixman_image_set_filter(image, PIXMAN_FILTER_SEPARABLE_CONVOLUTION, kernel, count);
    free(kernel);
    return done;
}

static bool resample(Bitmap *bitmap, int width, int height, Error *error) {
    Bitmap resized = {0};
    if (!bitmap_resize(&resized, width, height, error))
        return false;
    pixman_image_t *from = wrap(bitmap), *to = wrap(&resized);
    bool done = from && to && set_filter(from, (double)bitmap->width / width);
    if (done)
        pixman_image_composite32(PIXMAN_OP_SRC, from, NULL, to, 0, 0, 0, 0, 0, 0, width, height);
    if (from)
        pixman_image_unref(from);
    if (to)
        pixman_image_unref(to);
    bitmap_free(bitmap);
    *bitmap = resized;
    return done || error_no_memory(error);
}

Slot layer_load(const Layer *layer, const PackEntry *entry, int scale, Error *error) {
    // Taken first, so that a write during the reading is noticed later.
    Slot slot = {.entry = entry, .stamp = archive_stamp(layer->pack->archive, entry->file)};
    Bitmap bitmap = {0};
    bool done = pack_decode(layer->pack, entry, &bitmap, error);
    slot.enlarged = bitmap.width > entry->width;
    if (slot.enlarged && bitmap.width != entry->width * scale &&
        max_int(entry->width, entry->height) * scale <= IMAGE_MAX_SIDE)
        done = resample(&bitmap, entry->width * scale, entry->height * scale, error);
    if (done &&
        !(slot.art = image_create(IMAGE_DIRECT, bitmap.width, bitmap.height, bitmap.pixels)))
        error_no_memory(error);
    bitmap_free(&bitmap);
    slot.state = slot.art ? SLOT_READY : SLOT_BAD;
    return slot;
}
