#include "art/shelf.h"

#include "base/hash.h"

static void unlink_item(Shelf *shelf, const ShelfItem *item) {
    *(item->older ? &item->older->newer : &shelf->oldest) = item->newer;
    *(item->newer ? &item->newer->older : &shelf->newest) = item->older;
}

static void link_as_newest(Shelf *shelf, ShelfItem *item) {
    item->older = shelf->newest;
    item->newer = NULL;
    *(shelf->newest ? &shelf->newest->newer : &shelf->oldest) = item;
    shelf->newest = item;
}

void *shelf_use(Shelf *shelf, uint64_t key) {
    ShelfItem *item = key_map_get(&shelf->items, key);
    if (item) {
        unlink_item(shelf, item);
        link_as_newest(shelf, item);
    }
    return item;
}

bool shelf_add(Shelf *shelf, ShelfItem *item) {
    if (!key_map_put(&shelf->items, item->key, item))
        return false;
    link_as_newest(shelf, item);
    shelf->bytes += item->bytes;
    return true;
}

void shelf_remove(Shelf *shelf, ShelfItem *item) {
    key_map_remove(&shelf->items, item->key);
    unlink_item(shelf, item);
    shelf->bytes -= item->bytes;
}

void shelf_move(Shelf *from, Shelf *to, ShelfItem *item) {
    if (!key_map_put(&to->items, item->key, item))
        return;
    shelf_remove(from, item);
    link_as_newest(to, item);
    to->bytes += item->bytes;
}

void shelf_free(Shelf *shelf) {
    key_map_free(&shelf->items);
    *shelf = (Shelf){0};
}

uint64_t key_vary(uint64_t key, uint64_t variety) {
    uint64_t both[] = {key, variety}, varied = XXH3_64bits(both, sizeof both);
    return varied ? varied : 1;
}
