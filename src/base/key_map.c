#include "base/key_map.h"

#include <stdlib.h>
#include <string.h>

static size_t home_of(const KeyMap *map, uint64_t key) {
    return (size_t)(((key ^ key >> 32) * 0x9e3779b97f4a7c15u) >> 32) & (map->capacity - 1);
}

static size_t find_slot(const KeyMap *map, uint64_t key) {
    size_t at = home_of(map, key);
    while (map->slots[at].key && map->slots[at].key != key)
        at = (at + 1) & (map->capacity - 1);
    return at;
}

static bool grow(KeyMap *map) {
    KeyMap larger = {.capacity = map->capacity ? map->capacity * 2 : 64, .count = map->count};
    larger.slots = calloc(larger.capacity, sizeof *larger.slots);
    if (!larger.slots)
        return false;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->slots[i].key)
            larger.slots[find_slot(&larger, map->slots[i].key)] = map->slots[i];
    free(map->slots);
    *map = larger;
    return true;
}

// Later slots of the run move back into the hole, so that no search stops short of them.
static void vacate(KeyMap *map, size_t hole) {
    size_t mask = map->capacity - 1;
    for (size_t at = (hole + 1) & mask; map->slots[at].key; at = (at + 1) & mask) {
        if (((at - home_of(map, map->slots[at].key)) & mask) >= ((at - hole) & mask)) {
            map->slots[hole] = map->slots[at];
            hole = at;
        }
    }
    map->slots[hole] = (KeyMapSlot){0};
    map->count--;
}

void *key_map_get(const KeyMap *map, uint64_t key) {
    return map->count ? map->slots[find_slot(map, key)].value : NULL;
}

bool key_map_put(KeyMap *map, uint64_t key, void *value) {
    if (map->count * 2 >= map->capacity && !grow(map))
        return false;
    KeyMapSlot *slot = &map->slots[find_slot(map, key)];
    map->count += !slot->key;
    *slot = (KeyMapSlot){key, value};
    return true;
}

void key_map_remove(KeyMap *map, uint64_t key) {
    if (key_map_get(map, key))
        vacate(map, find_slot(map, key));
}

void key_map_sweep(KeyMap *map, bool (*drop)(void *value, void *context), void *context) {
    for (size_t i = 0; i < map->capacity; i++)
        while (map->slots[i].key && drop(map->slots[i].value, context))
            vacate(map, i);
}

void key_map_clear(KeyMap *map) {
    if (map->count)
        memset(map->slots, 0, map->capacity * sizeof *map->slots);
    map->count = 0;
}

void key_map_free(KeyMap *map) {
    free(map->slots);
    *map = (KeyMap){0};
}
