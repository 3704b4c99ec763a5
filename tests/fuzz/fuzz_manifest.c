#include "fuzz.h"

#include "base/output.h"
#include "pack/layer.h"
#include "stream/conditions.h"

#include <stdlib.h>
#include <unistd.h>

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
    char folder[] = "/tmp/burnish-fuzz-XXXXXX", path[PATH_MAX];
    Error error;
    if (!mkdtemp(folder) || !path_join(path, folder, PACK_MANIFEST, &error) ||
        !output_write(path, &vouched_file, data, size, &error))
        abort();
    Pack *pack = pack_open(folder, ignore, NULL, &error);
    Layer *layer = pack ? layer_create(pack, 0, ignore, NULL, &error) : NULL;
    if (layer)
        use(layer);
    layer_destroy(layer);
    unlink(path);
    rmdir(folder);
    return 0;
}
