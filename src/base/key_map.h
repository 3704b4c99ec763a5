// A hash table from non-zero 64-bit keys to non-null pointers. Zeroed, it is empty and ready.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t key; // 0 in a free slot
    void *value;
} KeyMapSlot;

typedef struct {
    KeyMapSlot *slots;
    size_t capacity, count;
} KeyMap;

void *key_map_get(const KeyMap *map, uint64_t key);
// Adds or replaces. False when memory runs out.
bool key_map_put(KeyMap *map, uint64_t key, void *value);
void key_map_remove(KeyMap *map, uint64_t key);
// Removes each value for which `drop` returns true; `drop` may free it. Values that stay may be
// offered twice.
void key_map_sweep(KeyMap *map, bool (*drop)(void *value, void *context), void *context);
// Neither of these frees the values.
void key_map_clear(KeyMap *map);
void key_map_free(KeyMap *map);
