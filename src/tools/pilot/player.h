// Who holds the joystick. The plain players are there to show what the pilot is up against.
#pragma once

#include <stdint.h>

typedef enum { PLAYER_PILOT, PLAYER_IDLE, PLAYER_FORWARD, PLAYER_RANDOM, PLAYER_KINDS } PlayerKind;

extern const char *const player_names[PLAYER_KINDS + 1]; // ends with NULL

typedef struct {
    PlayerKind kind;
    uint64_t random; // any seed
    uint32_t buttons;
    int steps_left;
} PlainPlayer;

// What it holds for the next game step.
uint32_t plain_player_step(PlainPlayer *player);
