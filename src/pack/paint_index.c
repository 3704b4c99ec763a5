#include "pack/paint_index.h"

#include "base/numbers.h"

static void note_conditions(PaintIndex *index, const When *when) {
    index->has_conditions = true;
    index->has_local_conditions |= when_is_local(when);
    for (int i = 0; i < when->near_count; i++)
        index->listed.failed |= !key_map_put(&index->neighbours, when->near[i], index);
}

static void list_original(PaintIndex *index, const Layer *layer, uint64_t key, int map,
                          Point corner) {
    MapSheet sheet = {key_map_get(&layer->originals, key), map ? map_in_set(map, layer->number) : 0,
                      corner};
    if (sheet.original && buffer_append(&index->listed, &sheet, sizeof sheet))
        image_retain(sheet.original);
}

void paint_index_list(PaintIndex *index, const Layer *layer) {
    for (const Slot *slot = layer->slots; slot < layer->slots + layer->pack->entry_count; slot++) {
        const PackEntry *entry = slot->entry;
        Box margin = entry->layout.margin;
        index->reach = max_int(index->reach, max_int(max_int(margin.left, margin.top),
                                                     max_int(margin.right, margin.bottom)));
        if (entry->when)
            note_conditions(index, entry->when);
        for (int i = 0; entry->when && i < entry->when->near_count; i++)
            list_original(index, layer, entry->when->near[i], 0, (Point){0});
        if (entry->key && !entry->context &&
            (slot->authorship != MADE_BY_TOOLS ||
             (entry->map && pack_refers_to(layer->pack, entry))))
            list_original(index, layer, entry->key, entry->map, entry->corner);
    }
}

static void drop_list(PaintIndex *index) {
    EACH(MapSheet, sheet, index->listed) {
        image_release(sheet->original);
    }
    buffer_free(&index->listed);
}

bool paint_index_finish(PaintIndex *index) {
    bool done = !index->listed.failed;
    EACH(MapSheet, sheet, index->listed) {
        done = done && (sheet->map ? map_index_add(&index->maps, *sheet)
                                   : part_index_add(&index->parts, sheet->original));
    }
    drop_list(index);
    return done;
}

void paint_index_free(PaintIndex *index) {
    drop_list(index);
    map_index_free(&index->maps);
    part_index_free(&index->parts);
    key_map_free(&index->neighbours);
    *index = (PaintIndex){0};
}
