// The conditions under which an entry's art is shown. docs/packs.md has their form.
#pragma once

#include "stream/conditions.h"
#include "stream/quad.h"

#include <jansson.h>

enum { WHEN_MOST_BYTES = 8, WHEN_MOST_NEAR = 32, WHEN_FURTHEST = 256 };

typedef struct {
    uint32_t address;
    int mask, low, high;
} ByteTest;

typedef struct {
    int count; // of all its conditions
    ByteTest bytes[WHEN_MOST_BYTES];
    int byte_count;
    bool has_place;
    int map;                       // 0 for the screen
    Box place;                     // in which the thing's middle lies
    uint64_t near[WHEN_MOST_NEAR]; // the keys of other images, of which one will do
    int near_count;
    int within; // pixels between the two boxes
    char published[];
} When;

// Returns what is wrong, or NULL. The caller frees `*when`, which is NULL for no `object`.
const char *when_parse(json_t *object, When **when);
// Whether those hold that are the same all over a scene. Both may be NULL.
bool when_holds_in(const When *when, const char *conditions);

// Whether it can hold for one quad and not for another.
static inline bool when_is_local(const When *when) {
    return when && (when->has_place || when->near_count);
}
