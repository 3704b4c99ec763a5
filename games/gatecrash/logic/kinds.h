// What all objects of one kind have in common.
#pragma once

#include "logic/objects.h"

// From the back to the front.
typedef enum Layer {
    LAYER_GROUND,
    LAYER_LIMBS,
    LAYER_AIR,
    LAYER_SHIP,
    LAYER_FIRE,
    LAYER_SHOTS,
    LAYER_COUNT,
} Layer;

typedef enum Role {
    ROLE_NONE,
    ROLE_BOLT,
    ROLE_PICKUP,
    ROLE_HAZARD, // hurts the ship, and bolts pass it
    ROLE_ARMOUR, // stops bolts
    ROLE_TARGET, // can be shot down
} Role;

struct Game;

typedef struct Traits {
    void (*update)(struct Game *game, Object *object); // NULL if something else moves it
    int16_t sprite;
    uint8_t frames, layer, role;
    uint8_t harm; // shield lost by touching it
    int16_t health, score;
} __attribute__((aligned(16))) Traits; // a 68000 is slow to multiply by any other size

extern const Traits kind_traits[KIND_COUNT];
