// Items found by key and kept in the order of their last use, with their bytes counted. Zeroed, a
// shelf is empty and ready. It frees no item.
#pragma once

#include "base/key_map.h"

// The first member of whatever is shelved.
typedef struct ShelfItem {
    uint64_t key; // never 0
    size_t bytes;
    struct ShelfItem *older, *newer;
} ShelfItem;

typedef struct {
    KeyMap items;
    ShelfItem *oldest, *newest;
    size_t bytes;
} Shelf;

// Makes what it finds the newest.
void *shelf_use(Shelf *shelf, uint64_t key);
// False when memory runs out.
bool shelf_add(Shelf *shelf, ShelfItem *item);
void shelf_remove(Shelf *shelf, ShelfItem *item);
// It stays where it is if memory runs out.
void shelf_move(Shelf *from, Shelf *to, ShelfItem *item);
void shelf_free(Shelf *shelf);

// A key for one variety of the thing that `key` names; never 0.
uint64_t key_vary(uint64_t key, uint64_t variety);
