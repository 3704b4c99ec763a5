// Level 1. Rows are those of foundry.map, which is flown from the bottom up.
#include "logic/level.h"

// clang-format off
//   kind      count gap gunners  x    y scatter spacing velocity  radius  turn  angle
static const Formation darts[] = {
    {KIND_DART,    5,  4,  3,    100, -14,  20,   30,    0,  26,   0,  0,   0,    0,  0},
    {KIND_DART,    5,  4,  3,     70, -14,  20,    0,   12,  24,   0,  0,   0,    0,  0},
    {KIND_DART,    4,  5,  5,    200, -14,  20,  -32,   -3,  24,   0,  0,   0,    0,  0},
};
static const Formation mantas[] = {
    {KIND_MANTA,   5,  6,  2,    160, -14,  24,    0,    0,  14,  60,  0,   8,    0,  0},
    {KIND_MANTA,   5,  6,  2,    130, -14,  16,    0,    4,  15,  40,  0,  11,   64,  0},
};
static const Formation rings[] = {
    {KIND_SPINNER, 5,  0,  3,    160, -54,  24,    0,    0,  11,  40, 40,   6,    0, 51},
    {KIND_SPINNER, 4,  0,  4,    100, -48,  16,    0,    5,  11,  32, 32,  -8,    0, 64},
};
static const Formation crossers[] = {
    {KIND_MINE,    7,  4,  1,    -10,  56,   0,    0,   22,   0,   0, 30,  10,    0,  0},
    {KIND_MINE,    7,  4,  1,    -38,  36,   0,    0,   18,   3,  28, 28,  14,    0,  0},
};
// A half circle that dips in from the top edge and leaves by it again.
static const Formation swoops[] = {
    {KIND_MINE,    7,  3,  2,    160, -12,  16,    0,    0,   0, 110, 110,  3,    0,  0},
    {KIND_SPINNER, 5,  5,  3,    160, -14,  16,    0,    0,   0,  90,  90,  3,    0,  0},
};
// They climb from behind, along the walls and well clear of the ship, before they turn in.
static const Formation ambushers[] = {
    {KIND_MINE,    6,  4,  2,     16, 204,   0,    0,    5, -17,   0,  0,   0,    0,  0},
};
static const Formation gunships[] = {
    {KIND_GUNSHIP, 1,  0, 16,    160, -24,  16,    0,    0,   0,  56,  0,   4,   64,  0},
};
// clang-format on

#define CUE(row, command, value)                                                                   \
    { (row), CUE_##command, (value), NULL, KIND_FREE }
#define WAVE(row, choices, cargo)                                                                  \
    { (row), CUE_WAVE, COUNT_OF(choices), (choices), KIND_##cargo }

static const Cue cues[] = {
    CUE(116, CHECKPOINT, 116),
    CUE(116, SPEED, 3),
    WAVE(113, darts, COIN),
    WAVE(107, mantas, POWER),
    CUE(103, SPEED, 2),
    WAVE(100, crossers, COIN),
    WAVE(94, rings, FREE),
    CUE(88, SPEED, 1),

    // Beyond the first gate: a hall where the scroll stops, and an ambush that turns it back.
    CUE(86, SPEED, 3),
    WAVE(83, darts, FREE),
    CUE(74, CHECKPOINT, 76),
    CUE(76, SPEED, 2),
    WAVE(74, swoops, COIN),
    CUE(68, SPEED, 0),
    WAVE(68, gunships, POWER),
    CUE(68, WAIT, 36),
    CUE(73, RETREAT, 73),
    CUE(73, SPEED, -2),
    WAVE(73, ambushers, COIN),
    CUE(73, WAIT, 32),
    CUE(73, SPEED, 3),
    CUE(68, RETREAT, 0),
    WAVE(68, mantas, REPAIR),

    // The island, and the run to the second gate.
    CUE(62, SPEED, 2),
    WAVE(59, crossers, FREE),
    WAVE(53, darts, COIN),
    CUE(42, CHECKPOINT, 44),
    CUE(44, SPEED, 3),
    WAVE(44, rings, POWER),
    WAVE(36, mantas, COIN),
    CUE(30, SPEED, 1),
    CUE(28, SPEED, 3),
    WAVE(24, swoops, FREE),
    WAVE(19, darts, COIN),
    WAVE(14, gunships, REPAIR),
    CUE(14, SPEED, 2),

    CUE(2, CHECKPOINT, 5),
    CUE(5, SPEED, 3),
    CUE(0, GUARDIAN, 0),
};

const Level foundry_level = {&foundry_scenery, cues};
