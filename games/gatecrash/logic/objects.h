// The pool of everything that moves.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "logic/arithmetic.h"
#include "logic/assets.h"

enum { OBJECT_LIMIT = 56 };

typedef enum Kind {
    KIND_FREE,
    KIND_SHIP,
    KIND_FLAME,
    KIND_MUZZLE,
    KIND_BOLT,
    KIND_PLASMA,
    KIND_BLAST,
    KIND_SPARK,
    KIND_COLLAPSE, // a gate that is falling
    KIND_POWER,
    KIND_REPAIR,
    KIND_COIN,
    KIND_DART,
    KIND_MANTA,
    KIND_SPINNER,
    KIND_MINE,
    KIND_GUNSHIP,
    KIND_TURRET,
    KIND_LOCK, // the heart of a gate
    KIND_CARAPACE,
    KIND_EYE,
    KIND_LINK,
    KIND_CLAW,
    KIND_PLANET, // on the title screen
    KIND_URCHIN,
    KIND_WASP,
    KIND_CASH,
    KIND_SEALED_LOCK, // of a gate whose turn has not come
    KIND_CARRIER_HEAD,
    KIND_CARRIER_POD,
    KIND_CARRIER_TAIL,
    KIND_SPINE, // what is left of a pod
    KIND_CORE,
    KIND_GUARD, // circles the core
    KIND_COUNT,
} Kind;

// A flier swings round a centre that moves in a straight line. No radius gives a straight path,
// one radius a sine, and two a circle.
typedef struct Object {
    uint8_t kind;
    bool flashing;
    int16_t age; // steps
    int16_t health;
    int16_t reload; // steps until it fires; 0 if it never does
    int16_t radius_x, radius_y;
    int16_t turn; // added to the angle each step
    Angle angle;
    uint8_t cargo; // the Kind that it leaves behind
    int16_t side;  // -1 or 1, for the guardian's arms
    int16_t joint; // counted from the guardian's shoulder or the carrier's head
    int16_t frame; // of its animation
    const Sprite *sprite;
    const Fixture *fixture; // its place, if it is fixed to the map
    int16_t damage;         // what a bolt takes from its target
    Fixed x, y;             // on the screen
    Fixed centre_x, centre_y;
    Fixed velocity_x, velocity_y;
    Box box; // on the screen, as of the last collision test
#ifndef __m68k__
    uint32_t serial; // 0 when allocated, and otherwise left to a port, to tell objects apart
#endif
} Object;

typedef struct Pool {
    Object slots[OBJECT_LIMIT];
} Pool;

#define FOR_EACH_OBJECT(object, pool)                                                              \
    for (Object * (object) = (pool)->slots; (object) < (pool)->slots + OBJECT_LIMIT; (object)++)   \
        if ((object)->kind != KIND_FREE)

// Takes the lowest free slot. NULL when there is none.
Object *object_allocate(Pool *pool, Kind kind, Fixed x, Fixed y);
void object_destroy(Object *object);
void pool_clear(Pool *pool);

// Shows a frame of the animation that belongs to the object's kind.
void object_show(Object *object, int16_t frame);

// Shows the next frame, and tells whether that went back to the first.
bool object_animate(Object *object);

// Whether it is more than `margin` pixels outside the playfield.
static inline bool object_is_outside(const Object *object, int16_t margin) {
    return (uint16_t)(whole(object->x) + margin) >= (uint16_t)(SCREEN_WIDTH + 2 * margin) ||
           (uint16_t)(whole(object->y) + margin) >= (uint16_t)(FIELD_HEIGHT + 2 * margin);
}
