#include "machine/st/profile/arena.h"

#include <string.h>
#include <sys/mman.h>

enum { GRAIN = 16, LAST_SMALL_SHIFT = 7, SMALL_CLASSES = (1 << LAST_SMALL_SHIFT) / GRAIN };

// Small sizes go up in grains, and larger ones in four steps to each doubling.
static int class_of(size_t size, size_t *rounded) {
    if (size <= 1 << LAST_SMALL_SHIFT) {
        *rounded = (size + GRAIN - 1) / GRAIN * GRAIN;
        return (int)(*rounded / GRAIN) - 1;
    }
    int doubling = 63 - __builtin_clzll(size - 1);
    size_t steps = ((size - 1) >> (doubling - 2)) + 1;
    *rounded = steps << (doubling - 2);
    return SMALL_CLASSES + (doubling - LAST_SMALL_SHIFT) * 4 + (int)steps - 5;
}

static void *take(Arena *arena, size_t size) {
    if (size > arena->capacity)
        return NULL;
    size_t rounded;
    void **list = &arena->free_blocks[class_of(size, &rounded)];
    void *block = *list;
    if (block) {
        *list = *(void **)block;
    } else if (rounded <= arena->capacity - arena->used) {
        block = (char *)arena + arena->used;
        arena->used += rounded;
    }
    return block;
}

static void give_back(Arena *arena, void *block, size_t size) {
    size_t rounded;
    void **list = &arena->free_blocks[class_of(size, &rounded)];
    *(void **)block = *list;
    *list = block;
}

Arena *arena_create(size_t capacity) {
    Arena *arena = mmap(NULL, capacity, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (arena == MAP_FAILED)
        return NULL;
    *arena = (Arena){.used = (sizeof *arena + GRAIN - 1) / GRAIN * GRAIN, .capacity = capacity};
    return arena;
}

void arena_destroy(Arena *arena) {
    if (arena)
        munmap(arena, arena->capacity);
}

void *arena_reallocate(void *arena, void *block, size_t old_size, size_t size) {
    size_t rounded;
    if (block && size && class_of(size, &rounded) == class_of(old_size, &rounded))
        return block;
    void *moved = size ? take(arena, size) : NULL;
    if (block && moved)
        memcpy(moved, block, size < old_size ? size : old_size);
    if (block && (moved || !size))
        give_back(arena, block, old_size);
    return moved;
}
