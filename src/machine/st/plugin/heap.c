// SPDX-License-Identifier: GPL-2.0-or-later
// Hatari's own allocations lie in an arena, so that a snapshot takes them back. Those of its
// libraries stay where they would be.
#include "machine/st/plugin/plugin.h"

#include "machine/st/profile/arena.h"

#include <stdlib.h>

enum { HEAP_SIZE = 256 << 20, HEADER = 16 }; // which has the block's size, and keeps it aligned

// NOLINTBEGIN(bugprone-reserved-identifier, readability-*): the names are glibc's
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void __libc_free(void *block);

static Arena *arena;

bool heap_open(void) {
    return (arena = arena_create(HEAP_SIZE)) != NULL;
}

Region heap_whole(void) {
    return (Region){(uint8_t *)arena, arena ? HEAP_SIZE : 0};
}

Region heap_used(void) {
    return (Region){(uint8_t *)arena, arena->used};
}

static size_t *header_of(void *block) {
    return block ? (size_t *)((char *)block - HEADER) : NULL;
}

static void *resize(void *block, size_t size) {
    size_t *old = header_of(block);
    size_t *header =
        size < HEAP_SIZE ? arena_reallocate(arena, old, old ? *old : 0, size + HEADER) : NULL;
    if (!header)
        return NULL;
    *header = size + HEADER;
    return (char *)header + HEADER;
}

void *heap_allocate(size_t size) {
    return resize(NULL, size);
}

OVERRIDE void *malloc(size_t size) {
    return IS_CALLED_BY_HATARI() ? heap_allocate(size) : __libc_malloc(size);
}

OVERRIDE void *calloc(size_t count, size_t size) {
    if (!IS_CALLED_BY_HATARI())
        return __libc_calloc(count, size);
    void *block = __builtin_mul_overflow(count, size, &size) ? NULL : heap_allocate(size);
    return block ? memset(block, 0, size) : NULL;
}

OVERRIDE void *realloc(void *block, size_t size) {
    bool is_ours = block ? region_has(heap_whole(), block) : IS_CALLED_BY_HATARI();
    return is_ours ? resize(block, size) : __libc_realloc(block, size);
}

OVERRIDE char *strdup(const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = IS_CALLED_BY_HATARI() ? heap_allocate(size) : __libc_malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

OVERRIDE void free(void *block) {
    if (region_has(heap_whole(), block)) {
        arena_reallocate(arena, header_of(block), *header_of(block), 0);
        return;
    }
    // Such is a folder's listing, which the C library made.
    if (block && IS_CALLED_BY_HATARI())
        serve_use_file();
    __libc_free(block);
}

// NOLINTEND(bugprone-reserved-identifier, readability-*)
