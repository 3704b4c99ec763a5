#include "tools/explore/hands.h"

#include "base/hash.h"
#include "base/numbers.h"

enum {
    SIDES = 12,    // chances are in twelfths
    MOVES = 8,     // the chance that an axis is off centre
    TETHER = 40,   // a wall has probably stopped whatever strays further
    PULL_VBLS = 5, // of straying, for each twelfth of pull back
    TAP_VBLS = 8,
};

typedef struct {
    int shortest, longest; // holds, in VBLs
    uint32_t fire;
    int lean[2];
    bool tethered;
} Manner;

static const Manner manners[STYLE_COUNT] = {
    [STYLE_SHOOT] = {3, 10, 12, .tethered = true},
    [STYLE_FIDGET] = {2, 6, 0, .tethered = true},
    [STYLE_PLAIN] = {5, 25, 9},
    [STYLE_UP] = {5, 20, 9, {0, -3}},
    [STYLE_DOWN] = {5, 20, 9, {0, 3}},
    [STYLE_LEFT] = {5, 20, 9, {-3, 0}},
    [STYLE_RIGHT] = {5, 20, 9, {3, 0}},
};

uint32_t dice_roll(uint64_t *dice, uint32_t count) {
    *dice = XXH3_64bits_withSeed(NULL, 0, *dice + 1);
    return (uint32_t)(*dice % count);
}

static uint32_t hold_stick(Hands *hands, uint64_t *dice, int axis, int vbls) {
    static const uint32_t ways[2][2] = {{BUTTON_LEFT, BUTTON_RIGHT}, {BUTTON_UP, BUTTON_DOWN}};
    const Manner *manner = &manners[hands->style];
    int roll = (int)dice_roll(dice, SIDES), *strayed = &hands->strayed[axis];
    if (roll >= MOVES)
        return 0;
    bool onward =
        roll + (manner->tethered ? -*strayed / PULL_VBLS : manner->lean[axis]) >= MOVES / 2;
    *strayed = clamp_int(*strayed + (onward ? vbls : -vbls), -TETHER, TETHER);
    return ways[axis][onward];
}

void hands_play(Hands *hands, Input inputs[LEG_VBLS]) {
    static const uint32_t triggers[] = {BUTTON_A, BUTTON_B, BUTTON_A | BUTTON_B};
    static const char *const starters[] = {"start", "key:space", "key:return", "key:1", "key:f1"};
    const Manner *manner = &manners[hands->style];
    uint64_t dice = hands->seed;
    for (int vbl = 0; vbl < LEG_VBLS;) {
        int vbls = manner->shortest + (int)dice_roll(&dice, manner->longest - manner->shortest + 1);
        vbls = min_int(vbls, LEG_VBLS - vbl);
        Input held = {0};
        for (int axis = 0; axis < COUNT_OF(hands->strayed); axis++)
            held.buttons |= hold_stick(hands, &dice, axis, vbls);
        if (dice_roll(&dice, SIDES) < manner->fire)
            held.buttons |= BUTTON_FIRE | triggers[dice_roll(&dice, COUNT_OF(triggers))];
        while (vbls--)
            inputs[vbl++] = held;
    }
    const char *starter = starters[dice_roll(&dice, COUNT_OF(starters))];
    for (int vbl = 0; hands->tries_start && vbl < TAP_VBLS; vbl++)
        input_hold_named(&inputs[vbl], starter);
}
