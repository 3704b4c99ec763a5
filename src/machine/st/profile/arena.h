// An allocator whose whole state is the first `used` bytes of one block. Copying those bytes out
// and back takes a Lua state, or an emulator's heap, back in time with the emulated machine.
#pragma once

#include <stddef.h>

enum { ARENA_CLASSES = 112 };

typedef struct {
    size_t used, capacity;
    void *free_blocks[ARENA_CLASSES]; // a list for each class of size
} Arena;

// It begins on a page. NULL when memory runs out.
Arena *arena_create(size_t capacity);
void arena_destroy(Arena *arena);

// A lua_Alloc.
void *arena_reallocate(void *arena, void *block, size_t old_size, size_t size);
