#include "fuzz.h"

#include "pack/layer.h"
#include "stream/conditions.h"

static void ignore(void *context, const char *message) {
    (void)context, (void)message;
}

static void use(Layer *layer) {
    Error error;
    pack_check_game(layer->pack, "Test", "ab", &error);
    for (int i = 0; i < layer->pack->entry_count; i++) {
        const PackEntry *entry = &layer->pack->entries[i];
        if (!name_stays_inside(entry->file) ||
            (entry->when && conditions_match(entry->when->published, entry->when->published) < 0))
            abort();
        image_release(layer_load(layer, entry, 4, &error).art);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    fuzz_write("art/" PACK_MANIFEST, data, size);
    Pack *pack = pack_open("art", ignore, NULL, &error);
    Layer *layer = pack ? layer_create(pack, 0, ignore, NULL, &error) : NULL;
    if (layer)
        use(layer);
    layer_destroy(layer);
    return 0;
}
